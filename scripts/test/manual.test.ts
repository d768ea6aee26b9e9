import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { testsWebgpu } from "#support/chromium.ts";
import { examplesIn, withOutput } from "#support/manual.ts";
import { prefixOfPythonWith } from "#support/python.ts";
import { packages, root } from "../workspace.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const filesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
const canRun = {
  "docs/webgpu.md": testsWebgpu,
  "packages/backend-webgpu/README.md": testsWebgpu,
  "docs/python.md": prefixOfPythonWith("numpy") !== undefined,
};
const pages = [
  "README.md",
  ...filesIn("docs", ".md"),
  ...packages.map(({ folder }) => relative(root, join(folder, "README.md"))),
].filter((page) => canRun[page] ?? true);

test.each([
  ...pages.flatMap((page) => examplesIn(page).map((example) => [page, example])),
  ...filesIn("examples/dtypes", ".mjs").map((path) => [path, withOutput(read(path))]),
])("the example in %s prints what its comments say", (_, { code, output }) => {
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input: code,
    cwd: root,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  expect(printed).toBe(output);
});
