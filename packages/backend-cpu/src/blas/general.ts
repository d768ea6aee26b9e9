/** LAPACK's elimination, and its eigenvectors of a general matrix. Matrices are column-major, and each function returns false if it did not succeed. */
import type { FloatArray } from "@unitensor/core-storage";
import { areFinite, integerWork, type Lapack, letter } from "./lapack.js";
import { int, type Routines } from "./routines.js";

/** Leaves L and U in `a`, and in `order` the old place of each row. */
export function lu(
  { getrf }: Routines,
  rows: number,
  columns: number,
  a: FloatArray,
  order: Int32Array,
): boolean {
  const rank = Math.min(rows, columns);
  const [pivots, info] = [integerWork(rank + 1), int(-1)];
  getrf?.(int(rows), int(columns), a, int(rows), pivots, info);
  if (info[0] < 0) return false;
  // Pivots count from 1, so a zero in the second word shows integers of 64 bits.
  const width = pivots[1] === 0 ? 2 : 1;
  for (let i = 0; i < rows; i++) order[i] = i;
  for (let i = 0; i < rank; i++) {
    const other = pivots[width * i] - 1;
    [order[i], order[other]] = [order[other], order[i]];
  }
  return true;
}

/** Replaces `b` by the X with U X = B, for the upper triangle U of `a`. */
export function substituteBack(
  { trtrs }: Routines,
  n: number,
  columns: number,
  a: FloatArray,
  b: FloatArray,
): boolean {
  const info = int(-1);
  trtrs?.(
    letter("U"),
    letter("N"),
    letter("N"),
    int(n),
    int(columns),
    a,
    int(n),
    b,
    int(n),
    info,
    1,
    1,
    1,
  );
  return info[0] === 0;
}

/** Replaces `a`, of which the upper triangle is read, by the U with Uᴴ U = a. */
export function cholesky({ potrf }: Routines, n: number, a: FloatArray): boolean {
  const info = int(-1);
  potrf?.(letter("U"), int(n), a, int(n), info, 1);
  const parts = a.length / n ** 2;
  for (let j = 0; j < n; j++) a.fill(0, (j * n + j + 1) * parts, (j + 1) * n * parts);
  return info[0] === 0 && areFinite(a);
}

/** The real routine is several times faster. It gives a conjugate pair as two columns, of the real and the imaginary parts. */
function realEig(
  real: Lapack,
  n: number,
  a: FloatArray,
  values: FloatArray,
  vectors: FloatArray,
): boolean {
  for (let i = 0; i < n * n; i++) a[i] = a[2 * i];
  const [matrix, packed] = [a.subarray(0, n * n), a.subarray(n * n)];
  const [re, im] = [0, 1].map(() => values.slice(0, n));
  if (!real.geev(n, matrix, [re, im], packed)) return false;
  for (let k = 0; k < n; k++) {
    values[2 * k] = re[k];
    values[2 * k + 1] = im[k];
    const sign = Math.sign(im[k]);
    const first = (sign < 0 ? k - 1 : k) * n;
    for (let i = 0; i < n; i++) {
      vectors[2 * (k * n + i)] = packed[first + i];
      vectors[2 * (k * n + i) + 1] = sign === 0 ? 0 : sign * packed[first + n + i];
    }
  }
  return true;
}

/** The eigenvalues of a complex `a`, which is destroyed, and its eigenvectors, of norm 1. */
export function eig(
  complex: Lapack,
  real: Lapack,
  n: number,
  a: FloatArray,
  values: FloatArray,
  vectors: FloatArray,
): boolean {
  let isReal = true;
  for (let i = 1; isReal && i < a.length; i += 2) isReal = a[i] === 0;
  return isReal ? realEig(real, n, a, values, vectors) : complex.geev(n, a, [values], vectors);
}
