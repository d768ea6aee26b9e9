import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { readModel, solve } from "unitensor/study";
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

const modelsIn = (page) =>
  Array.from(read(page).matchAll(/^```yaml\n(.*?)^```/gms), ([, text]) => text);

test("the tutorial's model gives the energy that it quotes, and takes its scan", async () => {
  const [model, scan] = modelsIn("docs/tutorial.md");
  const { energy } = await solve(readModel(model.replace("maxDim: 6", "maxDim: 32")));
  expect(read("docs/tutorial.md")).toContain(`−${(-energy).toFixed(10)}`);
  expect(readModel(model + scan).points).toHaveLength(13);
});

test.each(
  ["model-file", "temperature", "dynamics"]
    .flatMap((page) => modelsIn(`docs/${page}.md`).map((model) => [page, model]))
    .filter(([, model]) => model.includes("terms:")),
)("a model in %s.md is solved without a warning", async (_, model) => {
  const { converged, warnings } = await solve(readModel(model));
  expect([converged, warnings]).toEqual([true, []]);
});
