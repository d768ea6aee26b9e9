// The kernels that reduce the columns of a matrix. `FoldKernel` in src/simd/kernels.ts is their contract.
import { dtypes } from "@unitensor/core-storage";
import { laneTypeOf, load, loadDoubles, toIntegers } from "./conversions.mjs";
import { and, assign, block, define, lanes, or, select, statement } from "./writer.mjs";

const { add, sub, mul, abs, lt } = lanes("f64");
/** The vectors of results that stay in registers. */
const VECTORS = 4;

/**
 * `read` loads `columns` elements of one row. `join` combines two rows, of which `group` are joined before
 * `update` takes them into the results and their losses.
 */
function kernel(name, dtype, { columns, read, join, group, update, keepsLosses = false }) {
  const { bytes } = dtypes[dtype];
  const joined = (count) => {
    if (count > 1) {
      const [first, second] = [joined(count / 2), joined(count / 2)];
      return first.map((x, i) => join(x, second[i]));
    }
    const row = read("row");
    statement("row += stride;");
    return row;
  };
  const body = block(() => {
    const loaded = (address) =>
      Array.from({ length: VECTORS }, (_, i) => define(`v128.load(${address}, ${16 * i})`));
    const [results, losses] = [loaded("z"), keepsLosses ? loaded("lost") : []];
    const rounds = (count, least) =>
      statement(
        `for (; left >= ${least}; left -= ${count}) { ${block(() => update(joined(count), results, losses))} }`,
      );
    rounds(group, `single + ${group}`);
    rounds(1, 1);
    for (const [i, result] of results.entries()) statement(`v128.store(z, ${result}, ${16 * i});`);
    // An infinite sum has lost nothing, though the formula gives NaN.
    for (const [i, loss] of losses.entries())
      statement(`v128.store(lost, ${and(loss, lt(abs(results[i]), Infinity))}, ${16 * i});`);
  });
  return `export function ${name}(rows: i32, single: i32, width: i32, x: usize, stride: usize, z: usize, lost: usize): void {
    for (; width > 0; width -= ${columns}, x += ${columns * bytes}, z += ${16 * VECTORS}, lost += ${16 * VECTORS}) {
      let row = x;
      let left = rows;
      ${body}
    }
  }`;
}

/** Knuth's TwoSum keeps what each addition rounds away. */
const floatSum = (dtype, term) => ({
  columns: 2 * VECTORS,
  read: (address) => loadDoubles(address, dtype, 2 * VECTORS).map(term),
  join: add,
  group: 8,
  keepsLosses: true,
  update(terms, sums, losses) {
    for (const [i, x] of terms.entries()) {
      const next = add(sums[i], x);
      const taken = sub(next, sums[i]);
      assign(losses[i], add(losses[i], add(sub(sums[i], sub(next, taken)), sub(x, taken))));
      assign(sums[i], next);
    }
  },
});

/** Bools are added as bytes before they are widened. */
function integerSum(dtype) {
  const widened = (vectors) => toIntegers(vectors, dtype, 8).slice(0, VECTORS);
  const isBool = dtype === "bool";
  const unchanged = (vectors) => vectors;
  const [early, late] = isBool ? [unchanged, widened] : [widened, unchanged];
  return {
    columns: 2 * VECTORS,
    read: (address) => early(load(address, dtype, 2 * VECTORS)),
    join: lanes(isBool ? "u8" : "u64").add,
    group: isBool ? 16 : 1,
    update(terms, sums) {
      for (const [i, x] of late(terms).entries()) assign(sums[i], lanes("u64").add(sums[i], x));
    },
  };
}

function extreme(op, dtype) {
  const on = lanes(laneTypeOf(dtype));
  const columns = (16 * VECTORS) / dtypes[dtype].bytes;
  // The pseudo-maximum keeps a NaN in its first operand, and the mask puts one there.
  const keepingNaN = (best, x) => or(on[`p${op}`](best, x), on.ne(x, x));
  const bySelection = (best, x) => select(x, best, op === "max" ? on.gt(x, best) : on.lt(x, best));
  const join =
    dtypes[dtype].kind === "real" ? keepingNaN : dtype === "int64" ? bySelection : on[op];
  return {
    columns,
    read: (address) => load(address, dtype, columns),
    join,
    group: 4,
    update(values, best) {
      for (const [i, x] of values.entries()) assign(best[i], join(best[i], x));
    },
  };
}

function dot(dtype) {
  const [type, { bytes }] = [laneTypeOf(dtype), dtypes[dtype]];
  const on = lanes(type);
  const count = (16 * VECTORS) / bytes;
  const body = block(() => {
    const sums = Array.from({ length: VECTORS }, () => define(0));
    const round = block(() => {
      const [left, right] = ["x", "y"].map((address) => load(address, dtype, count));
      for (const [i, sum] of sums.entries()) assign(sum, on.add(sum, on.mul(left[i], right[i])));
    });
    statement(
      `for (; n >= ${count}; n -= ${count}, x += ${16 * VECTORS}, y += ${16 * VECTORS}) { ${round} }`,
    );
    const total = sums.reduce((a, b) => on.add(a, b));
    for (let lane = 0; lane < 16 / bytes; lane++)
      statement(`sum += v128.extract_lane<${type}>(${total}, ${lane});`);
  });
  return `export function dot_${dtype}(n: i32, x: usize, y: usize): f64 {
    let sum: f64 = 0;
    ${body}
    for (; n > 0; n--, x += ${bytes}, y += ${bytes}) sum += <f64>load<${type}>(x) * load<${type}>(y);
    return sum;
  }`;
}

const FLOATS = ["float32", "float64"];
const INTEGERS = ["bool", "uint8", "int16", "int32", "int64"];

export const foldKernels = () => [
  ...FLOATS.flatMap((dtype) => [
    dot(dtype),
    kernel(
      `sum_${dtype}`,
      dtype,
      floatSum(dtype, (x) => x),
    ),
    kernel(
      `norm_${dtype}`,
      dtype,
      floatSum(dtype, (x) => mul(x, x)),
    ),
  ]),
  ...INTEGERS.map((dtype) => kernel(`sum_${dtype}`, dtype, integerSum(dtype))),
  ...[...FLOATS, ...INTEGERS].flatMap((dtype) =>
    ["max", "min"].map((op) => kernel(`${op}_${dtype}`, dtype, extreme(op, dtype))),
  ),
];
