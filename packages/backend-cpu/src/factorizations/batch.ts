import { dtypes, type FloatArray, type FloatDType, NumericalError } from "@unitensor/core-storage";
import {
  type FactorizationKind,
  type FactorizationSpec,
  factorDType,
  factorizations,
  factorShape,
  type MatrixBlock,
  type Prepared,
  type Region,
} from "@unitensor/core-storage/backend";
import { settings } from "../settings.js";
import type { CpuStorage } from "../storage.js";
import { aligned, checkScratchSize, type Scratch, scratchOf } from "../wasm/scratch.js";
import { noConvergence } from "./errors.js";
import { methods, type Problem } from "./methods.js";
import { lapackSolver, type Solver, wasmSolver } from "./solvers.js";

/** The solvers to try on a matrix whose smaller side is `rank`, in order. */
export type SolverChoice = (scratch: Scratch, dtype: FloatDType, rank: number) => Solver[];

/** Smaller matrices are done in wasm before LAPACK has been called. */
const MIN_LAPACK_RANK = 12;

function defaultSolvers(scratch: Scratch, dtype: FloatDType, rank: number): Solver[] {
  const { blas } = settings();
  const wasm = wasmSolver(scratch, dtype);
  return blas && rank >= MIN_LAPACK_RANK ? [lapackSolver(scratch, dtype, blas), wasm] : [wasm];
}

/** Where one matrix and its factors lie in scratch. The matrix itself is at address 0. */
interface Layout extends MatrixBlock {
  readonly factors: readonly { address: number; dtype: FloatDType | "int32"; length: number }[];
  readonly spare: number;
  readonly work: number;
  readonly end: number;
}

function layOut(
  kind: FactorizationKind,
  dtype: FloatDType,
  { offset, rows, columns }: MatrixBlock,
): Layout {
  const spare = aligned(rows * columns * dtypes[dtype].bytes);
  let work = 2 * spare;
  const factors = factorizations[kind].map((factor) => {
    const length = factorShape(factor, rows, columns).reduce((a, b) => a * b);
    const place = {
      address: work,
      dtype: factorDType(factor, dtype) as FloatDType | "int32",
      length,
    };
    work += aligned(length * dtypes[place.dtype].bytes);
    return place;
  });
  const kernels = scratchOf(0).kernels(dtype);
  const end = rows * columns > 0 ? work + methods[kind].workBytes(kernels, rows, columns) : 0;
  checkScratchSize(kind, end);
  return { offset, rows, columns, factors, spare, work, end };
}

/** Of a matrix with no entries, only an order of rows holds anything, and it leaves them in place. */
function emptyFactors({ factors }: Layout): Int32Array[] {
  return factors.map(({ length }) => Int32Array.from({ length }, (_, i) => i));
}

/** Factorises the matrices of a batch one after another, each in scratch. */
export class CpuFactorization implements Prepared<CpuStorage> {
  readonly #kind: FactorizationKind;
  readonly #dtype: FloatDType;
  readonly #layouts: readonly Layout[];
  readonly #solvers: SolverChoice;

  constructor(
    { kind, matrices }: FactorizationSpec,
    dtype: FloatDType,
    solvers: SolverChoice = defaultSolvers,
  ) {
    this.#kind = kind;
    this.#dtype = dtype;
    this.#solvers = solvers;
    this.#layouts = matrices.map((matrix) => layOut(kind, dtype, matrix));
  }

  run([input]: readonly Region<CpuStorage>[], outputs: readonly CpuStorage[]): void {
    const { parts } = dtypes[this.#dtype];
    const written = outputs.map(() => 0);
    for (const layout of this.#layouts) {
      const start = (input.offset + layout.offset) * parts;
      const data = (input.storage.data as FloatArray).subarray(
        start,
        start + layout.rows * layout.columns * parts,
      );
      const factors = data.length > 0 ? this.#factorize(layout, data) : emptyFactors(layout);
      factors.forEach((factor, i) => {
        (outputs[i].data as FloatArray).set(factor, written[i]);
        written[i] += factor.length;
      });
    }
  }

  /** Returns the factors as views of scratch. */
  #factorize({ rows, columns, factors, spare, work, end }: Layout, data: FloatArray): FloatArray[] {
    const dtype = this.#dtype;
    const method = methods[this.#kind];
    const scratch = scratchOf(end);
    const kernels = scratch.kernels(dtype);
    const addresses = factors.map(({ address }) => address);
    const subject = `${this.#kind}: the ${rows} by ${this.#kind === "solve" ? rows : columns} matrix`;
    const problem: Problem = {
      subject,
      kernels,
      dtype,
      rows,
      columns,
      matrix: 0,
      factors: addresses,
      spare,
      work,
    };

    for (const solver of this.#solvers(scratch, dtype, Math.min(rows, columns))) {
      scratch.array(dtype, problem.matrix, rows * columns).set(data);
      const largest = kernels.largestMagnitude(data.length, problem.matrix);
      if (!Number.isFinite(largest)) {
        const value = data.find((entry) => !Number.isFinite(entry));
        throw new NumericalError(
          "NOT_FINITE",
          `${subject} holds ${value}, but every entry must be finite. Look for an overflow or a ` +
            "division by zero in the steps that made it.",
        );
      }
      const unit = method.scaledFactor === undefined ? 1 : powerOfTwoNear(largest, dtype);
      rescale(scratch, dtype, problem.matrix, rows * columns, 1 / unit);
      if (!method.run(problem, solver)) continue;

      const { address, length, dtype: held } = factors[method.scaledFactor ?? 0];
      rescale(scratch, held as FloatDType, address, length, unit);
      if (!Number.isFinite(kernels.largestMagnitude(length * dtypes[held].parts, address))) {
        throw new NumericalError(
          "NOT_FINITE",
          `${subject} has factors too large for ${dtype}. Scale it down first.`,
        );
      }
      return factors.map((factor) => scratch.array(factor.dtype, factor.address, factor.length));
    }
    throw noConvergence(subject);
  }
}

/** Dividing by a power of two is exact. Both it and its inverse must be normal numbers of the dtype. */
function powerOfTwoNear(value: number, dtype: FloatDType): number {
  const limit = dtypes[dtype].array === Float32Array ? 126 : 1022;
  return value === 0 ? 1 : 2 ** Math.max(-limit, Math.min(limit, Math.round(Math.log2(value))));
}

function rescale(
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
