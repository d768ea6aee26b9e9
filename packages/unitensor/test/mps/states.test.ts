import { linalg, random, tensor } from "unitensor/core";
import { Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { forAllDraws } from "../random-tensors.ts";
import { matrixOfTerms, neel, operatorsAt, range, wholeOf } from "./models.ts";

const chains = [
  () => sites("spin-1/2", 5),
  () => sites("spin-1/2", 5, { conserve: ["Sz"] }),
  () => sites("fermion", 5, { conserve: ["N"] }),
  () => sites("fermion", 4, { conserve: ["parity"] }),
  () => sites("fermion", 4),
  () => sites("electron", 3, { conserve: ["N", "Sz"] }),
  () => sites(["fermion", "boson"], 4, { nMax: 2, conserve: ["Z3"] }),
  () => sites("spin-1", 1),
];

/** Two states of one charge, which are not normalised. */
function drawStates(draw) {
  const chain = draw.choice(chains)();
  const { charge } = Mps.product(
    chain,
    range(chain.length).map((i) => draw.choice(chain.states(i))),
  );
  const make = () =>
    Mps.random(chain, {
      charge,
      maxDim: draw.integer(1, 6),
      seed: draw.integer(0, 1e6),
      dtype: draw.choice(["float64", "complex128"]),
    }).scale(2 + draw.next());
  return { chain, a: make(), b: make() };
}

const closeTo = ([re, im]) => ({ re: expect.closeTo(re, 11), im: expect.closeTo(im, 11) });
const expectSame = (state, vector) => expect(wholeOf(state).distance(vector)).toBeLessThan(1e-12);

test("sums, overlaps, canonical forms and dense forms equal those of whole vectors", () => {
  forAllDraws(80, (draw) => {
    const { chain, a, b } = drawStates(draw);
    const [x, y] = [wholeOf(a), wholeOf(b)];
    expect(a.overlap(b)).toEqual(closeTo(x.adjoint().times(y).at(0, 0)));
    expect([a.norm(), a.normalized().norm()]).toEqual([
      expect.closeTo(x.norm(), 12),
      expect.closeTo(1, 12),
    ]);
    expectSame(a.add(b), x.plus(y));
    expectSame(a.add(a).compress().state, x.plus(x));
    expect(a.add(a).compress().state.bondDims).toEqual(a.compress().state.bondDims);
    expectSame(Mps.fromDense(chain, a.toDense()), x);
    expect(
      linalg.norm(a.toDense().sub(x.toTensor("complex128").reshape([-1]))).item(),
    ).toBeLessThan(1e-13);
    const centre = draw.integer(0, chain.length - 1);
    const canonical = a.add(b).canonical(centre);
    expectSame(canonical, x.plus(y));
    range(chain.length).forEach((i) => {
      const t = canonical.tensor(i);
      expect(t.norm().item() ** 2).toBeCloseTo(
        i === centre ? x.plus(y).norm() ** 2 : t.shape[i < centre ? 2 : 0],
        10,
      );
    });
  });
});

test("terms and MPOs act, and are measured, as their matrices do", () => {
  forAllDraws(80, (draw) => {
    const { chain, a } = drawStates(draw);
    const x = wholeOf(a);
    const meanOf = (matrix) =>
      x
        .adjoint()
        .times(matrix.times(x))
        .at(0, 0)
        .map((part) => part / x.norm() ** 2);
    const definite = (i) =>
      operatorsAt(chain, i).filter(
        (name) => chain.conserve.length === 0 || !["Sx", "Sy"].includes(name),
      );
    const term = [
      { re: 0.5, im: 1 },
      ...range(3).flatMap(() =>
        ((i) => [draw.choice(definite(i)), i])(draw.integer(0, chain.length - 1)),
      ),
    ];
    const image = matrixOfTerms(chain, [term]).times(x);
    expectSame(a.apply(term), image);
    if (image.norm() > 1e-8) {
      const charge = a.apply(term).charge.map((total, k) => total - a.charge[k]);
      const operator = Mpo.fromTerms(chain, [term], { charge });
      expectSame(a.apply(operator), image);
      expect(a.variance(operator)).toBeCloseTo(
        (image.norm() / x.norm()) ** 2 - Math.hypot(...meanOf(matrixOfTerms(chain, [term]))) ** 2,
        11,
      );
    }
    const [first, second] = [0, 0].map(() => draw.choice(operatorsAt(chain, 0)));
    const has = (name, i) => operatorsAt(chain, i).includes(name);
    const missing = { re: Number.NaN, im: Number.NaN };
    const sitesOf = range(chain.length);
    expect(a.local(first)).toEqual(
      sitesOf.map((i) =>
        has(first, i) ? closeTo(meanOf(matrixOfTerms(chain, [[1, first, i]]))) : missing,
      ),
    );
    const expected = sitesOf.map((i) =>
      sitesOf.map((j) =>
        has(first, i) && has(second, j)
          ? closeTo(meanOf(matrixOfTerms(chain, [[1, first, i, second, j]])))
          : missing,
      ),
    );
    expect(a.correlations(first, second)).toEqual(expected);
    expect(a.correlations(first, second, { rows: [chain.length - 1], columns: [0] })).toEqual([
      [expected.at(-1)[0]],
    ]);
  });
});

test("a gate acts on any sites, in the order listed", () => {
  forAllDraws(30, (draw) => {
    const chain = sites("spin-1/2", 5);
    let state = Mps.random(chain, { maxDim: 3, seed: draw.integer(0, 99) });
    for (const count of [2, 1, 3]) {
      const places = draw.shuffled(range(5)).slice(0, count);
      const gate = Matrix.random(2 ** count, 2 ** count, true, draw.integer(0, 99));
      const bits = (index) =>
        places.reduce((sum, site) => 2 * sum + ((index >> (4 - site)) & 1), 0);
      const others = 31 - places.reduce((mask, site) => mask + 2 ** (4 - site), 0);
      const whole = Matrix.of(32, 32, (i, j) =>
        (i & others) === (j & others) ? gate.at(bits(i), bits(j)) : 0,
      );
      const expected = whole.times(wholeOf(state));
      ({ state } = state.applyGate(gate.toTensor("complex128"), places));
      expectSame(state, expected);
    }
  });
});

test("a gate may keep or raise a charge, but not mix several", () => {
  const state = Mps.product(sites("spin-1/2", 4, { conserve: ["Sz"] }), neel(4));
  const swap = tensor([
    [1, 0, 0, 0],
    [0, 0, 1, 0],
    [0, 1, 0, 0],
    [0, 0, 0, 1],
  ]);
  const raised = state.applyGate(swap, [3, 0]).state.applyGate(
    tensor([
      [0, 1],
      [0, 0],
    ]),
    [1],
  ).state;
  expect([raised.charge, raised.sample()]).toEqual([[2], [["down", "up", "up", "up"]]]);
  expect(
    codeOf(() =>
      state.applyGate(
        tensor([
          [0, 1],
          [1, 0],
        ]),
        [1],
      ),
    ),
  ).toBe("NOT_CONSERVED");
  expect(codeOf(() => state.applyGate(swap, [1, 1]))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => state.applyGate(swap, [1]))).toBe("SHAPE_MISMATCH");
});

test("compression drops the smallest Schmidt values, and says how much", () => {
  const vector = random.normal([64], { seed: 1 });
  const state = Mps.fromDense(sites("spin-1/2", 6), vector);
  const values = linalg.svd(vector.reshape([8, 8]).div(linalg.norm(vector))).s.toArray();
  expect(state.spectrum(3)).toEqual([
    { charge: [], values: values.map((value) => expect.closeTo(value, 13)) },
  ]);
  const { state: smaller, discardedWeight } = state.compress({ truncate: { maxDim: 5 } });
  expect(discardedWeight).toBeCloseTo(Math.hypot(...values.slice(5)) ** 2, 13);
  expect((wholeOf(smaller).plus(wholeOf(state), -1).norm() / state.norm()) ** 2).toBeCloseTo(
    discardedWeight,
    13,
  );
});

test("the spectrum has the charge of the sites on the left", () => {
  const chain = sites("fermion", 4, { conserve: ["N"] });
  const [a, b] = ["1100", "0101"].map((text) => Mps.product(chain, [...text]));
  const state = a.scale(0.6).add(b.scale(0.8)).apply(["Cdag", 2]);
  expect([2, 4].map((count) => state.spectrum(count))).toEqual([
    [
      { charge: [1], values: [expect.closeTo(0.8, 14)] },
      { charge: [2], values: [expect.closeTo(0.6, 14)] },
    ],
    [{ charge: [3], values: [1] }],
  ]);
});

test("samples follow the squared amplitudes, and repeat for a seed", () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const state = Mps.random(chain, { charge: [0], maxDim: 4, seed: 3, dtype: "complex128" });
  const count = 5000;
  const samples = state.sample({ count, seed: 1 });
  const whole = wholeOf(state);
  for (const index of range(16)) {
    const chance = Math.hypot(...whole.at(index, 0)) ** 2;
    const seen = samples.filter(
      (names) => names.reduce((sum, name) => 2 * sum + Number(name === "down"), 0) === index,
    ).length;
    expect(Math.abs(seen - count * chance)).toBeLessThanOrEqual(4 * Math.sqrt(count * chance));
  }
  expect(state.sample({ count, seed: 1 })).toEqual(samples);
});

test("a random state of a long chain has its charge and fills its bonds", () => {
  const chain = sites("electron", 60, { conserve: ["N", "Sz"] });
  const state = Mps.random(chain, { charge: [45, 7], maxDim: 20, seed: 1 });
  expect([state.charge, Math.max(...state.bondDims), state.norm()]).toEqual([
    [45, 7],
    20,
    expect.closeTo(1, 12),
  ]);
  expect(state.local("Ntot").reduce((sum, { re }) => sum + re, 0)).toBeCloseTo(45, 9);
  expect(codeOf(() => Mps.random(chain, { charge: [45, 8], maxDim: 20 }))).toBe("UNKNOWN_STATE");
  expect(codeOf(() => Mps.random(chain, { maxDim: 20 }))).toBe("INVALID_ARGUMENT");
});

test("states of different charge are orthogonal, and have no sum", () => {
  const chain = sites("spin-1/2", 2, { conserve: ["Sz"] });
  const [a, b] = [
    ["up", "up"],
    ["up", "down"],
  ].map((names) => Mps.product(chain, names));
  expect([a.overlap(b), a.apply(["S+", 0]).norm()]).toEqual([{ re: 0, im: 0 }, 0]);
  expect(codeOf(() => a.add(b))).toBe("CHARGE_MISMATCH");
  expect(codeOf(() => Mps.fromDense(chain, tensor([1, 1, 0, 0])))).toBe("NOT_CONSERVED");
  expect(codeOf(() => Mps.product(sites("spin-1/2", 200), neel(200)).toDense())).toBe(
    "LIMIT_EXCEEDED",
  );
});
