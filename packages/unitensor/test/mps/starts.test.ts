import { linalg } from "unitensor/core";
import { dmrg, InfiniteMps, Mpo, Mps, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";
import { heisenberg, matrixOfTerms, range } from "./models.ts";

const totalOf = (state, op) => state.local(op).reduce((sum, { re }) => sum + (re || 0), 0);

describe("a state in a sector", () => {
  test.each([
    ["spin-1/2", 9, { Sz: -1.5 }, { Sz: -1.5 }],
    ["spin-1", 7, { Sz: 7 }, { Sz: 7 }],
    ["fermion", 1000, { N: 0.1 * 30 }, { N: 3 }],
    ["electron", 8, { N: 7, Sz: 0.5 }, { Ntot: 7, Sz: 0.5 }],
    ["electron", 40, { N: 60, Sz: -10 }, { Ntot: 60, Sz: -10 }],
    [["electron", "spin-1/2"], 10, { N: 3, Sz: 4 }, { Ntot: 3, Sz: 4 }],
  ])("of %j on %i sites has %j", (kind, length, sector, totals) => {
    const state = Mps.inSector(sites(kind, length, { conserve: Object.keys(sector) }), sector);
    for (const [op, total] of Object.entries(totals))
      expect(totalOf(state, op)).toBeCloseTo(total, 9);
  });

  test("is spread evenly, also over a unit cell", () => {
    const densities = (state, op) => state.local(op).map(({ re }) => Math.round(re));
    const cell = sites("fermion", 6, { conserve: ["N"] });
    expect(densities(InfiniteMps.inSector(cell, { N: 2 }), "N")).toEqual([0, 1, 0, 0, 1, 0]);
    const chain = sites("electron", 4, { conserve: ["N", "Sz"] });
    expect(densities(Mps.inSector(chain, { N: 4, Sz: 0 }), "Ntot")).toEqual([1, 1, 1, 1]);
  });

  test("may have a parity, or the units of a site's own operator", () => {
    expect(
      Mps.inSector(sites("fermion", 5, { conserve: ["parity"] }), { parity: 1 }).charge,
    ).toEqual([1]);
    const quark = {
      name: "quark",
      states: ["none", "one"],
      operators: {
        B: [
          [0, 0],
          [0, 0.25],
        ],
      },
      quantities: { B: { charges: [0, 1] } },
    };
    expect(Mps.inSector(sites(quark, 5, { conserve: ["B"] }), { B: 0.75 }).charge).toEqual([3]);
  });

  test.each([
    [{ N: 3, Sz: 0 }, "UNKNOWN_STATE"],
    [{ N: 9, Sz: 0.5 }, "UNKNOWN_STATE"],
    [{ N: 2, Sz: 0.1 }, "UNKNOWN_STATE"],
    [{ N: 2 }, "UNKNOWN_QUANTITY"],
    [{ N: 2, Sz: 0, parity: 0 }, "UNKNOWN_QUANTITY"],
    [{ N: "2", Sz: 0 }, "INVALID_ARGUMENT"],
    [[2, 0], "INVALID_ARGUMENT"],
  ])("refuses %j", (sector, code) => {
    const chain = sites("electron", 4, { conserve: ["N", "Sz"] });
    expect(errorOf(() => Mps.inSector(chain, sector)).code).toBe(code);
  });
});

describe("a product state", () => {
  test.each([
    ["spin-1/2", 0.5],
    ["spin-1", 1],
    ["spin-5/2", 2.5],
    ["electron", 0.5],
  ])("of %s points in any direction", (kind, spin) => {
    const directions = [
      [1, 0, 0],
      [0, -2, 0],
      [0, 0, -1],
      [2, -3, 6],
    ];
    const state = Mps.product(
      sites(kind, 4),
      directions.map((direction) => ({ direction })),
    );
    for (const [i, direction] of directions.entries())
      for (const [k, op] of ["Sx", "Sy", "Sz"].entries())
        expect(state.expect([op, i]).re).toBeCloseTo(
          (spin * direction[k]) / Math.hypot(...direction),
          12,
        );
  });

  test("is real where it can be, and takes amplitudes", () => {
    const chain = sites("spin-1/2", 2);
    expect(Mps.product(chain, [{ direction: [-1, 0, 1] }, "up"]).dtype).toBe("float64");
    const state = Mps.product(chain, [{ amplitudes: [3, { re: 0, im: 4 }] }, "down"]);
    expect(state.toDense().toArray()).toEqual(
      [
        [0, 0],
        [0.6, 0],
        [0, 0],
        [0, 0.8],
      ].map(([re, im]) => ({ re: expect.closeTo(re, 15), im: expect.closeTo(im, 15) })),
    );
  });

  test.each([
    ["spin-1/2", ["Sz"], { direction: [1, 0, 0] }, "NOT_CONSERVED"],
    ["fermion", [], { amplitudes: [1, 1] }, "NOT_CONSERVED"],
    ["fermion", [], { direction: [1, 0, 0] }, "UNKNOWN_OPERATOR"],
    ["spin-1/2", [], { direction: [0, 0, 0] }, "INVALID_ARGUMENT"],
    ["spin-1/2", [], { direction: [1, 0] }, "INVALID_ARGUMENT"],
    ["spin-1/2", [], { amplitudes: [0, 0] }, "INVALID_ARGUMENT"],
    ["spin-1/2", [], { amplitudes: [1, Number.NaN] }, "INVALID_ARGUMENT"],
    ["spin-1/2", [], {}, "INVALID_ARGUMENT"],
    ["spin-1/2", [], { angle: 1 }, "UNKNOWN_OPTION"],
  ])("of %s conserving %j refuses %j", (kind, conserve, given, code) => {
    expect(errorOf(() => Mps.product(sites(kind, 1, { conserve }), [given])).code).toBe(code);
  });
});

test("a run needs no product start", async () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const { energy } = await dmrg(
    Mpo.fromTerms(chain, heisenberg(4)),
    Mps.inSector(chain, { Sz: 1 }),
  );
  expect(energy).toBeCloseTo(-1 / 4 - Math.SQRT1_2, 10);
});

test.each([
  [
    "spin-5/2",
    undefined,
    "up",
    [
      [1, "Sz", 0, "Sz", 0],
      [0.3, "Sy", 0],
      [0.1, "Sz", 0],
    ],
  ],
  [
    "boson",
    60,
    "7",
    [
      [1, "N", 0, "N", 0],
      [-9, "B", 0],
      [-9, "Bdag", 0],
    ],
  ],
  ["spin-1", undefined, "up", [[1, "Sz", 0]]],
])("DMRG gives the levels of a single %s", async (kind, nMax, name, terms) => {
  const chain = sites(kind, 1, { nMax });
  const exact = linalg.eigh(matrixOfTerms(chain, terms).toTensor("complex128")).values.toArray();
  const [h, start] = [Mpo.fromTerms(chain, terms), Mps.product(chain, [name])];
  const orthogonalTo = [];
  for (const level of range(3)) {
    const { energy, converged, state, variance } = await dmrg(h, start, {
      orthogonalTo,
      variance: true,
    });
    expect([energy, converged, variance]).toEqual([
      expect.closeTo(exact[level], 9),
      true,
      expect.closeTo(0, 8),
    ]);
    orthogonalTo.push(state);
  }
});
