// Runs the programs that are compared, each in a process of its own.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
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
const { python, versions } = findPython(env);
const { kernels, blas } = cpuInfo();

export const machine = `${cpus()[0]?.model}; Node ${process.versions.node}, ${kernels}; ${blas?.version ?? "no OpenBLAS"}; ${versions}`;
export const hasWideKernels = kernels.endsWith("256");

const settings = {
  wasm: { UNITENSOR_BLAS: "off" },
  "wasm x2": { UNITENSOR_BLAS: "off", UNITENSOR_THREADS: "2" },
  ...(blas && { BLAS: { UNITENSOR_BLAS: blas.library } }),
};
export const variants = Object.keys(settings);

function run([program, ...options], script, args, more = {}) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(
    execFileSync(program, [...options, path, ...args], {
      encoding: "utf8",
      env: { ...env, ...more },
    }),
  );
}

export const runPython = (script, args) => run([python], script, args);
export const runVariant = (variant, script, args) =>
  run([process.execPath], script, args, settings[variant]);

/** MPIRUN is the launcher, with its options. */
export function runRanks(ranks, script, args) {
  const launcher = (process.env.MPIRUN ?? "mpirun").split(" ");
  return run([...launcher, "-n", ranks, process.execPath], script, args, settings.wasm);
}
export const runVariants = (script, args) =>
  variants.map((variant) => runVariant(variant, script, args));
