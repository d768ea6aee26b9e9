// Gaussian elimination and Cholesky's method, in blocks. Matrices here are row-major.
import { ACCUMULATE, CONJUGATE, copyMatrix } from "./copy";
import { GEMM_WORK_BYTES, gemm } from "./gemm";
import { BYTES, conj, im, loadScalar, negated, over, re, scalar, storeScalar } from "./scalar";
import { axpy, scale } from "./vector";

const BLOCK: i32 = 32;

export function luWorkBytes(rows: f64, columns: f64): f64 {
  return GEMM_WORK_BYTES + max(rows * BLOCK, columns) * BYTES;
}

function entry(matrix: usize, stride: usize, row: i32, column: i32): usize {
  return matrix + <usize>row * stride + <usize>column * BYTES;
}

function size(x: v128): f64 {
  return abs(re(x)) + abs(im(x));
}

/** target -= left times right, where right and target have rows `stride` apart. */
function subtractProduct(
  m: i32,
  n: i32,
  k: i32,
  left: usize,
  down: usize,
  across: usize,
  flags: i32,
  right: usize,
  target: usize,
  stride: usize,
  work: usize,
): void {
  if (m <= 0 || n <= 0) return;
  const minusLeft = work + GEMM_WORK_BYTES;
  copyMatrix(m, k, left, down, across, minusLeft, k * BYTES, BYTES, -1, flags);
  gemm(
    m,
    n,
    k,
    minusLeft,
    k * BYTES,
    BYTES,
    right,
    stride,
    BYTES,
    target,
    stride,
    ACCUMULATE,
    work,
  );
}

/** Leaves L and U in `a`, with partial pivoting, and in `order` the old place of each row. */
export function lu(rows: i32, columns: i32, a: usize, order: usize, work: usize): void {
  const stride = <usize>columns * BYTES;
  const rank = min(rows, columns);
  for (let i = 0; i < rows; i++) store<i32>(order + i * 4, i);
  for (let first = 0; first < rank; first += BLOCK) {
    const end = min(first + BLOCK, rank);
    for (let k = first; k < end; k++) {
      let best = k;
      for (let i = k + 1; i < rows; i++) {
        if (size(loadScalar(entry(a, stride, i, k))) > size(loadScalar(entry(a, stride, best, k))))
          best = i;
      }
      if (best !== k) {
        memory.copy(work, a + k * stride, stride);
        memory.copy(a + k * stride, a + best * stride, stride);
        memory.copy(a + best * stride, work, stride);
        const old = load<i32>(order + k * 4);
        store<i32>(order + k * 4, load<i32>(order + best * 4));
        store<i32>(order + best * 4, old);
      }
      const pivot = entry(a, stride, k, k);
      if (size(loadScalar(pivot)) === 0) continue;
      for (let i = k + 1; i < rows; i++) {
        const below = entry(a, stride, i, k);
        storeScalar(below, over(loadScalar(below), loadScalar(pivot)));
        axpy(end - k - 1, negated(loadScalar(below)), pivot + BYTES, below + BYTES);
      }
    }
    for (let i = first + 1; i < end; i++) {
      for (let k = first; k < i; k++) {
        axpy(
          columns - end,
          negated(loadScalar(entry(a, stride, i, k))),
          entry(a, stride, k, end),
          entry(a, stride, i, end),
        );
      }
    }
    subtractProduct(
      rows - end,
      columns - end,
      end - first,
      entry(a, stride, end, first),
      stride,
      BYTES,
      0,
      entry(a, stride, first, end),
      entry(a, stride, end, end),
      stride,
      work,
    );
  }
}

/** For `a` = (U, B) with a regular upper triangle U, replaces B by the X with U X = B. */
export function substituteBack(n: i32, columns: i32, a: usize, work: usize): void {
  const stride = <usize>columns * BYTES;
  const width = columns - n;
  for (let end = n; end > 0; end -= BLOCK) {
    const first = max(end - BLOCK, 0);
    for (let i = end - 1; i >= first; i--) {
      const row = entry(a, stride, i, n);
      for (let k = i + 1; k < end; k++)
        axpy(width, negated(loadScalar(entry(a, stride, i, k))), entry(a, stride, k, n), row);
      const pivot = loadScalar(entry(a, stride, i, i));
      for (let j = 0; j < width; j++)
        storeScalar(row + j * BYTES, over(loadScalar(row + j * BYTES), pivot));
    }
    subtractProduct(
      first,
      width,
      end - first,
      entry(a, stride, 0, first),
      stride,
      BYTES,
      0,
      entry(a, stride, first, n),
      entry(a, stride, 0, n),
      stride,
      work,
    );
  }
}

/** Replaces `a`, of which the upper triangle is read, by the U with Uᴴ U = a. False if there is none. */
export function cholesky(n: i32, a: usize, work: usize): bool {
  const stride = <usize>n * BYTES;
  for (let first = 0; first < n; first += BLOCK) {
    const end = min(first + BLOCK, n);
    for (let k = first; k < end; k++) {
      const diagonal = entry(a, stride, k, k);
      const square = re(loadScalar(diagonal));
      if (!(square > 0)) return false;
      memory.fill(a + k * stride, 0, k * BYTES);
      scale(n - k, scalar(1 / sqrt(square), 0), diagonal, BYTES);
      storeScalar(diagonal, scalar(sqrt(square), 0));
      for (let i = k + 1; i < end; i++) {
        const above = entry(a, stride, k, i);
        axpy(n - i, negated(conj(loadScalar(above))), above, entry(a, stride, i, i));
      }
    }
    // Rows are updated a few at a time, from their diagonal on, which saves the lower half.
    for (let i = end; i < n; i += 4 * BLOCK) {
      const panel = entry(a, stride, first, i);
      subtractProduct(
        min(4 * BLOCK, n - i),
        n - i,
        end - first,
        panel,
        BYTES,
        stride,
        CONJUGATE,
        panel,
        entry(a, stride, i, i),
        stride,
        work,
      );
    }
  }
  return true;
}

/**
 * Whether a pivot of the first `n` columns of an LU decomposition is no more than the rounding error
 * of the terms that cancelled in it. Unlike a bound on the pivots, that ignores the scale of rows.
 */
export function hasNoisePivot(n: i32, columns: i32, a: usize, epsilon: f64): bool {
  const stride = <usize>columns * BYTES;
  for (let k = 0; k < n; k++) {
    let noise: f64 = 0;
    for (let j = 0; j < k; j++)
      noise +=
        epsilon *
        size(loadScalar(entry(a, stride, k, j))) *
        size(loadScalar(entry(a, stride, j, k)));
    if (size(loadScalar(entry(a, stride, k, k))) <= n * noise) return true;
  }
  return false;
}
