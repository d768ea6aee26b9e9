// Runs the programs that are compared, each in a process of its own.
import { execFileSync, spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { cpuInfo } from "@unitensor/core-tensor";
import { findPython } from "./python.mjs";

const env = {
  ...process.env,
  UNITENSOR_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  OMP_NUM_THREADS: "1",
  VECLIB_MAXIMUM_THREADS: "1",
};
const { kernels, blas } = cpuInfo();

export const machine = `${cpus()[0]?.model}; Node ${process.versions.node}, ${kernels}; ${blas?.version ?? "no BLAS"}`;
export const blasLibrary = blas?.library;
export const hasWideKernels = kernels.endsWith("256");

let found;
/** Looks only when it is asked, since some suites need no Python. */
function python() {
  found ??= findPython(env);
  return found;
}
export const pythonVersions = () => python().versions;

const TENPY_PROBE = `
import tenpy
compiled = tenpy.tools.optimization.have_cython_functions
print(f"TeNPy {tenpy.__version__}, {'with' if compiled else 'WITHOUT'} its Cython extension,")`;

/** Describes the TeNPy that Python can import, if there is one. */
export function findTenpy() {
  const options = { encoding: "utf8", env };
  const { status, stdout } = spawnSync(python().python, ["-c", TENPY_PROBE], options);
  return status === 0 ? stdout.trim() : undefined;
}

const settings = {
  wasm: { UNITENSOR_BLAS: "off" },
  "wasm x2": { UNITENSOR_BLAS: "off", UNITENSOR_THREADS: "2" },
  ...(blas && { BLAS: { UNITENSOR_BLAS: blas.library } }),
};
export const variants = Object.keys(settings);

function run([program, ...options], script, args, more = {}) {
  const path = resolve(fileURLToPath(new URL(".", import.meta.url)), script);
  return JSON.parse(
    execFileSync(program, [...options, path, ...args], {
      encoding: "utf8",
      env: { ...env, ...more },
      stdio: "pipe",
    }),
  );
}

export const runPython = (script, args) => run([python().python], script, args);
export const runNode = (script, args, more, node = process.execPath) =>
  run([node], script, args, more);
export const runVariant = (variant, script, args) => runNode(script, args, settings[variant]);

/** MPIRUN is the launcher, with its options. */
export function runRanks(ranks, script, args, options = []) {
  const launcher = (process.env.MPIRUN ?? "mpirun").split(" ");
  return run([...launcher, ...options, "-n", ranks, process.execPath], script, args, settings.wasm);
}
export const runVariants = (script, args) =>
  variants.map((variant) => runVariant(variant, script, args));
