/** Takes one row-major matrix through a column-major solver, to row-major factors with fixed phases. */
import { type DType, dtypes, NumericalError } from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";
import type { Kernels } from "../wasm/kernels.js";
import type { Solver } from "./solvers.js";

/** One matrix in scratch, with the addresses of all that its factorisation needs. */
export interface Problem {
  readonly kernels: Kernels;
  readonly dtype: DType;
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
  /** The factor that grows with the matrix, and so must be scaled back. */
  readonly scaledFactor: number;
  workBytes(kernels: Kernels, rows: number, columns: number): number;
  /** Returns false if the solver failed. */
  run(problem: Problem, solver: Solver): boolean;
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

/** Puts the matrix in `spare`, column-major. */
function loadColumnMajor(problem: Problem): void {
  toRowMajor(problem, problem.columns, problem.rows, problem.matrix, problem.spare);
}

function svd(problem: Problem, solver: Solver): boolean {
  const { kernels, rows, columns, matrix, spare, work } = problem;
  const [u, s, vh] = problem.factors;
  if (rows <= columns) {
    // Read as column-major, the matrix is its own transpose, whose factors are ours, swapped.
    if (!solver.svd(columns, rows, matrix, vh, s, u, work)) return false;
  } else {
    loadColumnMajor(problem);
    if (!solver.svd(rows, columns, spare, matrix, s, u, work)) return false;
    toRowMajor(problem, columns, columns, u, vh);
    toRowMajor(problem, rows, columns, matrix, u);
  }
  kernels.fixVectorPhases(rows, Math.min(rows, columns), columns, u, vh);
  return true;
}

function eigh(problem: Problem, solver: Solver): boolean {
  const { kernels, dtype, rows: n, matrix, spare, work } = problem;
  const [values, vectors] = problem.factors;
  const defect = kernels.hermitianDefect(n, matrix);
  const largest = kernels.largestMagnitude(n * n * dtypes[dtype].parts, matrix);
  if (defect > Math.sqrt(dtypes[dtype].epsilon) * largest) {
    throw new NumericalError(
      "NOT_HERMITIAN",
      `eigh: the ${n} by ${n} matrix differs from its conjugate transpose by ` +
        `${(defect / largest).toPrecision(2)} times its largest entry, but must be Hermitian. If ` +
        "that is rounding error, pass the mean of the two.",
    );
  }
  loadColumnMajor(problem);
  if (!solver.eigh(n, spare, values, work)) return false;
  toRowMajor(problem, n, n, spare, vectors);
  kernels.fixVectorPhases(n, n, 0, vectors, 0);
  return true;
}

function qr(problem: Problem, solver: Solver): boolean {
  const { kernels, rows, columns, matrix, spare, work } = problem;
  const [q, r] = problem.factors;
  const rank = Math.min(rows, columns);
  loadColumnMajor(problem);
  if (!solver.qr(rows, columns, spare, matrix, work)) return false;
  toRowMajor(problem, rows, rank, matrix, q);
  toRowMajor(problem, rank, columns, spare, r, rows);
  kernels.fixQrSigns(rows, rank, columns, q, r);
  return true;
}

export const methods: Readonly<Record<FactorizationKind, Method>> = {
  svd: {
    scaledFactor: 1,
    workBytes: (kernels, m, n) => kernels.svdWorkBytes(Math.max(m, n), Math.min(m, n)),
    run: svd,
  },
  eigh: { scaledFactor: 0, workBytes: (kernels, n) => kernels.eighWorkBytes(n), run: eigh },
  qr: { scaledFactor: 1, workBytes: (kernels, m, n) => kernels.qrWorkBytes(m, n), run: qr },
};
