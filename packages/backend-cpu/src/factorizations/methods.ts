/** Takes one row-major matrix through a column-major solver, to row-major factors with fixed phases. */
import { dtypes, type FloatDType, NumericalError } from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";
import { CONJUGATE, type Kernels } from "../wasm/kernels.js";
import type { Scratch } from "../wasm/scratch.js";
import { checkDefect, singular } from "./errors.js";
import { MAX_SWEEPS } from "./rules.js";
import { costOf, LapackSolver, outcomeOf, type Solver, type Steps } from "./solvers.js";

/** One matrix in scratch, with the addresses of all that its factorisation needs. */
export interface Problem {
  /** Names the op and the matrix in errors. */
  readonly subject: string;
  readonly kernels: Kernels;
  readonly dtype: FloatDType;
  readonly rows: number;
  readonly columns: number;
  /** The scaled matrix, which a method may overwrite. */
  readonly matrix: number;
  /** Room for the factors, in the order of `factorizations`. */
  readonly factors: readonly number[];
  /** Room for one more matrix of the same size. */
  readonly spare: number;
  readonly work: number;
}

interface Method {
  /** The factor that grows with the matrix, and so must be scaled back. Elimination needs no scaling. */
  readonly scaledFactor?: number;
  workBytes(kernels: Kernels, rows: number, columns: number): number;
  /** Returns false if the solver failed. */
  run(problem: Problem, solver: Solver): Steps | boolean;
}

/** Copies a `rows` by `columns` matrix from column-major to row-major order. */
function toRowMajor(
  { kernels, dtype }: Problem,
  rows: number,
  columns: number,
  source: number,
  target: number,
  leading = rows,
): void {
  const { bytes } = dtypes[dtype];
  kernels.copyMatrix(
    rows,
    columns,
    source,
    bytes,
    leading * bytes,
    target,
    columns * bytes,
    bytes,
    1,
    0,
  );
}

export function rescale(
  scratch: Scratch,
  dtype: FloatDType,
  address: number,
  length: number,
  factor: number,
): void {
  if (factor === 1) return;
  const { bytes } = dtypes[dtype];
  scratch.kernels(dtype).copyMatrix(1, length, address, 0, bytes, address, 0, bytes, factor, 0);
}

/** Puts the matrix in `spare`, column-major. */
function loadColumnMajor(problem: Problem): void {
  toRowMajor(problem, problem.columns, problem.rows, problem.matrix, problem.spare);
}

function* svd(problem: Problem, solver: Solver): Steps {
  const { kernels, rows, columns, matrix, spare, work } = problem;
  const [u, s, vh] = problem.factors;
  if (rows <= columns) {
    // Read as column-major, the matrix is its own transpose, whose factors are ours, swapped.
    if (!(yield* outcomeOf(solver.svd(columns, rows, matrix, vh, s, u, work)))) return false;
  } else {
    loadColumnMajor(problem);
    if (!(yield* outcomeOf(solver.svd(rows, columns, spare, matrix, s, u, work)))) return false;
    toRowMajor(problem, columns, columns, u, vh);
    toRowMajor(problem, rows, columns, matrix, u);
  }
  kernels.fixVectorPhases(rows, Math.min(rows, columns), columns, u, vh);
  return true;
}

function checkHermitian({ subject, kernels, dtype, rows: n, matrix }: Problem): void {
  const largest = kernels.largestMagnitude(n * n * dtypes[dtype].parts, matrix);
  checkDefect(subject, dtype, kernels.hermitianDefect(n, matrix) / largest);
}

function* eigh(problem: Problem, solver: Solver): Steps {
  const { kernels, rows: n, spare, work } = problem;
  const [values, vectors] = problem.factors;
  checkHermitian(problem);
  loadColumnMajor(problem);
  if (!(yield* outcomeOf(solver.eigh(n, spare, values, work)))) return false;
  toRowMajor(problem, n, n, spare, vectors);
  kernels.fixVectorPhases(n, n, 0, vectors, 0);
  return true;
}

function* qr(problem: Problem, solver: Solver): Steps {
  const { kernels, rows, columns, matrix, spare, work } = problem;
  const [q, r] = problem.factors;
  const rank = Math.min(rows, columns);
  loadColumnMajor(problem);
  if (!(yield* outcomeOf(solver.qr(rows, columns, spare, matrix, work)))) return false;
  toRowMajor(problem, rows, rank, matrix, q);
  toRowMajor(problem, rank, columns, spare, r, rows);
  kernels.fixQrSigns(rows, rank, columns, q, r);
  return true;
}

function* eig(problem: Problem, solver: Solver): Steps {
  const { kernels, dtype, rows: n, matrix, spare, work } = problem;
  const [values, vectors] = problem.factors;
  loadColumnMajor(problem);
  if (solver instanceof LapackSolver) {
    toRowMajor(problem, n, n, matrix, vectors);
    if (!(yield* solver.call("lapackEig", [n, vectors, values, matrix], n, n))) return false;
    // LAPACK always balances, which can spoil the vectors.
    if (!kernels.areEigenpairs(n, spare, values, matrix, vectors, work)) return false;
    toRowMajor(problem, n, n, matrix, vectors);
  } else {
    const args = [n, spare, values, work, MAX_SWEEPS];
    if (!(yield [{ kernel: "eig", args, cost: 10 * costOf(dtype, n, n) }])) return false;
    toRowMajor(problem, n, n, spare, vectors);
  }
  kernels.fixVectorPhases(n, n, 0, vectors, 0);
  return true;
}

/** Copies the columns of the matrix from `first` on. */
function copyColumns(
  { kernels, dtype, rows, columns, matrix }: Problem,
  first: number,
  target: number,
): void {
  const { bytes } = dtypes[dtype];
  const width = columns - first;
  kernels.copyMatrix(
    rows,
    width,
    matrix + first * bytes,
    columns * bytes,
    bytes,
    target,
    width * bytes,
    bytes,
    1,
    0,
  );
}

function lu(problem: Problem): boolean {
  const { kernels, rows, columns, matrix, factors, work } = problem;
  kernels.lu(rows, columns, matrix, factors[1], work);
  copyColumns(problem, 0, factors[0]);
  return true;
}

function solve(problem: Problem): boolean {
  const { subject, kernels, dtype, rows, columns, matrix, factors, spare, work } = problem;
  kernels.lu(rows, columns, matrix, spare, work);
  if (kernels.hasNoisePivot(rows, columns, matrix, dtypes[dtype].epsilon)) throw singular(subject);
  kernels.substituteBack(rows, columns, matrix, work);
  copyColumns(problem, rows, factors[0]);
  return true;
}

function cholesky(problem: Problem): boolean {
  const { subject, kernels, dtype, rows: n, matrix, factors, spare, work } = problem;
  const { bytes } = dtypes[dtype];
  const adjoint = (source: number, target: number): void =>
    kernels.copyMatrix(n, n, source, bytes, n * bytes, target, n * bytes, bytes, 1, CONJUGATE);
  checkHermitian(problem);
  adjoint(matrix, spare);
  if (!kernels.cholesky(n, spare, work)) {
    throw new NumericalError(
      "NOT_POSITIVE_DEFINITE",
      `${subject} is not positive definite. Look at its eigenvalues with eigh(), or use lu().`,
    );
  }
  adjoint(spare, factors[0]);
  return true;
}

function* luByLapack(problem: Problem, lapack: LapackSolver): Steps {
  const { rows, columns, factors, spare } = problem;
  loadColumnMajor(problem);
  if (!(yield* lapack.call("lapackLu", [rows, columns, spare, factors[1]], rows, columns)))
    return false;
  toRowMajor(problem, rows, columns, spare, factors[0]);
  return true;
}

/** Where LAPACK fails, the wasm method runs, and says what is wrong with the matrix. */
function* solveByLapack(problem: Problem, lapack: LapackSolver): Steps {
  const { kernels, dtype, rows, columns, matrix, factors, spare, work } = problem;
  loadColumnMajor(problem);
  if (!(yield* lapack.call("lapackLu", [rows, columns, spare, work], rows, columns))) return false;
  if (!(yield* lapack.call("lapackSubstitute", [rows, columns, spare], rows, columns - rows)))
    return false;
  toRowMajor(problem, rows, columns, spare, matrix);
  copyColumns(problem, rows, factors[0]);
  return !kernels.hasNoisePivot(rows, columns, matrix, dtypes[dtype].epsilon);
}

function* choleskyByLapack(problem: Problem, lapack: LapackSolver): Steps {
  const { rows: n, matrix, factors } = problem;
  checkHermitian(problem);
  // Read as column-major, the matrix is its conjugate, whose U lies as our L does.
  if (!(yield* lapack.call("lapackCholesky", [n, matrix], n, n))) return false;
  copyColumns(problem, 0, factors[0]);
  return true;
}

/** Elimination in wasm is done at once, and by LAPACK in steps. */
const elimination = (
  inWasm: (problem: Problem) => boolean,
  byLapack: (problem: Problem, lapack: LapackSolver) => Steps,
): Method => ({
  workBytes: (kernels, rows, columns) => kernels.luWorkBytes(rows, columns),
  run: (problem, solver) =>
    solver instanceof LapackSolver ? byLapack(problem, solver) : inWasm(problem),
});

export const methods: Readonly<Record<FactorizationKind, Method>> = {
  svd: {
    scaledFactor: 1,
    workBytes: (kernels, m, n) => kernels.svdWorkBytes(Math.max(m, n), Math.min(m, n)),
    run: svd,
  },
  eigh: { scaledFactor: 0, workBytes: (kernels, n) => kernels.eighWorkBytes(n), run: eigh },
  qr: { scaledFactor: 1, workBytes: (kernels, m, n) => kernels.qrWorkBytes(m, n), run: qr },
  eig: { scaledFactor: 0, workBytes: (kernels, n) => kernels.eigWorkBytes(n), run: eig },
  lu: elimination(lu, luByLapack),
  solve: elimination(solve, solveByLapack),
  cholesky: elimination(cholesky, choleskyByLapack),
};
