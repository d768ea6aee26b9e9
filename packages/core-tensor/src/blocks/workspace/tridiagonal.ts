/** What the tridiagonal matrix of the Lanczos method tells. */
import type { Complex } from "@unitensor/core-storage";

/** Estimates the overlaps that rounding leaves between Lanczos vectors, after Simon, Math. Comp. 42, 115 (1984). */
export class Drift {
  readonly #epsilon: number;
  /** Those of the last vector and of the one before, each with all up to itself. */
  #current = [1];
  #before: number[] = [];

  constructor(epsilon: number) {
    this.#epsilon = epsilon;
  }

  /** Moves on to the vector that follows these `columns`, and returns its largest overlap. `scale` is the operator's norm. */
  next(columns: readonly (readonly Complex[])[], coupling: number, scale: number): number {
    const current = this.#current;
    const j = columns.length - 1;
    const next: number[] = [];
    let largest = 0;
    for (let k = 0; k < j; k++) {
      const sum =
        columns[k][k + 1].re * current[k + 1] +
        (columns[k][k].re - columns[j][j].re) * current[k] +
        (k > 0 ? columns[k - 1][k].re * current[k - 1] : 0) -
        columns[j - 1][j].re * this.#before[k];
      next.push((sum + (sum < 0 ? -1 : 1) * this.#epsilon * scale) / coupling);
      largest = Math.max(largest, Math.abs(next[k]));
    }
    next.push(this.#epsilon, 1);
    this.#before = current;
    this.#current = next;
    return largest;
  }
}

/** Whether the matrix less `shift` is positive definite. If so, `pivots` is the D of its L D Lᵀ. */
function isBelowSpectrum(a: number[], b: number[], shift: number, pivots: number[]): boolean {
  for (let i = 0; i < a.length; i++) {
    pivots[i] = a[i] - shift - (i > 0 ? (b[i - 1] * b[i - 1]) / pivots[i - 1] : 0);
    if (!(pivots[i] > 0)) return false;
  }
  return true;
}

/**
 * The lowest eigenpair of a small real tridiagonal matrix, with the diagonal `a` and the positive entries `b`
 * beside it, which are as many and end with a zero. Both are overwritten. A solver asks for it after each product,
 * where a call of `eigh` would cost more than that product.
 */
export function lowestOfTridiagonal(
  a: number[],
  b: number[],
): { value: number; weights: number[] } {
  const n = a.length;
  // Relative to the first entry and the width of the spectrum, no square overflows and no digit is wasted.
  const origin = a[0];
  let width = 0;
  for (let i = 0; i < n; i++) width = Math.max(width, Math.abs(a[i] - origin), b[i]);
  if (width === 0) return { value: origin, weights: a.map((_, i) => Number(i === 0)) };
  const pivots = a.slice();
  const weights = a.slice();
  for (let i = 0; i < n; i++) {
    a[i] = (a[i] - origin) / width;
    b[i] /= width;
    // The lowest vector alternates in sign, so this start has a part of it.
    weights[i] = i % 2 === 0 ? 1 : -1;
  }
  let low = -4;
  for (let step = 2; step > Number.EPSILON / 4; step /= 2)
    if (isBelowSpectrum(a, b, low + step, pivots)) low += step;

  // Inverse iteration.
  isBelowSpectrum(a, b, low - 4 * Number.EPSILON, pivots);
  for (let round = 0; round < 3; round++) {
    for (let i = 1; i < n; i++) weights[i] -= (b[i - 1] / pivots[i - 1]) * weights[i - 1];
    let square = 0;
    for (let i = n - 1; i >= 0; i--) {
      weights[i] = (weights[i] - (i + 1 < n ? b[i] * weights[i + 1] : 0)) / pivots[i];
      square += weights[i] * weights[i];
    }
    for (let i = 0; i < n; i++) weights[i] /= Math.sqrt(square);
  }
  return { value: origin + width * low, weights };
}
