// Householder reductions to bidiagonal and tridiagonal form. Each step passes over the matrix once:
// a pair of columns takes the updates of the step before, and gives its share of this step's
// products while it is still in the L1 cache.
import { Condensed } from "./condensed";
import { makeReflector } from "./householder";
import { set } from "./rotations";
import {
  at,
  BYTES,
  conj,
  loadScalar,
  negated,
  over,
  plus,
  re,
  SINGLE,
  scalar,
  scaled,
  storeScalar,
  times,
} from "./scalar";
import { axpy, axpy2, dot, scale, updateAndDot } from "./vector";

/** In a shorter row, products with its entries may have underflowed. */
const MIN_ROW_LENGTH: f64 = SINGLE ? 2.0 ** -50 : 2.0 ** -400;
/** Room for the partial sums of `updateAndDot`, which its two results then replace. */
const DOTS_BYTES = 128;

function element(list: usize, index: i32): v128 {
  return loadScalar(list + index * BYTES);
}

function addTo(address: usize, x: v128): void {
  storeScalar(address, plus(loadScalar(address), x));
}

export function reductionWorkBytes(rows: f64): f64 {
  return DOTS_BYTES + 4 * rows * BYTES;
}

/**
 * Reduces `a` to Q B Pᴴ. The reflectors of Q stay in `a`; reflector k of P starts at entry (k + 1, k)
 * of the square matrix `p`.
 */
export function bidiagonalize(
  rows: i32,
  columns: i32,
  a: usize,
  p: usize,
  leftTaus: usize,
  rightTaus: usize,
  problem: Condensed,
  work: usize,
): void {
  const stride = <usize>rows * BYTES;
  const zero = scalar(0, 0);
  memory.fill(work, 0, <usize>reductionWorkBytes(rows));
  // Column j still lacks byLeft[j] times the last left reflector, and byRight[j] times `image`.
  const byLeft = work + DOTS_BYTES;
  const byRight = byLeft + stride;
  let image = byRight + stride;
  let next = image + stride;
  for (let k = 0; k < columns; k++) {
    const height = rows - k;
    const v = at(a, stride, k, k);
    const before = k > 0 ? v - stride : image;
    const y = image + k * BYTES;
    axpy2(height, element(byLeft, k), before, element(byRight, k), y, v);
    const leftTau = makeReflector(height, v);
    storeScalar(leftTaus + k * BYTES, leftTau);
    set(problem.diagonal, k, re(loadScalar(v)));
    if (k + 1 === columns) break;
    storeScalar(v, scalar(1, 0));

    // The row that the right reflector is made from is not yet normalised, and so neither is `sum`.
    const w = at(p, columns * BYTES, 0, k);
    const sum = next + (k + 1) * BYTES;
    memory.fill(sum, 0, (height - 1) * BYTES);
    for (let i = k + 1; i < columns; i += 2) {
      const j = min(i + 1, columns - 1);
      const first = at(a, stride, k, i);
      const second = at(a, stride, k, j);
      updateAndDot(
        height,
        before,
        y,
        v,
        first,
        element(byLeft, i),
        element(byRight, i),
        second,
        element(byLeft, j),
        element(byRight, j),
        work,
      );
      for (let column = i; column <= j; column++) {
        const weight = negated(times(conj(leftTau), v128.load(work + (column - i) * 16)));
        storeScalar(byLeft + column * BYTES, weight);
        storeScalar(w + column * BYTES, conj(plus(loadScalar(at(a, stride, k, column)), weight)));
      }
      axpy2(
        height - 1,
        i > k + 1 ? element(w, i) : zero,
        first + BYTES,
        j > i ? element(w, j) : zero,
        second + BYTES,
        sum,
      );
    }

    const width = columns - k - 1;
    const head = w + (k + 1) * BYTES;
    const alpha = loadScalar(head);
    const rightTau = makeReflector(width, head);
    const beta = re(loadScalar(head));
    storeScalar(rightTaus + k * BYTES, rightTau);
    set(problem.offDiagonal, k, beta);
    storeScalar(head, scalar(1, 0));
    if (abs(beta) >= MIN_ROW_LENGTH && re(rightTau) !== 0) {
      scale(height - 1, over(scalar(1, 0), plus(alpha, scalar(-beta, 0))), sum, BYTES);
    } else {
      memory.fill(sum, 0, (height - 1) * BYTES);
      for (let j = k + 2; j < columns; j++)
        axpy(height - 1, element(w, j), at(a, stride, k + 1, j), sum);
    }
    const lacking = dot(width, byLeft + (k + 1) * BYTES, head, false);
    axpy2(height - 1, scalar(1, 0), at(a, stride, k + 1, k + 1), lacking, v + BYTES, sum);
    for (let j = k + 1; j < columns; j++)
      storeScalar(byRight + j * BYTES, negated(times(rightTau, conj(element(w, j)))));
    next = image;
    image = sum - (k + 1) * BYTES;
  }
}

/** Entry (row, column) of the lower triangle, after `-= v wᴴ + w vᴴ`. */
function updated(address: usize, v: usize, w: usize, row: i32, column: i32): v128 {
  const change = plus(
    times(element(v, row), conj(element(w, column))),
    times(element(w, row), conj(element(v, column))),
  );
  storeScalar(address, plus(loadScalar(address), negated(change)));
  return loadScalar(address);
}

/** Reduces the lower triangle of `a` to Q T Qᴴ. Reflector k starts at entry (k + 1, k). */
export function tridiagonalize(
  n: i32,
  a: usize,
  taus: usize,
  problem: Condensed,
  work: usize,
): void {
  const stride = <usize>n * BYTES;
  memory.fill(work, 0, <usize>reductionWorkBytes(n));
  // The matrix still lacks -= u wᴴ + w uᴴ, for the last reflector u. All lists are indexed by row.
  let w = work + DOTS_BYTES;
  let image = w + stride;
  for (let k = 0; k < n; k++) {
    const v = at(a, stride, 0, k);
    const u = k > 0 ? v - stride : w;
    axpy2(
      n - k,
      negated(conj(element(w, k))),
      u + k * BYTES,
      negated(conj(element(u, k))),
      w + k * BYTES,
      v + k * BYTES,
    );
    set(problem.diagonal, k, re(element(v, k)));
    const size = n - k - 1;
    if (size === 0) break;
    const head = v + (k + 1) * BYTES;
    const tau = makeReflector(size, head);
    storeScalar(taus + k * BYTES, tau);
    set(problem.offDiagonal, k, re(loadScalar(head)));
    storeScalar(head, scalar(1, 0));

    const product = image + (k + 1) * BYTES;
    memory.fill(product, 0, size * BYTES);
    for (let i = k + 1; i < n; i += 2) {
      const j = i + 1;
      addTo(image + i * BYTES, scaled(element(v, i), re(updated(at(a, stride, i, i), u, w, i, i))));
      if (j === n) break;
      const below = <usize>(j + 1) * BYTES;
      const first = at(a, stride, j + 1, i);
      const second = first + stride;
      updateAndDot(
        n - j - 1,
        u + below,
        w + below,
        v + below,
        first,
        negated(conj(element(w, i))),
        negated(conj(element(u, i))),
        second,
        negated(conj(element(w, j))),
        negated(conj(element(u, j))),
        work,
      );
      axpy2(n - j - 1, element(v, i), first, element(v, j), second, image + below);
      const corner = updated(first - BYTES, u, w, j, i);
      const diagonal = scaled(element(v, j), re(updated(second - BYTES, u, w, j, j)));
      addTo(image + i * BYTES, plus(conj(v128.load(work)), times(conj(corner), element(v, j))));
      addTo(
        image + j * BYTES,
        plus(plus(conj(v128.load(work, 16)), times(corner, element(v, i))), diagonal),
      );
    }
    scale(size, tau, product, BYTES);
    axpy(size, scaled(times(tau, dot(size, product, head, true)), -0.5), head, product);
    image = w;
    w = product - (k + 1) * BYTES;
  }
}
