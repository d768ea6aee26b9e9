// Matrices that are bidiagonal or tridiagonal already, and hard for divide and conquer.
import { linalg } from "@unitensor/core-tensor";
import { describe, expect, test } from "vitest";
import { eighError, svdError } from "#support/hard-matrices.ts";
import { Matrix, seeded } from "#support/matrices.ts";

/** Each gives the diagonal entry and the one beside it, from the row, the size, and random numbers. */
const bands = {
  uniform: () => [2, -1],
  "no diagonal": () => [0, 1],
  Wilkinson: (i, n) => [Math.abs(i - (n - 1) / 2), 1],
  "glued Wilkinson": (i) => [Math.abs((i % 21) - 10), i % 21 === 20 ? 1e-14 : 1],
  "nearly the identity": (_, __, next) => [1 + 1e-15 * next(), 1e-15 * next()],
  "tight clusters": (i, _, next) => [i % 3, 1e-8 * next()],
  "graded down": (i, _, next) => [next() * 0.5 ** i, next() * 0.5 ** i],
  "graded up steeply": (i, n, next) => [next() * 0.01 ** (n - i), next() * 0.01 ** (n - i)],
  "wild sizes": (_, __, next) => [10 ** (20 * next()), 10 ** (20 * next())],
  "many zeros": (_, __, next) => [Math.round(next()), Math.round(next())],
};

describe.each(Object.entries(bands))("%s", (_, band) => {
  test.each([49, 50, 99, 147])("of size %i", (n) => {
    const next = seeded(n);
    const rows = Array.from({ length: n }, (_, i) => band(i, n, next));
    const upper = Matrix.of(n, n, (i, j) => rows[i][j - i] ?? 0).toTensor("float64");
    const symmetric = Matrix.of(
      n,
      n,
      (i, j) => rows[Math.min(i, j)][Math.abs(i - j)] ?? 0,
    ).toTensor("float64");
    for (const matrix of [upper, upper.permute([1, 0])])
      expect(svdError(matrix, linalg.svd(matrix))).toBeLessThan(1e-13);
    expect(eighError(symmetric, linalg.eigh(symmetric))).toBeLessThan(1e-13);
  });
});

test.each([
  [200, 40],
  [33, 150],
])("the SVD of %i by %i, which goes through a QR factorisation", (rows, columns) => {
  for (const dtype of ["float64", "complex128"]) {
    const matrix = Matrix.random(rows, columns, dtype !== "float64", 1).toTensor(dtype);
    expect(svdError(matrix, linalg.svd(matrix))).toBeLessThan(1e-13);
  }
});
