import { decode, encode } from "unitensor/io";
import { dmrg, lattice, Mpo, Mps, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { matrixOfTerms, range, wholeOf } from "./models.ts";

const chargesOf = (chain, i) => chain.bond(i).sectors.map(({ charge }) => charge.join());

test("states and charges are as documented", () => {
  expect(sites("spin-3/2", 1).states(0)).toEqual(["up", "1/2", "-1/2", "down"]);
  expect(sites("spin-2", 1).states(0)).toEqual(["up", "1", "0", "-1", "down"]);
  expect(chargesOf(sites("electron", 1, { conserve: ["N", "Sz", "parity"] }), 0)).toEqual([
    "0,0,0",
    "1,1,1",
    "1,-1,1",
    "2,0,0",
  ]);
  expect(chargesOf(sites("boson", 1, { nMax: 4, conserve: ["Z3"] }), 0)).toEqual([
    "0",
    "1",
    "2",
    "0",
    "1",
  ]);
  expect(chargesOf(sites("spin-1", 1, { conserve: ["parity"] }), 0)).toEqual(["0", "1", "0"]);
  const kondo = sites(["electron", "spin-1/2"], 4, { conserve: ["N", "parity", "Sz"] });
  expect([kondo.kind(2), chargesOf(kondo, 3)]).toEqual(["electron", ["0,0,1", "0,0,-1"]]);
});

const w = { re: -0.5, im: Math.sqrt(0.75) };
const clock = {
  name: "clock",
  states: ["a", "b", "c"],
  operators: {
    Z: [
      [1, 0, 0],
      [0, w, 0],
      [0, 0, { re: w.re, im: -w.im }],
    ],
    Zdag: [
      [1, 0, 0],
      [0, { re: w.re, im: -w.im }, 0],
      [0, 0, w],
    ],
    X: [
      [0, 0, 1],
      [1, 0, 0],
      [0, 1, 0],
    ],
    Xdag: [
      [0, 1, 0],
      [0, 0, 1],
      [1, 0, 0],
    ],
  },
  quantities: { q: { charges: [0, 1, 2], modulus: 3 } },
};

test("a site of one's own conserves its quantity, and is saved with the state", async () => {
  const chain = sites(clock, 2, { conserve: ["q"] });
  const h = Mpo.fromTerms(chain, [
    [-1, "X", 0, "Xdag", 1],
    [-1, "Xdag", 0, "X", 1],
    ...[0, 1].flatMap((i) => [
      [-1, "Z", i],
      [-1, "Zdag", i],
    ]),
  ]);
  const { energy, state } = await dmrg(h, Mps.product(chain, ["a", "a"]));
  // Between aa and bc + cb, the matrix is [[-4, -√2], [-√2, 1]].
  expect(energy).toBeCloseTo((-3 - Math.sqrt(33)) / 2, 12);
  expect(decode(encode(state)).expect(h).re).toBeCloseTo(energy, 12);
});

test("a fermion of one's own anticommutes, whichever of its states comes first", () => {
  const hole = {
    name: "hole",
    states: ["1", "0"],
    odd: ["1"],
    operators: {
      C: [
        [0, 0],
        [1, 0],
      ],
      Cdag: [
        [0, 1],
        [0, 0],
      ],
    },
  };
  const terms = [
    [1, "Cdag", 3, "C", 0],
    [2, "C", 1, "C", 3],
    [3, "Cdag", 2],
  ];
  const [found, expected] = [
    wholeOf(Mpo.fromTerms(sites(hole, 4), terms)),
    matrixOfTerms(sites("fermion", 4), terms),
  ];
  for (const i of range(16))
    for (const j of range(16))
      expect(found.at(15 - i, 15 - j)[0] - expected.at(i, j)[0]).toBeCloseTo(0, 14);
});

test("states on bosons and mixed chains come back from a file on an equal chain", () => {
  const chain = sites(["boson", "fermion", "boson", "fermion"], 4, { nMax: 2, conserve: ["N"] });
  const state = Mps.product(chain, ["2", "1", "0", "1"]);
  const same = Mps.product(sites(["boson", "fermion"], 4, { nMax: 2, conserve: ["N"] }), [
    "2",
    "1",
    "0",
    "1",
  ]);
  expect(decode(encode(state)).overlap(same).re).toBe(1);
});

test.each([
  ["INVALID_ARGUMENT", () => sites("boson", 2)],
  ["INVALID_ARGUMENT", () => sites("fermion", 2, { nMax: 2 })],
  ["LIMIT_EXCEEDED", () => sites("boson", 2, { nMax: 1e6 })],
  ["LIMIT_EXCEEDED", () => sites("spin-1000000", 2)],
  ["INVALID_ARGUMENT", () => sites([], 2)],
  ["UNKNOWN_QUANTITY", () => sites("fermion", 2, { conserve: ["Z1"] })],
  ["INVALID_ARGUMENT", () => sites({ ...clock, states: ["a", "a", "b"] }, 2)],
  ["INVALID_ARGUMENT", () => sites({ ...clock, operators: { X: [[1]] } }, 2)],
  ["INVALID_ARGUMENT", () => sites({ ...clock, odd: ["b"] }, 2)],
  ["UNKNOWN_OPTION", () => sites({ ...clock, charges: [] }, 2)],
  ["UNKNOWN_LATTICE", () => lattice("cubic", { size: [2, 2] })],
  ["INVALID_ARGUMENT", () => lattice("square", { size: [2] })],
  ["INVALID_ARGUMENT", () => lattice("chain", { size: [4] }).neighbours({ direction: 1 })],
  ["LIMIT_EXCEEDED", () => lattice("kagome", { size: [1000, 1000] })],
])("%s for mistake %#", (code, make) => expect(codeOf(make)).toBe(code));

describe.each([
  ["chain", [9], [2, 2, 2], [1, 2, 3], 1],
  ["ladder", [9], [3, 2, 2], [1, Math.SQRT2, 2], 2],
  ["square", [6, 7], [4, 4, 4], [1, Math.SQRT2, 2], 2],
  ["triangular", [6, 7], [6, 6, 6], [1, Math.sqrt(3), 2], 3],
  ["honeycomb", [5, 6], [3, 6, 3], [1, Math.sqrt(3), 2], 3],
  ["kagome", [5, 6], [4, 4, 6], [1, Math.sqrt(3), 2], 3],
])("the %s lattice", (kind, size, counts, distances, directions) => {
  test.each([true, false])(
    "has as neighbours all sites at each distance (periodic: %s)",
    (isPeriodic) => {
      const grid = lattice(kind, { size, periodic: size.map(() => isPeriodic) });
      const sorted = (pairs) => pairs.map((pair) => pair.toSorted((a, b) => a - b).join()).sort();
      distances.forEach((distance, k) => {
        const pairs = grid.neighbours({ order: k + 1 });
        const expected = range(grid.length).flatMap((j) =>
          range(j).flatMap((i) =>
            Math.abs(grid.distance(i, j) - distance) < 1e-9 ? [[i, j]] : [],
          ),
        );
        expect(sorted(pairs)).toEqual(sorted(expected));
        if (isPeriodic) expect(pairs).toHaveLength((counts[k] * grid.length) / 2);
      });
      expect(
        sorted(range(directions).flatMap((direction) => grid.neighbours({ direction }))),
      ).toEqual(sorted(grid.neighbours()));
    },
  );

  test("has as many pairs in an infinite cell as on a torus", () => {
    const cell = lattice(kind, {
      size: size.with(0, 1),
      periodic: size.map((_, axis) => axis > 0),
      infinite: true,
    });
    expect(
      counts.map((_, k) => (2 * cell.neighbours({ order: k + 1 }).length) / cell.length),
    ).toEqual(counts);
  });
});
