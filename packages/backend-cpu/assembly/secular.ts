// The secular equation 1 + Σ z² / (pole - x) = 0, whose roots are the eigenvalues of a diagonal matrix
// plus z zᵀ. For an SVD, the poles and roots are squares. A root is held as its distance from the
// nearer pole, so that its distance from every pole is accurate.
import { get, ROUNDOFF, set } from "./rotations";

/** The model converges in about four steps. After this many, every other step is a bisection. */
const PATIENCE = 12;
const MAX_STEPS = 400;

/** Pole `i` less pole `origin`. */
export function poleGap(d: usize, i: i32, origin: i32, squared: bool): f64 {
  const gap = get(d, i) - get(d, origin);
  return squared ? gap * (get(d, i) + get(d, origin)) : gap;
}

/** The same for two poles at once. */
export function poleGaps(poles: v128, origin: f64, squared: bool): v128 {
  const gaps = f64x2.sub(poles, f64x2.splat(origin));
  return squared ? f64x2.mul(gaps, f64x2.add(poles, f64x2.splat(origin))) : gaps;
}

function fillGaps(n: i32, d: usize, origin: i32, squared: bool, gaps: usize): void {
  const pole = get(d, origin);
  const end = <usize>(n & ~1) * 8;
  for (let at: usize = 0; at !== end; at += 16)
    v128.store(gaps + at, poleGaps(v128.load(d + at), pole, squared));
  set(gaps, n - 1, poleGap(d, n - 1, origin, squared));
}

/** The sum of the terms from `first` up to `end` at x, and its derivative. */
function partialSum(first: i32, end: i32, gaps: usize, z: usize, x: f64): v128 {
  const shift = f64x2.splat(x);
  let sums = f64x2.splat(0);
  let slopes = sums;
  let i = first;
  for (; i + 1 < end; i += 2) {
    const weights = v128.load(z + i * 8);
    const ratios = f64x2.div(weights, f64x2.sub(v128.load(gaps + i * 8), shift));
    sums = f64x2.add(sums, f64x2.mul(ratios, weights));
    slopes = f64x2.add(slopes, f64x2.mul(ratios, ratios));
  }
  const both = f64x2.add(f64x2.shuffle(sums, slopes, 0, 2), f64x2.shuffle(sums, slopes, 1, 3));
  if (i === end) return both;
  const ratio = get(z, i) / (get(gaps, i) - x);
  return f64x2.add(both, f64x2(ratio * get(z, i), ratio * ratio));
}

/** The least positive x with c - near / x + far / (other - x) = 0, found without cancellation. */
function modelRoot(c: f64, near: f64, far: f64, other: f64): f64 {
  const b = c * other + near + far;
  const root = sqrt(abs(b * b - 4 * c * near * other));
  if (other > 0) return b > 0 ? (2 * near * other) / (b + root) : (b - root) / (2 * c);
  return b < 0 ? (2 * near * other) / (b - root) : (b + root) / (2 * c);
}

/**
 * Finds root `j` of `n`, for poles `d` that ascend strictly, by the "middle way" of Li, "Solving
 * secular equations stably and efficiently" (1993). Returns the nearer pole, and leaves the root's
 * distance from it in `offsets`; or returns -1 if it fails. `gaps` is room for `n` values.
 */
export function solveSecular(
  n: i32,
  j: i32,
  d: usize,
  z: usize,
  squared: bool,
  offsets: usize,
  gaps: usize,
): i32 {
  if (n === 1) {
    set(offsets, 0, get(z, 0) * get(z, 0));
    return 0;
  }
  // The terms before `split` are modelled by one pole, and the rest by the next.
  const isLast = j === n - 1;
  const split = isLast ? j : j + 1;
  let origin = j;
  fillGaps(n, d, origin, squared, gaps);
  let high: f64 = isLast ? 0 : get(gaps, split) / 2;
  if (isLast) for (let i = 0; i < n; i++) high += get(z, i) * get(z, i);
  let low: f64 = 0;
  // The root is at `side * distance` from the origin.
  let side: f64 = 1;
  let distance = high;

  for (let step = 0; step < MAX_STEPS; step++) {
    const before = partialSum(0, split, gaps, z, side * distance);
    const after = partialSum(split, n, gaps, z, side * distance);
    const value = 1 + f64x2.extract_lane(before, 0) + f64x2.extract_lane(after, 0);
    if (step === 0 && !isLast && value < 0) {
      origin = split;
      side = -1;
      fillGaps(n, d, origin, squared, gaps);
    }
    const x = side * distance;
    const size = 1 + abs(f64x2.extract_lane(before, 0)) + abs(f64x2.extract_lane(after, 0));
    if (side * value < 0) low = distance;
    else high = distance;
    if (abs(value) <= 8 * ROUNDOFF * size || high - low <= 4 * ROUNDOFF * high) {
      set(offsets, j, x);
      return origin;
    }

    const toFirst = get(gaps, split - 1) - x;
    const toSecond = get(gaps, split) - x;
    const first = toFirst * f64x2.extract_lane(before, 1);
    const second = toSecond * f64x2.extract_lane(after, 1);
    const c = side * (value - first - second);
    distance =
      origin === split
        ? modelRoot(c, second * toSecond, first * toFirst, side * get(gaps, split - 1))
        : modelRoot(c, first * toFirst, second * toSecond, get(gaps, split));
    if (!(distance > low && distance < high) || (step > PATIENCE && step % 2 === 0))
      distance = low > 0 ? sqrt(low) * sqrt(high) : high / 16;
  }
  return -1;
}
