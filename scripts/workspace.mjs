import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const manifestIn = (folder) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The packages that are published. */
export const packages = readdirSync(join(root, "packages"))
  .filter((name) => name !== "node_modules")
  .map((name) => join(root, "packages", name))
  .map((folder) => ({ folder, manifest: manifestIn(folder) }));
