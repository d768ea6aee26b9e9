import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** A file of the conda environment with Open MPI 5, MKL 2026, Deno and Bun. Otherwise nothing, but in CI an error. */
export function fromPrograms(name) {
  const path = join(process.env.PROGRAMS_PREFIX ?? "", name);
  if (process.env.PROGRAMS_PREFIX && existsSync(path)) return path;
  if (process.env.CI === "true") throw new Error(`CI needs ${name} in PROGRAMS_PREFIX.`);
  return undefined;
}

/** Whether a test that needs this program runs. In CI it always does. */
export const canRun = (program) =>
  process.env.CI === "true" || spawnSync(program, ["--version"]).status === 0;
