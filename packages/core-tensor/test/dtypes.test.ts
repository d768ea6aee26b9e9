import {
  abs,
  arange,
  atan2,
  convertFormat,
  cpu,
  defineDType,
  einsum,
  empty,
  eye,
  fromBytes,
  full,
  linalg,
  matmul,
  matrixTranspose,
  max,
  mergeBatch,
  ones,
  onesLike,
  random,
  Storage,
  setCheckedMode,
  splitBatch,
  sqrt,
  sum,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { doubleDouble } from "@unitensor/core-tensor/double-double";
import { describe, expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

test.each([
  ["float16", Uint16Array, 0x7bff, 65504, 2 ** -24],
  ["bfloat16", Uint16Array, 0x7f7f, 255 * 2 ** 120, 2 ** -133],
  ["float8_e4m3fn", Uint8Array, 0x7e, 448, 2 ** -9],
  ["float8_e5m2", Uint8Array, 0x7b, 57344, 2 ** -16],
])(
  "%s rounds every midpoint to even, and its neighbours to the nearer side",
  (dtype, Bits, last, largest, smallest) => {
    const values = fromBytes(
      Bits.from({ length: last + 1 }, (_, i) => i),
      { dtype },
    ).toArray();
    expect([values[1], values[last], values.every((x, i) => i === 0 || x > values[i - 1])]).toEqual(
      [smallest, largest, true],
    );
    const probes = values
      .slice(1)
      .flatMap((x, i) =>
        [1 - 2 ** -52, 1, 1 + 2 ** -52].map((factor) => (factor * (x + values[i])) / 2),
      );
    const expected = values.slice(1).flatMap((_, i) => [i, i + (i % 2), i + 1]);
    expect([...tensor(probes).astype(dtype).toTypedArray()]).toEqual(expected);
    expect(
      tensor([-2 * largest, -0])
        .astype(dtype)
        .toArray(),
    ).toEqual([dtype === "float8_e4m3fn" ? Number.NaN : -Infinity, -0]);
  },
);

test("a 64-bit integer rounds once on its way to float32, and item refuses to round", () => {
  expect(
    tensor(2n ** 60n + 2n ** 36n + 1n)
      .astype("float32")
      .item(),
  ).toBe(2 ** 60 + 2 ** 37);
  expect(codeOf(() => tensor(2n ** 53n + 1n).item())).toBe("LOSSY_CAST");
});

test("large integers stay exact, and uniform numbers stay below their bound", () => {
  expect(
    tensor(2n ** 60n + 1n)
      .add(2 ** 53)
      .toArray(),
  ).toBe(2n ** 60n + 2n ** 53n + 1n);
  expect(arange(0n, 2n ** 60n + 1n, 2n ** 60n).toArray()).toEqual([0n, 2n ** 60n]);
  expect(
    max(random.uniform([10_000], { dtype: "bfloat16", low: 1, high: 2, seed: 1 })).item(),
  ).toBe(2 - 2 ** -7);
});

test("two 4-bit values share a byte, also through views", () => {
  const a = tensor([-8, 7, -1, 2, 3], { dtype: "int4" });
  expect([...a.toBytes()]).toEqual([0x78, 0x2f, 0x03]);
  a.slice("1::2").fill(-2);
  expect([a.slice("1:4").toArray(), a.astype("int8").toArray()]).toEqual([
    [-2, -1, -2],
    [-8, -2, -1, -2, 3],
  ]);
  expect(codeOf(() => a.add(1))).toBe("DTYPE_MISMATCH");
});

test.each([
  [128, "int8"],
  [-1, "uint64"],
  [0.5, "int32"],
  [2, "bool"],
  [8, "int4"],
  [1e39, "float32"],
  [Infinity, "float8_e4m3fn"],
  [Number.NaN, "int16"],
])("%d does not fit %s", (value, dtype) => {
  expect(codeOf(() => full([1], value, { dtype }))).toBe("LOSSY_CAST");
});

describe("custom dtypes", () => {
  const dtype = doubleDouble;
  const sizeOf = (x) => max(abs(x)).item();

  test("double-double solves the Hilbert system that float64 cannot", () => {
    const errors = [dtype, "float64"].map((kind) => {
      const indices = arange(12, { dtype: kind });
      const hilbert = ones([12, 12], { dtype: kind }).div(
        indices.reshape([12, 1]).add(indices).add(1),
      );
      return sizeOf(linalg.solve(hilbert, matmul(hilbert, ones([12], { dtype: kind }))).sub(1));
    });
    expect(errors[0]).toBeLessThan(1e-14);
    expect(errors[1]).toBeGreaterThan(0.01);
  });

  test("double-double norms do not overflow, and NaN is the largest value", () => {
    expect(linalg.norm(tensor([3e200, 4e200], { dtype })).item() / 5e200).toBeCloseTo(1, 15);
    expect(max(tensor([1, Number.NaN, 3], { dtype })).item()).toBeNaN();
  });

  test("double-double has 31 digits of the root of two", () => {
    expect(String(sqrt(tensor(2, { dtype })))).toBe("1.414213562373095048801688724210e+0");
  });

  test.each([
    [7, 4],
    [3, 6],
    [5, 5],
  ])("qr, svd and eigh of a %i by %i matrix keep 29 digits", (rows, columns) => {
    const a = random.normal([rows, columns], { seed: 1, dtype }).div(3);
    const gram = einsum("ki,kj->ij", a, a);
    const [{ q, r }, { u, s, vh }, { values, vectors }] = [
      linalg.qr(a),
      linalg.svd(a),
      linalg.eigh(gram),
    ];
    const defects = [
      matmul(q, r).sub(a),
      matmul(u.mul(s), vh).sub(a),
      matmul(gram, vectors).sub(vectors.mul(values)),
      ...[q, u, matrixTranspose(vh), vectors].map((x) =>
        einsum("ki,kj->ij", x, x).sub(eye(x.shape[1], { dtype })),
      ),
    ];
    expect(Math.max(...defects.map(sizeOf))).toBeLessThan(1e-29);
    const plain = linalg.svd(a.astype("float64"));
    expect(Math.max(sizeOf(s.sub(plain.s)), sizeOf(u.sub(plain.u)))).toBeLessThan(1e-13);
  });

  test("a boxed one has its own zero and one, and names what it lacks", () => {
    const best = defineDType({
      name: "max-plus",
      is: (x) => typeof x === "number",
      zero: -Infinity,
      one: 0,
      add: Math.max,
      mul: (a, b) => a + b,
    });
    const a = tensor(
      [
        [1, 5],
        [2, 3],
      ],
      { dtype: best },
    );
    expect(
      [
        matmul(a, eye(2, { dtype: best })),
        einsum("ij,ji->", a, a),
        sum(a.slice("::-1"), { axis: 1 }),
        zeros([1], { dtype: best }),
      ].map((t) => t.toArray()),
    ).toEqual([
      [
        [1, 5],
        [2, 3],
      ],
      7,
      [3, 5],
      [-Infinity],
    ]);
    expect(errorOf(() => a.div(a))).toMatchObject({
      code: "MISSING_OPERATION",
      message: expect.stringContaining('"div"'),
    });
    expect(codeOf(() => a.add(ones([2])))).toBe("DTYPE_MISMATCH");
    expect(codeOf(() => a.to(testDevice().device))).toBe("DEVICE_MISMATCH");
    expect(codeOf(() => defineDType({ name: "max-plus", is: () => true, zero: 0 }))).toBe(
      "INVALID_ARGUMENT",
    );
  });
});

test.each([
  ["the CPU", cpu],
  ["a back end without kernels", testDevice({ minimal: true }).device],
])("storage on %s", (_, device) => {
  const storage = Storage.fromBytes(Int16Array.of(1, -2, 3), { device, dtype: "int16" });
  const longer = storage.append([4n]).resize(5);
  storage.fill(9);
  longer.set(0, 7);
  expect([
    storage.get(-1),
    [...longer.astype("float64").to(cpu).readSync()],
    [...longer.resize(1).toBytes()],
  ]).toEqual([9, [7, -2, 3, 4, 0], [7, 0]]);
  expect([longer.equals(longer.clone()), longer.equals(storage)]).toEqual([true, false]);
  expect(codeOf(() => storage.get(3))).toBe("INDEX_OUT_OF_RANGE");
  expect(codeOf(() => Storage.fromBytes(new Uint8Array(3), { device, dtype: "int16" }))).toBe(
    "SHAPE_MISMATCH",
  );
});

test("large zeros take no memory until they are needed", () => {
  const { device, live } = testDevice();
  const large = zeros([1000, 1000], { device }).permute([1, 0]);
  expect(live.size).toBe(0);
  large.set([0, 0], 1);
  expect(live.size).toBe(1);
});

test("copies take their strides by policy", () => {
  const view = arange(24).reshape([4, 6]).slice("::-2", "::3").permute([1, 0]);
  for (const [strides, expected] of [
    ["normalize", [2, 1]],
    ["keep", [1, 2]],
    ["exact", [3, -12]],
  ]) {
    expect([
      view.clone({ strides }).strides,
      onesLike(view, { strides }).strides,
      view.clone({ strides }).toArray(),
    ]).toEqual([expected, expected, view.toArray()]);
  }
});

test("image formats are views, and batches split and merge", () => {
  const images = arange(5 * 24).reshape([5, 2, 3, 4]);
  const converted = convertFormat(images, { from: "NCHW", to: "NWHC" });
  converted.set([4, 3, 2, 1], -1);
  expect([converted.shape, images.get([4, 1, 2, 3])]).toEqual([[5, 4, 3, 2], -1]);
  const { pieces, count } = splitBatch(images, { size: 2 });
  expect([
    pieces.map(({ shape }) => shape[0]),
    sum(abs(pieces[2].slice(1))).item(),
    mergeBatch(pieces, { count }).toArray(),
  ]).toEqual([[2, 2, 2], 0, images.toArray()]);
});

test("checked mode finds reads of what was never written", () => {
  setCheckedMode(true);
  const a = empty([2, 3]);
  a.slice(":", "::2").fill(1);
  expect(matmul(a.slice(":", "::2"), ones([2])).toArray()).toEqual([2, 2]);
  for (const read of [
    () => sum(a),
    () => a.get([0, 1]),
    () => a.clone(),
    () => matmul(a, ones([3])),
    () => a.storage.get(4),
  ])
    expect(codeOf(read)).toBe("UNINITIALIZED");
  setCheckedMode(false);
  expect(a.clone().shape).toEqual([2, 3]);
});

// The expected dtypes in these two are those of NumPy 2.4.
test("a number beside an integer in atan2 promotes as in NumPy", () => {
  const [flags, small] = [tensor([true]), tensor([1], { dtype: "int8" })];
  const results = [atan2(flags, 2), atan2(flags, true), atan2(small, 2), atan2(small, 0.1)];
  expect(results.map(({ dtype }) => dtype)).toEqual(["float64", "float16", "float16", "float64"]);
  expect(results[3].item()).toBe(Math.atan2(1, 0.1));
});

test.each(["float64", "complex128"])(
  "lstsq of float32 and %s works in double precision",
  (dtype) => {
    const a = tensor([[1], [1]], { dtype: "float32" });
    const { solution, singularValues } = linalg.lstsq(a, tensor([0.1, 0.3], { dtype }));
    expect([solution.dtype, singularValues.dtype]).toEqual([dtype, "float64"]);
    expect(singularValues.item()).toBeCloseTo(Math.SQRT2, 14);
    expect(solution.complexItem().re).toBeCloseTo(0.2, 14);
  },
);
