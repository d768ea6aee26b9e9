// The thin SVD: Householder reduction to bidiagonal form, its SVD, and the reflectors applied back.
import { Condensed, padded } from "./condensed";
import { CONJUGATE, copyMatrix } from "./copy";
import { applyReflectors, makeReflector, reflect, reflectorWorkBytes } from "./householder";
import { get, set } from "./rotations";
import {
  at,
  BYTES,
  conj,
  loadScalar,
  negated,
  REAL_BYTES,
  re,
  scalar,
  storeScalar,
  times,
} from "./scalar";
import { axpy, axpy2 } from "./vector";

/**
 * Reduces `a` to Q B Pᴴ. The reflectors of Q stay in `a`; reflector k of P starts at entry (k + 1, k)
 * of the square matrix `p`. `image` is room for one column.
 */
function bidiagonalize(
  rows: i32,
  columns: i32,
  a: usize,
  p: usize,
  leftTaus: usize,
  rightTaus: usize,
  image: usize,
  problem: Condensed,
): void {
  const stride = <usize>rows * BYTES;
  for (let k = 0; k < columns; k++) {
    const v = at(a, stride, k, k);
    const leftTau = makeReflector(rows - k, v);
    storeScalar(leftTaus + k * BYTES, leftTau);
    set(problem.diagonal, k, re(loadScalar(v)));

    const width = columns - k - 1;
    const height = rows - k - 1;
    if (width === 0) break;
    const w = at(p, columns * BYTES, k + 1, k);
    for (let j = 0; j < width; j++) {
      const column = at(a, stride, k, k + 1 + j);
      reflect(rows - k, v, conj(leftTau), column);
      storeScalar(w + j * BYTES, conj(loadScalar(column)));
    }
    const rightTau = makeReflector(width, w);
    storeScalar(rightTaus + k * BYTES, rightTau);
    set(problem.offDiagonal, k, re(loadScalar(w)));
    storeScalar(w, scalar(1, 0));

    // rest -= tau (rest w) wᴴ
    const rest = at(a, stride, k + 1, k + 1);
    memory.copy(image, rest, height * BYTES);
    let next = 1;
    for (; next + 1 < width; next += 2) {
      const column = rest + next * stride;
      const weight = w + next * BYTES;
      axpy2(height, loadScalar(weight), column, loadScalar(weight + BYTES), column + stride, image);
    }
    if (next < width) axpy(height, loadScalar(w + next * BYTES), rest + next * stride, image);
    for (let j = 0; j < width; j++) {
      const weight = negated(times(rightTau, conj(loadScalar(w + j * BYTES))));
      axpy(height, weight, image, rest + j * stride);
    }
  }
}

export function svdWorkBytes(rows: f64, columns: f64): f64 {
  const own = (2 * columns * columns + 2 * columns + rows) * BYTES;
  return padded(reflectorWorkBytes(rows, columns)) + padded(Condensed.bytes(columns)) + own;
}

/** Factorises `a`, which has at least as many rows as columns and is destroyed. False if it fails. */
export function svd(
  rows: i32,
  columns: i32,
  a: usize,
  u: usize,
  s: usize,
  vh: usize,
  work: usize,
  maxSweeps: i32,
): bool {
  const long = <usize>rows * BYTES;
  const short = <usize>columns * BYTES;
  const problem = Condensed.create(
    columns,
    work + <usize>padded(reflectorWorkBytes(rows, columns)),
  );
  const p = changetype<usize>(problem) + <usize>padded(Condensed.bytes(columns));
  const v = p + columns * short;
  const leftTaus = v + columns * short;
  const rightTaus = leftTaus + short;
  bidiagonalize(rows, columns, a, p, leftTaus, rightTaus, rightTaus + short, problem);
  if (!problem.solve(false, maxSweeps)) return false;

  memory.fill(u, 0, columns * long);
  for (let k = 0; k < columns; k++) {
    const index = problem.ranked(k);
    const value = get(problem.values, index);
    store<Real>(s + k * REAL_BYTES, <Real>abs(value));
    problem.left.writeColumn(index, 1, u + k * long);
    problem.right.writeColumn(index, value < 0 ? -1 : 1, v + k * short);
  }
  const count = columns - 1;
  applyReflectors(rows, columns, columns, a, long, leftTaus, u, long, false, work);
  applyReflectors(
    count,
    columns,
    count,
    p + BYTES,
    short,
    rightTaus,
    v + BYTES,
    short,
    false,
    work,
  );
  copyMatrix(columns, columns, v, BYTES, short, vh, short, BYTES, 1, CONJUGATE);
  return true;
}
