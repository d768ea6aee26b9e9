import { lattice } from "unitensor/mps";
import { readModel, report, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { range } from "../mps/models.ts";
import { solved } from "./cases.ts";
import { expectClose } from "./dense.ts";

const hopping = (keys = {}) => ({
  on: "bonds",
  coefficient: -1,
  ops: ["Cdag", "C"],
  plusConjugate: true,
  ...keys,
});
const oneFermion = (grid, terms, more) =>
  solved({ site: "fermion", lattice: grid, conserve: "N", sector: { N: 1 }, terms, ...more });

test("a cell typed with three digits has the neighbours of the built-in lattice", () => {
  const cell = {
    vectors: [
      [1.732, 1],
      [0, 2],
    ],
    basis: [
      [0, 0],
      [0, 1],
      [0.866, 0.5],
    ],
  };
  const options = { size: [4, 4], periodic: [false, true] };
  for (const choice of [{}, { order: 2 }, { order: 3 }, { direction: 2 }])
    expect(lattice(cell, options).neighbours(choice)).toEqual(
      lattice("kagome", options).neighbours(choice),
    );
});

test("a skewed cell finds its nearest neighbours many cells away", () => {
  const skewed = lattice(
    {
      vectors: [
        [1, 0],
        [7, 1],
      ],
    },
    { size: [9, 2] },
  );
  expect(skewed.neighbours({ direction: 1 }).map(([i, j]) => skewed.distance(i, j))).toEqual([
    1, 1,
  ]);
});

test.each(["columns", "snake", "rows", "folded", [5, 3, 1, 0, 2, 4, 11, 10, 9, 6, 7, 8]])(
  "on a shifted torus in the order %j, every bond has the length of its hop",
  (order) => {
    const grid = lattice("square", { size: [4, 3], periodic: [true, true], shift: 1, order });
    const bonds = grid.couplings();
    expect([bonds.length, new Set(range(12).map((i) => String(grid.site(i).cell))).size]).toEqual([
      24, 12,
    ]);
    for (const {
      sites: [i, j],
      winding: [m, n],
    } of bonds) {
      const [x, y] = grid.site(j).position.map((end, axis) => end - grid.site(i).position[axis]);
      expect([Math.hypot(x + 4 * m - n, y + 3 * n), grid.distance(i, j)]).toEqual([1, 1]);
    }
  },
);

test("a folded ring has no bond longer than two sites, and an infinite shifted cylinder is one helix", () => {
  const ring = lattice("chain", { size: [9], periodic: [true], order: "folded" });
  expect(Math.max(...ring.neighbours().map(([i, j]) => Math.abs(i - j)))).toBe(2);
  const helix = lattice("square", {
    size: [1, 3],
    periodic: [false, true],
    shift: 1,
    infinite: true,
  });
  expect(helix.couplings({ displacement: [0, 1] }).map(({ sites }) => sites)).toEqual([
    [0, 1],
    [1, 2],
    [2, 3],
  ]);
});

test.each(["columns", "snake"])(
  "a particle on a shifted torus with a flux has its band energy, in the order %s",
  async (order) => {
    const grid = {
      kind: "square",
      size: [3, 3],
      periodic: [true, true],
      shift: 1,
      flux: [0.5, "-pi / 4"],
      order,
    };
    const [kx, ky] = [0.5 / 3, (-Math.PI / 4 + 0.5 / 3) / 3];
    for (const term of [hopping(), hopping({ on: "pairs", within: 1 })])
      expectClose((await oneFermion(grid, [term])).energy, -2 * Math.cos(kx) - 2 * Math.cos(ky));
  },
);

test("a flux twists spins, however their exchange is written", async () => {
  const terms = ["Sx", "Sy"].map((name) => ({ on: "bonds", coefficient: -2, ops: [name, name] }));
  const grid = { kind: "chain", size: 5, periodic: true, flux: 1.2 };
  const { energy } = await solved({
    site: "spin-1/2",
    lattice: grid,
    conserve: "Sz",
    sector: { Sz: 1.5 },
    terms,
  });
  expectClose(energy, -2 * Math.cos(1.2 / 5));
});

test("couplings by displacement count every bond, and a basis chooses sites", async () => {
  const grid = {
    vectors: [[1, 0]],
    basis: [
      [0, 0],
      [0.3, 0.1],
    ],
    size: 2,
    periodic: true,
  };
  const terms = [
    hopping({ displacement: 0, basis: [0, 1] }),
    hopping({ displacement: 1, basis: [0, 0], coefficient: -0.25 }),
    { on: "sites", basis: 1, coefficient: -0.5, ops: "N" },
  ];
  const { energy, warnings } = await oneFermion(grid, terms);
  expect([energy, warnings]).toEqual([expect.closeTo(-1.5, 9), []]);
});

test("a warm start follows its branch through a crossing, from any point", async () => {
  const text = JSON.stringify({
    ...{
      scan: { h: [1, 0.5, -0.5, -1] },
      warmStart: true,
      site: "spin-1/2",
      length: 9,
      state: "up",
    },
    terms: [
      { on: "bonds", coefficient: -8, ops: ["Sz", "Sz"] },
      { on: "sites", coefficient: "-0.1 * h", ops: "Sz" },
    ],
  });
  expectClose((await solve(readModel(text), { point: 2 })).fidelity, 1);
  const energyAt = async (own, point) => (await solve(readModel(own), { point })).energy;
  expectClose(
    [await energyAt(text, 3), await energyAt(text.replace("true", "false"), 3)],
    [-16 + 0.45, -16 - 0.45],
  );
});

test("threading a flux warns where the state leaves its branch", async () => {
  // One particle on a ring changes its momentum at the flux π.
  const model = readModel(
    JSON.stringify({
      scan: { phi: [2.8, 3, 3.4] },
      warmStart: true,
      site: "fermion",
      lattice: { kind: "chain", size: 3, periodic: true, flux: "phi" },
      conserve: "N",
      sector: { N: 1 },
      terms: [hopping()],
    }),
  );
  expect((await solve(model, { point: 1 })).warnings).toEqual([]);
  const { energy, warnings } = await solve(model, { point: 2 });
  expectClose(energy, -2 * Math.cos((3.4 - 2 * Math.PI) / 3));
  expect(warnings).toEqual([expect.stringMatching(/may have left its branch/)]);
});

test("the report draws the bonds of a lattice, whose energies add up", async () => {
  const grid = { kind: "honeycomb", size: [2, 2], periodic: [false, true] };
  const model = readModel(
    JSON.stringify({
      site: "fermion",
      lattice: grid,
      conserve: "N",
      sector: { N: 2 },
      terms: [hopping()],
      measure: { local: "N" },
    }),
  );
  const point = await solve(model);
  expectClose(
    point.bondEnergies.reduce((sum, { energy }) => sum + energy, 0),
    point.energy,
  );
  expectClose(
    point.bondEnergies.map(({ vector }) => Math.hypot(...vector)),
    Array(10).fill(1),
  );
  expect(await report(model, [point])).toContain("The colours of bond energy");
});

test("mistakes are refused", () => {
  const size = [2, 2];
  expect([
    codeOf(() =>
      lattice(
        {
          vectors: [
            [1, 2],
            [-2, -4],
          ],
        },
        { size },
      ),
    ),
    codeOf(() => lattice({ vectors: [[0, 0]] }, { size: [2] })),
    codeOf(() => lattice({ vectors: [[1, 0, 0]] }, { size: [2] })),
    codeOf(() => lattice("square", { size, shift: 1 })),
    codeOf(() => lattice("square", { size, order: [0, 1, 2, 2] })),
    codeOf(() => lattice("kagome", { size }).couplings({ displacement: [1, 0] })),
  ]).toEqual(["UNKNOWN_LATTICE", "UNKNOWN_LATTICE", ...Array(4).fill("INVALID_ARGUMENT")]);
});
