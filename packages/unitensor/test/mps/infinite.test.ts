import { conj, eye, linalg, matmul, matrixTranspose, withDefaults } from "unitensor/core";
import { decode, encode } from "unitensor/io";
import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, range, withConjugate } from "./models.ts";

const solve = (cell, terms, names, options) =>
  idmrg(InfiniteMpo.fromTerms(cell, terms), InfiniteMps.product(cell, names), options);

/** The mean of a function over the Brillouin zone. */
const integral = (integrand) =>
  range(2000).reduce((sum, k) => sum + integrand((Math.PI * (k + 0.5)) / 1000), 0) / 2000;

test("the AKLT chain has its exact energy, correlations, entropy and correlation length", async () => {
  const cell = sites("spin-1", 2, { conserve: ["Sz"] });
  const terms = [0, 1].flatMap((i) => {
    const bond = exchange(i, i + 1);
    return [
      ...bond,
      ...bond.flatMap(([a, ...first]) =>
        bond.map(([b, ...second]) => [(a * b) / 3, ...first, ...second]),
      ),
    ];
  });
  const {
    energy,
    state: found,
    converged,
  } = await solve(cell, terms, ["up", "down"], { truncate: { maxDim: 32 } });
  const state = decode(encode(found), { kind: "infinite-mps" });
  expect([energy, converged, state.entropy(-3)]).toEqual([
    expect.closeTo(-2 / 3, 9),
    true,
    expect.closeTo(Math.LN2, 6),
  ]);
  expect(
    state.correlations("Sz", "Sz", { rows: [-1], columns: [0, 1, 4] })[0].map(({ re }) => re),
  ).toEqual([1, 2, 5].map((r) => expect.closeTo((4 / 3) * (-1 / 3) ** r, 6)));
  expect([await state.correlationLength(), await state.correlationLength({ charge: [2] })]).toEqual(
    [0, 0].map(() => expect.closeTo(1 / Math.log(3), 4)),
  );
});

test("a gapped Ising chain in a cell of one site has its exact energy, and goes on with larger bonds", async () => {
  const cell = sites("spin-1/2", 1);
  const h = InfiniteMpo.fromTerms(cell, [
    [-1, "Sz", 0, "Sz", 1],
    [-0.7, "Sx", 5],
  ]);
  const rough = await idmrg(h, InfiniteMps.product(cell, ["up"]), { truncate: { maxDim: 2 } });
  const { energy, converged } = await idmrg(h, rough.state, {
    truncate: { maxDim: 16 },
    after: rough.sweeps,
  });
  const exact = -integral((k) => Math.sqrt(1 + 1.4 ** 2 - 2 * 1.4 * Math.cos(k))) / 4;
  expect([energy, converged]).toEqual([expect.closeTo(exact, 8.5), true]);
  expect(rough.energy).toBeGreaterThan(exact + 1e-7);
});

test("fermions with a complex hop past a neighbour fill their lower band", async () => {
  const hop = { re: 0.1, im: 0.15 };
  const terms = [
    [-1, "Cdag", 0, "C", 1],
    [-0.4, "Cdag", 1, "C", 2],
    [hop, "Cdag", 0, "C", 2],
  ].flatMap(withConjugate);
  const { energy, state } = await solve(
    sites("fermion", 2, { conserve: ["N"] }),
    terms,
    ["1", "0"],
    { truncate: { maxDim: 24 } },
  );
  const shift = (k) => hop.re * Math.cos(k) - hop.im * Math.sin(k);
  const root = (k) => Math.sqrt(shift(k) ** 2 + 1.16 + 0.8 * Math.cos(k));
  expect(energy).toBeCloseTo(integral((k) => shift(k) - root(k)) / 2, 7);
  expect(state.expect(["N", 0]).re).toBeCloseTo(integral((k) => 1 - shift(k) / root(k)) / 2, 4);
  expect(state.expect(["C", 0])).toEqual({ re: 0, im: 0 });
});

test("an ordered magnet takes one of its two orders, from a start that favours neither", async () => {
  const field = 0.5;
  const terms = [
    [-4, "Sx", 0, "Sx", 1],
    [-2 * field, "Sz", 0],
  ];
  const { state, converged } = await solve(sites("spin-1/2", 1), terms, ["up"], {
    truncate: { maxDim: 16 },
  });
  expect([converged, Math.abs(state.expect(["Sx", 0]).re)]).toEqual([
    true,
    expect.closeTo((1 - field ** 2) ** 0.125 / 2, 6),
  ]);
  const ratio = (await state.correlationLength()) * -2 * Math.log(field);
  expect([ratio > 0.8, ratio < 1]).toEqual([true, true]);
});

test.each([
  [1, 0, 4],
  [1, 0.3, 16],
  [2, 0, 8],
  [3, 0.3, 16],
])(
  "the cluster chain, whose mixtures have an antisymmetric mode, has its exact energy: %d sites in a field of %d",
  async (length, field, maxDim) => {
    const terms = range(length).flatMap((i) => [
      [-8, "Sx", i, "Sz", i + 1, "Sx", i + 2],
      [-field, "Sz", i],
    ]);
    const cell = sites("spin-1/2", length, { conserve: ["parity"] });
    const { energy } = await solve(cell, terms, Array(length).fill("up"), { truncate: { maxDim } });
    const g = field / 2;
    expect(energy).toBeCloseTo(-integral((k) => Math.sqrt(1 + g ** 2 - 2 * g * Math.cos(k))), 6);
  },
);

test("the modes at the ends of a topological chain add nothing to its entropy", async () => {
  const terms = [
    [-0.5, "Cdag", 0, "C", 1],
    [-1, "Cdag", 1, "C", 2],
  ].flatMap(withConjugate);
  const { state } = await solve(sites("fermion", 2, { conserve: ["N"] }), terms, ["1", "0"], {
    truncate: { maxDim: 24 },
  });
  // Peschel's levels are the even multiples of π K'/K at a strong bond, and the odd ones at a weak bond.
  const elliptic = (k) => integral((angle) => (1 - (k * Math.sin(angle)) ** 2) ** -0.5);
  const spacing = (Math.PI * elliptic(Math.sqrt(0.75))) / elliptic(0.5);
  const entropy = (offset) =>
    range(21)
      .map((n) => 1 / (1 + Math.exp(spacing * (2 * (n - 10) + offset))))
      .reduce(
        (sum, p) => sum - (p > 0 && p < 1 ? p * Math.log(p) + (1 - p) * Math.log1p(-p) : 0),
        0,
      );
  expect([state.entropy(0), state.entropy(1)]).toEqual(
    [0, 1].map((offset) => expect.closeTo(entropy(offset), 5)),
  );
  expect(await state.correlationLength()).toBeLessThan(2 / Math.LN2);
});

test.each([1, 2, 5])(
  "after %d rounds, the tensors are isometries and the energy is that of the terms",
  async (maxSweeps) => {
    const cell = sites("spin-1/2", 3, { conserve: ["Sz"] });
    const twist = withConjugate([{ re: 0.1, im: 0.2 }, "S+", 2, "S-", 6]);
    const terms = [
      ...range(3).flatMap((i) => exchange(i, i + 1, 1 + i / 4)),
      ...twist,
      [0.3, "Id", 0],
    ];
    const h = InfiniteMpo.fromTerms(cell, terms);
    const start = InfiniteMps.product(cell, ["up", "down", "up"]);
    const { energy, state } = await idmrg(h, start, { truncate: { maxDim: 12 }, maxSweeps });
    expect(energy).toBeCloseTo(state.expect(h).re, 11);
    for (const site of range(state.length)) {
      const matrix = state
        .tensor(site)
        .toDense()
        .reshape([state.tensor(site).shape[0], -1]);
      const gram = matmul(matrix, conj(matrixTranspose(matrix)));
      expect(linalg.norm(gram.sub(eye(gram.shape[0]))).item()).toBeLessThan(1e-9);
    }
  },
);

test("a device that refuses synchronous reads gives the same energy, and keeps nothing else", async () => {
  const { device, live } = testDevice();
  const cell = sites("spin-1/2", 2, { conserve: ["Sz"] });
  const make = () => [
    InfiniteMpo.fromTerms(cell, [...exchange(0, 1), ...exchange(1, 2, 0.5)]),
    InfiniteMps.product(cell, ["up", "down"]),
  ];
  const options = { truncate: { maxDim: 8 }, maxSweeps: 3 };
  const { energy, state } = await idmrg(...withDefaults({ device }, make), options);
  expect([energy, state.device, live.size]).toEqual([
    expect.closeTo((await idmrg(...make(), options)).energy, 9),
    device,
    6,
  ]);
});

test("mistakes are refused", async () => {
  const cell = sites("fermion", 2);
  expect(codeOf(() => InfiniteMpo.fromTerms(cell, [[1, "C", 0]]))).toBe("INVALID_TERM");
  expect(codeOf(() => InfiniteMpo.fromTerms(cell, [[1, "N", 0, "N", 5000]]))).toBe(
    "LIMIT_EXCEEDED",
  );
  expect(await rejectionOf(solve(cell, [[1, "Cdag", 1, "C", 2]], ["0", "1"]))).toBe(
    "NOT_HERMITIAN",
  );
  const other = InfiniteMps.product(sites("fermion", 3), ["0", "0", "1"]);
  expect(await rejectionOf(idmrg(InfiniteMpo.fromTerms(cell, [[1, "N", 0]]), other))).toBe(
    "CHAIN_MISMATCH",
  );
});
