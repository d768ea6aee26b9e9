import { InfiniteMpo, InfiniteMps, itdvp, itebd, Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { range, withConjugate } from "./models.ts";

/** The mean of a function over the Brillouin zone. */
const integral = (integrand) =>
  range(400).reduce((sum, k) => sum + integrand((Math.PI * (k + 0.5)) / 200), 0) / 400;
const truncate = { maxDim: 24 };

describe.each([
  ["itebd", itebd],
  ["itdvp", itdvp],
])("%s", (_, evolve) => {
  const spin = sites("spin-1/2", 1);
  const ising = (g) =>
    InfiniteMpo.fromTerms(spin, [
      [-4, "Sx", 0, "Sx", 1],
      [-2 * g, "Sz", 0],
    ]);
  const band = (k) => 2 * Math.hypot(0.5 - Math.cos(k), Math.sin(k));
  const tilt = (k) => (2 * (0.5 - Math.cos(k))) / band(k);

  test("a quench of the Ising chain has the field and the rate of free fermions, to second order", async () => {
    const start = InfiniteMps.product(spin, ["up"]);
    const flipped = (k) => (1 - tilt(k) ** 2) * Math.sin(0.6 * band(k)) ** 2;
    const errors = [];
    for (const steps of [6, 24]) {
      const { state, logNorm } = await evolve(ising(0.5), start, { time: 0.6, steps, truncate });
      const rate = -2 * Math.log(await start.overlapPerSite(state));
      errors.push(
        Math.hypot(
          state.local("Sz")[0].re - 0.5 + integral(flipped),
          rate + integral((k) => Math.log(1 - flipped(k))) / 2,
          logNorm,
        ),
      );
    }
    // TDVP is at the error of truncation already with the longer step.
    expect(errors[1]).toBeLessThan(evolve === itdvp ? 1e-6 : Math.min(5e-5, errors[0] / 10));
  });

  test("imaginary time keeps a real state, and gives the norm per site", async () => {
    const { state, logNorm } = await evolve(ising(0.5), InfiniteMps.product(spin, ["up"]), {
      time: { re: 0, im: -0.5 },
      steps: 25,
      truncate,
    });
    const exact = integral((k) => Math.log(Math.cosh(band(k)) + tilt(k) * Math.sinh(band(k)))) / 4;
    expect([state.dtype.startsWith("float"), logNorm]).toEqual([true, expect.closeTo(exact, 4)]);
  });

  test("fermions that only hop past two sites leave a product state", async () => {
    const cell = sites("fermion", 2, { conserve: ["N"] });
    const h = InfiniteMpo.fromTerms(
      cell,
      range(2).flatMap((i) => withConjugate([-0.5, "Cdag", i, "C", i + 3])),
    );
    const { state } = await evolve(h, InfiniteMps.product(cell, ["1", "0"]), {
      time: 0.4,
      steps: 8,
      truncate: { maxDim: 48 },
    });
    const wave = integral((k) => Math.cos(0.8 * Math.cos(k)));
    expect([state.local("N")[0].re, state.expect(h).re]).toEqual([
      expect.closeTo((1 + wave) / 2, 4),
      expect.closeTo(0, 6),
    ]);
  });

  test.each([
    [
      "spin-1/2",
      ["S"],
      { S: 0 },
      (i) => [
        [1, "S", i, "S", i + 1],
        [0.5, "S", i, "S", i + 2],
      ],
      ["S", 0, "S", 1],
    ],
    [
      "spin-1/2",
      ["parity"],
      { parity: 0 },
      (i) => [
        [4, "Sx", i, "Sz", i + 1, "Sx", i + 2],
        [1, "Sy", i, "Sy", i + 1],
      ],
      ["Sz", 0],
    ],
  ])(
    "%s sites with %j follow the middle of a finite chain",
    async (kind, conserve, sector, termsAt, observable) => {
      const [cell, chain, options] = [
        sites(kind, 2, { conserve }),
        sites(kind, 16, { conserve }),
        { time: 0.4, steps: 10, truncate: { maxDim: 32 } },
      ];
      const isInside = (term) => term.at(-1) < 16;
      const finite = await tebd(
        Mpo.fromTerms(chain, range(16).flatMap(termsAt).filter(isInside)),
        Mps.inSector(chain, sector),
        { ...options, order: 4 },
      );
      const { state } = await evolve(
        InfiniteMpo.fromTerms(cell, range(2).flatMap(termsAt)),
        InfiniteMps.inSector(cell, sector),
        options,
      );
      const inMiddle = observable.map((item) => (typeof item === "number" ? item + 8 : item));
      expect(state.expect(observable).re).toBeCloseTo(finite.state.expect(inMiddle).re, 4);
    },
  );

  test("a drive that is switched on late follows a finite chain", async () => {
    const chain = sites("spin-1/2", 12);
    const termsAt = (time) => (i) => [
      [time < 0.2 ? 0 : -4 * Math.cos(time), "Sx", i, "Sx", i + 1],
      [-1, "Sz", i],
    ];
    const options = { time: 0.6, steps: 24, truncate };
    const finite = await tdvp(
      (time) => Mpo.fromTerms(chain, range(11).flatMap(termsAt(time))),
      Mps.product(chain, Array(12).fill("up")),
      options,
    );
    const seen = [];
    const { state } = await evolve(
      (time) => InfiniteMpo.fromTerms(spin, termsAt(time)(0)),
      InfiniteMps.product(spin, ["up"]),
      { ...options, onStep: ({ step }) => seen.push(step) },
    );
    expect([state.local("Sz")[0].re, seen.length]).toEqual([
      expect.closeTo(finite.state.local("Sz")[5].re, 4),
      24,
    ]);
  });

  test("bad input is refused", async () => {
    const [start, options] = [InfiniteMps.product(spin, ["up"]), { time: 1, steps: 2 }];
    const codes = [
      evolve(InfiniteMpo.fromTerms(spin, [[1, "S+", 0]]), start, options),
      evolve(ising(1), Mps.product(spin, ["up"]), options),
      evolve(ising(1), InfiniteMps.product(sites("spin-1", 1), ["up"]), options),
      evolve(ising(1), start, { ...options, signal: AbortSignal.abort() }),
    ].map(rejectionOf);
    expect(await Promise.all(codes)).toEqual([
      "NOT_HERMITIAN",
      "INVALID_ARGUMENT",
      "CHAIN_MISMATCH",
      "ABORTED",
    ]);
  });
});

test("itdvp follows exponential couplings, under which spins along x dephase exactly", async () => {
  const spin = sites("spin-1/2", 1);
  const h = InfiniteMpo.fromTerms(
    spin,
    range(30).map((k) => [2 * 0.4 ** k, "Sz", 0, "Sz", k + 1]),
  );
  const { state } = await itdvp(h, InfiniteMps.product(spin, [{ direction: [1, 0, 0] }]), {
    time: 0.6,
    steps: 12,
    truncate: { maxDim: 12 },
  });
  const exact = range(30).reduce((product, k) => product * Math.cos(0.6 * 0.4 ** k) ** 2, 0.5);
  expect([h.tensor(0).shape[0], state.length, state.local("Sx")[0].re]).toEqual([
    3,
    1,
    expect.closeTo(exact, 4),
  ]);
});
