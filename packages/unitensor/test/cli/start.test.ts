import { readModel, report, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";
import { FOUR_SITES, model } from "./four-sites.ts";

const solved = (text) => solve(readModel(text));
const startingWith = (keys) => model.replace("state: [up, down]", keys);
const TRIPLET = -1 / 4 - Math.SQRT1_2;

test.each([
  ["sector: { Sz: 0 }", FOUR_SITES],
  ["sector: { Sz: 1 }", TRIPLET],
  ['sector: { Sz: "-2/2" }', TRIPLET],
  ["sector: { Sz: 2 }\nstate: up", 0.75],
  ["state: [{ direction: [0, 0, 1], count: 3 }, { amplitudes: [0, 1i] }]", TRIPLET],
])("a run may start with %j", async (keys, energy) => {
  expect((await solved(startingWith(keys))).energy).toBeCloseTo(energy, 10);
});

test("a sector may be scanned, and belongs to the cell of an infinite chain", async () => {
  const scan = readModel(startingWith("sector: { Sz: m }\nscan: { m: [0, 1] }"));
  expect((await solve(scan, { point: 1 })).energy).toBeCloseTo(TRIPLET, 10);
  const cell = `{ site: fermion, length: 3, infinite: true, conserve: N, sector: { N: 2 },
    terms: [{ on: bonds, coefficient: 3, ops: [N, N] }] }`;
  expect((await solved(cell)).energy).toBeCloseTo(1, 8);
});

test("a spin that starts along x turns about its field", async () => {
  const { quench } = await solved(`site: spin-1
length: 2
state: { direction: [1, 0, 0] }
terms: [{ on: sites, coefficient: 1, ops: Sz }]
quench: { time: 1, steps: 10 }
measure: { local: [Sx, Sy] }`);
  expect(quench.local.map(({ re }) => re[1])).toEqual(
    [Math.cos(1), Math.sin(1)].map((x) => expect.closeTo(x, 9)),
  );
});

test("a model may have a single site", async () => {
  const one = readModel(`site: spin-1
length: 1
sector: {}
terms: [[1, Sz, 0], [1, Sx, 0]]
excited: 2
scan: { unused: [0, 1] }
quench: { from: ground, terms: [[1, Sz, 0]], time: 1, steps: 2 }
measure: { local: Sz, correlations: [[Sz, Sz]], entropy: true, spectrum: true, variance: true }`);
  const point = await solve(one);
  expect([point, ...point.excited].map(({ energy }) => energy)).toEqual(
    [-Math.SQRT2, 0, Math.SQRT2].map((energy) => expect.closeTo(energy, 10)),
  );
  expect(await report(one, [point])).not.toMatch(/NaN|undefined/);
});

test.each([
  ["", /state is missing.*sector/],
  ["sector: { Sz: 0.5 }", /no state of 4 spin-1\/2 sites/],
  ["sector: { Sz: 3 }", /no state of/],
  ["sector: {}", /lacks "Sz"/],
  ["sector: { sz: 0 }", /"sz", which is not conserved/],
  ["sector: 0", /must be a mapping/],
  ["sector: { Sz: up }", /up/],
  ["sector: { Sz: 1 }\nstate: [up, down]", /Sz = 1, but state has 0/],
  ["sector: { Sz: 0 }\nquench: { time: 1, steps: 1 }", /Give state, or set quench.from/],
  ["sector: { Sz: 2 }\nexcited: 1", /only one state/],
  ["state: { direction: [1, 0, 0] }", /no definite value/],
  ["state: { direction: [1, 0] }", /\[x, y, z\]/],
  ["state: [{ direction: [0, 0, 1], cuont: 2 }]", /cuont/],
  ["state: { amplitudes: [1] }", /for each of/],
])("%j is refused", (keys, message) => {
  expect(errorOf(() => readModel(startingWith(keys))).mistakes).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});
