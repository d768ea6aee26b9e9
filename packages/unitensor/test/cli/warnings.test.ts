import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readModel, report, solve } from "unitensor/study";
import { afterAll, expect, test } from "vitest";
import { unitensor } from "./command.ts";
import { model } from "./four-sites.ts";

const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
afterAll(() => rmSync(folder, { recursive: true }));

const blockade = `site: fermion
length: 1
infinite: true
state: "0"
terms: [[10, N, 0, N, 1], [10, N, 0, N, 2], [-1, N, 0]]
`;
const magnet = `site: spin-1/2
length: 6
state: up
terms:
  - { on: bonds, coefficient: -1, ops: [Sz, Sz] }
  - { on: sites, coefficient: 0.05, ops: [Sz] }
`;
const quench = "quench: { time: 2, step: 0.5, method: tebd, truncate: { maxDim: 1 } }";

test.each([
  ["nothing", model, []],
  [
    "too few sweeps",
    `${model}  maxSweeps: 1\nexcited: 1`,
    [/^Ground state: The sweeps ran out/, /^Excited 1: The sweeps/],
  ],
  ["a better cell", blockade, [/unit cell of 3 sites/]],
  ["a coarse quench", `${model}${quench}`, [/discarded a weight/]],
  [
    "a scan",
    `${model}  maxSweeps: n\nseed: m\nscan: { n: [1, 50], m: [1, 2] }`,
    [/^At n = 1, m = 1; n = 1, m = 2: The sweeps/],
  ],
])(
  "the JSON, the terminal and the report have the same warnings for %s",
  (name, text, expected) => {
    const [file, out] = [join(folder, "model.yaml"), join(folder, name)];
    writeFileSync(file, text);
    const { stdout, stderr } = unitensor(["run", file, "--json", "--out", out]);
    const { warnings, points = [] } = JSON.parse(stdout);
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    const page = readFileSync(join(out, "report.html"), "utf8");
    const found = (all, pattern) => Array.from(all.matchAll(pattern), ([, own]) => own);
    expect(found(stderr, /^WARNING: (.*)$/gm)).toEqual(warnings);
    expect(found(page, /Take care\.<\/strong> (.*)<\/p>/g)).toEqual(warnings);
    for (const point of points) expect(point.warnings.length).toBe(Number(!point.converged));
  },
);

test("dmrg.search turns the search off", async () => {
  const energyOf = async (text) => (await solve(readModel(text))).energy;
  expect(await energyOf(magnet)).toBeCloseTo(-1.4, 10);
  expect(await energyOf(`${magnet}dmrg: { search: false }`)).toBeCloseTo(-1.1, 10);
});

test("levels that were found out of order are sorted, and a quench begins from the lowest", async () => {
  const text = `${magnet}dmrg: { mixer: false }\nexcited: 1\nmeasure: { local: Sz }\nquench: { from: ground, time: 1, steps: 1 }`;
  const point = await solve(readModel(text.replace("length: 6", "length: 2")));
  expect([point.energy, point.excited[0].energy, point.quench.frames[0].energy]).toEqual(
    [-0.3, -0.2, -0.3].map((energy) => expect.closeTo(energy, 10)),
  );
  expect(point.local[0].re[0]).toBeCloseTo(-0.5, 10);
});

test("a report takes results that were stored without warnings", async () => {
  const short = readModel(`${model}  maxSweeps: 1\nexcited: 1`);
  const stored = JSON.stringify(await solve(short), (key, value) =>
    key === "warnings" ? undefined : value,
  );
  expect(await report(short, [JSON.parse(stored)])).toContain("Excited 1: The sweeps ran out");
});
