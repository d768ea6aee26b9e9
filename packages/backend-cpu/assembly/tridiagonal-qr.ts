// The eigenproblem of a symmetric tridiagonal matrix, by implicit QR iteration with Wilkinson's shift.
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

/** One sweep over `count` off-diagonal entries from d[0] and e[0], `step` (1 or -1) apart. */
function sweep(count: i32, d: usize, e: usize, step: i32, turns: usize): void {
  const last = (count - 1) * step;
  const corner = get(d, last + step);
  const coupling = get(e, last);
  const halfGap = (get(d, last) - corner) / 2;
  const shift =
    corner - coupling * (coupling / (halfGap + copysign(length(halfGap, coupling), halfGap)));

  let f = get(d, 0) - shift;
  let bulge = get(e, 0);
  for (let k = 0, i = 0; k < count; k++, i += step) {
    const r = length(f, bulge);
    const turn = rotation(f, bulge, r);
    if (k > 0) set(e, i - step, r);
    const mixed = (get(d, i + step) - get(d, i)) * sine(turn) + 2 * cosine(turn) * get(e, i);
    set(d, i, get(d, i) + sine(turn) * mixed);
    set(d, i + step, get(d, i + step) - sine(turn) * mixed);
    f = cosine(turn) * mixed - get(e, i);
    if (k + 1 < count) {
      bulge = sine(turn) * get(e, i + step);
      set(e, i + step, cosine(turn) * get(e, i + step));
    }
    v128.store(turns + k * 16, turn);
  }
  set(e, last, f);
}

function isCoupled(d: usize, e: usize, i: i32): bool {
  const coupling = get(e, i);
  const floor = ROUNDOFF * ROUNDOFF * abs(get(d, i) * get(d, i + 1));
  if (coupling * coupling > floor + NEGLIGIBLE * NEGLIGIBLE) return true;
  set(e, i, 0);
  return false;
}

/**
 * Diagonalises the matrix with diagonal d and off-diagonal e, as z diag(d) zᵀ, where d is not
 * sorted. Returns false after `maxSweeps` sweeps per value, on average.
 */
export function solveTridiagonal(n: i32, d: usize, e: usize, z: Rotations, maxSweeps: i32): bool {
  let budget = <i64>maxSweeps * n;
  let downwards = true;
  let previousLow = n;
  for (let high = n - 1; high > 0; ) {
    let low = high;
    while (low > 0 && isCoupled(d, e, low - 1)) low--;
    if (low === high) {
      high--;
      continue;
    }
    if (--budget < 0) return false;
    // A new block is swept from its larger end, so that a graded one converges fast.
    if (high < previousLow) downwards = abs(get(d, low)) >= abs(get(d, high));
    previousLow = low;
    const count = high - low;
    if (downwards) sweep(count, d + low * 8, e + low * 8, 1, z.sweep(low, 1, count));
    else sweep(count, d + high * 8, e + (high - 1) * 8, -1, z.sweep(high, -1, count));
  }
  return true;
}
