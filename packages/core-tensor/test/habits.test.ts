// What JavaScript programs do with tensors without reading the manual.
import { readFileSync } from "node:fs";
import * as core from "@unitensor/core-tensor";
import {
  acosh,
  argmax,
  arrayNamespaceInfo,
  broadcastShapes,
  cpu,
  empty,
  exp,
  expm1,
  fft,
  finfo,
  greater,
  iinfo,
  linalg,
  log1p,
  matmul,
  ones,
  random,
  setCheckedMode,
  sort,
  sum,
  tensor,
  uniqueCounts,
  withDefaults,
  zeros,
} from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

test("a tensor of rank 0 is its exact number, and any other is text beside a text", () => {
  const third = sum(tensor([1 / 3]));
  expect([
    third * 1,
    third + 1,
    third > 0.3,
    argmax(tensor([1, 5])) + 1,
    +tensor(true),
    `${third}`,
    `${tensor([1, 2])}`,
    tensor([1]) + String(),
  ]).toEqual([1 / 3, 4 / 3, true, 2, 1, third.toString(), "[1. 2.]", "[1.]"]);
  expect(
    [tensor([1, 2]), tensor({ re: 1, im: 1 }), tensor(2n ** 60n)].map((t) => codeOf(() => t * 1)),
  ).toEqual(["SHAPE_MISMATCH", "LOSSY_CAST", "LOSSY_CAST"]);
  expect(String() + tensor(2n ** 60n + 1n)).toBe("1152921504606846977");
});

test("JSON has the values", () => {
  const values = {
    a: tensor([[1, 0.1]]),
    b: tensor([3n, 2n ** 60n]),
    c: tensor({ re: 1, im: 2 }),
    d: tensor([true]),
  };
  expect(JSON.stringify(values)).toBe(
    '{"a":[[1,0.1]],"b":[3,"1152921504606846976"],"c":{"re":1,"im":2},"d":[true]}',
  );
});

test("tensors nest, an index may be the bigint that a tensor gave, and pixels are shared", () => {
  const v = tensor([1, 7], { dtype: "int8" });
  expect([
    tensor([[v], [v]]).shape,
    tensor([sum(v), sum(v)], { dtype: "float32" }).toArray(),
    v.get([argmax(v).get([])]),
  ]).toEqual([[2, 1, 2], [8, 8], 7]);
  expect(() => tensor(["1"])).toThrow(/float64.*"1"|"1".*float64/);
  expect(
    [
      [v, 1],
      [v, tensor([1])],
    ].map((parts) => codeOf(() => tensor(parts))),
  ).toEqual(["INVALID_ARGUMENT", "SHAPE_MISMATCH"]);
  const pixels = new Uint8ClampedArray(8).subarray(4);
  tensor(pixels, { shape: [2, 2] }).set([1, 0], 200);
  expect([...pixels]).toEqual([0, 0, 200, 0]);
});

test("a put that fails leaves the tensor as it was, and its values may be the tensor itself", () => {
  const t = tensor([1, 2, 3], { dtype: "int32" });
  const puts = [
    [[[0, 3]], 9],
    [[[0, 1]], tensor([1, 2, 3], { dtype: "int32" })],
    [[[0]], 0.5],
    [[[0]], tensor([1])],
    [[[true, false]], 0],
    [0, 1],
  ];
  expect([puts.map((args) => codeOf(() => t.put(...args))), t.toArray()]).toEqual([
    [
      "INDEX_OUT_OF_RANGE",
      "SHAPE_MISMATCH",
      "LOSSY_CAST",
      "LOSSY_CAST",
      "SHAPE_MISMATCH",
      "INVALID_ARGUMENT",
    ],
    [1, 2, 3],
  ]);
  t.put([[2, 0, 1]], t);
  t.put([greater(t, 2)], -1);
  expect(t.toArray()).toEqual([2, -1, 1]);
  expect(codeOf(() => exp(ones([2], { requiresGrad: true })).put([[0]], 1))).toBe(
    "NOT_DIFFERENTIABLE",
  );
});

test("a put into an empty tensor counts as a write of those elements alone", () => {
  setCheckedMode(true);
  try {
    const t = empty([3]);
    t.put([[0, 2]], 1);
    expect([t.slice("::2").toArray(), codeOf(() => t.get([1]))]).toEqual([[1, 1], "UNINITIALIZED"]);
  } finally {
    setCheckedMode(false);
  }
});

test("a missing kernel is named with its dtype", () => {
  const { device } = testDevice();
  const x = ones([2, 2], { device });
  const calls = {
    fft: () => fft.fft(x),
    argsort: () => sort(x),
    svd: () => linalg.svd(x),
    gemm: () => matmul(x.astype("int8"), x.astype("int8")),
  };
  for (const [op, call] of Object.entries(calls))
    expect(call).toThrow(
      new RegExp(`"remote" has no kernel for "${op}" on (float64|complex128|int8),`),
    );
});

test("the standard's special cases hold where NumPy has others", () => {
  const at = (f, re, im) => Object.values(f(tensor({ re, im })).complexItem());
  expect(
    [
      at(expm1, -Infinity, Infinity),
      at(expm1, -Infinity, Number.NaN),
      at(expm1, Infinity, 0),
      at(expm1, Number.NaN, 0),
    ].map((z) => z.map((x) => x + 0)),
  ).toEqual([
    [-1, 0],
    [-1, 0],
    [Infinity, 0],
    [Number.NaN, 0],
  ]);
  expect(at(acosh, 0, Number.NaN).map(Math.abs)).toEqual([Number.NaN, Math.PI / 2]);
  expect([at(log1p, -1, 0), at(log1p, -Infinity, 1), at(log1p, Number.NaN, Infinity)]).toEqual([
    [-Infinity, 0],
    [Infinity, Math.PI],
    [Infinity, Number.NaN],
  ]);
});

test("the narrow dtypes have their published limits, and the inspection follows the defaults", () => {
  expect(
    ["bfloat16", "float8_e4m3fn", "float8_e5m2"]
      .map(finfo)
      .map(({ max, smallestNormal }) => [max, smallestNormal]),
  ).toEqual([
    [2 ** 128 - 2 ** 120, 2 ** -126],
    [448, 2 ** -6],
    [57344, 2 ** -14],
  ]);
  expect([iinfo(zeros([], { dtype: "int4" })), broadcastShapes([2, 1], [3], [])]).toEqual([
    { bits: 4, min: -8, max: 7, dtype: "int4" },
    [2, 3],
  ]);
  expect(
    withDefaults({ dtype: "float32" }, () =>
      arrayNamespaceInfo({ kind: ["bool", "complex floating"] }),
    ),
  ).toMatchObject({
    defaultDTypes: { "complex floating": "complex64" },
    devices: [cpu],
    dtypes: ["bool", "complex64", "complex128"],
  });
});

test("a generator goes on from call to call, and from a state that was stored", () => {
  const [generator, other] = [new random.Generator(5), new random.Generator()];
  const first = random.normal([3], { generator }).toArray();
  other.state = JSON.parse(JSON.stringify(generator.state));
  expect([...first, ...random.normal([4], { generator: other }).toArray()]).toEqual(
    random.normal([7], { seed: 5 }).toArray(),
  );
  expect(
    [
      () => random.uniform([1], { generator, seed: 1 }),
      () => Object.assign(other, { state: [0, 0, 0, 0] }),
    ].map(codeOf),
  ).toEqual(["INVALID_ARGUMENT", "INVALID_ARGUMENT"]);
});

test("shuffles and choices have their distributions", () => {
  const [generator, x, count] = [new random.Generator(1), tensor([0, 1, 2]), 3000];
  const sharesOf = (draw) =>
    uniqueCounts(
      tensor(
        Array.from({ length: count }, () =>
          draw()
            .toArray()
            .reduce((code, digit) => 3 * code + digit),
        ),
      ),
    )
      .counts.div(count)
      .toArray();
  const near = (shares) => shares.map((share) => expect.closeTo(share, 1.3));
  expect(sharesOf(() => random.shuffle(x, { generator }))).toEqual(near(Array(6).fill(1 / 6)));
  expect(sharesOf(() => random.choice(x, [2], { generator }))).toEqual(near(Array(9).fill(1 / 9)));
  expect(sharesOf(() => random.choice(x, [1], { generator, p: [1, 0, 3] }))).toEqual(
    near([1 / 4, 3 / 4]),
  );
  expect(
    sharesOf(() => random.choice(x, [2], { generator, p: tensor([1, 1, 2]), replace: false })),
  ).toEqual(near([1 / 12, 1 / 6, 1 / 12, 1 / 6, 1 / 4, 1 / 4]));
  expect(
    [{ replace: false, p: [1, 0, 1] }, { p: [1, -1, 1] }].map((options) =>
      codeOf(() => random.choice(x, [3], options)),
    ),
  ).toEqual(["INVALID_ARGUMENT", "INVALID_ARGUMENT"]);
});

test("the manual's table of the standard names only what is there", () => {
  const [same] = readFileSync(new URL("../../../docs/array-api.md", import.meta.url), "utf8")
    .split("## The same names")[1]
    .split("##");
  const rows = same.split("\n").map((row) => [...row.matchAll(/`(\w+)`/g)].map(([, name]) => name));
  const found = rows.flatMap((names) =>
    ["linalg", "fft"].includes(names[0])
      ? names.slice(1).map((name) => core[names[0]][name])
      : names.map((name) => core[name]),
  );
  expect([found.length > 160, found.filter((own) => typeof own !== "function")]).toEqual([
    true,
    [],
  ]);
});

test("isin compares integers of any dtypes exactly, as equal does", () => {
  const signed = core.tensor([2n ** 63n - 1n, -1n, -2n, 5n]);
  const unsigned = core.tensor([2n ** 63n, 2n ** 64n - 1n, 2n ** 64n - 2n, 5n], {
    dtype: "uint64",
  });
  expect(core.isin(signed, unsigned).toArray()).toEqual([false, false, false, true]);
  expect(core.isin(unsigned, signed).toArray()).toEqual([false, false, false, true]);
  expect(core.isin(core.tensor([44], { dtype: "uint8" }), 300).toArray()).toEqual([false]);
});
