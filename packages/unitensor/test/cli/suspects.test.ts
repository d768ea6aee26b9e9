// Model files that run, but may not mean what they seem to.
import { writeFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "./command.ts";
import { FOUR_SITES, model } from "./four-sites.ts";

const warningsOf = (text, point = 0) => readModel(text).warnings[point];
const hopping = (coefficient) =>
  `${model.replace("0.5", `"${coefficient}"`)}parameters: { p: 0.3, u: 1i }\n`;

test("i keeps its meaning, with a warning, and I is the imaginary unit", async () => {
  const [site, unit] = [
    await solve(readModel(hopping("exp(i*pi)/2"))),
    await solve(readModel(hopping("exp(I*p)/2"))),
  ];
  expect(site.warnings).toEqual([expect.stringMatching(/line 7 .*1i/)]);
  expect(site.energy).toBeCloseTo(-268.9948992397, 8);
  // On an open chain, a phase can be gauged away.
  expect([unit.energy, unit.warnings]).toEqual([expect.closeTo(FOUR_SITES, 11), []]);
});

test("a parameter named I wins", async () => {
  const { parameters } = await solve(readModel(`${model}parameters: { a: I, I: 3 }`));
  expect(parameters).toEqual({ I: 3, a: 3 });
});

test.each([
  "exp(-i * p)",
  "exp(2 * pi * j / 3)",
  "exp((p + 1) * i)",
  "i",
  "-i / 2",
  "p * i",
  "(1 + i) / 2",
  "exp(i / 2)",
  "cos(p) + i * sin(p)",
])("%s is suspect", (text) =>
  expect(warningsOf(hopping(text))).toEqual([expect.stringContaining("1i")]),
);

test.each([
  "1 + p * (-1)^i",
  "cos(2 * pi * p * i)",
  "exp(1i * p * i)",
  "exp(u * p * i)",
  "exp(-i / p)",
  "exp(-p * abs(i))",
  "exp(-p * (i - 2)^2)",
  "exp(-p * i^2)",
  "sqrt((i + 1) * (3 - i))",
  "1 + p * (i % 2)",
  "i + 1",
  "random(2 * i)",
])("%s is not", (text) => expect(warningsOf(hopping(text))).toEqual([]));

test("a pair of phases that is then not Hermitian names the imaginary unit", () => {
  const pair = [
    ["i", "S+, S-"],
    ["-i", "S-, S+"],
  ].map(([unit, ops]) => `{ on: bonds, coefficient: exp(${unit} * 0.3), ops: [${ops}] }`);
  expect(() => readModel(model.replace("[0, Sz, 0]", pair.join("\n  - ")))).toThrow(
    /not Hermitian.*1i/,
  );
});

test("a gradient of a field is not suspect", () => {
  expect(
    warningsOf(
      model.replace("[0, Sz, 0]", "{ on: sites, coefficient: 0.1 * i + exp(-0.1 * i), ops: Sz }"),
    ),
  ).toEqual([]);
});

test.each([
  ["parameters: { h: 1, g: 2 }\nscan: { H: [0, 1] }", /varies "H".*nearest is "h"/],
  ["parameters: { h: 1, g: 2 * Sz }\nscan: { Sz: [0, 1] }", /varies "Sz"/],
  ["parameters: { h: 1 }\nscan: { maxDim: [2, 4] }", /write maxDim: maxDim/],
  [
    "parameters: { h: 1, g: 1 }\nquench: { time: 1, steps: 1, parameters: { g: 2 } }",
    /changes "g", which none/,
  ],
  [
    "parameters: { h: g, g: 1 }\nquench: { time: 1, steps: 1, parameters: { h: g, g: 2 } }",
    /before the quench/,
  ],
  ["parameters: { h: 2 * g }\nscan: { g: [0, 1] }"],
  ["parameters: { h: 1 }\nscan: { s: [0, 1] }\nseed: s"],
  [
    "parameters: { h: 1 }\nscan: { g: [0, 1] }\nquench: { time: 1, steps: 1, parameters: { h: g } }",
  ],
])("the names in %j", (more, warning) => {
  const warnings = warningsOf(model.replace("[0, Sz, 0]", "[h, Sz, 0]") + more);
  expect(warnings).toEqual(warning ? expect.arrayContaining([expect.stringMatching(warning)]) : []);
});

test.each([
  ["triangular", [4, 3], "neighbour: 2", /two bonds.*one pair/],
  ["square", [4, 2], "neighbour: 1", /two bonds.*0 and 1/],
  ["square", [4, 4], "neighbour: 3", /two bonds/],
  ["square", [4, 1], "neighbour: 1", /back to itself/],
  ["triangular", [4, 3], "neighbour: 1"],
  ["triangular", [4, 3], "neighbour: 2, direction: 0"],
  ["square", [4, 3], "neighbour: 2"],
])("bonds on a %s cylinder of %j with %s", (kind, size, keys, warning) => {
  for (const infinite of [false, true]) {
    const text = `{ site: spin-1/2, state: up, infinite: ${infinite}, dmrg: { truncate: { maxDim: 4 } },
      lattice: { kind: ${kind}, size: [${size}], periodic: [false, true] },
      terms: [{ on: bonds, ${keys}, coefficient: 1, ops: [Sz, Sz] }] }`;
    expect(warningsOf(text)).toEqual(warning ? [expect.stringMatching(warning)] : []);
  }
});

test("such a warning comes before the run, and follows the file when a run is resumed", () => {
  const at = scratchFolder();
  const run = (coefficient) => {
    writeFileSync(at("model.yaml"), hopping(coefficient));
    return unitensor(["run", at("model.yaml"), "--json", "--out", at("out"), "--resume"]);
  };
  expect(run("exp(-p * i)").stderr).toMatch(/^Note: In line 7/);
  const { stdout, stderr } = run("exp(-p * abs(i))");
  expect([JSON.parse(stdout).warnings, stderr]).toEqual([
    [],
    expect.stringContaining("finished already"),
  ]);
});
