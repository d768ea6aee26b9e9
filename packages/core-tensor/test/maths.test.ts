import {
  abs,
  conj,
  cpu,
  exp,
  full,
  imag,
  linalg,
  log,
  matmul,
  max,
  mean,
  min,
  negative,
  prod,
  random,
  real,
  sqrt,
  sum,
  tensor,
  vecdot,
  zeros,
} from "@unitensor/core-tensor";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { svdError } from "#support/hard-matrices.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";

const near = (re, im) => ({ re: expect.closeTo(re, 14), im: expect.closeTo(im, 14) });

describe.each([
  ["the CPU", cpu],
  ["a back end that leaves all to the host", testDevice({ minimal: true }).device],
])("on %s", (_, device) => {
  const make = (values, dtype) => tensor(values, { device, dtype });

  test("arithmetic broadcasts and promotes", () => {
    const [column, row] = [make([[1], [2]], "float32"), make([10, 20])];
    expect(column.add(row).toArray()).toEqual([
      [11, 21],
      [12, 22],
    ]);
    expect(row.div(column).sub(1).toArray()).toEqual([
      [9, 19],
      [4, 9],
    ]);
    const i = { re: 0, im: 1 };
    expect(
      [column.mul(2), column.mul(i), column.mul(row), column.mul(i).add(row)].map((t) => t.dtype),
    ).toEqual(["float32", "complex64", "float64", "complex128"]);
  });

  test("complex functions", () => {
    const z = make({ re: -3, im: 4 });
    expect([abs, real, imag].map((f) => f(z).item())).toEqual([5, -3, 4]);
    const results = [
      conj(z),
      negative(z),
      sqrt(z),
      z.mul(z),
      z.div({ re: 1, im: 2 }),
      log(z),
      exp(make({ re: Math.LN2, im: Math.PI / 2 })),
    ];
    expect(results.map((t) => t.complexItem())).toEqual([
      near(-3, -4),
      near(3, -4),
      near(1, 2),
      near(-7, -24),
      near(1, 2),
      near(Math.log(5), Math.atan2(4, -3)),
      near(0, 2),
    ]);
    expect(make({ re: 1e300, im: 1e300 }).div({ re: 1e300, im: -1e300 }).complexItem()).toEqual(
      near(0, 1),
    );
  });

  test("reductions", () => {
    const a = make([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    expect([sum, prod, mean, max, min].map((f) => f(a).item())).toEqual([21, 720, 3.5, 6, 1]);
    expect(sum(a, { axis: 0 }).toArray()).toEqual([5, 7, 9]);
    expect(mean(a.slice(":", "::-2"), { axis: -1, keepDims: true }).toArray()).toEqual([[2], [5]]);
    expect(sum(zeros([0, 2], { device }), { axis: 0 }).toArray()).toEqual([0, 0]);
    expect(max(make([1, Number.NaN, 2])).item()).toBeNaN();
    expect(codeOf(() => max(make([])))).toBe("INVALID_SHAPE");
    expect(codeOf(() => min(make({ re: 1, im: 0 })))).toBe("DTYPE_MISMATCH");
    expect(codeOf(() => sum(a, { axis: 2 }))).toBe("INVALID_AXIS");
  });

  test("matmul takes vectors and broadcasts batches", () => {
    const [a, v] = [
      make([
        [1, 2],
        [3, 4],
      ]),
      make([1, 10]),
    ];
    expect([matmul(a, v), matmul(v, a), matmul(v, v)].map((t) => t.toArray())).toEqual([
      [21, 43],
      [31, 42],
      101,
    ]);
    const x = random.normal([2, 1, 3, 4], { seed: 1, device });
    const y = random.normal([5, 4, 2], { seed: 2, device, dtype: "complex128" });
    const product = matmul(x, y);
    expect(product.shape).toEqual([2, 5, 3, 2]);
    expect(
      Matrix.from(product.slice(1, 3)).distance(
        Matrix.from(x.slice(1, 0)).times(Matrix.from(y.slice(3))),
      ),
    ).toBeLessThan(1e-14);
    expect(matmul(zeros([2, 0], { device }), zeros([0, 1], { device })).toArray()).toEqual([
      [0],
      [0],
    ]);
    expect(vecdot(make([{ re: 0, im: 1 }]), make([{ re: 0, im: 2 }])).complexItem()).toEqual(
      near(2, 0),
    );
    expect(codeOf(() => matmul(a, make([1, 2, 3])))).toBe("SHAPE_MISMATCH");
  });

  test("linalg takes batches of views, and empty matrices", () => {
    const a = random.normal([5, 2, 3], { seed: 3, device, dtype: "complex128" }).permute([1, 2, 0]);
    const { u, s, vh } = linalg.svd(a);
    expect([u.shape, s.shape, vh.shape, s.dtype, u.device]).toEqual([
      [2, 3, 3],
      [2, 3],
      [2, 3, 5],
      "float64",
      device,
    ]);
    expect(svdError(a.slice(1), { u: u.slice(1), s: s.slice(1), vh: vh.slice(1) })).toBeLessThan(
      1e-13,
    );
    expect(
      linalg
        .eigh(
          make([
            [2, 1],
            [1, 2],
          ]),
        )
        .values.toArray(),
    ).toEqual([expect.closeTo(1, 14), expect.closeTo(3, 14)]);
    expect(linalg.qr(zeros([3, 0], { device })).q.shape).toEqual([3, 0]);
    expect(codeOf(() => linalg.svd(make([1])))).toBe("INVALID_SHAPE");
    expect(codeOf(() => linalg.eigh(make([[1, 2]])))).toBe("INVALID_SHAPE");
  });
});

test("a long sum keeps its last digit", () => {
  expect(sum(full([1_000_000], 0.1)).item()).toBe(100_000);
});

test.each([1e-300, 1e-170, 1, 1e170, 1e300])(
  "the norm of entries near %d neither overflows nor underflows",
  (scale) => {
    expect(linalg.norm(tensor([3 * scale, { re: 0, im: 4 * scale }])).item() / scale).toBeCloseTo(
      5,
      14,
    );
  },
);

test("errors name the function that was called", () => {
  expect(() => linalg.inv(zeros([2, 2]))).toThrow(/^inv: /);
  expect(() => linalg.matrixPower(zeros([2, 2]), -1)).toThrow(/^matrixPower: /);
  expect(() => linalg.det(full([2, 2], Number.NaN))).toThrow(/^det: /);
});
