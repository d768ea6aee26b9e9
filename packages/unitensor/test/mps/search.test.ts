import { withDefaults } from "unitensor/core";
import { dmrg, InfiniteMpo, InfiniteMps, idmrg, Mpo, Mps, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { exchange, heisenberg, neel, range, withConjugate } from "./models.ts";
import { KINDS, solveTrap, trapOf } from "./traps.ts";

test.each(range(KINDS.length).map((number) => ({ number, ...trapOf(number) })))(
  "random trap $number, $kind",
  async (trap) => {
    expect((await solveTrap(trap)).error).toBeLessThan(1e-6);
  },
);

// Level 2 of this one is lost if a step cures an overlap of 1e-8 by giving up its whole state.
test("the levels of a localised chain stay where they are", async () => {
  expect((await solveTrap(trapOf(2371))).error).toBeLessThan(1e-6);
});

/** A ferromagnet whose field, if positive, favours down. */
function magnet(length, field, conserve = []) {
  const chain = sites("spin-1/2", length, { conserve });
  const h = Mpo.fromTerms(chain, [
    ...range(length - 1).map((i) => [-1, "Sz", i, "Sz", i + 1]),
    ...range(length).map((i) => [field, "Sz", i]),
  ]);
  const energyAt = (spin) => -(length - 1) / 4 + field * spin * length;
  return { h, start: Mps.product(chain, Array(length).fill("up")), energyAt };
}

/** One particle on the first of two pairs of sites, which nothing joins. The second pair lies lower by 1/2. */
function wells(length) {
  const chain = sites("fermion", length, { conserve: ["N"] });
  const h = Mpo.fromTerms(chain, [
    ...[0, length - 2].flatMap((i) => withConjugate([-1, "Cdag", i, "C", i + 1])),
    ...range(length).map((i) => [i < 2 ? 0 : i < length - 2 ? 9 : -0.5, "N", i]),
  ]);
  const names = range(length).map((i) => (i === 0 ? "1" : "0"));
  return { h, start: Mps.product(chain, names) };
}

describe("on a finite chain", () => {
  test.each([0, 1, 2])("a metastable start is left, with the seed %i", async (seed) => {
    const { h, start, energyAt } = magnet(12, 0.05);
    expect(await dmrg(h, start, { seed })).toMatchObject({
      energy: expect.closeTo(energyAt(-0.5), 10),
      converged: true,
      warnings: [],
      extrapolation: { energy: expect.closeTo(energyAt(-0.5), 10) },
    });
  });

  test.each([{ search: false }, { mixer: false }])("it is kept with %j", async (options) => {
    const { h, start, energyAt } = magnet(12, 0.05);
    const { energy, converged } = await dmrg(h, start, options);
    expect([energy, converged]).toEqual([expect.closeTo(energyAt(0.5), 10), true]);
  });

  test.each([0, 1e-13])("a member of a degenerate set stays, at a field of %d", async (field) => {
    const { h, start } = magnet(12, field);
    for (const seed of range(4))
      expect((await dmrg(h, start, { seed })).state.expect(["Sz", 5]).re).toBeCloseTo(0.5, 6);
  });

  test("a magnet keeps its order where the sum of both is hardly lower, and its error bar reaches that", async () => {
    const chain = sites("spin-1/2", 19);
    const h = Mpo.fromTerms(chain, [
      ...range(18).map((i) => [-1, "Sz", i, "Sz", i + 1]),
      ...range(19).map((i) => [0.2, "Sx", i]),
    ]);
    const { state, extrapolation } = await dmrg(h, Mps.product(chain, Array(19).fill("down")));
    expect(state.expect(["Sz", 9]).re).toBeCloseTo(-0.5 * (1 - 0.4 ** 2) ** (1 / 8), 5);
    expect(extrapolation.error).toBeGreaterThan(1e-9);
  });

  test("a lower state that the sweeps have no time for is told, and a resumed run reaches it", async () => {
    const { h, start } = wells(16);
    const { sweeps } = await dmrg(h, start, { maxSweeps: 50 });
    const maxSweeps = sweeps.findIndex(({ energy }) => energy < -1.2);
    const short = await dmrg(h, start, { maxSweeps });
    expect(short).toMatchObject({
      energy: expect.closeTo(-1, 10),
      converged: false,
      stop: "maxSweeps",
      extrapolation: null,
      warnings: [expect.stringContaining("-1.500000")],
    });
    const resumed = await dmrg(h, short.state, { after: short.sweeps });
    expect([resumed.energy, resumed.warnings]).toEqual([expect.closeTo(-1.5, 10), []]);
  });

  test("from every checkpoint, a run makes the sweeps of the unbroken one", async () => {
    const { h, start } = wells(16);
    const checkpoints = [];
    const whole = await dmrg(h, start, { onCheckpoint: (saved) => checkpoints.push(saved) });
    for (const { state, sweeps } of checkpoints) {
      const resumed = await dmrg(h, state, { after: JSON.parse(JSON.stringify(sweeps)) });
      expect(resumed.sweeps.map(({ energy }) => energy)).toEqual(
        whole.sweeps.map(({ energy }) => expect.closeTo(energy, 9)),
      );
    }
  });

  test("a run that makes every sweep is searched too", async () => {
    const { h, start, energyAt } = magnet(12, 0.05);
    const { energy, sweeps } = await dmrg(h, start, { tolerance: 0, maxSweeps: 30 });
    expect([energy, sweeps.length]).toEqual([expect.closeTo(energyAt(-0.5), 10), 30]);
  });

  test("it works in 32 bits, and on an MPO that is no sum of terms", async () => {
    const single = withDefaults({ dtype: "float32" }, () => wells(16));
    expect((await dmrg(single.h, single.start)).energy).toBeCloseTo(-1.5, 4);
    const { h, start } = wells(16);
    const scaled = range(16).map((i) => h.tensor(i).scale(i % 2 === 0 ? 2 : 0.5));
    expect((await dmrg(Mpo.fromTensors(h.chain, scaled), start)).energy).toBeCloseTo(-1.5, 9);
  });

  test.each([
    { maxDim: 1 },
    { maxDim: 3 },
    { maxDiscardedWeight: 1e-3 },
    { minSingularValue: 0.05 },
  ])("coarse truncation by %j is no cause for a warning", async (truncate) => {
    const chain = sites("spin-1/2", 24);
    const h = Mpo.fromTerms(chain, heisenberg(24));
    expect((await dmrg(h, Mps.product(chain, neel(24)), { truncate })).warnings).toEqual([]);
  });
});

describe("on an infinite chain", () => {
  const solved = (cell, terms, names, options) =>
    idmrg(InfiniteMpo.fromTerms(cell, terms), InfiniteMps.product(cell, names), options);
  /** A lattice gas whose particles keep so many sites beside them empty. */
  const blockade = (length, reach) =>
    range(length).flatMap((i) => [
      [-1, "N", i],
      ...range(reach).map((k) => [10, "N", i, "N", i + k + 1]),
    ]);

  test("a metastable start is left, unless the search is off", async () => {
    const terms = [
      [-1, "Sz", 0, "Sz", 1],
      [0.02, "Sz", 0],
    ];
    const run = (options) => solved(sites("spin-1/2", 1), terms, ["up"], options);
    expect(await run()).toMatchObject({
      energy: expect.closeTo(-0.26, 9),
      converged: true,
      warnings: [],
    });
    expect((await run({ search: false })).energy).toBeCloseTo(-0.24, 9);
  });

  test.each([3, 5, 7])("a period of %i is named, and that cell holds it", async (period) => {
    const run = (length) =>
      solved(sites("fermion", length), blockade(length, period - 1), Array(length).fill("0"), {
        truncate: { maxDim: 8 },
      });
    expect(await run(1)).toMatchObject({
      converged: false,
      warnings: [expect.stringContaining(`unit cell of ${period} sites`)],
    });
    expect(await run(period)).toMatchObject({
      energy: expect.closeTo(-1 / period, 9),
      converged: true,
      warnings: [],
    });
  });

  test.each([
    [3, 4, 12],
    [5, 2, 10],
    [11, 1, 11],
  ])("a period of %i, from a cell of %i, is named as %i", async (period, length, named) => {
    const names = Array(length).fill("0");
    const { stop, warnings } = await solved(
      sites("fermion", length),
      blockade(length, period - 1),
      names,
    );
    expect([stop, warnings]).toEqual([
      "notLowest",
      [expect.stringContaining(`unit cell of ${named} sites`)],
    ]);
  });

  test("a critical chain that is slow to settle keeps its cell", async () => {
    const terms = [
      [-1, "Sx", 0, "Sx", 1],
      [-0.5, "Sz", 0],
    ];
    const result = await solved(sites("spin-1/2", 1), terms, ["up"], { truncate: { maxDim: 8 } });
    expect(result).toMatchObject({
      energy: expect.closeTo(-1 / Math.PI, 4),
      converged: true,
      warnings: [],
    });
  });

  test("a longer period is found at a fixed density", async () => {
    const cell = sites("spin-1/2", 2, { conserve: ["Sz"] });
    // Three up and three down have the energy -1/12 - 1/2 per site.
    const terms = range(2).flatMap((i) => [
      [-1, "Sz", i, "Sz", i + 1],
      [2, "Sz", i, "Sz", i + 3],
    ]);
    const { warnings } = await solved(cell, terms, ["up", "down"], { truncate: { maxDim: 8 } });
    expect(warnings).toEqual([expect.stringMatching(/unit cell of 6 sites.*-0\.583333/)]);
  });

  test.each([2, 4, 8])("a critical chain gets no warning with %i states", async (maxDim) => {
    const cell = sites("spin-1/2", 2, { conserve: ["Sz"] });
    const terms = [0, 1].flatMap((i) => exchange(i, i + 1));
    expect((await solved(cell, terms, neel(2), { truncate: { maxDim } })).warnings).toEqual([]);
  });
});
