// Draws the figures of docs/recipes.md from its own models and scripts. PYTHON needs NumPy and Matplotlib.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./workspace.mjs";

export const figures = join(root, "docs/recipes");
/** For each figure, the digest of itself and of the recipe that drew it. */
export const RECORD = join(figures, "drawn.json");

export const recipes = Array.from(
  readFileSync(join(root, "docs/recipes.md"), "utf8").matchAll(
    /^```yaml\n(.*?)^```\s+```python\n(.*?)^```/gms,
  ),
  ([, model, script]) => ({ name: /run\("(.*)\.yaml"\)/.exec(script)[1], model, script }),
);

export const digestOf = ({ name, model, script }) =>
  createHash("sha256")
    .update(model + script)
    .update(readFileSync(join(figures, `${name}.png`)))
    .digest("hex");

/** Runs a script with this checkout's package and command, and gives what it prints. */
export const runScript = (script, cwd) =>
  execFileSync(process.env.PYTHON || "python3", ["-c", script], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: {
      ...process.env,
      PYTHONPATH: join(root, "python/src"),
      UNITENSOR: join(root, "packages/unitensor/bin/unitensor.js"),
      MPLBACKEND: "agg",
    },
  });

export function draw({ name, model, script }, folder) {
  writeFileSync(join(folder, `${name}.yaml`), model);
  return runScript(script, folder);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
  for (const recipe of recipes) {
    console.log(recipe.name, draw(recipe, folder).trim());
    copyFileSync(join(folder, `${recipe.name}.png`), join(figures, `${recipe.name}.png`));
  }
  rmSync(folder, { recursive: true });
  const record = Object.fromEntries(recipes.map((recipe) => [recipe.name, digestOf(recipe)]));
  writeFileSync(RECORD, `${JSON.stringify(record, null, 2)}\n`);
}
