/** The small eigenproblems of the Krylov solvers, on the CPU, where nothing needs disposing of. */
import {
  abs,
  type Complex,
  concat,
  conj,
  imag,
  linalg,
  matmul,
  matrixTranspose,
  real,
  type Tensor,
} from "@unitensor/core-tensor";
import { numbersOf } from "./numbers.js";

/** Higher for an eigenvalue that is more wanted. It changes no faster than the value. */
export type Score = (value: Complex) => number;

export interface Ritz {
  /** The most wanted first. */
  readonly values: Complex[];
  /** The magnitude of the last entry of each vector. */
  readonly lasts: number[];
  /** The first `count`, in columns. */
  vectors(count: number): Tensor;
}

/** Orthonormal columns `q` with `matrix q = q t`. */
export interface Subspace {
  readonly q: Tensor;
  readonly t: Tensor;
}

/** Directions of less weight among some eigenvectors are taken for rounding error. */
const MIN_WEIGHT = 1e-7;
const MAX_LEAK = 1e3 * Number.EPSILON;

const adjoint = (matrix: Tensor): Tensor => conj(matrixTranspose(matrix));

export function ritzPairs(matrix: Tensor, hermitian: boolean, score: Score): Ritz {
  const { values, vectors } = hermitian
    ? linalg.eigh(matrix.add(adjoint(matrix)).div(2))
    : linalg.eig(matrix);
  const list = numbersOf(values);
  const order = [...list.keys()].sort((i, j) => score(list[j]) - score(list[i]));
  const lasts = lastEntries(vectors);
  return {
    values: order.map((i) => list[i]),
    lasts: order.map((i) => lasts[i]),
    vectors: (count) => vectors.slice(":", order.slice(0, count)),
  };
}

/** The magnitude of the last entry of each column, on which its residual depends. */
export function lastEntries(columns: Tensor): number[] {
  return abs(columns.slice(-1)).toArray() as number[];
}

function spanOf(matrix: Tensor, columns: Tensor, hermitian: boolean): Subspace {
  let q = columns;
  // A real operator keeps a real basis, which spans both vectors of each complex conjugate pair.
  const isReal = matrix.dtype === "float64";
  if (!hermitian && (isReal || q.shape[1] > 1)) {
    const { u, s } = linalg.svd(isReal ? concat([real(q), imag(q)], { axis: 1 }) : q);
    const rank = (s.toArray() as number[]).filter((weight) => weight > MIN_WEIGHT).length;
    q = u.slice(":", `:${rank}`);
  }
  return { q, t: matmul(adjoint(q), matmul(matrix, q)) };
}

/**
 * The span of the first `count` eigenvectors, or of fewer: as many as give at most `room` columns
 * and are not so nearly parallel that their span is lost in rounding.
 */
export function leadingSubspace(
  matrix: Tensor,
  { vectors }: Ritz,
  hermitian: boolean,
  count: number,
  room: number,
): Subspace {
  const size = linalg.norm(matrix).item();
  for (let taken = count; ; taken--) {
    const { q, t } = spanOf(matrix, vectors(taken), hermitian);
    const leak = linalg.norm(matmul(matrix, q).sub(matmul(q, t))).item();
    if (taken === 1 || (q.shape[1] <= room && leak <= MAX_LEAK * size)) return { q, t };
  }
}
