import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { bond, Network, U1, UniTensor } from "unitensor";
import { readModel, solve } from "unitensor/study";
import { describe, expect, test } from "vitest";
import { testsWebgpu } from "#support/chromium.ts";
import { scratchFolder } from "#support/files.ts";
import { blocksIn, examplesIn, printedBy, textsIn, withOutput } from "#support/manual.ts";
import { hasTenpy, prefixOfPythonWith } from "#support/python.ts";
import { digestOf, draw, RECORD, recipes, runScript } from "../recipes.mjs";
import { manifestIn, packages, root } from "../workspace.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const filesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
const canRun = {
  "docs/webgpu.md": testsWebgpu,
  "packages/backend-webgpu/README.md": testsWebgpu,
  "docs/bridges.md": prefixOfPythonWith("numpy") !== undefined,
};
const allPages = [
  "README.md",
  "CONTRIBUTING.md",
  "python/README.md",
  ...filesIn("docs", ".md"),
  ...packages.map(({ folder }) => relative(root, join(folder, "README.md"))),
];
const pages = allPages.filter((page) => canRun[page] ?? true);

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

const modelsIn = (page) => textsIn(page, "yaml");

test("the tutorial's model gives the energy that it quotes, and takes its scan", async () => {
  const [model, scan] = modelsIn("docs/tutorial.md");
  const { energy } = await solve(readModel(model.replace("maxDim: 6", "maxDim: 32")));
  expect(read("docs/tutorial.md")).toContain(`−${(-energy).toFixed(10)}`);
  expect(readModel(model + scan).points).toHaveLength(13);
});

const SOLVED_ELSEWHERE = ["docs/tutorial.md", "docs/recipes.md"];

test.each(
  allPages
    .filter((page) => !SOLVED_ELSEWHERE.includes(page))
    .flatMap((page) => modelsIn(page).map((model) => [page, model])),
)("a model in %s is solved without a warning", async (_, text) => {
  // A few keys alone get the rest of a small model.
  const rest = "site: spin-1/2\nstate: up\nterms: [[U + 1, Sz, 0], [mu, Sz, 1], [-1, Sx, 0]]";
  const { converged, warnings } = await solve(
    readModel(text.includes("terms:") ? text : text + rest),
  );
  expect([converged, warnings]).toEqual([true, []]);
});

describe.runIf(prefixOfPythonWith("numpy", "matplotlib", "pandas"))("in Python", () => {
  test.each(["docs/python.md", "python/README.md"])("%s prints what its comments say", (page) => {
    const script = textsIn(page, "python")
      .filter((text) => !text.includes("import tenpy") || hasTenpy())
      .join("");
    expect(runScript(script, scratchFolder()(""))).toBe(printedBy(script));
  });

  test.each(recipes)("the recipe $name gives its numbers and a figure", (recipe) => {
    const at = scratchFolder();
    expect(draw(recipe, at(""))).toBe(printedBy(recipe.script));
    expect(existsSync(at(`${recipe.name}.png`))).toBe(true);
  });
});

test("each recipe's figure is the one that node scripts/recipes.mjs drew from it", () => {
  expect(recipes).toHaveLength(modelsIn("docs/recipes.md").length);
  expect(JSON.parse(readFileSync(RECORD, "utf8"))).toEqual(
    Object.fromEntries(recipes.map((recipe) => [recipe.name, digestOf(recipe)])),
  );
});

const commands = allPages.flatMap((page) =>
  textsIn(page, "sh").flatMap((text) =>
    text
      .replace(/\\\n|\n(?= )/g, " ")
      .replace(/ +# .*/g, "")
      .trim()
      .split("\n")
      .map((line) => [line, page]),
  ),
);

test.each(commands)("`%s` of %s names only what exists", (line) => {
  const [, command, rest] = /\bunitensor (\w+)(.*)/.exec(line) ?? [];
  const [, script, suites] = /pnpm@\S+ run (\S+)(.*)/.exec(line) ?? [];
  if (command) {
    const bin = join(root, "packages/unitensor/bin/unitensor.js");
    const help = execFileSync(process.execPath, [bin, command, "--help"], { encoding: "utf8" });
    expect(help).toContain(`Usage: unitensor ${command}`);
    for (const flag of rest.match(/--[a-z-]+/g) ?? []) expect(help).toContain(`${flag} `);
    const [, name] = (command === "init" && /^ ([a-z-]+)/.exec(rest)) || [];
    if (name) expect(filesIn("packages/unitensor/gallery", `${name}.yaml`)).not.toEqual([]);
  } else if (script) {
    const { scripts, packageManager } = manifestIn(root);
    expect([line.includes(packageManager), script in scripts]).toEqual([true, true]);
    for (const suite of suites.match(/\S+/g) ?? [])
      expect(read("bench/run.mjs")).toMatch(new RegExp(`\\b${suite}\\b`));
  } else {
    // The tests of shipping, of MPI and of xtensor run such lines.
    expect(line).toMatch(/^(npm install|pip install|mpirun -n \d+ node|g\+\+|node examples)/);
    for (const path of line.match(/\b(?:examples|packages)\/\S+/g) ?? [])
      expect(existsSync(join(root, path))).toBe(true);
  }
});

test("the labels in the types are as the manual says", () => {
  const [block] = textsIn("docs/labelled-tensors.md", "ts");
  const file = join(root, "scripts/labels.ts");
  const text = `import { type Bond, contract, UniTensor } from "unitensor";
declare const bonds: [Bond, Bond], bc: UniTensor<"b" | "c">, i: number;
${block}`;
  const options = { strict: true, module: ts.ModuleKind.NodeNext, skipLibCheck: true, types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === file ? text : readFile(name));
  const program = ts.createProgram([file], options, host);
  const [source, checker] = [program.getSourceFile(file), program.getTypeChecker()];
  const said = source.statements.slice(2).map((statement) => {
    if (!ts.isVariableStatement(statement))
      return ts.flattenDiagnosticMessageText(
        program.getSemanticDiagnostics(source)[0].messageText,
        "",
      );
    return checker.typeToString(
      checker.getTypeAtLocation(statement.declarationList.declarations[0]),
    );
  });
  const comments = Array.from(block.matchAll(/\/\/ (.*)/g), ([, own]) =>
    expect.stringContaining(own),
  );
  expect(said).toEqual(comments);
});

test("the picture of a tensor and the text of a network are as the library has them", () => {
  const leg = (direction, ...charges) =>
    bond({
      direction,
      symmetries: [U1],
      sectors: charges.map((own) => ({ charge: [own], dim: 1 })),
    });
  const bonds = [leg("in", 1, -1), leg("in", 1, -1), leg("out", 2, 0, -2)];
  expect(textsIn("docs/labelled-tensors.md", "text")).toEqual([
    `${UniTensor.zeros({ labels: ["a", "b", "total"], bonds })}\n`,
  ]);
  const [net] = textsIn("docs/networks.md", "text");
  expect([...Network.parse(net).tensors.keys()]).toEqual(["L", "A", "W"]);
});

test("no block is of a kind that no test checks", () => {
  const others = allPages.flatMap((page) =>
    blocksIn(page)
      .filter(({ language }) => !["js", "yaml", "sh"].includes(language))
      .map(({ language }) => `${page} ${language}`),
  );
  expect([...new Set(others)].sort()).toEqual([
    // Those of architecture, infinite-chains and su2 are drawings. The tests of xtensor and of io take the cpp and the reader.
    "docs/architecture.md text",
    "docs/bridges.md cpp",
    "docs/file-format.md python",
    "docs/infinite-chains.md text",
    "docs/labelled-tensors.md text",
    "docs/labelled-tensors.md ts",
    "docs/networks.md text",
    "docs/python.md python",
    "docs/recipes.md python",
    "docs/su2.md text",
    "python/README.md python",
  ]);
});
