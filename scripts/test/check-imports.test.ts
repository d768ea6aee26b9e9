import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const exports = {
  ".": { default: "./dist/index.js" },
  "./internal": { default: "./dist/inner.js" },
};
const sound = {
  "core/package.json": JSON.stringify({ name: "@unitensor/core", exports }),
  "core/src/index.ts": 'export * from "./inner.js";',
  "core/src/inner.ts": "export type A = 1;",
  "top/package.json": JSON.stringify({
    name: "unitensor",
    exports,
    dependencies: { "@unitensor/core": "1" },
  }),
  "top/src/index.ts": 'import "@unitensor/core"; import "node:fs";',
  "top/src/plans/a.ts": 'import "./b.js";',
  "top/src/plans/b.ts": "",
  "top/src/linalg/a.ts": 'import "../plans/a.js";',
};

function check(changes) {
  const root = mkdtempSync(join(tmpdir(), "imports-"));
  for (const [name, text] of Object.entries({ ...sound, ...changes })) {
    const path = join(root, "packages", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const result = spawnSync(
    process.execPath,
    [fileURLToPath(new URL("../check-imports.mjs", import.meta.url)), root],
    { encoding: "utf8" },
  );
  rmSync(root, { recursive: true });
  return result;
}

test("a sound workspace passes", () => {
  expect(check({})).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["import cycle", { "core/src/inner.ts": 'import type { A } from "./index.js";' }],
  ["top tier into the core", { "core/test/a.ts": 'await import("unitensor");' }],
  ["not among the exports", { "top/src/a.ts": 'export * from "@unitensor/core/dist/inner.js";' }],
  ["by a path", { "top/src/a.ts": 'import "../../core/src/inner.js";' }],
  ["by a path", { "../bench/a.mjs": 'import "../packages/core/dist/inner.js";' }],
  ["not a dependency", { "top/src/a.ts": 'import "yaml";' }],
  ["internal to the core", { "top/src/a.ts": 'import "@unitensor/core/internal";' }],
  ["from plans to linalg", { "top/src/plans/c.ts": 'import type { A } from "../linalg/a.js";' }],
  ["from krylov to linalg", { "top/src/krylov/a.ts": 'import "../linalg/a.js";' }],
  ["is not an entry point", { "top/src/peps/a.ts": 'import "../plans/a.js";' }],
  [
    "is a closed helper",
    {
      "core/package.json": JSON.stringify({
        name: "@unitensor/core",
        exports: { ...exports, "./validation": "./dist/inner.js" },
      }),
      "top/src/peps/a.ts": 'import "@unitensor/core/validation";',
    },
  ],
  ["in no layer", { "top/src/extras/a.ts": 'import "../plans/a.js";' }],
])("finds: %s", (message, changes) => {
  expect(check(changes)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
