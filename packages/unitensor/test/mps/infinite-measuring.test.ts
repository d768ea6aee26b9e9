import { UniTensor } from "unitensor";
import { random, tensor } from "unitensor/core";
import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { range } from "./models.ts";

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const stateTensor = (numbers) =>
  UniTensor.from(tensor(numbers), { labels: ["site", "left", "right"] });
const operatorTensor = (numbers) =>
  UniTensor.from(tensor(numbers), { labels: ["left", "right", "site'", "site"] });
const [spin, spinOne] = [sites("spin-1/2", 1), sites("spin-1", 1)];
const heisenberg = (cell) =>
  InfiniteMpo.fromTerms(
    cell,
    range(cell.length).map((i) => [1, "S", i, "S", i + 1]),
  );

describe("the AKLT state, from tensors in a skew gauge", () => {
  // These are √2 σ⁺, −σᶻ and −√2 σ⁻, conjugated by [[1, 2], [0, 1]] and scaled.
  const r = Math.SQRT2;
  const aklt = () =>
    InfiniteMps.fromTensors(spinOne, [
      stateTensor([
        [
          [0, r],
          [0, 0],
        ],
        [
          [-1, 4],
          [0, 1],
        ],
        [
          [-2 * r, 4 * r],
          [-r, 2 * r],
        ],
      ]).scale(7),
    ]);

  test("has its exact energy, entropy and variance", () => {
    const state = aklt();
    expect([state.expect(heisenberg(spinOne)).re, state.entropy(0)]).toEqual(
      near([-4 / 3, Math.LN2], 11),
    );
    // Sz² is 1 with the probability 2/3, on each site by itself.
    expect(state.variance(InfiniteMpo.fromTerms(spinOne, [[1, "Sz", 0, "Sz", 0]]))).toBeCloseTo(
      2 / 9,
      10,
    );
    expect(state.variance(InfiniteMpo.fromTerms(spinOne, [[1, "Sz", 0]]))).toBeCloseTo(0, 10);
  });

  test("has a triplet of modes that alternate", async () => {
    const [state, length] = [aklt(), 1 / Math.log(3)];
    const mode = {
      charge: [],
      length: expect.closeTo(length, 9),
      momentum: expect.closeTo(Math.PI, 9),
    };
    expect(
      (await state.transferSpectrum()).map((own) => ({ ...own, momentum: Math.abs(own.momentum) })),
    ).toEqual([mode, mode, mode]);
    expect(await state.extrapolatedCorrelationLength()).toBeCloseTo(length, 9);
  });

  test("has the structure factor of Arovas, Auerbach and Haldane", () => {
    const { momenta, values } = aklt().structureFactor("Sz", "Sz");
    expect(values.map(({ re }) => re)).toEqual(
      near(
        momenta.map(([q]) => (2 * (1 - Math.cos(q))) / (5 + 3 * Math.cos(q))),
        9,
      ),
    );
  });

  test("has samples whose spins alternate, with as many up as down", () => {
    const samples = aklt().sample({ sites: 5, count: 600, seed: 3 });
    expect(
      samples.some((states) =>
        /upup|downdown/.test(states.filter((name) => name !== "0").join("")),
      ),
    ).toBe(false);
    expect(samples.filter(([first]) => first === "up").length / 600).toBeCloseTo(1 / 3, 1);
  });

  test("has its overlap with a product state, on any cell", async () => {
    const neel = InfiniteMps.product(sites("spin-1", 2), ["up", "down"]);
    expect([await aklt().overlapPerSite(neel), await aklt().overlapPerSite(aklt())]).toEqual(
      near([Math.sqrt(2 / 3), 1], 9),
    );
  });
});

test("random complex tensors give a state whose structure factor is the sum of its correlations", () => {
  const tensors = [
    [3, 2, 4],
    [4, 2, 3],
  ].map((shape, seed) =>
    UniTensor.from(random.normal(shape, { seed, dtype: "complex128" }), {
      labels: ["left", "site", "right"],
    }),
  );
  const state = InfiniteMps.fromTensors(sites("spin-1/2", 2), tensors);
  const [a, b] = [state.local("Sx"), state.local("Sy")];
  const columns = range(161).map((j) => j - 80);
  const sum = state
    .correlations("Sx", "Sy", { columns })
    .flatMap((row, i) =>
      row.map(
        ({ re, im }, k) =>
          (re - a[i].re * b[k % 2].re) * Math.cos(0.9 * (i - columns[k])) +
          im * Math.sin(0.9 * (i - columns[k])),
      ),
    )
    .reduce((total, part) => total + part);
  expect(state.structureFactor("Sx", "Sy", { momenta: [0.9] }).values[0].re).toBeCloseTo(
    sum / 2,
    9,
  );
});

test.each([[["Sz"]], [["S"]]])(
  "with %j, both classes come back from their own tensors",
  async (conserve) => {
    const cell = sites("spin-1", 2, { conserve });
    const h = heisenberg(cell);
    const copyOf = (own) =>
      own.constructor.fromTensors(
        cell,
        range(2).map((i) => own.tensor(i)),
      );
    const { state, energy } = await idmrg(
      copyOf(h),
      InfiniteMps.inSector(cell, { [conserve[0]]: 0 }),
      { truncate: { maxDim: 24 } },
    );
    const copy = copyOf(state);
    expect([
      copy.expect(h).re,
      copy.expect(copyOf(h)).re,
      copy.entropy(1),
      await copy.overlapPerSite(state),
    ]).toEqual(near([energy, energy, state.entropy(1), 1], 9));
    expect([energy, state.variance(h)]).toEqual([
      expect.closeTo(-1.401484, 4),
      expect.toSatisfy((own) => own > 1e-7 && own < 1e-3),
    ]);
    const [slowest] = await state.transferSpectrum({ charge: [2], count: 1 });
    expect([slowest.momentum, slowest.length]).toEqual([
      Math.PI,
      expect.closeTo(await state.correlationLength({ charge: [2] }), 3),
    ]);
  },
);

test("the extrapolated correlation length of the Ising chain is several times nearer than its own", async () => {
  const cell = sites("spin-1/2", 1, { conserve: ["parity"] });
  const h = InfiniteMpo.fromTerms(cell, [
    [-4, "Sx", 0, "Sx", 1],
    [-2.2, "Sz", 0],
  ]);
  const { state } = await idmrg(h, InfiniteMps.product(cell, ["up"]), { truncate: { maxDim: 24 } });
  const errors = [await state.correlationLength(), await state.extrapolatedCorrelationLength()].map(
    (length) => Math.abs(length - 1 / Math.log(1.1)),
  );
  expect(errors[1]).toBeLessThan(errors[0] / 4);
});

describe("an operator from tensors", () => {
  const [one, zero, z] = [
    [
      [1, 0],
      [0, 1],
    ],
    [
      [0, 0],
      [0, 0],
    ],
    [
      [1, 0],
      [0, -1],
    ],
  ];
  const times = (factor, matrix) => matrix.map((row) => row.map((value) => factor * value));
  const operatorWith = (decay, onSite = zero, corner = one) =>
    InfiniteMpo.fromTensors(spin, [
      operatorTensor([
        [one, z, onSite],
        [zero, times(decay, one), z],
        [zero, zero, corner],
      ]),
    ]);
  const up = InfiniteMps.product(spin, ["up"]);

  test("sums an exponential without end", () => {
    expect(up.expect(operatorWith(0.95)).re).toBeCloseTo(20, 10);
  });

  test("must be a Hermitian sum of terms that decay", async () => {
    expect([() => operatorWith(1.5), () => operatorWith(0, zero, z)].map(codeOf)).toEqual([
      "INVALID_TERM",
      "INVALID_TERM",
    ]);
    expect(
      await rejectionOf(
        idmrg(
          operatorWith(0.5, [
            [0, 1],
            [0, 0],
          ]),
          up,
        ),
      ),
    ).toBe("NOT_HERMITIAN");
  });
});

test("tensors that are zero, or a sum of translations, are refused", () => {
  const from = (numbers) => () => InfiniteMps.fromTensors(spin, [stateTensor(numbers)]);
  expect(
    [
      from([[[0]], [[0]]]),
      from([
        [
          [0, 2],
          [0, 0],
        ],
        [
          [0, 0],
          [1, 0],
        ],
      ]),
    ].map(codeOf),
  ).toEqual(["ZERO_NORM", "NO_CONVERGENCE"]);
});

test("a sum of two ordered states gets a warning that names the symmetry", async () => {
  const cell = sites("spin-1/2", 1, { conserve: ["parity"] });
  const h = InfiniteMpo.fromTerms(cell, [
    [-4, "Sx", 0, "Sx", 1],
    [-1, "Sz", 0],
  ]);
  const { warnings } = await idmrg(h, InfiniteMps.product(cell, ["up"]), {
    truncate: { maxDim: 16 },
  });
  expect(warnings).toEqual([expect.stringMatching(/not injective.*do not conserve parity/)]);
});

test("the critical Ising chain converges in its gradient", async () => {
  const h = InfiniteMpo.fromTerms(spin, [
    [-4, "Sz", 0, "Sz", 1],
    [-2, "Sx", 0],
  ]);
  const { energy, converged, sweeps } = await idmrg(h, InfiniteMps.product(spin, ["up"]), {
    truncate: { maxDim: 12 },
  });
  expect([converged, energy + 4 / Math.PI < 4.6e-7, sweeps.at(-1).gradientNorm < 1e-5]).toEqual([
    true,
    true,
    true,
  ]);
});

test("the isotropic ferromagnet keeps no traces of its other ground states", async () => {
  const cell = sites("spin-1/2", 2);
  const h = InfiniteMpo.fromTerms(
    cell,
    range(2).map((i) => [-1, "S", i, "S", i + 1]),
  );
  for (const seed of range(4)) {
    const { state } = await idmrg(h, InfiniteMps.product(cell, ["up", "up"]), {
      truncate: { maxDim: 16 },
      seed,
    });
    expect(await state.correlationLength()).toBe(0);
  }
});

test("the transfer spectrum has a mode for each charge, also where those differ widely", async () => {
  const cell = sites("spin-1/2", 2, { conserve: ["Sz"] });
  const terms = [0, 1].flatMap((i) => [
    [1, "S", i, "S", i + 1],
    [4, "Sz", i, "Sz", i + 1],
  ]);
  const { state } = await idmrg(
    InfiniteMpo.fromTerms(cell, terms),
    InfiniteMps.product(cell, ["up", "down"]),
    { truncate: { maxDim: 16 } },
  );
  const [few, many] = [await state.transferSpectrum({ count: 1 }), await state.transferSpectrum()];
  const slowest = many.filter(
    ({ charge }, k) => many.findIndex((own) => own.charge[0] === charge[0]) === k,
  );
  expect(few.map(({ charge, length }) => [charge, length])).toEqual(
    slowest.map(({ charge, length }) => [charge, expect.closeTo(length, 6)]),
  );
  expect(few.length).toBeGreaterThan(2);
});

test("the magnetisation of a sum of both magnets has no variance per site", () => {
  const cat = stateTensor([
    [
      [1, 0],
      [0, 0],
    ],
    [
      [0, 0],
      [0, 1],
    ],
  ]);
  expect(
    InfiniteMps.fromTensors(spin, [cat]).variance(InfiniteMpo.fromTerms(spin, [[1, "Sz", 0]])),
  ).toBe(Infinity);
});
