// The SVD of an upper bidiagonal matrix by implicit QR iteration, after Demmel and Kahan, "Accurate
// singular values of bidiagonal matrices" (1990). Small singular values keep their relative accuracy.
import {
  cosine,
  get,
  length,
  NEGLIGIBLE,
  ROUNDOFF,
  Rotations,
  rotation,
  set,
  sine,
} from "./rotations";

const TOLERANCE: f64 = 8 * ROUNDOFF;

// Each function below walks `count` off-diagonal entries from d[0] and e[0], `step` (1 or -1) apart.
// Walking upwards is the same work on the transposed matrix, so one sweep serves both directions.

/**
 * Zeroes an entry of e that no singular value depends on, and returns -1. If there is none, returns
 * an estimate of the smallest singular value.
 */
function deflate(count: i32, d: usize, e: usize, step: i32): f64 {
  const last = (count - 1) * step;
  if (abs(get(e, last)) <= TOLERANCE * abs(get(d, last + step))) {
    set(e, last, 0);
    return -1;
  }
  let estimate = abs(get(d, 0));
  let smallest = estimate;
  for (let i = 0; i !== last + step; i += step) {
    const coupling = abs(get(e, i));
    if (coupling <= TOLERANCE * estimate) {
      set(e, i, 0);
      return -1;
    }
    estimate = abs(get(d, i + step)) * (estimate / (estimate + coupling));
    smallest = min(smallest, estimate);
  }
  return smallest;
}

/** The smaller singular value of (f, g; 0, h), with g not zero. */
function smallerSingularValue(f: f64, g: f64, h: f64): f64 {
  const larger = (length(abs(f) + abs(h), g) + length(abs(f) - abs(h), g)) / 2;
  return (abs(f) / larger) * abs(h);
}

/** A sweep with no subtraction in it, which therefore loses no small singular value. */
function sweepWithoutShift(
  count: i32,
  d: usize,
  e: usize,
  step: i32,
  lefts: usize,
  rights: usize,
): void {
  let right = f64x2(1, 0);
  let left = right;
  let i = 0;
  for (let k = 0; k < count; k++, i += step) {
    const f = get(d, i) * cosine(right);
    const r = length(f, get(e, i));
    right = rotation(f, get(e, i), r);
    if (k > 0) set(e, i - step, sine(left) * r);
    const pivot = cosine(left) * r;
    const bulge = get(d, i + step) * sine(right);
    const diagonal = length(pivot, bulge);
    left = rotation(pivot, bulge, diagonal);
    set(d, i, diagonal);
    v128.store(rights + k * 16, right);
    v128.store(lefts + k * 16, left);
  }
  const last = get(d, i) * cosine(right);
  set(d, i, last * cosine(left));
  set(e, i - step, last * sine(left));
}

function sweepWithShift(
  count: i32,
  d: usize,
  e: usize,
  step: i32,
  shift: f64,
  lefts: usize,
  rights: usize,
): void {
  let diagonal = get(d, 0);
  let coupling = get(e, 0);
  let f = (abs(diagonal) - shift) * (copysign<f64>(1, diagonal) + shift / diagonal);
  let bulge = coupling;
  let i = 0;
  for (let k = 0; k < count; k++, i += step) {
    let r = length(f, bulge);
    const right = rotation(f, bulge, r);
    if (k > 0) set(e, i - step, r);
    const below = get(d, i + step);
    const pivot = cosine(right) * diagonal + sine(right) * coupling;
    const upper = cosine(right) * coupling - sine(right) * diagonal;
    const lower = cosine(right) * below;
    bulge = sine(right) * below;

    r = length(pivot, bulge);
    const left = rotation(pivot, bulge, r);
    set(d, i, r);
    f = cosine(left) * upper + sine(left) * lower;
    diagonal = cosine(left) * lower - sine(left) * upper;
    if (k + 1 < count) {
      bulge = sine(left) * get(e, i + step);
      coupling = cosine(left) * get(e, i + step);
    }
    v128.store(rights + k * 16, right);
    v128.store(lefts + k * 16, left);
  }
  set(d, i, diagonal);
  set(e, i - step, f);
}

/**
 * Diagonalises the matrix with diagonal d and superdiagonal e, as u diag(d) vᵀ, where d is neither
 * sorted nor positive. Returns false after `maxSweeps` sweeps per value, on average.
 */
export function solveBidiagonal(
  n: i32,
  d: usize,
  e: usize,
  u: Rotations,
  v: Rotations,
  maxSweeps: i32,
): bool {
  let budget = <i64>maxSweeps * n * n;
  let downwards = true;
  let previousLow = n;
  for (let high = n - 1; high > 0; ) {
    let low = high;
    let largest = abs(get(d, high));
    for (; low > 0 && abs(get(e, low - 1)) > NEGLIGIBLE; low--) {
      largest = max(largest, max(abs(get(d, low - 1)), abs(get(e, low - 1))));
    }
    if (low === high) {
      high--;
      continue;
    }
    // A new block is swept from its larger end, so that a graded one converges fast.
    if (high < previousLow) downwards = abs(get(d, low)) >= abs(get(d, high));
    previousLow = low;

    const count = high - low;
    const step = downwards ? 1 : -1;
    const first = downwards ? low : high;
    const dFirst = d + first * 8;
    const eFirst = e + (downwards ? low : high - 1) * 8;
    const smallest = deflate(count, dFirst, eFirst, step);
    if (smallest < 0) continue;
    budget -= count;
    if (budget < 0) return false;

    let shift: f64 = 0;
    if (100 * n * smallest > largest) {
      const last = (count - 1) * step;
      shift = smallerSingularValue(get(dFirst, last), get(eFirst, last), get(dFirst, last + step));
    }
    const lefts = (downwards ? u : v).sweep(first, step, count);
    const rights = (downwards ? v : u).sweep(first, step, count);
    if (shift <= sqrt(ROUNDOFF) * abs(get(dFirst, 0))) {
      sweepWithoutShift(count, dFirst, eFirst, step, lefts, rights);
    } else {
      sweepWithShift(count, dFirst, eFirst, step, shift, lefts, rights);
    }
  }
  return true;
}
