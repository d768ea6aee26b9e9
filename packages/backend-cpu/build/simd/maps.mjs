// The kernels that compute each element by itself. `MapKernel` in src/simd/kernels.ts is their contract.
import { dtypes } from "@unitensor/core-storage";
import {
  decoded,
  encoded,
  laneTypeOf,
  load,
  loadDoubles,
  resized,
  toBools,
  toIntegers,
  toSingles,
  truncated,
} from "./conversions.mjs";
import { elementary } from "./elementary.mjs";
import { singleTanh } from "./single-tanh.mjs";
import {
  and,
  assign,
  block,
  instruction,
  lanes,
  or,
  repeated,
  select,
  statement,
  xor,
} from "./writer.mjs";

const FLOATS = ["float32", "float64"];
const SHORT_INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32"];
const INTEGERS = [...SHORT_INTEGERS, "int64"];
const NUMBERS = [...FLOATS, ...INTEGERS];
const HALVES = ["float16", "bfloat16"];
const SOURCES = ["x", "y", "w"];

/** `compute` gets a number of elements, loads so many of each source, and gives the vectors of the result. */
function kernel(name, sources, result, compute, bytesPerRound = 64) {
  const sizes = [...sources, result].map((dtype) => dtypes[dtype].bytes);
  const count = Math.max(bytesPerRound / Math.max(...sizes), 16 / Math.min(...sizes));
  const body = block(() => {
    for (const [i, value] of compute(count).entries())
      statement(`v128.store(z, ${value}, ${16 * i});`);
    for (const i of sources.keys()) statement(`${SOURCES[i]} += ${SOURCES[i]}Step;`);
    statement(`z += ${count * sizes.at(-1)};`);
  });
  const steps = sources.map(
    (_, i) => `const ${SOURCES[i]}Step: usize = repeated & ${2 ** i} ? 0 : ${count * sizes[i]};`,
  );
  return `export function ${name}(n: i32, z: usize, x: usize, y: usize, w: usize, repeated: i32): bool {
    ${steps.join("")}
    let beyond = i64x2.splat(0);
    do { ${body} } while ((n -= ${count}) > 0);
    return ${body.includes("beyond") ? "v128.any_true(beyond)" : "false"};
  }`;
}

/** The value, which is NaN where it is beyond the kernel. */
function marked({ value, beyond }) {
  assign("beyond", or("beyond", beyond));
  return or(value, beyond);
}

/** Calls `formula` with the vectors that stand at the same place of each list. */
const zipped = (lists, formula) => lists[0].map((_, i) => formula(...lists.map((list) => list[i])));

const unit = (dtype) => (dtype === "float32" ? repeated(0x3f800000, 4) : 1);
const infinity = (dtype) => (dtype === "float32" ? repeated(0x7f800000, 4) : Infinity);

/** Each op has its dtypes, and a formula of the instructions on their lanes, the operands, and the dtype. */
const unary = {
  negative: [[...FLOATS, "int32"], (on, x) => on.neg(x)],
  abs: [[...FLOATS, "int32"], (on, x) => on.abs(x)],
  square: [[...FLOATS, "int32"], (on, x) => on.mul(x, x)],
  sign: [
    FLOATS,
    (on, x, dtype) =>
      or(on.ne(x, x), on.sub(and(on.gt(x, 0), unit(dtype)), and(on.lt(x, 0), unit(dtype)))),
  ],
  reciprocal: [FLOATS, (on, x, dtype) => on.div(unit(dtype), x)],
  sqrt: [FLOATS, (on, x) => on.sqrt(x)],
  ceil: [FLOATS, (on, x) => on.ceil(x)],
  floor: [FLOATS, (on, x) => on.floor(x)],
  trunc: [FLOATS, (on, x) => on.trunc(x)],
  round: [FLOATS, (on, x) => on.nearest(x)],
  logicalNot: [["bool"], (_, x) => xor(x, repeated(1, 1))],
};
const tests = {
  isnan: [FLOATS, (on, x) => on.ne(x, x)],
  isinf: [FLOATS, (on, x, dtype) => on.eq(on.abs(x), infinity(dtype))],
  isfinite: [FLOATS, (on, x, dtype) => on.lt(on.abs(x), infinity(dtype))],
};
const pairwise = (name) => (on, x, y) => on[name](x, y);
const bitwise = (list, formula) => [list, (_, x, y) => formula(x, y)];
/** The true extremes of floats are slow. The pseudo-extremes of both orders differ only for a NaN and for zeros, which `join` settles. */
const extreme = (name, join) => [
  [...FLOATS, ...SHORT_INTEGERS],
  (on, x, y, dtype) =>
    FLOATS.includes(dtype) ? join(on, on[`p${name}`](x, y), on[`p${name}`](y, x)) : on[name](x, y),
];
const binary = {
  add: [NUMBERS, pairwise("add")],
  sub: [NUMBERS, pairwise("sub")],
  mul: [NUMBERS.filter((dtype) => dtypes[dtype].bytes > 1), pairwise("mul")],
  div: [FLOATS, pairwise("div")],
  // The power 1/2, which unlike a square root is positive at −0 and at −∞.
  root: [
    FLOATS,
    (on, x, _, dtype) => on.abs(on.sqrt(select(on.abs(x), x, on.eq(on.abs(x), infinity(dtype))))),
  ],
  maximum: extreme("max", (on, a, b) => or(and(a, b), on.ne(a, b))),
  minimum: extreme("min", (_, a, b) => or(a, b)),
  bitwiseAnd: bitwise(["bool", ...INTEGERS], and),
  bitwiseOr: bitwise(["bool", ...INTEGERS], or),
  bitwiseXor: bitwise(["bool", ...INTEGERS], xor),
  logicalAnd: bitwise(["bool"], and),
  logicalOr: bitwise(["bool"], or),
  logicalXor: bitwise(["bool"], xor),
};
const comparisons = {
  equal: [NUMBERS, pairwise("eq")],
  notEqual: [NUMBERS, pairwise("ne")],
  less: [NUMBERS, pairwise("lt")],
  lessEqual: [NUMBERS, pairwise("le")],
};

function arithmetic(ops, arity, givesBool) {
  return Object.entries(ops).flatMap(([op, [list, formula]]) =>
    list.map((dtype) =>
      kernel(`${op}_${dtype}`, Array(arity).fill(dtype), givesBool ? "bool" : dtype, (count) => {
        const operands = SOURCES.slice(0, arity).map((address) => load(address, dtype, count));
        const values = zipped(operands, (...own) =>
          formula(lanes(laneTypeOf(dtype)), ...own, dtype),
        );
        return givesBool ? toBools(values, dtypes[dtype].bytes) : values;
      }),
    ),
  );
}

const where = (dtype) =>
  kernel(`where_${dtype}`, ["bool", dtype, dtype], dtype, (count) => {
    const isFalse = resized(
      load("x", "bool", count).map((x) => lanes("u8").eq(x, 0)),
      1,
      dtypes[dtype].bytes,
    );
    return zipped([load("w", dtype, count), load("y", dtype, count), isFalse], select);
  });

function converted(from, to, count) {
  const [source, target] = [dtypes[from], dtypes[to]];
  const loaded = () => load("x", from, count);
  if (to === "bool")
    return toBools(
      loaded().map((x) => lanes(laneTypeOf(from)).ne(x, 0)),
      source.bytes,
    );
  if (source.format)
    return toIntegers(loaded(), from, 4).map((x) => marked(decoded(x, source.format)));
  if (source.kind !== "real" && target.kind !== "real")
    return toIntegers(loaded(), from, target.bytes);
  if (to === "float32" && source.kind !== "real")
    return toIntegers(loaded(), from, 4).map((x) =>
      instruction(`f32x4.convert_i32x4_${from === "uint32" ? "u" : "s"}`)(x),
    );
  const doubles = loadDoubles("x", from, count);
  if (FLOATS.includes(to)) return to === "float32" ? toSingles(doubles) : doubles;
  return resized(
    doubles.map((x) => marked(target.format ? encoded(x, target.format) : truncated(x))),
    8,
    target.bytes,
  );
}

const pairsOf = (sources, targets) =>
  sources.flatMap((from) => targets.filter((to) => to !== from).map((to) => [from, to]));
const casts = [
  ...pairsOf(FLOATS, [...FLOATS, ...HALVES, "bool", "uint8", "int16", "int32", "int64"]),
  ...pairsOf(["bool", ...SHORT_INTEGERS], FLOATS),
  ...pairsOf(["bool", "uint8", "int32", "int64"], ["bool", "uint8", "int32", "int64"]),
  ...pairsOf(HALVES, ["float32"]),
  ["int64", "float64"],
];

export const exactKernels = () => [
  ...arithmetic(unary, 1, false),
  ...arithmetic(tests, 1, true),
  ...arithmetic(binary, 2, false),
  ...arithmetic(comparisons, 2, true),
  ...NUMBERS.map(where),
  ...casts.map(([from, to]) =>
    kernel(`${to}_${from}`, [from], to, (count) => converted(from, to, count)),
  ),
];

export const elementaryKernels = () =>
  Object.entries(elementary).flatMap(([op, formula]) =>
    FLOATS.map((dtype) => {
      const [arity, single] = [op === "pow" ? 2 : 1, dtype === "float32"];
      return kernel(
        `${op}_${dtype}`,
        Array(arity).fill(dtype),
        dtype,
        (count) => {
          if (single && op === "tanh") return load("x", dtype, count).map(singleTanh);
          const operands = SOURCES.slice(0, arity).map((address) =>
            loadDoubles(address, dtype, count),
          );
          const values = zipped(operands, (...own) => marked(formula(...own, single)));
          return single ? toSingles(values) : values;
        },
        single ? 16 : 32,
      );
    }),
  );
