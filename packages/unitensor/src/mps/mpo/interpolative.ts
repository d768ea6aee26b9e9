/** Writes all rows of a matrix as linear combinations of a few of them, by elimination with complete pivoting. */
import type { Complex } from "@unitensor/core-tensor";
import { modulus, ONE, over, plus, scaled, times, ZERO } from "../../runtime/complex.js";

export interface InterpolativeDecomposition {
  /** The rows that stay. */
  readonly pivots: readonly number[];
  /** For each row, its weight on each of those. */
  readonly weights: readonly (readonly Complex[])[];
}

/** A row as its real and imaginary parts in turn. */
type Row = Float64Array;

const entryOf = (row: Row, column: number): Complex => ({
  re: row[2 * column],
  im: row[2 * column + 1],
});

function largestOf(row: Row): { column: number; size: number } {
  let [column, size] = [0, 0];
  for (let at = 0; at < row.length; at += 2) {
    const candidate = Math.abs(row[at]) + Math.abs(row[at + 1]);
    if (candidate > size) [column, size] = [at / 2, candidate];
  }
  return { column, size };
}

function subtract(row: Row, { re, im }: Complex, other: Row): void {
  for (let at = 0; at < row.length; at += 2) {
    row[at] -= re * other[at] - im * other[at + 1];
    row[at + 1] -= re * other[at + 1] + im * other[at];
  }
}

/**
 * Nothing if more than `most` rows would stay. Each row is met within `tolerance` times its own largest
 * entry, so that a weak coupling does not drown beside a strong one. It uses up `rows`.
 */
export function interpolativeDecomposition(
  rows: readonly Row[],
  most: number,
  tolerance: number,
): InterpolativeDecomposition | undefined {
  const largest = rows.map(largestOf);
  const allowed = largest.map(({ size }) => tolerance * size);
  const pivots: number[] = [];
  const weights: Complex[][] = rows.map(() => []);
  let open = [...rows.keys()].filter((i) => largest[i].size > 0);
  while (open.length > 0) {
    if (pivots.length === most) return undefined;
    const pivot = open.reduce((best, i) => (largest[i].size > largest[best].size ? i : best));
    const { column } = largest[pivot];
    // What is left of the pivot's row is that row less its linear combination of the earlier ones.
    const rest = [...pivots.map((_, k) => scaled(weights[pivot][k] ?? ZERO, -1)), ONE];
    weights[pivot] = rest.map((weight, k) => (k === pivots.length ? weight : ZERO));
    pivots.push(pivot);
    open = open.filter((i) => {
      if (i === pivot) return false;
      const factor = over(entryOf(rows[i], column), entryOf(rows[pivot], column));
      if (modulus(factor) === 0) return true;
      subtract(rows[i], factor, rows[pivot]);
      weights[i] = rest.map((weight, k) => plus(weights[i][k] ?? ZERO, times(factor, weight)));
      largest[i] = largestOf(rows[i]);
      return largest[i].size > allowed[i];
    });
  }
  return { pivots, weights };
}
