import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { examplesIn, printedBy, textsIn } from "#support/manual.ts";
import { prefixOfPythonWith, python } from "#support/python.ts";
import { run, write } from "./outside.ts";

/** Runs the examples of a package's README in a project that has installed it. */
export async function expectExamples(project, name, node = process.execPath) {
  const examples = examplesIn(`packages/${name}/README.md`);
  expect(examples).not.toEqual([]);
  for (const { code, output } of examples) {
    write(project, { "example.js": code });
    expect(await run(project, node, "example.js")).toBe(output);
  }
}

/** Solves a chain of 20 spins with the installed command, and gives the versions that it used. */
export async function expectCommand(project, node = process.execPath) {
  write(project, {
    "chain.yaml": `
site: spin-1/2
length: 20
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
`,
  });
  const command = join(project, "node_modules/.bin/unitensor");
  const { energy, versions } = JSON.parse(
    await run(project, node, command, "run", "chain.yaml", "--json"),
  );
  expect(energy).toBeCloseTo(-8.6824733344, 8);
  return versions;
}

export const canInstallPython =
  prefixOfPythonWith("numpy", "matplotlib", "pip", "setuptools.command.bdist_wheel") !== undefined;

/** Installs the Python package from `source`, and runs the manual's scan with the project's own command. */
export async function expectPythonScan(project, source) {
  const offline = ["--no-deps", "--no-index", "--no-build-isolation"];
  await run(project, python, "-m", "pip", "install", ...offline, "--target", "site", source);
  const [script] = textsIn("docs/python.md", "python");
  expect(script.trim().split("\n").length).toBeLessThanOrEqual(10);
  write(project, { "site/scan.py": script });
  expect(await run(project, python, "site/scan.py")).toBe(printedBy(script));
  expect(existsSync(join(project, "ising.png"))).toBe(true);
}
