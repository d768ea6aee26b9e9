import { withDefaults } from "unitensor/core";
import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { readModel } from "unitensor/study";
import { describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, range, withConjugate } from "./models.ts";

const solve = (cell, terms, names, options) =>
  idmrg(InfiniteMpo.fromTerms(cell, terms), InfiniteMps.product(cell, names), options);
const ising = (g) =>
  [0, 1].flatMap((i) => [
    [-4, "Sx", i, "Sx", i + 1],
    [-2 * g, "Sz", i],
  ]);
const spins = (length, conserve = ["Sz"]) => sites("spin-1/2", length, { conserve });
/** The mean of a function over the Brillouin zone. */
const integral = (integrand) =>
  range(2000).reduce((sum, k) => sum + integrand((Math.PI * (k + 0.5)) / 1000), 0) / 2000;

describe.each([undefined, "vumps"])("with the method %s", (method) => {
  test("the Ising chain has its exact Schmidt values down to 1e-10, on every bond", async () => {
    const truncate = { maxDim: 100, minSingularValue: 1e-10 };
    const { state, converged, sweeps } = await solve(
      spins(2, ["parity"]),
      ising(1.1),
      ["up", "up"],
      { truncate, method },
    );
    // Peschel's levels are the odd multiples of π K'/K, and 56 sums of them give a value above the limit.
    const elliptic = (k) => integral((angle) => (1 - (k * Math.sin(angle)) ** 2) ** -0.5);
    const spacing = (Math.PI * elliptic(Math.sqrt(1 - 1.1 ** -2))) / elliptic(1 / 1.1);
    const entropy = range(20)
      .map((n) => spacing * (2 * n + 1))
      .reduce(
        (sum, level) => sum + level / (1 + Math.exp(level)) + Math.log1p(Math.exp(-level)),
        0,
      );
    expect([converged, state.bondDims, state.entropy(0), state.entropy(1)]).toEqual([
      true,
      [56, 56],
      expect.closeTo(entropy, 9),
      expect.closeTo(entropy, 9),
    ]);
    expect(sweeps.at(-1).gradientNorm).toBeLessThan(1e-10);
    expect(await state.correlationLength()).toSatisfy((xi) => xi > 10.21 && xi < 1 / Math.log(1.1));
  });

  test.each([["Sz"], ["S"]])("the Haldane chain with %s has its energy", async (name) => {
    const cell = sites("spin-1", 2, { conserve: [name] });
    const h = InfiniteMpo.fromTerms(cell, [...exchange(0, 1), ...exchange(1, 2)]);
    const options = { truncate: { maxDim: 48 }, method };
    const { energy, converged, sweeps, state } = await idmrg(
      h,
      InfiniteMps.inSector(cell, { [name]: 0 }),
      options,
    );
    expect([energy, converged, sweeps.at(-1).gradientNorm < 1e-5]).toEqual([
      expect.closeTo(-1.401484039, 6),
      true,
      true,
    ]);
    expect(energy).toBeCloseTo(state.expect(h).re, 11);
  });

  test("fermions that only hop past a site fill their two lower bands", async () => {
    const hop = (i) => withConjugate([{ re: i < 2 ? -1 : -0.3, im: 0.1 }, "Cdag", i, "C", i + 2]);
    const { energy, converged } = await solve(
      sites("fermion", 4, { conserve: ["N"] }),
      range(4).flatMap(hop),
      ["1", "1", "0", "0"],
      { truncate: { maxDim: 48 }, method },
    );
    const [a, b] = [1, 0.3].map((size) => Math.hypot(size, 0.1));
    const exact = -integral((k) => Math.sqrt(a * a + b * b + 2 * a * b * Math.cos(k))) / 2;
    expect([energy, converged]).toEqual([expect.closeTo(exact, 6), true]);
  });
});

// The modes at its ends mix into the state. With Sy, that has no real tensors.
test.each(
  ["Sx", "Sy"].flatMap((outer) => [
    [outer, undefined, 0],
    [outer, undefined, 3],
    [outer, "two-site", 0],
  ]),
)(
  "the cluster state of %s has two states on a bond and no correlation length, by %s from seed %i",
  async (outer, method, seed) => {
    const { state, warnings } = await solve(
      spins(1, []),
      [[-8, outer, 0, "Sz", 1, outer, 2]],
      ["up"],
      { method, seed },
    );
    expect([state.bondDims, await state.correlationLength(), warnings]).toEqual([
      [2, 2, 2, 2],
      0,
      [],
    ]);
  },
);

test("VUMPS runs on a device that refuses synchronous reads, and keeps nothing else there", async () => {
  const [{ device, live }, cell] = [testDevice(), spins(2, ["parity"])];
  const make = () => [
    InfiniteMpo.fromTerms(cell, ising(2)),
    InfiniteMps.product(cell, ["up", "up"]),
  ];
  const { energy, sweeps } = await idmrg(...withDefaults({ device }, make), {
    truncate: { maxDim: 8 },
    method: "vumps",
    search: false,
  });
  expect([energy, sweeps.at(-1).gradientNorm < 1e-6, live.size]).toEqual([
    expect.closeTo(-integral((k) => Math.sqrt(5 - 4 * Math.cos(k))), 9),
    true,
    6,
  ]);
});

test("a warm start keeps the zero of its charges, so that a pump moves one particle", async () => {
  const cell = sites("fermion", 2, { conserve: ["N"] });
  const riceMele = (angle) => [
    ...[0, 1].flatMap((i) =>
      withConjugate([-1 - (-1) ** i * 0.6 * Math.sin(angle), "Cdag", i, "C", i + 1]),
    ),
    ...[0, 1].map((i) => [(-1) ** i * 1.5 * Math.cos(angle), "N", i]),
  ];
  let state = InfiniteMps.product(cell, ["0", "1"]);
  const charges = [];
  for (const k of range(9)) {
    const h = InfiniteMpo.fromTerms(cell, riceMele((k * Math.PI) / 4));
    ({ state } = await idmrg(h, state, { truncate: { maxDim: 12 }, search: false }));
    charges.push(
      state
        .spectrum(0)
        .reduce((sum, { charge, values }) => sum + charge[0] * Math.hypot(...values) ** 2, 0),
    );
  }
  expect(Math.abs(charges[8] - charges[0])).toBeCloseTo(1, 6);
});

describe("a compressed MPO", () => {
  const decaying = (length, within, couplingAt) =>
    range(length).flatMap((i) =>
      range(within).flatMap((k) => exchange(i, i + k + 1, couplingAt(k + 1))),
    );

  test.each([["Sz"], ["S"]])(
    "has the dimension 5 for exponential couplings with %s, and their energy",
    async (name) => {
      const cell = spins(2, [name]);
      const h = InfiniteMpo.fromTerms(cell, [
        ...decaying(2, 25, (r) => Math.exp(1 - r)),
        ...exchange(0, 1, 0.5),
      ]);
      expect(
        InfiniteMpo.fromTerms(
          cell,
          decaying(2, 25, (r) => Math.exp(1 - r)),
        ).bondDims,
      ).toEqual([5]);
      const { energy, state, converged } = await idmrg(
        h,
        InfiniteMps.inSector(cell, { [name]: 0 }),
        { truncate: { maxDim: 16 } },
      );
      // `expect` adds up the terms as they were given.
      expect([energy, converged, state.length]).toEqual([
        expect.closeTo(state.expect(h).re, 9),
        true,
        26,
      ]);
    },
  );

  test("keeps the signs of fermions and the phases of their hops", async () => {
    const hopAt = (r) => ({
      re: -(0.2 ** (r - 1)) * Math.cos(0.7 * r),
      im: 0.2 ** (r - 1) * Math.sin(0.7 * r),
    });
    const hops = [0, 1].flatMap((i) =>
      range(16).flatMap((k) => withConjugate([hopAt(k + 1), "Cdag", i, "C", i + k + 1])),
    );
    const cell = sites("fermion", 2, { conserve: ["N"] });
    const h = InfiniteMpo.fromTerms(cell, [...hops, [1.5, "N", 0], [-1.5, "N", 1]]);
    const { energy } = await idmrg(h, InfiniteMps.product(cell, ["0", "1"]), {
      truncate: { maxDim: 24 },
    });
    const band = (k) =>
      range(16).reduce(
        (sum, n) =>
          sum +
          2 * (hopAt(n + 1).re * Math.cos(k * (n + 1)) - hopAt(n + 1).im * Math.sin(k * (n + 1))),
        0,
      );
    const lower = (k) =>
      (band(k) + band(k + Math.PI)) / 2 - Math.hypot((band(k) - band(k + Math.PI)) / 2, 1.5);
    expect([h.bondDims, energy]).toEqual([[4], expect.closeTo(integral(lower) / 2, 9)]);
  });

  test("fits a power law to its tolerance", async () => {
    const [cell, tolerance] = [spins(1, []), 1e-5];
    const terms = [
      ...range(100).map((k) => [-((k + 1) ** -3), "Sz", 0, "Sz", k + 1]),
      [-0.2, "Sx", 0],
    ];
    const h = InfiniteMpo.fromTerms(cell, terms, { tolerance });
    const { energy, state } = await idmrg(h, InfiniteMps.product(cell, ["up"]), {
      truncate: { maxDim: 4 },
      search: false,
    });
    expect(h.tensor(0).shape[0]).toBeLessThan(10);
    expect(Math.abs(energy - state.expect(h).re)).toBeLessThan(10 * tolerance);
  });
});

test("a state whose period only the longer cell holds is still found", async () => {
  const terms = [0, 1].flatMap((i) => [
    [4, "Sz", i, "Sz", i + 2],
    [-0.2, "Sx", i],
  ]);
  for (const search of [true, false]) {
    const { energy, state, converged } = await solve(spins(2, []), terms, ["up", "up"], {
      truncate: { maxDim: 8 },
      search,
    });
    const exact = -integral((k) => Math.sqrt(1.01 - 0.2 * Math.cos(k)));
    expect([energy, converged, state.length]).toEqual([expect.closeTo(exact, 8), true, 4]);
  }
});

test("mistakes are refused", async () => {
  const cell = spins(2, []);
  expect(await rejectionOf(solve(cell, ising(1), ["up", "up"], { method: "one-site" }))).toBe(
    "INVALID_ARGUMENT",
  );
  expect(codeOf(() => InfiniteMpo.fromTerms(cell, ising(1), { tolerance: 1 }))).toBe(
    "INVALID_ARGUMENT",
  );
  const model = {
    site: "spin-1/2",
    length: 2,
    state: "up",
    terms: [["Sz", 0]],
    dmrg: { method: "vumps" },
  };
  expect(() => readModel(JSON.stringify(model))).toThrow(/vumps is for infinite chains/);
});

test("a truncated state of a phase without real tensors is as low as that of its real twin", async () => {
  const solveWith = (outer) =>
    solve(
      spins(1, []),
      [
        [-8, outer, 0, "Sz", 1, outer, 2],
        [-1, "Sz", 0],
      ],
      ["up"],
      { truncate: { maxDim: 8 } },
    );
  const [complex, real] = [await solveWith("Sy"), await solveWith("Sx")];
  expect([complex.energy, complex.state.entropy(0), complex.warnings]).toEqual([
    expect.closeTo(real.energy, 8),
    expect.closeTo(real.state.entropy(0), 4),
    [],
  ]);
});
