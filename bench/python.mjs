// Finds a Python whose NumPy and SciPy are worth measuring against, or installs one.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const environment = fileURLToPath(new URL("../.cache/bench-python", import.meta.url));
const installed = join(
  environment,
  process.platform === "win32" ? "Scripts/python.exe" : "bin/python",
);

// A NumPy on the reference BLAS is many times slower, and would flatter every ratio.
const PROBE = `
import time, numpy, scipy
a = numpy.ones((512, 512))
def seconds():
    began = time.perf_counter()
    a @ a
    return time.perf_counter() - began
assert 2 * 512**3 / min(seconds() for _ in range(9)) > 8e9, "NumPy has no optimised BLAS"
print(f"NumPy {numpy.__version__}, SciPy {scipy.__version__}")`;

function probe(python, env) {
  const { status, stdout } = spawnSync(python, ["-c", PROBE], { encoding: "utf8", env });
  return status === 0 ? { python, versions: stdout.trim() } : undefined;
}

export function findPython(env) {
  const chosen = process.env.PYTHON;
  const found = chosen ? probe(chosen, env) : (probe(installed, env) ?? probe("python3", env));
  if (found) return found;
  const remedy = "Set PYTHON to a Python that has SciPy, and NumPy on an optimised BLAS.";
  if (chosen) throw new Error(`${chosen} cannot run the baseline. ${remedy}`);
  try {
    console.error(`Installing NumPy and SciPy into ${environment}`);
    execFileSync("python3", ["-m", "venv", environment], { stdio: "inherit" });
    execFileSync(installed, ["-m", "pip", "install", "--quiet", "numpy", "scipy"], {
      stdio: "inherit",
    });
  } catch (cause) {
    throw new Error(`That failed. ${remedy}`, { cause });
  }
  const fresh = probe(installed, env);
  if (fresh === undefined)
    throw new Error(`The new NumPy is too slow to measure against. ${remedy}`);
  return fresh;
}
