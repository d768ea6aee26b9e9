export const averageOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The line of least squares. Without two different x, it is NaN. */
export function fitLine(
  xs: readonly number[],
  ys: readonly number[],
): { slope: number; intercept: number } {
  const [x, y] = [xs, ys].map(averageOf);
  const slope =
    averageOf(xs.map((own, k) => (own - x) * (ys[k] - y))) /
    averageOf(xs.map((own) => (own - x) ** 2));
  return { slope, intercept: y - slope * x };
}
