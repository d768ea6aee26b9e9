import { linalg, matmul, withDefaults } from "unitensor/core";
import { Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, heisenberg, matrixOfTerms, neel, range, withConjugate } from "./models.ts";

const spins = sites("spin-1/2", 6, { conserve: ["Sz"] });
const near = [
  ...heisenberg(6),
  ...range(6).map((i) => [Math.sin(i + 1), "Sz", i]),
  ...withConjugate([{ re: 0, im: 0.3 }, "S+", 2, "S-", 3]),
  [0.4, "Id", 0],
];
const methods = {
  "two-site TDVP": tdvp,
  "one-site TDVP": (h, start, options) => tdvp(h, start, { ...options, sites: 1 }),
  TEBD: tebd,
  "fourth-order TEBD": (h, start, options) => tebd(h, start, { ...options, order: 4 }),
};

/** The distance from the exact vector, relative to its norm. Phase and norm count. */
async function errorOf(evolve, terms, start, options) {
  const { re = options.time, im = 0 } = options.time;
  const matrix = matrixOfTerms(start.chain, terms).toTensor("complex128");
  const exact = matmul(linalg.expm(matrix.mul({ re: im, im: -re })), start.toDense());
  const { state, logNorm } = await evolve(Mpo.fromTerms(start.chain, terms), start, options);
  return (
    linalg.norm(state.toDense().mul(Math.exp(logNorm)).sub(exact)).item() /
    linalg.norm(exact).item()
  );
}

describe.each(Object.entries(methods))("%s", (_, evolve) => {
  test.each([0.5, { re: 0, im: -0.5 }, { re: -0.3, im: -0.2 }])(
    "gives the whole vector at the time %j",
    async (time) => {
      expect(
        await errorOf(evolve, near, Mps.product(spins, neel(6)).scale(3), { time, steps: 25 }),
      ).toBeLessThan(1e-4);
    },
  );

  test("keeps a real state real in imaginary time, and cools it to the ground state", async () => {
    const chain = sites("spin-1/2", 4);
    const h = Mpo.fromTerms(chain, heisenberg(4));
    const { state } = await evolve(h, Mps.product(chain, neel(4)), {
      time: { re: 0, im: -14 },
      steps: 140,
    });
    expect([state.dtype, state.expect(h).re]).toEqual([
      "float64",
      expect.closeTo(-(3 + 2 * Math.sqrt(3)) / 4, 5),
    ]);
  });

  test("runs on a device that refuses synchronous reads, and keeps nothing else there", async () => {
    const { device, live } = testDevice();
    const make = () => [Mpo.fromTerms(spins, near), Mps.product(spins, neel(6))];
    const options = { time: 0.2, steps: 2, truncate: { maxDim: 4 } };
    const [h, start] = withDefaults({ device }, make);
    const { state } = await evolve(h, start, options);
    expect([state.device, live.size]).toEqual([device, 18]);
    expect((await state.read()).overlap((await evolve(...make(), options)).state).re).toBeCloseTo(
      1,
      10,
    );
    const controller = new AbortController();
    const onStep = ({ state: passing }) => [passing.dispose(), controller.abort()];
    expect(
      await rejectionOf(evolve(h, start, { ...options, onStep, signal: controller.signal })),
    ).toBe("ABORTED");
    expect(live.size).toBe(18);
  });
});

test.each([2, 4])("the error of TEBD falls as the step to the power %i", async (order) => {
  const errors = [];
  for (const steps of [4, 8])
    errors.push(await errorOf(tebd, near, Mps.product(spins, neel(6)), { time: 1, steps, order }));
  expect(Math.log2(errors[0] / errors[1])).toBeCloseTo(order, 0.5);
});

describe.each([1, 2])("TDVP on %i sites at a time", (count) => {
  test("finds terms that skip sites, from a product state", async () => {
    const chain = sites("fermion", 7, { conserve: ["N"] });
    const terms = [
      [1, "Cdag", 0, "C", 6],
      [{ re: 0.2, im: 0.7 }, "Cdag", 6, "C", 3],
      [0.8, "Cdag", 1, "Cdag", 4, "C", 5, "C", 2],
    ].flatMap(withConjugate);
    expect(
      await errorOf(tdvp, terms, Mps.product(chain, [..."1100100"]), {
        time: 1,
        steps: 50,
        sites: count,
      }),
    ).toBeLessThan(1e-5);
  });

  test("takes an MPO of no known form, a single site, and on request one that is not Hermitian", async () => {
    const terms = [...near, ...exchange(0, 4)];
    const general = (h, start, options) => tdvp(Mpo.fromDense(spins, h.toDense()), start, options);
    const options = { time: 0.2, steps: 10, sites: count };
    expect(await errorOf(general, terms, Mps.product(spins, neel(6)), options)).toBeLessThan(1e-5);
    expect(
      await errorOf(tdvp, [[1, "Sx", 0]], Mps.product(sites("spin-1", 1), ["up"]), options),
    ).toBeLessThan(1e-11);
    const lossy = [...near, [{ re: 0, im: -0.5 }, "Sz", 1]];
    expect(
      await errorOf(tdvp, lossy, Mps.product(spins, neel(6)), { ...options, hermitian: false }),
    ).toBeLessThan(1e-5);
    expect(await rejectionOf(errorOf(tdvp, lossy, Mps.product(spins, neel(6)), options))).toBe(
      "NOT_HERMITIAN",
    );
  });
});

test("one site at a time, without expansion, keeps the bonds and the energy", async () => {
  const [h, start] = [
    Mpo.fromTerms(spins, near),
    Mps.random(spins, { charge: [0], maxDim: 3, seed: 1 }),
  ];
  const seen = [];
  const onStep = ({ step, state }) => seen.push([step, state.bondDims, state.expect(h).re]);
  await tdvp(h, start, { time: 2, steps: 3, sites: 1, expand: false, onStep });
  expect(seen).toEqual(
    [1, 2, 3].map((step) => [step, start.bondDims, expect.closeTo(start.expect(h).re, 10)]),
  );
});

test("a norm far outside the range of float64 goes into logNorm", async () => {
  const h = Mpo.fromTerms(spins, [[1000, "Sz", 1]]);
  expect(
    (await tdvp(h, Mps.product(spins, neel(6)), { time: { re: 0, im: -10 }, steps: 1 })).logNorm,
  ).toBeCloseTo(5000, 8);
});

test("mistakes are refused", async () => {
  const [h, start] = [
    Mpo.fromTerms(spins, [...near, ...exchange(0, 2)]),
    Mps.product(spins, neel(6)),
  ];
  for (const options of [
    { time: 1 },
    { steps: 1 },
    { time: Number.NaN, steps: 1 },
    { time: 1, steps: 1, sites: 3 },
    { time: 1, steps: 1, truncate: { maxDim: 0 } },
  ])
    expect(await rejectionOf(tdvp(h, start, options))).toBe("INVALID_ARGUMENT");
});
