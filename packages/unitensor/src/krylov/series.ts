/** The exponential of a small matrix of small norm, for which tensors would cost far more than the arithmetic. */
import type { Complex } from "@unitensor/core-tensor";
import { minus, modulus, times } from "../runtime/complex.js";

/** Up to this norm, the terms of the series cancel too little to matter. */
const MAX_NORM = 2;

const isSizeable = (part: number): boolean => Math.abs(part) > Number.EPSILON / 16;

/**
 * exp(A) e₁ as real and imaginary parts in turn, and the size of the last entry of φ₁(A) e₁, for A = τ (H − H₁₁).
 * Nothing if A is too large. Entries that a column of H lacks are zero.
 */
export function seriesOf(
  columns: readonly (readonly Complex[])[],
  tau: Complex,
): { column: Float64Array; last: number } | undefined {
  const n = columns.length;
  const [shift] = columns[0];
  const a = columns.map((column, j) =>
    column.map((entry, i) => times(tau, i === j ? minus(entry, shift) : entry)),
  );
  const norms = a.map((column) => column.reduce((sum, entry) => sum + modulus(entry), 0));
  if (!norms.every((norm) => norm <= MAX_NORM)) return undefined;
  const column = new Float64Array(2 * n);
  const last = [0, 0];
  let term = column.with(0, 1);
  // The last entry begins with the term of order n − 1.
  for (let order = 0; order < n + 4 || term.some(isSizeable); order++) {
    const next = new Float64Array(2 * n);
    for (let j = 0; j < n; j++) {
      column[2 * j] += term[2 * j];
      column[2 * j + 1] += term[2 * j + 1];
      const [x, y] = [term[2 * j] / (order + 1), term[2 * j + 1] / (order + 1)];
      if (j === n - 1) [last[0], last[1]] = [last[0] + x, last[1] + y];
      for (let i = 0; i < a[j].length; i++) {
        const { re, im } = a[j][i];
        next[2 * i] += re * x - im * y;
        next[2 * i + 1] += re * y + im * x;
      }
    }
    term = next;
  }
  return { column, last: Math.hypot(...last) };
}
