// The conformance kit's arrays are small. These take every kernel through its passes, tiles and limits.
import { gpuInfo, webgpu } from "@unitensor/backend-webgpu";
import { backendOf } from "@unitensor/core-storage/backend";
import * as core from "@unitensor/core-tensor";
import { BlockProgram } from "@unitensor/core-tensor/blocks";
import { doubleDouble } from "@unitensor/core-tensor/double-double";
import { expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";
import { prepareGemm } from "../dist/kernels/gemm.js";

const gpu = await webgpu();
const { random, matmul, profiled, scope } = core;

/** Small whole numbers, whose sums and products are exact in any order. */
const whole = (shape, dtype, seed = 1) =>
  core
    .round(
      random.normal(shape, { seed, dtype: dtype.startsWith("complex") ? dtype : "float64" }).mul(2),
    )
    .astype(dtype);

function expectSame(compute, ...operands) {
  const found = compute(...operands.map((operand) => operand.to(gpu))).to(core.cpu);
  const expected = compute(...operands);
  expect([found.dtype, found.shape]).toEqual([expected.dtype, expected.shape]);
  expect(core.all(core.equal(found, expected)).get([])).toBe(true);
}

const callsOf = ({ work }, kind) => work.find((totals) => totals.kind === kind)?.calls ?? 0;
const DTYPES = ["float32", "float64", "complex64", "complex128", "int16"];

test.each(DTYPES)("matmul of %s, in tiles, by entries and with split sums", (dtype) => {
  const side = dtype === "complex128" ? 141 : 301;
  for (const [m, n, k] of [
    [side, side + 14, 23],
    [3, 700, 5],
    [2, 3, 1500],
    [1, 1, 300_001],
  ]) {
    expectSame(matmul, whole([m, k], dtype), whole([k, n], dtype, 2));
    expectSame(
      (a, b) => matmul(a.permute([1, 0]), b.permute([1, 0]).slice("::-1")),
      whole([k, m], dtype),
      whole([n, k], dtype, 2),
    );
  }
});

test("a list of large products is one dispatch, and stays on the device", async () => {
  const matrix = (offset, rowStride) => ({ offset, rowStride, columnStride: 1 });
  const products = [
    [190, 250],
    [3, 1],
    [255, 180],
  ].map(([m, n], i) => ({
    m,
    n,
    k: 31 + i,
    left: matrix(i, 33),
    right: matrix(7 * i, n),
    target: matrix(50_000 * i, n),
  }));
  const step = { kind: "gemm", left: 0, right: 1, target: 2, products, conjugateLeft: true };
  using program = new BlockProgram({
    buffers: [
      { role: "input", length: 9000 },
      { role: "input", length: 9000 },
      { role: "output", length: 150_000 },
    ],
    steps: [step, { ...step, conjugateRight: true, accumulate: true }],
  });
  const inputs = [1, 2].map((seed) => whole([9000], "complex64", seed));
  expectSame((...both) => program.run(both)[0], ...inputs);
  const onGpu = inputs.map((input) => input.to(gpu));
  const { profile } = await profiled(() => program.run(onGpu));
  // One more clears the output.
  expect([callsOf(profile, "dispatch"), callsOf(profile, "upload")]).toEqual([3, 0]);
});

test("a float64 product keeps its digits in a bad gauge and over a long sum", () => {
  const scales = core.exp(core.linspace(-300, 300, 5000));
  const [a, b] = [
    random.normal([4, 5000], { seed: 1 }).mul(scales),
    random.normal([4, 5000], { seed: 2 }).div(scales).permute([1, 0]),
  ];
  const exact = matmul(a.astype(doubleDouble), b.astype(doubleDouble)).astype("float64");
  const found = matmul(a.to(gpu), b.to(gpu)).to(core.cpu);
  expect(core.max(core.abs(found.div(exact).sub(1))).item()).toBeLessThanOrEqual(2 ** -52);
});

test.each(["float32", "float64", "int8"])(
  "reductions, scans, sorts and scatters of many %s",
  (dtype) => {
    const x = whole([3, 40_001], dtype);
    for (const op of ["sum", "max", "argmin"]) {
      for (const axis of [0, 1, undefined]) expectSame((t) => core[op](t, { axis }), x);
      expectSame((t) => core[op](t.reshape([40_001, 3]), { axis: 0 }), x);
    }
    for (const axis of [0, 1]) {
      expectSame((t) => core.cumulativeSum(t, { axis }), x);
      expectSame((t) => core.argsort(t, { axis, descending: axis === 1 }), x);
    }
    if (dtype === "int8") return;
    const places = core.abs(whole([40_001], "int32"));
    expectSame(
      (weights, indices) => {
        const table = core.zeros([3, 20], { dtype, device: weights.device, requiresGrad: true });
        return core.grad(core.sum(core.take(table, indices, { axis: 1 }).mul(weights)), [table])[0];
      },
      x,
      places,
    );
  },
);

test.each([
  [301, 315, 23],
  [3, 700, 5],
  [2, 3, 1500],
])("a product of %i by %i by %i may be cut into several dispatches", async (m, n, k) => {
  const [a, b] = [whole([m, k], "float32"), whole([k, n], "float32", 2)];
  const [left, right, target] = [a, b, core.zeros([m, n], { dtype: "float32" })].map((t) =>
    t.to(gpu),
  );
  const matrix = (rowStride) => ({ offset: 0, rowStride, columnStride: 1 });
  const step = {
    products: [{ m, n, k, left: matrix(k), right: matrix(n), target: matrix(n) }],
    accumulate: true,
  };
  const prepared = prepareGemm(target.storage.impl.queue, step, "float32", (m * n * k) / 5);
  const { profile } = await profiled(() =>
    prepared.run(
      [left, right].map((t) => ({ storage: t.storage.impl, offset: 0 })),
      [target.storage.impl],
    ),
  );
  expect(callsOf(profile, "dispatch")).toBeGreaterThanOrEqual(5);
  expect(target.toArray()).toEqual(matmul(a, b).toArray());
});

test.each(["float32", "complex64"])(
  "products of %s bear parts that overflow, and subnormal factors",
  (dtype) => {
    const alternating = core.tensor(
      Array.from({ length: 128 }, (_, i) => (i % 2 ? 2 ** 30 : 2 ** -30)),
      { dtype },
    );
    const afterZero = core.tensor([0, ...Array(99).fill(100)], { dtype });
    for (const x of [alternating, afterZero])
      for (const op of [core.prod, core.cumulativeProd]) expectSame(op, x);
    expectSame((x) => x.mul(2 ** 100), core.tensor([2 ** -140], { dtype }));
  },
);

test("norms neither overflow nor underflow", () => {
  for (const [dtype, size] of [
    ["float32", 2 ** 120],
    ["float32", 2 ** -140],
    ["float64", 2 ** 1000],
    ["float64", 2 ** -1060],
  ])
    expect(core.linalg.norm(core.full([4096], size, { dtype, device: gpu })).item()).toBe(
      64 * size,
    );
});

test("a launch of more workgroups than one row takes", () => {
  expectSame((x) => x.add(x.slice("::-1")), whole([65_535 * 128 + 1000], "int8"));
});

test("a source may lie in the storage of its target", () => {
  const t = core.arange(6, { dtype: "float32", device: gpu });
  const half = (offset) => ({ storage: t.storage.impl, offset, shape: [3], strides: [1] });
  backendOf(gpu).binary("mul", half(0), half(0), half(3));
  expect(t.toArray()).toEqual([0, 1, 2, 0, 1, 4]);
});

test("a batch of factorisations is one download, and an upload for each factor", async () => {
  const batch = random.normal([20, 4, 3], { seed: 1, device: gpu });
  const { result, profile } = await profiled(() => core.linalg.svd(batch));
  expect([callsOf(profile, "download"), callsOf(profile, "upload")]).toEqual([1, 3]);
  expect(result.s.toArray()).toEqual(core.linalg.svd(batch.to(core.cpu)).s.toArray());
});

test("released memory is reused, and the pool is bounded", () => {
  const before = gpuInfo(gpu).usedBytes;
  for (let megabytes = 30; megabytes < 64; megabytes += 2)
    scope(() => core.zeros([megabytes * 2 ** 17], { device: gpu }).get([-1]));
  const { usedBytes, pooledBytes } = gpuInfo(gpu);
  expect(usedBytes).toBeLessThanOrEqual(before);
  expect(pooledBytes).toBeGreaterThan(2 ** 27);
  expect(pooledBytes).toBeLessThanOrEqual(2 ** 28);
});

test("a tensor larger than a binding is refused at once, with the limit", () => {
  const { maxTensorBytes } = gpuInfo(gpu);
  const { code, message } = errorOf(() => core.zeros([maxTensorBytes / 8 + 1], { device: gpu }));
  expect(code).toBe("LIMIT_EXCEEDED");
  expect(message).toContain(`at most ${maxTensorBytes}`);
});

test("any long dispatch is cut up, and leaves no gap", async () => {
  const count = 2 ** 23 + 1001;
  const values = core.arange(count, { dtype: "int32" });
  const onGpu = values.to(gpu);
  const { result, profile } = await profiled(() => core.negative(onGpu).to(core.cpu));
  expect(callsOf(profile, "dispatch")).toBe(2);
  expect(core.arrayEqual(result, core.negative(values))).toBe(true);
});
