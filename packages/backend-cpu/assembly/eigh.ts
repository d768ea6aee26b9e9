// The Hermitian eigenproblem: Householder reduction to tridiagonal form, its solution, and the
// reflectors applied back. The vectors come in parts, which threads can share.
import { Condensed, padded } from "./condensed";
import { applyReflectors, PART_COLUMNS, reflectorWorkBytes } from "./householder";
import { tridiagonalize } from "./reductions";
import { BYTES, REAL_BYTES } from "./scalar";

/** The work space has the condensed problem, the reduced matrix with its taus, and room for each part. */
function bytesBefore(n: f64, part: f64): f64 {
  return Condensed.bytes(n) + padded((n + 1) * n * BYTES) + part * padded(reflectorWorkBytes(n, n));
}

export function eighWorkBytes(n: f64): f64 {
  return bytesBefore(n, ceil(n / PART_COLUMNS));
}

/** Finds the eigenvalues of `a`, of which the lower triangle is read. False if it fails. */
export function eighValues(
  n: i32,
  a: usize,
  values: usize,
  work: usize,
  maxSweeps: i32,
  team: usize,
): bool {
  const stride = <usize>n * BYTES;
  const problem = Condensed.create(n, work);
  const reduced = work + <usize>Condensed.bytes(n);
  memory.copy(reduced, a, n * stride);
  tridiagonalize(n, reduced, reduced + n * stride, problem, work + <usize>bytesBefore(n, 0), team);
  if (!problem.solve(true, maxSweeps, team)) return false;
  for (let k = 0; k < n; k++) store<Real>(values + k * REAL_BYTES, <Real>problem.value(k));
  return true;
}

/** After `eighValues`, writes one part of the first `kept` columns of `vectors`. */
export function eighVectors(
  n: i32,
  vectors: usize,
  work: usize,
  part: i32,
  kept: i32,
  team: usize,
): void {
  const stride = <usize>n * BYTES;
  const problem = changetype<Condensed>(work);
  const reduced = work + <usize>Condensed.bytes(n);
  const first = part * PART_COLUMNS;
  const count = min(PART_COLUMNS, kept - first);
  const target = vectors + first * stride;
  for (let k = 0; k < count; k++)
    problem.writeVector(problem.left, first + k, 1, target + k * stride);
  const room = work + <usize>bytesBefore(n, part);
  applyReflectors(
    n - 1,
    count,
    n - 1,
    reduced + BYTES,
    stride,
    reduced + n * stride,
    target + BYTES,
    stride,
    false,
    room,
    team,
  );
}
