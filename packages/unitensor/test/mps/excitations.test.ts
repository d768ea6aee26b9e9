import { excitations, InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { range, withConjugate } from "./models.ts";

const MOMENTA = [0, 0.7, -1.9, Math.PI];
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const energiesOf = ({ levels }) => levels.map(({ energies }) => energies);

async function ground(cell, terms, start, maxDim) {
  const h = InfiniteMpo.fromTerms(cell, terms);
  const first = Array.isArray(start)
    ? InfiniteMps.product(cell, start)
    : InfiniteMps.inSector(cell, start);
  return [h, (await idmrg(h, first, { truncate: { maxDim } })).state];
}

test.each([
  [1, [], undefined],
  [2, ["parity"], [1]],
  [3, [], undefined],
])(
  "the Ising paramagnet on %i sites that conserve %j has the band of its fermions",
  async (length, conserve, charge) => {
    const terms = range(length).flatMap((i) => [
      [-4, "Sx", i, "Sx", i + 1],
      [-3, "Sz", i],
    ]);
    const problem = await ground(
      sites("spin-1/2", length, { conserve }),
      terms,
      Array(length).fill("up"),
      12,
    );
    const found = await excitations(...problem, { momenta: MOMENTA, charge });
    const band = MOMENTA.map((k) => near([2 * Math.hypot(1.5 - Math.cos(k), Math.sin(k))], 8));
    expect([found.period, found.warnings, energiesOf(found)]).toEqual([1, [], band]);
  },
);

describe("the Haldane chain", () => {
  const solved = (conserve, start) =>
    ground(
      sites("spin-1", 2, { conserve }),
      range(2).map((i) => [1, "S", i, "S", i + 1]),
      start,
      24,
    );
  const GAP = 0.41048;

  test("has a triplet at its gap, and the continuum above", async () => {
    const found = await excitations(...(await solved([], ["up", "down"])), {
      momenta: [Math.PI],
      count: 4,
    });
    expect(energiesOf(found)[0]).toEqual([
      ...near([GAP, GAP, GAP], 3),
      expect.toSatisfy((energy) => energy > 3 * GAP),
    ]);
  });

  test("has the same triplets with S as with Sz, and no other spin at the gap", async () => {
    const [problem, momenta] = [await solved(["S"], { S: 0 }), [Math.PI, 2]];
    const h = InfiniteMpo.fromTerms(sites("spin-1", 1, { conserve: ["Sz"] }), [
      [1, "S", 0, "S", 1],
    ]);
    const triplets = energiesOf(await excitations(...problem, { momenta, charge: [2] }));
    const members = energiesOf(
      await excitations(h, problem[1].conserving(["Sz"]), { momenta, charge: [-2] }),
    );
    expect([triplets, triplets[0]]).toEqual([members.map((own) => near(own, 8)), near([GAP], 3)]);
    for (const spin of [0, 4])
      expect(
        energiesOf(await excitations(...problem, { momenta: [Math.PI], charge: [spin] }))[0][0],
      ).toBeGreaterThan(3 * GAP);
  });
});

test.each([
  ["0", 1],
  ["1", -1],
])(
  "a fermion beside sites in the state %s has the momentum of its plane wave",
  async (name, added) => {
    const [cell, flux] = [sites("fermion", 1, { conserve: ["N"] }), 0.4];
    const terms = [1, 3].flatMap((r) =>
      withConjugate([{ re: -Math.cos(flux) / r, im: -Math.sin(flux) / r }, "Cdag", 0, "C", r]),
    );
    const found = await excitations(
      InfiniteMpo.fromTerms(cell, terms),
      InfiniteMps.product(cell, [name]),
      { momenta: MOMENTA, charge: [added] },
    );
    // A hole of the momentum k is a missing particle of the momentum −k.
    const band = (k) => -2 * Math.cos(k + flux) - (2 / 3) * Math.cos(3 * k + flux);
    expect(energiesOf(found)).toEqual(MOMENTA.map((k) => near([added * band(added * k)], 9)));
  },
);

test.each([
  ["fermion", ["N"], { N: 1 }, [1]],
  ["electron", ["N", "S"], { N: 2, S: 0 }, [-1, 1]],
])(
  "a dimerised chain of %s sites has its two bands, folded",
  async (kind, conserve, sector, charge) => {
    const terms = [1, 0.3].flatMap((t, i) => [
      [-t, "Cdag", i, "C", i + 1],
      [-t, "Cdag", i + 1, "C", i],
    ]);
    const found = await excitations(
      ...(await ground(sites(kind, 2, { conserve }), terms, sector, 32)),
      { momenta: MOMENTA, charge },
    );
    const band = MOMENTA.map((k) =>
      near([Math.hypot(1 + 0.3 * Math.cos(2 * k), 0.3 * Math.sin(2 * k))], 4),
    );
    expect([found.period, energiesOf(found)]).toEqual([2, band]);
  },
);

test("the magnons of a ferromagnet with exponential couplings are exact", async () => {
  const cell = sites("spin-1/2", 1);
  const terms = range(40).map((k) => [-(0.5 ** k), "S", 0, "S", k + 1]);
  const found = await excitations(
    InfiniteMpo.fromTerms(cell, terms),
    InfiniteMps.product(cell, ["up"]),
    { momenta: MOMENTA, count: 2 },
  );
  const band = (q) => range(40).reduce((sum, k) => sum + 0.5 ** k * (1 - Math.cos(q * (k + 1))), 0);
  expect([energiesOf(found), found.warnings]).toEqual([
    MOMENTA.map((k) => near([band(k)], 8)),
    [expect.stringContaining("only 1 local excitation")],
  ]);
});

test("a state that is not the lowest, and bad options, are reported", async () => {
  const cell = sites("spin-1/2", 1);
  const [h, state] = [
    InfiniteMpo.fromTerms(cell, [
      [1, "Sz", 0],
      [0.5, "Sx", 0],
    ]),
    InfiniteMps.product(cell, ["up"]),
  ];
  expect((await excitations(h, state, { momenta: [0] })).warnings).toEqual([
    expect.stringContaining("lies below"),
    expect.stringContaining("no ground state"),
  ]);
  for (const options of [
    {},
    { momenta: [Number.NaN] },
    { momenta: [0], count: 101 },
    { momenta: [0], charge: [1] },
  ])
    expect(await rejectionOf(excitations(h, state, options))).toBe("INVALID_ARGUMENT");
  expect(
    await rejectionOf(excitations(h, state, { momenta: [0], signal: AbortSignal.abort() })),
  ).toBe("ABORTED");
});
