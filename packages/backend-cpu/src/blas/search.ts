/** Looks for libraries with BLAS and LAPACK on the disk, without starting Python. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";

const MKL = /^(libmkl_rt\.(so\.[23]|[23]\.dylib)|mkl_rt\.[23]\.dll)$/;
/** On Fedora, `libopenblasp` is the threaded build, and `libopenblas` the serial one. */
const OPENBLAS = /^(libopenblasp?\.(so\.0|0\.dylib)|(lib)?openblas\.dll)$/;
const OPENBLAS_OF_WHEEL = /^lib(scipy_)?openblas.*\.(so|dylib|dll)$/;
const ACCELERATE = "/System/Library/Frameworks/Accelerate.framework/Accelerate";

function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A relative path would let the working directory choose the code that runs. */
const absolute = (paths: readonly (string | undefined)[]): string[] =>
  paths.filter((path): path is string => path !== undefined && isAbsolute(path));

const pathsIn = (variable: string): string[] =>
  absolute(process.env[variable]?.split(delimiter) ?? []);

/** The entries of a folder whose names match, with the highest version first. */
const matching = (folder: string, pattern: RegExp): string[] =>
  (orNothing(() => readdirSync(folder)) ?? [])
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.length - a.length || (a < b ? 1 : -1))
    .map((name) => join(folder, name));

/** The prefixes that a Python program may belong to. */
function prefixesOf(program: string): string[] {
  const [folder, prefix] = [dirname(program), dirname(dirname(program))];
  if (folder === join(prefix, "shims")) {
    // pyenv's shim stands for the version that a variable or a file names.
    const names =
      process.env.PYENV_VERSION || orNothing(() => readFileSync(join(prefix, "version"), "utf8"));
    return [join(prefix, "versions", names?.split(/[\s:]/)[0] ?? "")];
  }
  // A virtual environment's Python is a link to that of its base.
  const base = dirname(dirname(orNothing(() => realpathSync(program)) ?? program));
  return process.platform === "win32" ? [folder, prefix] : [prefix, base];
}

/** The Python environments in use, with the active one first. */
function pythonPrefixes(): string[] {
  const { CONDA_PREFIX, VIRTUAL_ENV, PYTHON, HOME } = process.env;
  const extension = process.platform === "win32" ? ".exe" : "";
  const onPath = (name: string): string | undefined =>
    pathsIn("PATH")
      .map((folder) => join(folder, name + extension))
      .find((path) => existsSync(path));
  const named = PYTHON && /^[\w.-]+$/.test(PYTHON) ? onPath(PYTHON) : PYTHON;
  const programs = absolute([named, onPath("python3"), onPath("python")]);
  const user = process.env.PYTHONUSERBASE ?? (HOME && join(HOME, ".local"));
  return absolute([VIRTUAL_ENV, CONDA_PREFIX, ...programs.flatMap(prefixesOf), user]);
}

/** The OpenBLAS that NumPy's wheel has brought into an environment, or else SciPy's. */
function wheelsIn(prefix: string): string[] {
  // Debian's pip installs into /usr/local for the Python in /usr.
  const sites = ["lib", "lib64", "local/lib"]
    .flatMap((folder) => matching(join(prefix, folder), /^python3\.\d+t?$/))
    .flatMap((folder) => [join(folder, "site-packages"), join(folder, "dist-packages")])
    .concat(join(prefix, "Lib", "site-packages"));
  return ["numpy.libs", "numpy/.dylibs", "numpy/.libs", "scipy.libs", "scipy/.dylibs"]
    .flatMap((folder) => sites.flatMap((site) => matching(join(site, folder), OPENBLAS_OF_WHEEL)))
    .slice(0, 1);
}

/** MKL loads its parts at its first call, and ends the process if one is missing. Conda's TBB also needs a newer libstdc++ than Node may have. */
function canStartMkl(folder: string): boolean {
  const searched = pathsIn(process.platform === "win32" ? "PATH" : "LD_LIBRARY_PATH");
  return (
    process.env.MKL_THREADING_LAYER?.toUpperCase() !== "TBB" &&
    matching(folder, /mkl_core\./).length > 0 &&
    [folder, ...searched].some((one) => matching(one, /^libiomp5/).length > 0)
  );
}

const librariesIn = (folder: string): string[] => [
  ...matching(folder, MKL).filter(() => canStartMkl(folder)),
  ...matching(folder, OPENBLAS),
];

function systemFolders(): string[] {
  if (process.platform === "win32") return pathsIn("PATH");
  if (process.platform === "darwin")
    return ["/opt/homebrew/opt/openblas/lib", "/usr/local/opt/openblas/lib"];
  const machine = { x64: "x86_64", arm64: "aarch64" }[process.arch as string];
  return [...pathsIn("LD_LIBRARY_PATH"), `/usr/lib/${machine}-linux-gnu`, "/usr/lib64", "/usr/lib"];
}

/** The libraries to try, in the order of preference. */
export function findLibraries(): string[] {
  // The system's own libraries come after those of every environment.
  const own = [...new Set(pythonPrefixes())].flatMap((prefix) => [
    ...wheelsIn(prefix),
    ...(prefix === "/usr" || prefix === "/" ? [] : ["lib", "Library/bin"]).flatMap((folder) =>
      librariesIn(join(prefix, folder)),
    ),
  ]);
  const files = new Map<string, string>();
  for (const path of [...own, ...systemFolders().flatMap(librariesIn)]) {
    const file = orNothing(() => realpathSync(path));
    if (file !== undefined && !files.has(file)) files.set(file, path);
  }
  const paths = [...files.values()];
  if (process.platform === "darwin") return [...paths, ACCELERATE];
  if (paths.length > 0 || process.platform !== "linux") return paths;
  // The loader's configuration may name more folders.
  return ["libopenblas.so.0", "libmkl_rt.so.3", "libmkl_rt.so.2"];
}
