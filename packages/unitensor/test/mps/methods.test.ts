// One site with bond expansion against two, and what the solvers spend.
import { linalg, matmul, profiled, withDefaults } from "unitensor/core";
import { dmrg, InfiniteMpo, InfiniteMps, idmrg, Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, neel, range, withConjugate } from "./models.ts";

/** Free electrons on an open chain, at half filling. A phase on the hops changes no energy. */
function freeElectrons(length, hop = -1) {
  const chain = sites("electron", length, { conserve: ["N", "Sz"] });
  const terms = range(length - 1).flatMap((i) =>
    ["up", "dn"].flatMap((spin) => withConjugate([hop, `Cdag${spin}`, i, `C${spin}`, i + 1])),
  );
  const levels = range(length).map((k) => -2 * Math.cos((Math.PI * (k + 1)) / (length + 1)));
  const energy = 2 * levels.slice(0, length / 2).reduce((a, b) => a + b);
  return {
    h: Mpo.fromTerms(chain, terms),
    start: Mps.product(chain, neel(length)),
    levels,
    energy,
  };
}

function spins(length, terms, conserve = ["Sz"]) {
  const chain = sites("spin-1/2", length, { conserve });
  return [Mpo.fromTerms(chain, terms), Mps.product(chain, neel(length))];
}

async function withFlops(work) {
  const { result, profile } = await profiled(work);
  return { ...result, flops: profile.work.find(({ kind }) => kind === "gemm").flops };
}

describe("one-site DMRG", () => {
  const method = "one-site";

  test.each([-1, { re: 0.6, im: 0.8 }])(
    "finds two levels of electrons that hop by %j",
    async (hop) => {
      const { h, start, levels, energy } = freeElectrons(6, hop);
      const ground = await dmrg(h, start, { method });
      const excited = await dmrg(h, start, { method, orthogonalTo: [ground.state] });
      expect([ground.energy, excited.energy, ground.converged, excited.converged]).toEqual([
        expect.closeTo(energy, 9),
        expect.closeTo(energy + levels[3] - levels[2], 9),
        true,
        true,
      ]);
    },
  );

  test("grows the bonds from a product state without the mixer, on chains of any length", async () => {
    for (const length of [2, 4, 6]) {
      const { h, start, energy } = freeElectrons(length);
      expect((await dmrg(h, start, { method, mixer: false })).energy).toBeCloseTo(energy, 9);
    }
  });

  test("finds terms that no pair of neighbours sees", async () => {
    const terms = [0, 1, 2].flatMap((i) => exchange(i, 7 - i));
    for (const conserve of [[], ["Sz"]])
      expect((await dmrg(...spins(8, terms, conserve), { method })).energy).toBeCloseTo(-2.25, 10);
  });

  test("works in float32, and on a device that refuses synchronous reads", async () => {
    const { energy } = freeElectrons(4);
    const single = withDefaults({ dtype: "float32" }, () => freeElectrons(4));
    expect((await dmrg(single.h, single.start, { method })).energy).toBeCloseTo(energy, 4);
    const { device, live } = testDevice();
    const { h, start } = withDefaults({ device }, () => freeElectrons(4));
    expect((await dmrg(h, start, { method })).energy).toBeCloseTo(energy, 9);
    expect(live.size).toBe(12);
  });

  test("goes on from each checkpoint as if unbroken", async () => {
    const { h, start } = freeElectrons(6);
    const options = { method, truncate: { maxDim: 20 } };
    const saved = [];
    const whole = await dmrg(h, start, { ...options, onCheckpoint: (point) => saved.push(point) });
    for (const { state, sweeps } of saved) {
      const resumed = await dmrg(h, state, { ...options, after: sweeps });
      expect(resumed.sweeps.length).toBe(whole.sweeps.length);
      expect(resumed.energy).toBeCloseTo(whole.energy, 11);
    }
  });

  test("is refused under another name", async () => {
    const { h, start } = freeElectrons(2);
    expect(await rejectionOf(dmrg(h, start, { method: "three-site" }))).toBe("INVALID_ARGUMENT");
  });
});

test("left to itself, DMRG ends no higher than on two sites, for fewer flops", async () => {
  const chain = sites("boson", 10, { nMax: 5, conserve: ["N"] });
  const terms = range(9).flatMap((i) => [
    ...withConjugate([-1, "Bdag", i, "B", i + 1]),
    [0.3, "N", i, "N", i],
  ]);
  const [h, start] = [Mpo.fromTerms(chain, terms), Mps.product(chain, Array(10).fill("2"))];
  const truncate = { maxDim: 200 };
  const chosen = await withFlops(() => dmrg(h, start, { truncate }));
  const paired = await withFlops(() => dmrg(h, start, { truncate, method: "two-site" }));
  expect(chosen.energy).toBeLessThan(paired.energy + 1e-10);
  expect(chosen.flops).toBeLessThan(0.8 * paired.flops);
});

describe.each(["one-site", "two-site"])("%s DMRG", (method) => {
  test.each([48, 64])(
    "extrapolates from %i states to within its error, for a small share of the run",
    async (maxDim) => {
      const { h, start, energy } = freeElectrons(10);
      const options = { method, truncate: { maxDim } };
      const bare = await withFlops(() => dmrg(h, start, { ...options, extrapolate: false }));
      const { extrapolation, flops } = await withFlops(() => dmrg(h, start, options));
      expect(Math.abs(extrapolation.energy - energy)).toBeLessThan(extrapolation.error);
      expect(extrapolation.error).toBeLessThan(bare.energy - energy);
      expect(flops - bare.flops).toBeLessThan(0.1 * flops);
    },
  );

  test("gives the cluster state bonds of two states", async () => {
    const terms = [
      [-4, "Sz", 0, "Sx", 1],
      ...range(14).map((i) => [-8, "Sx", i, "Sz", i + 1, "Sx", i + 2]),
      [-4, "Sx", 14, "Sz", 15],
    ];
    const { energy, state } = await dmrg(...spins(16, terms, []), { method });
    expect([energy, state.bondDims]).toEqual([expect.closeTo(-16, 11), Array(15).fill(2)]);
  });
});

test("iDMRG gives the cluster state bonds of two states", async () => {
  const cell = sites("spin-1/2", 1);
  const h = InfiniteMpo.fromTerms(cell, [[-8, "Sx", 0, "Sz", 1, "Sx", 2]]);
  const { energy, state } = await idmrg(h, InfiniteMps.product(cell, ["up"]), {
    truncate: { maxDim: 128 },
  });
  expect([energy, Math.max(...state.bondDims)]).toEqual([expect.closeTo(-1, 11), 2]);
});

test.each([1, 2, undefined])(
  "TDVP on %s sites follows free electrons through truncation",
  async (count) => {
    const length = 8;
    const { h, start, levels } = freeElectrons(length);
    const options = { time: 0.6, steps: 15, sites: count, truncate: { maxDim: 100 } };
    const { state, discardedWeight } = await tdvp(h, start, options);
    const mode = (k, i) =>
      Math.sqrt(2 / (length + 1)) * Math.sin((Math.PI * (k + 1) * (i + 1)) / (length + 1));
    const amplitude = (i, j, part) =>
      levels.reduce(
        (sum, level, k) => sum + mode(k, i) * mode(k, j) * part(level * options.time),
        0,
      );
    const density = (i) =>
      [0, 2, 4, 6].reduce(
        (sum, j) => sum + amplitude(i, j, Math.cos) ** 2 + amplitude(i, j, Math.sin) ** 2,
        0,
      );
    expect(discardedWeight).toBeGreaterThan(1e-20);
    expect(state.local("Nup").map(({ re }) => re)).toEqual(
      range(length).map((i) => expect.closeTo(density(i), 5)),
    );
  },
);

test("the correlations of a long chain equal its terms one by one, in any order of rows", () => {
  const chain = sites("fermion", 60, { conserve: ["N"] });
  const state = Mps.random(chain, { charge: [30], maxDim: 4, seed: 1, dtype: "complex128" });
  const [rows, columns] = [range(60).reverse(), [59, 0, 52, 49, 50]];
  for (const [a, b] of [
    ["Cdag", "C"],
    ["N", "N"],
    ["C", "C"],
  ]) {
    const found = state.correlations(a, b, { rows, columns });
    for (const i of [0, 49, 50, 51])
      for (const [k, j] of columns.entries()) {
        const { re, im } =
          a === b && a === "C"
            ? { re: 0, im: 0 }
            : state.expect(Mpo.fromTerms(chain, [[1, a, i, b, j]]));
        expect(found[59 - i][k]).toEqual({
          re: expect.closeTo(re, 12),
          im: expect.closeTo(im, 12),
        });
      }
  }
});

test("TEBD by the density matrix ends at the state that the exact SVD gives", async () => {
  const chain = sites("spin-1", 8);
  const h = Mpo.fromTerms(
    chain,
    range(7).flatMap((i) => exchange(i, i + 1, 1 + 0.1 * i)),
  );
  const start = Mps.random(chain, { maxDim: 24, seed: 1 });
  const evolved = async (truncate) => {
    const { result, profile } = await profiled(() =>
      tebd(h, start, { time: 0.3, steps: 3, truncate }),
    );
    return { ...result, isSquared: profile.work.some(({ kind }) => kind === "eigh") };
  };
  const [fast, exact] = [
    await evolved({ maxDim: 24 }),
    await evolved({ maxDim: 24, keepMultiplets: 0 }),
  ];
  expect([fast.isSquared, exact.isSquared]).toEqual([true, false]);
  expect([fast.state.overlap(exact.state).re, fast.discardedWeight, fast.logNorm]).toEqual(
    [1, exact.discardedWeight, exact.logNorm].map((value) => expect.closeTo(value, 11)),
  );
});

test("a tolerance that is finer than one site resolves is reached on two", async () => {
  const chain = sites("spin-1", 12);
  const h = Mpo.fromTerms(
    chain,
    range(11).flatMap((i) => exchange(i, i + 1)),
  );
  const options = { truncate: { maxDim: 40 }, tolerance: 1e-11 };
  const chosen = await dmrg(h, Mps.product(chain, neel(12)), options);
  const paired = await dmrg(h, Mps.product(chain, neel(12)), { ...options, method: "two-site" });
  expect([chosen.stop, chosen.energy]).toEqual(["converged", expect.closeTo(paired.energy, 8)]);
});

test("in float32, the bonds keep the states that the energy is too coarse to show", async () => {
  const { h, energy } = freeElectrons(8);
  const single = withDefaults({ dtype: "float32" }, () => freeElectrons(8));
  const { state } = await dmrg(single.h, single.start);
  const tensors = range(8).map((i) => state.tensor(i).astype("float64"));
  expect(Mps.fromTensors(h.chain, tensors).expect(h).re).toBeCloseTo(energy, 7);
});

test("one-site TDVP from a product state is as exact as two sites are", async () => {
  const chain = sites("spin-1", 5);
  const h = Mpo.fromTerms(
    chain,
    range(4).flatMap((i) => exchange(i, i + 1)),
  );
  const start = Mps.product(chain, Array(5).fill("0"));
  const exact = matmul(linalg.expm(h.toDense().mul({ re: 0, im: -1 })), start.toDense());
  const { state } = await tdvp(h, start, { time: 1, steps: 20, sites: 1 });
  expect(linalg.norm(state.toDense().sub(exact)).item()).toBeLessThan(1e-8);
});
