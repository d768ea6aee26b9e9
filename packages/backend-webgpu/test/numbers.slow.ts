import { webgpu } from "@unitensor/backend-webgpu";
import { dtypes } from "@unitensor/core-storage";
import * as core from "@unitensor/core-tensor";
import Decimal from "decimal.js";
import { describe, expect, test } from "vitest";
import { arithmeticFaults, hardPairs, randomBits, SPECIAL } from "#support/hard-numbers.ts";

const gpu = await webgpu();
const { tensor } = core;
const onBoth = (compute, ...operands) => [
  compute(...operands.map((operand) => operand.to(gpu))).toArray(),
  compute(...operands).toArray(),
];

test("float64 arithmetic and square roots are IEEE 754's, bit for bit", async () => {
  expect(await arithmeticFaults(core, gpu, 2 ** 18)).toEqual([]);
});

describe.each(["float64", "float32"])("in %s", (dtype) => {
  const [x, y] = hardPairs(4000).map((data) => tensor(data).astype(dtype));
  const unary = ["negative", "sign", "abs", "ceil", "floor", "trunc", "round", "isnan", "signbit"];
  const binary = [
    "remainder",
    "maximum",
    "minimum",
    "copysign",
    "nextafter",
    "equal",
    "less",
    "lessEqual",
  ];

  test.each([...unary, ...binary])("%s is the CPU's, bit for bit", (op) => {
    const [found, expected] = onBoth(
      (a, b) => (unary.includes(op) ? core[op](a) : core[op](a, b)),
      x,
      y,
    );
    expect(found).toEqual(expected);
  });
});

test("casts round and wrap as on the CPU", () => {
  const { word } = randomBits(2);
  const bits = Uint32Array.from({ length: 4000 }, (_, i) =>
    i % 4 < 2 ? word() : word() >> (word() % 32),
  );
  const nearTies = Float64Array.from(
    bits,
    (n) => (n % 8192) * 2 ** ((word() % 60) - 45) * (1 + ((word() % 3) - 1) * 2 ** -52),
  );
  const sources = [
    hardPairs(4000)[0],
    nearTies,
    new BigInt64Array(bits.buffer),
    new BigUint64Array(bits.buffer),
  ].map((data) => tensor(data));
  const everyPattern = Uint16Array.from({ length: 2 ** 16 }, (_, i) => i);
  for (const dtype of Object.keys(dtypes)) {
    for (const source of sources) {
      const [found, expected] = onBoth((t) => t.astype(dtype), source);
      expect(found, `${source.dtype} to ${dtype}`).toEqual(expected);
    }
    if (dtypes[dtype].format === undefined) continue;
    const [found, expected] = onBoth(
      (t) => t.astype("float64"),
      core.fromBytes(everyPattern, { dtype }),
    );
    expect(found, dtype).toEqual(expected);
  }
});

const ANALYTIC =
  "sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh reciprocal".split(
    " ",
  );

/** Special values, and then numbers of every size, with many near 1 and near multiples of π / 2. */
function argumentsOf(seed, count) {
  const { word, unit } = randomBits(seed);
  const kinds = [
    unit,
    () => 8 * unit(),
    () => 100 * unit(),
    () => 750 * unit(),
    () => 1 + unit() * 2 ** -(word() % 52),
    () => ((word() % 400) * Math.PI) / 2,
    () => unit() * 2 ** ((word() % 280) - 150),
    () => unit() * 2 ** ((word() % 2090) - 1066),
  ];
  return Float64Array.from({ length: count }, (_, i) => kinds[i % kinds.length]());
}

/** In units of the last place of `dtype`. Zeros, infinities and NaN must be the same. */
function ulpsBetween(found, expected, dtype) {
  if (Object.is(found, expected)) return 0;
  const size = Math.abs(expected);
  if (found === expected || !Number.isFinite(size) || !Number.isFinite(found)) return Infinity;
  const tiny = dtype === "float64" ? 5e-324 : 2 ** -149;
  return (
    Math.abs(found - expected) /
    Math.max(tiny, dtypes[dtype].epsilon * 2 ** Math.floor(Math.log2(size)))
  );
}

function expectWithin(limit, errors, ...operands) {
  const worst = errors.reduce((best, error, i) => (error <= errors[best] ? best : i), 0);
  expect(
    errors[worst],
    `at ${JSON.stringify(operands.map((t) => t.get([worst])))}`,
  ).toBeLessThanOrEqual(limit);
}

describe.each([
  ["float64", 2],
  ["float32", 4],
])("the functions of %s", (dtype, limit) => {
  const [pairs, size] = [SPECIAL.length ** 2, 8000];
  const [x, y] = hardPairs(pairs).map((special, side) =>
    tensor(
      Float64Array.of(...special, ...argumentsOf(side + 3, size + side).subarray(side)),
    ).astype(dtype),
  );
  const binary = ["atan2", "hypot", "pow", "floorDivide"];

  test.each([...ANALYTIC, ...binary])(`%s is within ${limit} ulps of the CPU's`, (op) => {
    const operands = binary.includes(op) ? [x, y] : [x];
    const [found, expected] = onBoth(core[op], ...operands);
    expectWithin(
      limit,
      found.map((value, i) => ulpsBetween(value, expected[i], dtype)),
      ...operands,
    );
  });
});

test.each([
  ["exp", "exp"],
  ["log", "ln"],
  ["sin", "sin"],
  ["tan", "tan"],
  ["asinh", "asinh"],
  ["tanh", "tanh"],
])("float64 %s is within 0.51 ulps of the exact value", (op, name) => {
  const Exact = Decimal.clone({ precision: 50 });
  const x = argumentsOf(5, 400)
    .map(Math.abs)
    .filter((value) => value > 1e-9 && value < 700 && value !== 1);
  const errors = core[op](tensor(x, { device: gpu }))
    .toArray()
    .map((found, i) => {
      const exact = new Exact(x[i].toPrecision(70))[name]();
      return (
        exact.minus(found.toPrecision(70)).abs().toNumber() /
        2 ** (Math.floor(Math.log2(Math.abs(found))) - 52)
      );
    });
  expectWithin(0.51, errors, tensor(x));
});

describe.each(["complex128", "complex64"])("the functions of %s", (dtype) => {
  const onCuts = [0, -0, 0.5, -0.5, 2, -2].flatMap((re) =>
    [0, -0, 0.5, 2, -2].flatMap((im) => [re, im]),
  );
  const moderate = argumentsOf(6, 3000).filter(
    (value) => Math.abs(value) < 40 && Math.abs(value) > 1e-15,
  );
  const z = tensor(Float64Array.of(...onCuts, ...moderate.subarray(0, 1000)), {
    dtype: "complex128",
  }).astype(dtype);

  test.each([...ANALYTIC, "sign", "square"])(
    "%s agrees with the CPU, also on the branch cuts",
    (op) => {
      const [found, expected] = onBoth(core[op], z);
      const errors = found.map(({ re, im }, i) => {
        const other = expected[i];
        if (Object.is(re, other.re) && Object.is(im, other.im)) return 0;
        return (
          Math.hypot(re - other.re, im - other.im) /
          Math.hypot(other.re, other.im, 1e-300) /
          dtypes[dtype].epsilon
        );
      });
      expectWithin(6, errors, z);
    },
  );
});
