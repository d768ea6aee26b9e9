import { execFileSync, spawnSync } from "node:child_process";

export const python = process.env.PYTHON || "python3";

/** The folder of a Python that has all the modules. Otherwise nothing, but in CI an error. */
export function prefixOfPythonWith(...modules) {
  const probe = `import importlib.util, sys; assert all(map(importlib.util.find_spec, ${JSON.stringify(modules)})); print(sys.base_prefix)`;
  const { status, stdout } = spawnSync(python, ["-c", probe], { encoding: "utf8" });
  if (status === 0) return stdout.trim();
  if (process.env.CI === "true") throw new Error(`CI needs ${modules.join(", ")} in ${python}.`);
  return undefined;
}

export const runPython = (code, ...args) =>
  execFileSync(python, ["-c", code, ...args], { encoding: "utf8" });

/** Not even CI has it. */
export const hasTenpy = () => spawnSync(python, ["-c", "import tenpy"]).status === 0;
