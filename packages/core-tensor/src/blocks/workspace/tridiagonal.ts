/**
 * The lowest eigenpair of a small real tridiagonal matrix, whose entries beside the diagonal are positive. A
 * solver asks for it after each product, where a call of `eigh` would cost more than that product.
 */
export function lowestOfTridiagonal(
  diagonal: readonly number[],
  beside: readonly number[],
): { value: number; weights: number[] } {
  const n = diagonal.length;
  // Relative to the first entry and the width of the spectrum, no square overflows and no digit is wasted.
  const [origin] = diagonal;
  const width = Math.max(...diagonal.map((entry) => Math.abs(entry - origin)), ...beside);
  if (width === 0) return { value: origin, weights: diagonal.map((_, i) => Number(i === 0)) };
  const a = diagonal.map((entry) => (entry - origin) / width);
  const b = beside.map((entry) => entry / width);
  const pivots = [...a];
  /** Whether the matrix less `shift` is positive definite. If so, `pivots` is the D of its L D Lᵀ. */
  const isBelowSpectrum = (shift: number): boolean => {
    for (let i = 0; i < n; i++) {
      pivots[i] = a[i] - shift - (i > 0 ? (b[i - 1] * b[i - 1]) / pivots[i - 1] : 0);
      if (!(pivots[i] > 0)) return false;
    }
    return true;
  };
  let low = -4;
  for (let step = 2; step > Number.EPSILON / 4; step /= 2)
    if (isBelowSpectrum(low + step)) low += step;

  // Inverse iteration. The lowest vector alternates in sign, so this start has a part of it.
  isBelowSpectrum(low - 4 * Number.EPSILON);
  const weights: number[] = a.map((_, i) => (i % 2 === 0 ? 1 : -1));
  for (let round = 0; round < 3; round++) {
    for (let i = 1; i < n; i++) weights[i] -= (b[i - 1] / pivots[i - 1]) * weights[i - 1];
    for (let i = n - 1; i >= 0; i--)
      weights[i] = (weights[i] - (i + 1 < n ? b[i] * weights[i + 1] : 0)) / pivots[i];
    const norm = Math.hypot(...weights);
    for (let i = 0; i < n; i++) weights[i] /= norm;
  }
  return { value: origin + width * low, weights };
}
