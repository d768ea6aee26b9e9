import { expect, test } from "vitest";
import { solved } from "./cases.ts";
import { expectClose } from "./dense.ts";

/** The integral over ω at each momentum, by the trapezoidal rule. */
const weightsOf = ({ frequencies, values }) =>
  values.map(
    (row) =>
      (row.reduce((sum, x) => sum + x) - (row[0] + row.at(-1)) / 2) *
      (frequencies[1] - frequencies[0]),
  );

test.each([
  [
    "two kinds of site",
    {
      site: ["spin-1/2", "spin-1"],
      lattice: { kind: "chain", size: 4, periodic: true },
      sector: { S: 1 },
    },
  ],
  [
    "a cell of three sites",
    {
      site: "spin-1/2",
      lattice: {
        vectors: [[2, 0]],
        basis: [
          [0, 0],
          [1, 0.65],
          [1, -0.65],
        ],
        size: 2,
        periodic: true,
      },
      sector: { S: 1 },
    },
  ],
])(
  "on a ring with %s, the spectral function adds up to the structure factor",
  async (_, system) => {
    const { dynamics, structureFactors } = await solved({
      ...system,
      conserve: ["S"],
      terms: [{ on: "pairs", within: 1.2, coefficient: 1, ops: ["S", "S"] }],
      dynamics: { ops: ["S", "S"], time: 1, step: 0.25 },
      measure: { structureFactors: [["S", "S"]] },
    });
    expectClose(weightsOf(dynamics.spectralFunction), structureFactors[0].re, 1e-7);
  },
);

test.each([
  ["fermion", { N: 1 }, ["Cdag", "C"]],
  ["spin-1/2", { Sz: -1.5 }, ["S+", "S-"]],
])("one %s on a ring with a flux fills one of the shifted momenta", async (site, sector, ops) => {
  const { dynamics, structureFactors } = await solved({
    site,
    lattice: { kind: "chain", size: 5, periodic: true, flux: 2.4 },
    conserve: Object.keys(sector),
    sector,
    terms: [{ on: "bonds", coefficient: -1, ops, plusConjugate: true }],
    dynamics: { ops, time: 1, step: 0.25 },
    measure: { structureFactors: [ops] },
  });
  expectClose(structureFactors[0].momenta[0], [-2.4 / 5, 0]);
  for (const weights of [weightsOf(dynamics.spectralFunction), structureFactors[0].re])
    expectClose(weights, [1, 0, 0, 0, 0], 1e-7);
});

test("a thermal state that is not reported sets no limit to the measurements", async () => {
  const { intervals } = await solved({
    site: "spin-1/2",
    length: 10,
    state: "up",
    terms: [{ on: "sites", coefficient: -1, ops: "Sz" }],
    dynamics: { ops: ["Sz", "Sz"], time: 0.1, steps: 1, beta: 0.1 },
    measure: { intervals: [[0, 8]] },
  });
  expect(intervals[0].entropy).toBeCloseTo(0, 9);
});
