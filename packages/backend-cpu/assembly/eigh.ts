// The Hermitian eigenproblem: Householder reduction to tridiagonal form, its solution, and the
// reflectors applied back.
import { Condensed, padded } from "./condensed";
import { applyReflectors, makeReflector, reflectorWorkBytes } from "./householder";
import { get, set } from "./rotations";
import {
  at,
  BYTES,
  conj,
  loadScalar,
  negated,
  plus,
  REAL_BYTES,
  re,
  scalar,
  scaled,
  storeScalar,
  times,
} from "./scalar";
import { axpy, axpy2, dot, scale } from "./vector";

/** image = matrix v, for a Hermitian matrix given by its lower triangle. */
function multiplyHermitian(n: i32, matrix: usize, stride: usize, v: usize, image: usize): void {
  memory.fill(image, 0, n * BYTES);
  for (let j = 0; j < n; j++) {
    const diagonal = at(matrix, stride, j, j);
    const weight = loadScalar(v + j * BYTES);
    const entry = image + j * BYTES;
    const fromRow = dot(n - j - 1, diagonal + BYTES, v + (j + 1) * BYTES, true);
    storeScalar(
      entry,
      plus(loadScalar(entry), plus(fromRow, scaled(weight, re(loadScalar(diagonal))))),
    );
    axpy(n - j - 1, weight, diagonal + BYTES, entry + BYTES);
  }
}

/** Reduces `a` to Q T Qᴴ. Reflector k starts at entry (k + 1, k). `w` is room for one column. */
function tridiagonalize(n: i32, a: usize, taus: usize, w: usize, problem: Condensed): void {
  const stride = <usize>n * BYTES;
  for (let k = 0; k < n; k++) {
    set(problem.diagonal, k, re(loadScalar(at(a, stride, k, k))));
    const size = n - k - 1;
    if (size === 0) break;
    const v = at(a, stride, k + 1, k);
    const tau = makeReflector(size, v);
    storeScalar(taus + k * BYTES, tau);
    set(problem.offDiagonal, k, re(loadScalar(v)));
    storeScalar(v, scalar(1, 0));

    // Reflecting from both sides is rest -= v wᴴ + w vᴴ, for this w.
    const rest = v + stride;
    multiplyHermitian(size, rest, stride, v, w);
    scale(size, tau, w, BYTES);
    axpy(size, scaled(times(tau, dot(size, w, v, true)), -0.5), v, w);
    for (let j = 0; j < size; j++) {
      const vj = v + j * BYTES;
      const wj = w + j * BYTES;
      const column = at(rest, stride, j, j);
      axpy2(size - j, negated(conj(loadScalar(wj))), vj, negated(conj(loadScalar(vj))), wj, column);
    }
  }
}

export function eighWorkBytes(n: f64): f64 {
  return padded(reflectorWorkBytes(n, n)) + padded(Condensed.bytes(n)) + (n * n + 2 * n) * BYTES;
}

/** Replaces `a`, of which the lower triangle is read, by its eigenvectors. False if it fails. */
export function eigh(n: i32, a: usize, values: usize, work: usize, maxSweeps: i32): bool {
  const stride = <usize>n * BYTES;
  const problem = Condensed.create(n, work + <usize>padded(reflectorWorkBytes(n, n)));
  const reduced = changetype<usize>(problem) + <usize>padded(Condensed.bytes(n));
  const taus = reduced + n * stride;
  memory.copy(reduced, a, n * stride);
  tridiagonalize(n, reduced, taus, taus + stride, problem);
  if (!problem.solve(true, maxSweeps)) return false;

  for (let k = 0; k < n; k++) {
    const index = problem.ranked(k);
    store<Real>(values + k * REAL_BYTES, <Real>get(problem.values, index));
    problem.left.writeColumn(index, 1, a + k * stride);
  }
  applyReflectors(n - 1, n, n - 1, reduced + BYTES, stride, taus, a + BYTES, stride, false, work);
  return true;
}
