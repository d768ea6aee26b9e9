// The loops that only long arrays reach, against plain JavaScript.
import { random, sum, tensor } from "@unitensor/core-tensor";
import { expect, test } from "vitest";

const operators = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
};

test.each(["float32", "float64"])("arithmetic on long lines of %s", (dtype) => {
  const [a, b] = [1, 2].map((seed) => random.normal([3, 700], { seed, dtype }));
  const [x, y] = [a.slice(":", "5:606"), b.slice(1, "1:602")];
  const round = dtype === "float32" ? Math.fround : Number;
  const row = y.toArray();
  for (const [name, apply] of Object.entries(operators)) {
    const expected = x.toArray().map((line) => line.map((v, j) => round(apply(v, row[j]))));
    expect(x[name](y).toArray()).toEqual(expected);
  }
});

test.each(["int8", "int64", "float16", "float64", "complex64"])(
  "a permutation of %s that keeps the last axis",
  (dtype) => {
    const a = random.integers([3, 5, 21], { seed: 1, low: 0, high: 100 }).astype(dtype);
    const values = a.toArray();
    expect(a.slice("::-1", ":", "2:").permute([1, 0, 2]).clone().toArray()).toEqual(
      values[0].map((_, j) => values.map((_, i) => values[2 - i][j].slice(2))),
    );
  },
);

test.each([
  [1003, 3],
  [5, 4100],
  [40001, 1],
])("sums down the columns of %i by %i integers are exact", (rows, columns) => {
  const a = random.integers([rows, columns], { seed: 2, low: -1e9, high: 1e9 }).astype("float64");
  const values = a.toArray();
  expect(sum(a, { axis: 0 }).toArray()).toEqual(
    values[0].map((_, j) => values.reduce((total, row) => total + row[j], 0)),
  );
});

test("sums down columns keep what a plain sum loses, and infinities", () => {
  const a = tensor([
    [1e100, Infinity],
    [1, 1],
    [-1e100, 1],
  ]);
  expect(sum(a, { axis: 0 }).toArray()).toEqual([1, Infinity]);
});
