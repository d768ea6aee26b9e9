import { arnoldi, contract, expmMultiply, inner, lanczos, UniTensor } from "unitensor";
import { diag, eye, linalg, matmul, ones, random, tensor, vecdot, zeros } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { hermitianPart, withEigenvalues } from "#support/hard-matrices.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { asMatrix, asOperator } from "./dense.ts";
import { Draw } from "./random-tensors.ts";

const times = (matrix) => (v) => matmul(matrix, v);
const hermitian = (values, dtype = "float64") =>
  withEigenvalues(values, dtype.startsWith("complex"), 1).toTensor(dtype);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const spectrum = Array.from({ length: 80 }, (_, i) => i / 10 - 3);
const norm = (v) => linalg.norm(v).item();

function expectTrueResiduals(matrix, { values, vectors, residuals }, scale = 1) {
  expect(vectors.map(norm)).toEqual(
    near(
      vectors.map(() => 1),
      12,
    ),
  );
  expect(vectors.map((v, i) => norm(matmul(matrix, v).sub(v.mul(values[i]))) / scale)).toEqual(
    near(
      residuals.map((r) => r / scale),
      12,
    ),
  );
}

describe("lanczos", () => {
  test.each([
    ["float64", 1],
    ["complex128", 1],
    ["float64", 1e170],
    ["complex128", 1e-170],
  ])("finds the lowest eigenpairs in %s, at a scale of %d", async (dtype, scale) => {
    const matrix = hermitian(spectrum, dtype).mul(scale);
    const result = await lanczos(times(matrix), ones([80]), { count: 4, krylovDim: 12 });
    expect([result.values.map((value) => value / scale), result.converged, result.stop]).toEqual([
      near(spectrum.slice(0, 4), 12),
      true,
      "converged",
    ]);
    expect(Math.max(...result.residuals) / scale).toBeLessThan(1e-11);
    expectTrueResiduals(matrix, result, scale);
    const next = await lanczos(times(matrix), ones([80]), {
      orthogonalTo: [...result.vectors, result.vectors[0]],
    });
    expect(next.values[0] / scale).toBeCloseTo(spectrum[4], 12);
  });

  test("finds either end, in 32 bits too", async () => {
    const apply = times(hermitian([-5, ...spectrum], "float32"));
    const start = ones([81], { dtype: "float32" });
    expect((await lanczos(apply, start, { which: "highest", count: 2 })).values).toEqual(
      near([4.9, 4.8], 4),
    );
    const { values, vectors, converged } = await lanczos(apply, start, {
      which: "largestMagnitude",
      count: 2,
    });
    expect([values, vectors[0].dtype, converged]).toEqual([near([-5, 4.9], 4), "float32", true]);
  });

  test("finds a repeated eigenvalue as often as it occurs, with orthonormal vectors", async () => {
    const values = [-4, -3.5, -3.5, -3.5, ...spectrum];
    const result = await lanczos(times(diag(tensor(values))), ones([84]), { count: 5 });
    expect(result.values).toEqual(near(values.slice(0, 5), 12));
    const orthogonalTo = result.vectors.slice(0, 2);
    expect(
      (await lanczos(times(diag(tensor(values))), ones([84]), { orthogonalTo })).values,
    ).toEqual(near([-3.5], 12));
    expect(result.vectors.flatMap((a) => result.vectors.map((b) => vecdot(a, b).item()))).toEqual(
      near(eye(5).toArray().flat(), 13),
    );
  });

  test("leaves an invariant subspace, unless it may not explore", async () => {
    const [apply, start] = [times(diag(tensor([1, 2, 3, 4]))), tensor([0, 0, 1, 1])];
    expect((await lanczos(apply, start)).values).toEqual(near([1], 14));
    expect(await lanczos(apply, start, { explore: false })).toMatchObject({
      values: near([3], 14),
      converged: true,
    });
    expect(await lanczos(apply, start, { explore: false, count: 3 })).toMatchObject({
      values: near([3, 4], 14),
      converged: false,
      stop: "exhausted",
    });
    expect((await lanczos(apply, start, { count: 4 })).values).toEqual(near([1, 2, 3, 4], 14));
  });

  test("leaves a start that is an eigenvector to within rounding, or nearly", async () => {
    const matrix = hermitian(spectrum);
    const { vectors } = linalg.eigh(matrix);
    for (const [column, noise] of [
      [79, 0],
      [1, 0],
      [1, 1e-12],
      [3, 1e-9],
    ])
      expect((await lanczos(times(matrix), vectors.slice(":", column).add(noise))).values).toEqual(
        near([-3], 12),
      );
  });

  test("says why it has not converged, with the true residual", async () => {
    const matrix = hermitian(spectrum);
    const result = await lanczos(times(matrix), ones([80]), { krylovDim: 3, restarts: 1 });
    expect([result.converged, result.stop]).toEqual([false, "restarts"]);
    expectTrueResiduals(matrix, result);
    let seed = 0;
    const noisy = (v) => matmul(matrix, v).add(random.normal([80], { seed: seed++, std: 1e-10 }));
    expect((await lanczos(noisy, ones([80]))).stop).toBe("stagnated");
  });

  test("refuses what has no answer", async () => {
    const [identity, start] = [times(eye(2)), tensor([1, 2])];
    const labelled = UniTensor.from(start, { labels: ["i"] });
    const cases = [
      ["ZERO_NORM", identity, start.mul(0)],
      ["ZERO_NORM", identity, start, { orthogonalTo: [start, tensor([1, 0])] }],
      ["NOT_FINITE", times(eye(2).mul(Number.NaN)), start],
      [
        "NOT_HERMITIAN",
        times(
          tensor([
            [1, 2],
            [0, 1],
          ]),
        ),
        start,
      ],
      ["NOT_HERMITIAN", (v) => v.mul({ re: 1, im: 1 }), start],
      ["SHAPE_MISMATCH", (v) => v.reshape([2, 1]), start],
      ["LEG_MISSING", (v) => v.relabel({ i: "j" }), labelled],
      ["INVALID_ARGUMENT", (v) => v.toDense(), labelled],
      ["INVALID_ARGUMENT", identity, [1, 2]],
      ["INVALID_ARGUMENT", identity, start, { count: 3 }],
      ["INVALID_ARGUMENT", identity, start, { which: "SA" }],
      ["ABORTED", identity, start, { signal: AbortSignal.abort() }],
    ];
    for (const [code, ...args] of cases) expect(await rejectionOf(lanczos(...args))).toBe(code);
  });
});

describe("arnoldi", () => {
  const scores = {
    largestMagnitude: ({ re, im }) => Math.hypot(re, im),
    largestReal: ({ re }) => re,
    smallestReal: ({ re }) => -re,
    largestImaginary: ({ im }) => im,
    smallestImaginary: ({ im }) => -im,
  };
  test.each(
    Object.keys(scores).flatMap((which) =>
      ["float64", "complex128"].map((dtype) => [which, dtype]),
    ),
  )("finds the %s of a random %s matrix", async (which, dtype) => {
    const matrix = random.normal([90, 90], { seed: 3, dtype });
    const seen = new Set();
    const apply = (v) => seen.add(v.dtype) && matmul(matrix, v);
    const result = await arnoldi(apply, ones([90], { dtype }), { which, count: 3 });
    const expected = linalg
      .eig(matrix)
      .values.toArray()
      .map(scores[which])
      .sort((a, b) => b - a);
    expect([result.values.map(scores[which]), result.stop, [...seen]]).toEqual([
      near(expected.slice(0, 3), 9),
      "converged",
      [dtype],
    ]);
    expectTrueResiduals(matrix, result);
  });

  test("finds the stationary state of a Markov chain, and copes with a defective matrix", async () => {
    const weights = random.uniform([60, 60], { seed: 1 });
    const chain = weights.div(matmul(ones([60]), weights));
    expect((await arnoldi(times(chain), ones([60]))).values).toEqual([
      { re: expect.closeTo(1, 12), im: expect.closeTo(0, 12) },
    ]);
    const defective = diag(tensor([9, 9, ...spectrum])).add(
      eye(82, { k: 1 }).mul(tensor([0, 1, ...spectrum.map(() => 0)])),
    );
    const result = await arnoldi(times(defective), ones([82]), { count: 2, krylovDim: 12 });
    expect(result.values.map(({ re }) => re)).toEqual(near([9, 9], 4));
    expect(Math.max(...result.residuals)).toBeLessThan(1e-9);
  });
});

describe("expmMultiply", () => {
  const general = random.normal([80, 80], { seed: 1, std: 0.2 });
  test.each([
    ["a short time", hermitian(spectrum), { re: 0, im: -0.05 }],
    ["a long time", hermitian(spectrum, "complex128"), { re: 0, im: -40 }],
    ["imaginary time", hermitian(spectrum), -20],
    ["a strong decay", hermitian(spectrum.map((value) => value + 50)), -10],
    ["any matrix", general, { re: 3, im: 1 }],
    ["no time", general, 0],
  ])("equals the dense exponential for %s", async (_, matrix, scale) => {
    const start = random.normal([80], { seed: 2 });
    const expected = matmul(linalg.expm(matrix.mul(scale)), start);
    for (const krylovDim of [12, 32]) {
      const { vector, residual, stop } = await expmMultiply(times(matrix), start, {
        scale,
        krylovDim,
      });
      expect(norm(vector.sub(expected)) / norm(expected)).toBeLessThan(1e-11);
      expect([vector.dtype, stop, residual < 1e-11]).toEqual([expected.dtype, "converged", true]);
    }
  });

  test("says when it has run out, and refuses an overflow", async () => {
    const [apply, start] = [times(hermitian(spectrum)), ones([80])];
    const result = await expmMultiply(apply, start, {
      scale: { re: 0, im: 9 },
      krylovDim: 4,
      restarts: 2,
    });
    expect([result.converged, result.stop, result.products, result.residual > 0.01]).toEqual([
      false,
      "restarts",
      12,
      true,
    ]);
    expect(await rejectionOf(expmMultiply(apply, start, { scale: 200 }))).toBe("NOT_FINITE");
    expect(await rejectionOf(expmMultiply(apply, start, { scale: Number.NaN }))).toBe(
      "INVALID_ARGUMENT",
    );
    expect((await expmMultiply(apply, zeros([80]))).vector.toArray()).toEqual(Array(80).fill(0));
  });
});

test("every solver survives breakdown and a space of one dimension", async () => {
  for (const [matrix, value] of [
    [eye(5).mul(2), 2],
    [eye(5).mul(0), 0],
    [tensor([[-7]]), -7],
  ]) {
    const [apply, start] = [times(matrix), ones([matrix.shape[0]], { dtype: "int32" })];
    expect(await lanczos(apply, start)).toMatchObject({
      values: near([value], 14),
      converged: true,
    });
    expect(await arnoldi(apply, start)).toMatchObject({
      values: [{ re: expect.closeTo(value, 14) }],
      converged: true,
    });
    expect((await expmMultiply(apply, start)).vector.get([0])).toBeCloseTo(Math.exp(value), 13);
  }
});

test.each([1e250, 1e-250])("a start of the size %d serves as well as any", async (size) => {
  const [apply, start] = [times(hermitian(spectrum)), ones([80])];
  const { values } = await lanczos(apply, start.mul(size));
  const [scaled, plain] = await Promise.all(
    [start.mul(size), start].map((own) => expmMultiply(apply, own)),
  );
  expect([values[0], norm(scaled.vector.div(size).sub(plain.vector))]).toEqual(near([-3, 0], 10));
});

test("an exponential fits in 32 bits where the start's norm does not", async () => {
  const { vector } = await expmMultiply(
    (v) => v.mul(-1),
    ones([5], { dtype: "float32" }).mul(3e38),
  );
  expect(vector.get([0]) / 3e38).toBeCloseTo(1 / Math.E, 5);
});

test("a vector of a wider dtype may come at any time", async () => {
  const [real, start] = [hermitian(spectrum), ones([80])];
  let calls = 0;
  const late = (v) => matmul(real, v).astype(++calls > 40 ? "complex128" : v.dtype);
  const { values, vectors } = await lanczos(late, start, { count: 2, krylovDim: 12 });
  expect([values, vectors[0].dtype]).toEqual([near([-3, -2.9], 12), "complex128"]);
  const orthogonalTo = [vectors[0].mul({ re: 0.6, im: 0.8 })];
  expect((await lanczos(times(real), start, { orthogonalTo })).values).toEqual(near([-2.9], 12));
  const single = await lanczos(times(real), start.astype("float32"));
  expect([single.values, single.vectors[0].dtype]).toEqual([near([-3], 5), "float64"]);
});

test("an operator may write to its argument, and reuse its result", async () => {
  const [matrix, result] = [hermitian(spectrum), zeros([8, 10])];
  const apply = (v) => {
    result.assign(matmul(matrix, v.reshape([80])).reshape([8, 10]));
    v.fill(Number.NaN);
    return result;
  };
  expect((await lanczos(apply, ones([8, 10]))).values).toEqual(near([-3], 12));
});

test("on UniTensors of every kind, the solvers agree with the dense form", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const draw = new Draw(seed);
    const { t, left, right } = draw.operator();
    const matrix = hermitianPart(asOperator(t, left, right));
    const h = UniTensor.fromOperator(matrix.toTensor(t.dtype), {
      left,
      right,
      bonds: left.map((label) => t.bond(label)),
    });
    const start = draw.tensor(right.map((label, i) => [label, t.bond(left[i])]));
    const apply = (v) => contract(h, v).relabel((label) => `${label}'`);
    const [column, scale] = [asMatrix(start, right), { re: 0.1, im: -1 }];
    const expected = Matrix.from(linalg.expm(matrix.toTensor("complex128").mul(scale))).times(
      column,
    );
    expect(
      asMatrix((await expmMultiply(apply, start, { scale })).vector, right).distance(expected),
    ).toBeLessThan(1e-10);

    const states = [...column.re.keys()].filter((i) => column.re[i] !== 0);
    if (states.length === 0) continue;
    const sector = Matrix.of(states.length, states.length, (i, j) =>
      matrix.at(states[i], states[j]),
    );
    const count = Math.min(2, states.length);
    const lowest = near(
      linalg.eigh(sector.toTensor("complex128")).values.toArray().slice(0, count),
      10,
    );
    const { values, vectors } = await lanczos(apply, start, { count });
    expect([values, vectors.map((v) => inner(v, apply(v)).complexItem().re)]).toEqual([
      lowest,
      lowest,
    ]);
    expect(
      (await arnoldi(apply, start, { count, which: "smallestReal" })).values.map(({ re }) => re),
    ).toEqual(lowest);
  }
});

test("the solvers run on a device that cannot be read at once, and leave only their results", async () => {
  const { device, live } = testDevice();
  const [matrix, start] = [hermitian(spectrum).to(device), ones([80], { device })];
  const apply = times(matrix);
  const results = [
    await lanczos(apply, start, { count: 2, krylovDim: 20 }),
    await arnoldi(apply, start),
    await expmMultiply(apply, start, { scale: -9, krylovDim: 10 }),
  ];
  expect([results[0].values, results[1].values[0].re]).toEqual([
    near([-3, -2.9], 12),
    expect.closeTo(4.9, 11),
  ]);
  for (const { vector, vectors = [vector] } of results) for (const v of vectors) v.dispose();
  expect(await rejectionOf(lanczos((v) => v.mul({ re: 0, im: 1 }), start))).toBe("NOT_HERMITIAN");
  expect(live.size).toBe(2);
});
