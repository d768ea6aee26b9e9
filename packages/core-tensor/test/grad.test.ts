import * as core from "@unitensor/core-tensor";
import { BlockFactorization, BlockProgram } from "@unitensor/core-tensor/blocks";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const { grad, linalg, matmul, noGrad, ones, random, real, scope, sum, tensor } = core;
const words = (text) => text.split(/\s+/);
const hermitian = (a) => a.add(core.conj(core.matrixTranspose(a)));
const dot = (a, b) => real(sum(core.conj(a).mul(b)));

/** One real number that depends on every result. */
function lossOf(results) {
  const terms = (results instanceof core.Tensor ? [results] : Object.values(results)).map(
    (result, seed) => dot(random.normal(result.shape, { seed, dtype: "complex128" }), result),
  );
  return terms.reduce((a, b) => a.add(b));
}

/** Compares first and second derivatives along a random direction with central differences. */
function check(f, dtype, shapes) {
  const [points, directions] = [10, 20].map((seed) =>
    shapes.map((shape, i) => random.uniform(shape, { seed: seed + i, dtype, low: 0.1, high: 0.9 })),
  );
  const at = (step) =>
    points.map((x, i) => x.add(directions[i].mul(step)).detach({ requiresGrad: true }));
  const along = (gradients) =>
    gradients.map((g, i) => dot(g, directions[i])).reduce((a, b) => a.add(b));
  const value = (xs) => {
    const loss = lossOf(f(...xs));
    return loss.mul(loss);
  };
  const slope = (xs) => along(grad(value(xs), xs, { createGraph: true }));
  for (const g of [value, slope]) {
    const xs = at(0);
    const difference = (g(at(1e-6)).item() - g(at(-1e-6)).item()) / 2e-6;
    expect(
      Math.abs(along(grad(g(xs), xs)).item() - difference) / (1 + Math.abs(difference)),
      g.name,
    ).toBeLessThan(1e-6);
  }
}

const square = (offset) => ({ offset, rowStride: 2, columnStride: 1 });
const program = new BlockProgram({
  buffers: [
    ["input", 6],
    ["input", 4],
    ["temporary", 4],
    ["output", 6],
  ].map(([role, length]) => ({ role, length })),
  steps: [
    {
      kind: "copy",
      source: 0,
      target: 2,
      conjugate: true,
      blocks: [
        {
          shape: [2, 2],
          sourceOffset: 1,
          sourceStrides: [0, 2],
          targetOffset: 0,
          targetStrides: [1, 2],
          scale: 2,
        },
      ],
    },
    {
      kind: "copy",
      source: 0,
      target: 3,
      blocks: [
        { shape: [6], sourceOffset: 5, sourceStrides: [-1], targetOffset: 0, targetStrides: [1] },
      ],
    },
    {
      kind: "gemm",
      left: 2,
      right: 1,
      target: 3,
      conjugateRight: true,
      products: [{ m: 2, n: 2, k: 2, left: square(0), right: square(0), target: square(1) }],
    },
    {
      kind: "gemm",
      left: 1,
      right: 1,
      target: 3,
      accumulate: true,
      products: [{ m: 2, n: 2, k: 2, left: square(0), right: square(0), target: square(2) }],
    },
  ],
});
const batch = new BlockFactorization({
  kind: "svd",
  matrices: [
    { offset: 1, rows: 2, columns: 3 },
    { offset: 7, rows: 2, columns: 1 },
  ],
});

/** Two products that share part of an operand, which lies by columns. */
const sharing = (conjugateLeft, conjugateRight) => {
  const product = (offset) => ({
    m: 2,
    n: 2,
    k: 3,
    left: { offset, rowStride: 1, columnStride: 2 },
    right: square(6 * offset),
    target: square(4 * offset),
  });
  const products = [0, 1].map(product);
  return new BlockProgram({
    buffers: [7, 12, 9].map((length, i) => ({ role: i < 2 ? "input" : "output", length })),
    steps: [
      { kind: "gemm", left: 0, right: 1, target: 2, conjugateLeft, conjugateRight, products },
    ],
  });
};

const anyKind = [
  ...[0, 1, 2, 3].map((flags) => [
    `grouped products, conjugated by ${flags}`,
    (x, y) => sharing(flags % 2 === 1, flags > 1).run([x, y]),
    [7],
    [12],
  ]),
  ["the power zero", (x) => linalg.matrixPower(x, 0), [2, 2]],
  ...words(
    "negative sign square reciprocal conj real imag abs sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh atanh",
  ).map((name) => [name, core[name], [3]]),
  ["acosh", (x) => core.acosh(x.add(1)), [3]],
  ...words("add subtract multiply divide pow kron").map((name) => [name, core[name], [2, 1], [3]]),
  ...words("sum prod mean variance std").map((name) => [
    name,
    (x) => core[name](x, { axis: [0, 2] }),
    [2, 3, 2],
  ]),
  ...words("cumulativeSum cumulativeProd diff flip unstack").map((name) => [
    name,
    (x) => core[name](x, { axis: 0 }),
    [5, 2],
  ]),
  [
    "products with a zero",
    (x) => [core.prod, core.cumulativeProd].map((f) => f(x.mul(tensor([1, 0, 1])))),
    [3],
  ],
  [
    "views",
    (x) =>
      x.permute([2, 0, 1]).reshape([4, -1]).slice("::-2", [1, 1, 0]).clone({ strides: "keep" }),
    [2, 3, 2],
  ],
  ["joins", (x, y) => core.tile(core.roll(core.concat([x, y, x]), 1), [2]), [2], [3]],
  [
    "diagonals",
    (x) => [core.trace(x), core.diag(core.diag(x), { k: 1 }), core.tril(x), core.directSum(x, x)],
    [3, 3],
  ],
  ["where", (x, y) => core.where(tensor([true, false, true]), x, y), [2, 3], []],
  ...[
    [
      [2, 1, 2, 3],
      [2, 3, 2],
    ],
    [[3], [2, 3, 2]],
    [[2, 2, 3], [3]],
    [[3], [3]],
  ].map((shapes) => ["matmul", matmul, ...shapes]),
  ["vecdot", core.vecdot, [2, 3], [3]],
  ["einsum", (x, y) => core.einsum("iij,jk,kj->ij", x, y, y), [2, 2, 3], [3, 3]],
  ...words("svd qr lu pinv norm").flatMap((name) =>
    [
      [2, 3, 3],
      [4, 2],
      [2, 4],
    ].map((shape) => [`${name} ${shape}`, linalg[name], shape]),
  ),
  ...words("eig inv det slogdet expm").map((name) => [
    name,
    (x) => linalg[name](x.add(core.diag(tensor([0, 3, 6])))),
    [2, 3, 3],
  ]),
  [
    "truncated svd",
    (x) =>
      Object.values(linalg.svd(x)).map((factor, i) =>
        i === 2 ? factor.slice(":2") : factor.slice("...", ":2"),
      ),
    [5, 4],
  ],
  ["eigh", (x) => linalg.eigh(hermitian(x)), [2, 3, 3]],
  ["cholesky", (x) => linalg.cholesky(hermitian(x).add(core.eye(3).mul(5))), [3, 3]],
  ["lstsq", (a, b) => linalg.lstsq(a, b).solution, [4, 2], [4]],
  ["solve", linalg.solve, [3, 3], [2, 3, 2]],
  [
    "norms",
    (x) => [linalg.vectorNorm(x, { ord: 3 }), linalg.matrixNorm(x, { ord: "nuc" })],
    [3, 2],
  ],
  ["a block program", (x, y) => program.run([x, y]), [6], [2, 2]],
  ["a block factorisation", (x) => batch.run(x), [9]],
];
const realOnly = [
  ...words("maximum minimum atan2 hypot copysign logaddexp remainder").map((name) => [
    name,
    core[name],
    [2, 1],
    [3],
  ]),
  ...words("max min sort").map((name) => [name, (x) => core[name](x, { axis: 0 }), [4, 2]]),
  ["relu and clip", (x) => [core.relu(x.sub(0.5)), core.clip(x, { max: 0.5 })], [9]],
];

describe.each([
  ["float64", [...anyKind, ...realOnly]],
  ["complex128", anyKind],
])("against finite differences, in %s", (dtype, cases) => {
  test.each(cases)("%s", (_, f, ...shapes) => check(f, dtype, shapes));
});

test("a recorded block program has the values of a plain one", () => {
  const inputs = [[6], [4]].map((shape, seed) =>
    random.normal(shape, { seed, dtype: "complex128", requiresGrad: true }),
  );
  expect(
    core.allClose(program.run(inputs)[0], noGrad(() => program.run(inputs))[0], {
      rtol: 0,
      atol: 1e-14,
    }),
  ).toBe(true);
});

test("complex gradients follow PyTorch, and have their input's dtype", () => {
  const [z, w, unused] = [
    tensor({ re: 3, im: 4 }, { requiresGrad: true }),
    ones([2], { dtype: "float32", requiresGrad: true }),
    ones([1], { requiresGrad: true }),
  ];
  const [dz, dw, none] = grad(sum(core.abs(z).mul(w)), [z, w, unused]);
  expect([dz.toArray(), dw.toArray(), dw.dtype, none.toArray(), dz.requiresGrad]).toEqual([
    { re: 1.2, im: 1.6 },
    [5, 5],
    "float32",
    [0],
    false,
  ]);
});

test("degenerate values give the finite, right gradient", () => {
  const a = core.diag(tensor([2, 2, 1, 0])).detach({ requiresGrad: true });
  const { u, s, vh } = linalg.svd(a);
  const { values, vectors } = linalg.eigh(a);
  for (const rebuilt of [
    matmul(u.mul(s), vh),
    matmul(vectors.mul(values), core.matrixTranspose(vectors)),
  ]) {
    expect(core.allClose(grad(sum(rebuilt.mul(rebuilt)), [a])[0], a.mul(2))).toBe(true);
  }
});

test("smooth functions keep their gradients where values coincide or vanish", () => {
  const near = (found, rows) => core.allClose(found, tensor(rows), { rtol: 0, atol: 1e-14 });
  const identity = core.eye(2, { requiresGrad: true });
  expect(
    near(
      grad(
        sum(
          linalg.pinv(identity).mul(
            tensor([
              [1, 2],
              [3, 4],
            ]),
          ),
        ),
        [identity],
      )[0],
      [
        [-1, -2],
        [-3, -4],
      ],
    ),
  ).toBe(true);
  const w = tensor([0, 1, 2], { requiresGrad: true });
  const [slope] = grad(core.variance(w), [w], { createGraph: true });
  expect(near(grad(slope.slice(1), [w])[0], [-2 / 9, 4 / 9, -2 / 9])).toBe(true);
  expect(near(grad(linalg.vectorNorm(w.mul(0), { ord: 3 }), [w])[0], [0, 0, 0])).toBe(true);
});

test("a write to what a gradient needs throws, and a descent loop works", () => {
  const w = ones([2], { requiresGrad: true });
  const loss = sum(w.mul(w));
  expect(codeOf(() => w.detach().fill(0))).toBe("NEEDED_BY_GRADIENT");
  expect(codeOf(() => w.storage.set(0, 0))).toBe("NEEDED_BY_GRADIENT");
  expect(codeOf(() => ones([]).assign(loss))).toBe("NOT_DIFFERENTIABLE");
  w.assign(w.sub(grad(loss, [w])[0].mul(0.25)));
  expect(w.toArray()).toEqual([0.5, 0.5]);
  expect(codeOf(() => grad(loss, [w]))).toBe("NEEDED_BY_GRADIENT");
});

test("what is not recorded has no gradient", () => {
  const w = ones([2], { requiresGrad: true });
  for (const call of [
    () =>
      grad(
        noGrad(() => sum(w)),
        [w],
      ),
    () => grad(sum(w.detach()), [w]),
    () => grad(w, [w]),
    () => grad(sum(w), [ones([2])]),
    () => ones([1], { dtype: "int8", requiresGrad: true }),
  ]) {
    expect(codeOf(call)).toBe("NOT_DIFFERENTIABLE");
  }
});

test("a long record needs no recursion, and a scope frees it from a device", async () => {
  const { device, live } = testDevice();
  const w = ones([], { device, requiresGrad: true });
  const [dw] = scope(() =>
    grad(
      Array.from({ length: 20_000 }).reduce((x) => x.mul(w), w),
      [w],
    ),
  );
  expect([(await dw.read()).item(), live.size]).toEqual([20_001, 2]);
});
