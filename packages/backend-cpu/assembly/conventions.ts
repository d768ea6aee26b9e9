// What comes before and after a factorisation, by our kernels or by LAPACK: checks of the input,
// and the choice of phases. Matrices here are row-major.
import {
  absSquared,
  BYTES,
  conj,
  im,
  loadScalar,
  modulus,
  negated,
  plus,
  REAL_BYTES,
  re,
  SINGLE,
  scalar,
  scaled,
  storeScalar,
} from "./scalar";
import { scale } from "./vector";

/** Entries this close to the largest tie with it, so that rounding does not decide a phase. */
const TIE: f64 = 1 - 1e-6;

/** The largest magnitude among `count` values of type Real; NaN if one is NaN. */
export function largestMagnitude(count: i32, values: usize): f64 {
  const end = values + <usize>count * REAL_BYTES;
  let lanes = i64x2.splat(0);
  let unordered = lanes;
  for (; end - values >= 16; values += 16) {
    const x = v128.load(values);
    lanes = v128.pmax<Real>(lanes, v128.abs<Real>(x));
    unordered = v128.or(unordered, v128.ne<Real>(x, x));
  }
  if (v128.any_true(unordered)) return NaN;
  if (SINGLE) lanes = f32x4.pmax(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  let largest = max(v128.extract_lane<Real>(lanes, 0), v128.extract_lane<Real>(lanes, 1));
  for (; values !== end; values += REAL_BYTES) largest = max(largest, abs(load<Real>(values)));
  return largest;
}

/** The largest entry of a - aᴴ. */
export function hermitianDefect(n: i32, a: usize): f64 {
  let largest: f64 = 0;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const mirrored = conj(loadScalar(a + (j * n + i) * BYTES));
      largest = max(largest, modulus(plus(loadScalar(a + (i * n + j) * BYTES), negated(mirrored))));
    }
  }
  return largest;
}

/**
 * Gives `left` (rows by rank) the phases that make the first largest entry of each column real and
 * positive, and `right` (rank by columns) those that keep the product.
 */
export function fixVectorPhases(
  rows: i32,
  rank: i32,
  columns: i32,
  left: usize,
  right: usize,
): void {
  const stride = rank * BYTES;
  for (let k = 0; k < rank; k++) {
    const column = left + k * BYTES;
    let largest: f64 = 0;
    if (!COMPLEX && rank === 1) largest = absSquared(scalar(largestMagnitude(rows, column), 0));
    else
      for (let i = 0; i < rows; i++) {
        const squared = absSquared(loadScalar(column + i * stride));
        if (squared > largest) largest = squared;
      }
    // A vector that truncation will drop may have been left zero.
    if (largest === 0) continue;
    let pivot = column;
    while (absSquared(loadScalar(pivot)) < TIE * TIE * largest) pivot += stride;
    const entry = loadScalar(pivot);
    if (re(entry) > 0 && im(entry) === 0) continue;
    const magnitude = sqrt(absSquared(entry));
    const phase = COMPLEX ? scaled(entry, 1 / magnitude) : scalar(-1, 0);
    scale(rows, conj(phase), column, stride);
    scale(columns, phase, right + k * columns * BYTES, BYTES);
    storeScalar(pivot, scalar(magnitude, 0));
  }
}

/** Clears `r` below its diagonal, which is real, and moves the diagonal's signs into `q`. */
export function fixQrSigns(rows: i32, rank: i32, columns: i32, q: usize, r: usize): void {
  for (let k = 0; k < rank; k++) {
    const row = r + k * columns * BYTES;
    const diagonal = row + k * BYTES;
    memory.fill(row, 0, k * BYTES);
    const value = re(loadScalar(diagonal));
    if (value < 0) {
      scale(columns - k, scalar(-1, 0), diagonal, BYTES);
      scale(rows, scalar(-1, 0), q + k * BYTES, rank * BYTES);
    }
    storeScalar(diagonal, scalar(abs(value), 0));
  }
}

/**
 * The same conventions for the first columns of a column-major matrix alone: singular vectors, or else a Q,
 * whose `r` is column-major with as many rows.
 */
export function fixColumnPhases(rows: i32, columns: i32, vectors: usize, r: usize): void {
  for (let k = 0; k < columns; k++, vectors += <usize>rows * BYTES) {
    if (r === 0) fixVectorPhases(rows, 1, 0, vectors, 0);
    else if (re(loadScalar(r + <usize>k * (rows + 1) * BYTES)) < 0)
      scale(rows, scalar(-1, 0), vectors, BYTES);
  }
}
