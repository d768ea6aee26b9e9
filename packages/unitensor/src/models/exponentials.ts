/**
 * Sequences that are sums of a few exponentials, as c(n) = start · stepⁿ · end. The method is that of Ho and Kalman: the shifts
 * of such sequences span a small space, on which a shift by one is the matrix `step`. Real sequences get real matrices.
 */

import {
  type Complex,
  conj,
  cpu,
  linalg,
  matmul,
  matrixTranspose,
  scope,
  type Tensor,
  tensor,
  unstack,
} from "@unitensor/core-tensor";
import { numbersOf } from "../krylov/numbers.js";
import { isFiniteComplex, minus, modulus, plus, times, ZERO } from "../runtime/complex.js";
import { integersFrom, maxOf } from "../runtime/lists.js";

export interface Exponentials {
  /** For each sequence. */
  readonly starts: readonly Complex[][];
  readonly step: readonly Complex[][];
  readonly end: readonly Complex[];
  /** The terms within which they fall below rounding. */
  readonly reach: number;
}

export const MAX_EXPONENTIALS = 8;
/** Singular values below this share of the largest are rounding errors, and a sum may miss a value by the second share. */
const [ROUNDING, TOLERANCE] = [1e-14, 1e-10];

const dot = (a: readonly Complex[], b: readonly Complex[]): Complex =>
  a.reduce((sum, value, k) => plus(sum, times(value, b[k])), ZERO);

/** Whether a sum gives the first `count` values of its `k`-th sequence, which has about this `size`. */
export function follows(
  { starts, step, end }: Exponentials,
  k: number,
  valueAt: (n: number) => Complex,
  count: number,
  size: number,
): boolean {
  for (let n = 0, column = end; n < count; n++) {
    if (!(modulus(minus(dot(starts[k], column), valueAt(n))) <= TOLERANCE * size)) return false;
    const last = column;
    column = step.map((row) => dot(row, last));
  }
  return true;
}

/** The sum that gives some sequences of one length, if there is one, and if it decays. */
export function exponentialsOf(sequences: readonly Complex[][]): Exponentials | undefined {
  const [{ length }, all] = [sequences[0], sequences.flat()];
  const [width, size] = [Math.ceil(length / 2), maxOf(all.map(modulus))];
  if (width < 2 || !all.every(isFiniteComplex)) return undefined;
  // Near shifts tell fast exponentials apart, and far ones slow ones.
  const shifts = new Set([
    ...integersFrom(0, MAX_EXPONENTIALS),
    ...integersFrom(6, 15).map((k) => Math.round(1.5 ** k)),
  ]);
  const isReal = all.every(({ im }) => im === 0);
  const windows = (first: number): (number | Complex)[][] =>
    sequences.map((own) =>
      own.slice(first, first + width).map((value) => (isReal ? value.re : value)),
    );
  const matrixOf = (rows: (number | Complex)[][]): Tensor =>
    tensor(rows, { dtype: isReal ? "float64" : "complex128", device: cpu });
  const rowsOf = (matrix: Tensor): Complex[][] => unstack(matrix).map(numbersOf);
  const found = scope(() => {
    const { s, vh } = linalg.svd(
      matrixOf([...shifts].filter((own) => own + width <= length).flatMap(windows)),
    );
    const values = numbersOf(s);
    const rank = values.filter(({ re }) => re > ROUNDING * values[0].re).length;
    if (rank === 0 || rank > Math.min(MAX_EXPONENTIALS, width - 2)) return undefined;
    const basis = vh.slice(`:${rank}`);
    const step = matmul(basis.slice(":", "1:"), linalg.pinv(basis.slice(":", ":-1")));
    const slowest = maxOf(numbersOf(linalg.eig(step).values).map(modulus));
    return {
      starts: rowsOf(matmul(matrixOf(windows(0)), conj(matrixTranspose(basis)))),
      step: rowsOf(step),
      end: numbersOf(basis.slice(":", 0)),
      reach:
        slowest < 1 ? rank + Math.ceil(Math.log(Number.EPSILON) / Math.log(slowest)) : Infinity,
    };
  });
  const isExact =
    found && sequences.every((own, k) => follows(found, k, (n) => own[n], length, size));
  return isExact && found.reach < Infinity ? found : undefined;
}
