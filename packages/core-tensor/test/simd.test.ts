// What only long arrays reach: the wasm kernels, their heap, the radix sort and the products that stream.
import * as ut from "@unitensor/core-tensor";
import { describe, expect, test } from "vitest";
import { allDTypes, seeded } from "#support/matrices.ts";

const words = (text) => text.split(" ");
const FLOATS = words("float32 float64");
const INTEGERS = words("int8 uint8 int16 uint16 int32 uint32 int64 uint64");
const REALS = ["bool", ...INTEGERS, "float16", "bfloat16", ...FLOATS];
const EDGES = [
  0,
  Number.NaN,
  Infinity,
  1,
  0.5,
  2.5,
  1e-310,
  1e-40,
  3e-8,
  6e-8,
  65519.9,
  65520,
  2 ** 31,
  2 ** 53,
  1e300,
].flatMap((x) => [x, -x]);

/** Values of many sizes, of which this share are edge cases. */
function sample(dtype, length, seed, share = 0.02) {
  const next = seeded(seed);
  const unit = () => Math.abs(next()) % 1;
  const values = Float64Array.from({ length }, () =>
    unit() < share
      ? EDGES[Math.floor(unit() * EDGES.length)]
      : Math.round(64 * (unit() - 0.5) * 10 ** (4 * unit() - 2)) / 8,
  );
  return ut.tensor(values).astype(dtype);
}

/** Lines of under 128 elements take the JavaScript loops, which other tests compare with NumPy. */
function inShortPieces(compute, ...operands) {
  const pieces = [];
  for (let start = 0; start < operands[0].size; start += 120)
    pieces.push(compute(...operands.map((x) => x.slice(`${start}:${start + 120}`))));
  return ut.concat(pieces);
}

const firstDifference = (x, y) =>
  x.length === y.length ? x.findIndex((value, i) => !Object.is(value, y[i])) : "length";

function expectSame(compute, ...operands) {
  const [found, wanted] = [compute(...operands), inShortPieces(compute, ...operands)];
  expect(firstDifference(found.toArray(), wanted.toArray()), `${compute}`).toBe(-1);
}

// The longer one moves into the kernels' heap, and fills no whole piece or vector.
describe.each([333, 16_411])("on %i elements", (length) => {
  test.each(REALS)("element-wise ops on %s give the bits of the plain loops", (dtype) => {
    const [x, y] = [1, 2].map((seed) => sample(dtype, length, seed));
    const isFloat = dtype.includes("float");
    const unary = words(
      dtype === "bool"
        ? "logicalNot"
        : "negative abs square sign reciprocal sqrt ceil floor trunc round isnan isinf isfinite relu",
    );
    const binary = words(
      `add multiply divide maximum minimum equal notEqual less lessEqual logicalXor${isFloat ? "" : " bitwiseAnd bitwiseOr bitwiseXor"}${dtype === "bool" ? " logicalAnd logicalOr" : " subtract"}`,
    );
    ut.scope(() => {
      for (const name of unary) expectSame((a) => ut[name](a), x);
      for (const name of binary) expectSame((a, b) => ut[name](a, b), x, y);
      if (isFloat) expectSame((a) => ut.pow(a, 0.5), x);
      expectSame((a) => ut.maximum(y.slice(3), a), x);
      expectSame(ut.where, ut.less(x, y), x, y);
    });
  });

  test.each(REALS)("casts from %s do too", (dtype) => {
    for (const share of [0, 0.02])
      for (const to of REALS)
        ut.scope(() => expectSame((a) => a.astype(to), sample(dtype, length, 3, share)));
  });
});

test("a cast into part of a tensor leaves the rest, wherever that lies", () => {
  const target = ut.ones([70, 300]).add(6);
  const values = sample("float32", 70 * 297, 4, 0).reshape([70, 297]);
  target.put([":", "1:-2"], values);
  expect(target.toArray()).toEqual(values.toArray().map((row) => [7, ...row, 7, 7]));
});

const pick = (isBetter) => (line) =>
  line.reduce(
    (best, x, i) =>
      !Number.isNaN(line[best]) && (Number.isNaN(x) || isBetter(x, line[best])) ? i : best,
    0,
  );
const [highest, lowest] = [pick((x, best) => x > best), pick((x, best) => x < best)];
const naive = {
  sum: (line) => line.reduce((total, x) => total + x, 0),
  max: (line) => line[highest(line)],
  min: (line) => line[lowest(line)],
  argmax: highest,
  argmin: lowest,
  any: (line) => Number(line.some((x) => x !== 0)),
  all: (line) => Number(line.every((x) => x !== 0)),
  countNonzero: (line) => line.filter((x) => x !== 0).length,
};
const numbersOf = (x) => x.astype("float64").add(0).toArray();

describe.each([
  [1, 70_001],
  [3, 4097],
  [300, 67],
  [9, 2100],
])("reductions of %i by %i", (rows, columns) => {
  test.each(words("bool uint8 int16 int32 int64 float32 float64"))(
    "%s, over each axis",
    (dtype) => {
      const x = sample(dtype, rows * columns, 5, 0).reshape([rows, columns]);
      if (FLOATS.includes(dtype) && rows > 1) x.set([1, columns - 2], Number.NaN);
      for (const view of [x, x.slice("::-1", "1:")])
        for (const axis of rows > 1 ? [0, 1] : [1]) {
          const lines = numbersOf(axis === 0 ? view.permute([1, 0]) : view);
          for (const [name, reduce] of Object.entries(naive)) {
            const wanted = lines.map(reduce).map(dtype === "float32" ? Math.fround : Number);
            expect(
              firstDifference(numbersOf(ut[name](view, { axis })), wanted),
              `${name} ${axis}`,
            ).toBe(-1);
          }
        }
    },
  );
});

test("one element anywhere decides any, all and argmax", () => {
  const length = 100_003;
  for (const place of [0, 63, 32_767, 32_768, length - 40, length - 1]) {
    const x = ut.zeros([length], { dtype: "bool" });
    expect([ut.any(x).get([]), ut.all(ut.logicalNot(x)).get([])]).toEqual([false, true]);
    x.set([place], true);
    expect([ut.any(x).get([]), ut.all(ut.logicalNot(x)).get([])]).toEqual([true, false]);
    expect([x, x.astype("float32")].map((y) => ut.argmax(y).item())).toEqual([place, place]);
  }
});

test("a long norm neither overflows nor underflows", () => {
  for (const scale of [1, 2 ** 600, 2 ** -600, 0])
    expect(ut.linalg.norm(ut.full([10_000], 3 * scale)).item()).toBe(300 * scale);
});

test("nor do those of columns, each by itself", () => {
  const scales = [1, 2 ** 600, 2 ** -600, 0, 1, 2, 4, 8, 16];
  const columns = ut.ones([400, 1]).mul(ut.tensor(scales));
  expect(ut.linalg.norm(columns, { axis: 0 }).toArray()).toEqual(scales.map((scale) => 20 * scale));
});

test("long rows are taken whole", () => {
  const x = ut.random.normal([5, 70], { seed: 1, dtype: "complex64" }).slice("::-1");
  const rows = x.toArray();
  expect(ut.take(x, [4, 0, -1], { axis: 0 }).toArray()).toEqual([rows[4], rows[0], rows[4]]);
});

test("a sum has the same bits wherever its array lies", () => {
  const x = ut.random.normal([300, 301], { seed: 1 });
  const outside = ut.tensor(x.clone().toTypedArray()).reshape(x.shape);
  for (const axis of [undefined, 0, 1])
    expect(ut.sum(x, { axis }).toArray()).toEqual(ut.sum(outside, { axis }).toArray());
});

describe("the kernels' heap", () => {
  test("gives an array that a user asks for a buffer of its own, which stays the tensor's memory", () => {
    const x = ut.ones([20_000]).add(1);
    const data = x.toTypedArray();
    expect(data.buffer.byteLength).toBe(160_000);
    ut.full([20_000], 9).add(1);
    data[5] = 7;
    expect(ut.sum(x.add(0)).item()).toBe(40_005);
    x.set([6], 3);
    expect([...data.subarray(4, 8)]).toEqual([2, 7, 3, 2]);
  });

  test("keeps every value while it fills up and is reused", () => {
    const next = seeded(1);
    const live = [];
    for (let value = 0; value < 80; value++) {
      using zeros = ut.zeros([20_000 + Math.floor(Math.abs(next()) * 2e6)]);
      live.push([zeros.add(value), value]);
      if (value % 3 === 2)
        live.splice(Math.floor(Math.abs(next()) * live.length) % live.length, 1)[0][0].dispose();
    }
    expect(live.reduce((bytes, [x]) => bytes + 8 * x.size, 0)).toBeGreaterThan(2 ** 27);
    for (const [x, value] of live) {
      expect([ut.min(x).item(), ut.max(x).item()]).toEqual([value, value]);
      x.dispose();
    }
  });
});

describe.each([40, 1000, 9000])("argsort of %i", (length) => {
  const compare = (x, y) => (x < y ? -1 : x > y ? 1 : Number.isNaN(x) - Number.isNaN(y));
  const close = sample("float64", length, 7, 0).mul(1e-13);
  const wide = ut.random.integers([length], { seed: 1, low: -(2 ** 34), high: 2 ** 34 });
  test.each([
    ...REALS.map((dtype) => [dtype, sample(dtype, length, 6, 0.1)]),
    ["values that differ only in their last digits", ut.concat([close.add(1), close.sub(1)])],
    ["integers of two words", wide],
  ])("is stable for %s", (_, x) => {
    for (const view of [x, x.slice("::-2")])
      for (const descending of [false, true]) {
        const values = view.toArray();
        const wanted = [...values.keys()].sort(
          (i, j) => (descending ? -1 : 1) * compare(values[i], values[j]),
        );
        expect(firstDifference(numbersOf(ut.argsort(view, { descending })), wanted)).toBe(-1);
      }
  });
});

describe.each(allDTypes)("products in %s", (dtype) => {
  /** Small whole numbers, whose sums are exact in any order. */
  function whole(seed, shape) {
    const part = (offset) =>
      ut.random.integers(shape, { seed: seed + offset, low: -3, high: 4 }).astype(dtype);
    return dtype.startsWith("complex") ? part(0).add(part(9).mul({ re: 0, im: 1 })) : part(0);
  }
  const byColumns = (x) => ut.matrixTranspose(ut.matrixTranspose(x).clone());

  test.each([
    [
      [1, 40_003],
      [40_003, 1],
    ],
    [
      [70, 300],
      [300, 1],
    ],
    [
      [1, 300],
      [300, 70],
    ],
    [
      [2100, 19],
      [19, 1],
    ],
    [
      [3, 2, 9001],
      [3, 9001, 1],
    ],
    [
      [1500, 3, 4],
      [1500, 4, 5],
    ],
    [
      [1500, 3, 4],
      [4, 5],
    ],
    [
      [4, 1, 3, 4],
      [5, 4, 2],
    ],
    [
      [200, 1],
      [1, 90],
    ],
  ])("of %j and %j are the sums of their terms", (...shapes) => {
    const [a, b] = shapes.map((shape, i) => whole(i, shape));
    const wanted = ut.sum(ut.expandDims(a, { axis: -1 }).mul(ut.expandDims(b, { axis: -3 })), {
      axis: -2,
    });
    for (const left of [a, byColumns(a)])
      for (const right of [b, byColumns(b)])
        expect(ut.arrayEqual(ut.matmul(left, right), wanted)).toBe(true);
  });

  test("a stack of small systems is solved matrix by matrix", () => {
    const stack = ut.random
      .normal([700, 4, 4], { seed: 1, dtype })
      .add(ut.eye(4, { dtype }).mul(6));
    const [inverses, determinants] = [ut.linalg.inv(stack), ut.linalg.det(stack)];
    expect(ut.max(ut.abs(ut.matmul(stack, inverses).sub(ut.eye(4)))).item()).toBeLessThan(1e-4);
    expect(determinants.get([699])).toEqual(ut.linalg.det(stack.slice(699)).get([]));
    stack.put([600], 0);
    expect(() => ut.linalg.inv(stack)).toThrow(/singular/);
  });
});

test("a long sum of huge terms that cancel does not overflow", () => {
  const terms = Array.from({ length: 300 }, (_, i) => (-1) ** i * 1e307);
  expect(ut.sum(ut.tensor(terms)).item()).toBe(0);
});

test("a long narrow range has each of its values", () => {
  const expected = Int32Array.from({ length: 40_001 }, (_, i) => 3 * i - 5);
  expect(ut.arange(-5, 119_996, 3, { dtype: "int32" }).toTypedArray()).toEqual(expected);
});

test("an outer product has no negative zero", () => {
  expect(ut.matmul(ut.tensor([[0]]), ut.tensor([[-1]])).toArray()).toEqual([[0]]);
});

test.each(["float32", "float64", "complex128"])(
  "a long std in %s is the root of the variance",
  (dtype) => {
    const x = ut.random.normal([80, 70], { seed: 1, mean: 50, dtype });
    const options = { correction: 1, keepDims: true };
    const [spread, squared] = [ut.std(x, options), ut.variance(x, options)];
    expect([spread.dtype, spread.shape]).toEqual([squared.dtype, [1, 1]]);
    expect(spread.item() ** 2).toBeCloseTo(squared.item(), dtype === "float32" ? 5 : 13);
  },
);
