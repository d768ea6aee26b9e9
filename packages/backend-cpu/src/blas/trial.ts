/** A check of a library's products, and a measurement of their speed. */
import { multiplyWithBlas, PLAIN } from "./gemm.js";
import type { Blas } from "./library.js";

/** Small integers, whose products are exact. */
function integers(length: number, period: number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = (i % period) - 3;
  return values;
}

function multiplySquares(blas: Blas, n: number, matrices: readonly Float64Array[]): void {
  const whole = { offset: 0, form: PLAIN, leading: n };
  const product = { m: n, n, k: n, left: whole, right: whole, target: whole };
  multiplyWithBlas(blas, "float64", [product], matrices, false);
}

function apply(matrix: Float64Array, vector: Float64Array): Float64Array {
  const n = vector.length;
  const image = new Float64Array(n);
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) image[i] += matrix[i * n + j] * vector[j];
  return image;
}

/** Past the sizes for which OpenBLAS has kernels of their own, and no multiple of a tile. */
const CHECKED_SIZE = 103;

/** Freivalds' check: (AB)x must equal A(Bx). */
export function multipliesRightly(blas: Blas): boolean {
  const n = CHECKED_SIZE;
  const [a, b, c] = [integers(n * n, 7), integers(n * n, 11), new Float64Array(n * n)];
  multiplySquares(blas, n, [a, b, c]);
  const x = integers(n, n).map((value) => value + 4);
  const expected = apply(a, apply(b, x));
  return apply(c, x).every((value, i) => value === expected[i]);
}

/** Gives the milliseconds of one product of `n` rows. All libraries get the same arrays, since alignment changes the speed. */
export function blasTimer(n: number): (blas: Blas) => number {
  const matrices = [7, 11, 1].map((period) => integers(n * n, period));
  return (blas: Blas): number => {
    const began = performance.now();
    multiplySquares(blas, n, matrices);
    return performance.now() - began;
  };
}
