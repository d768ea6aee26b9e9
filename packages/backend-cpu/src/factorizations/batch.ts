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
import { aligned } from "../wasm/memory.js";
import { checkScratchSize, MIN_SHARED_COST, type Scratch, scratchOf } from "../wasm/scratch.js";
import { noConvergence } from "./errors.js";
import { countsAmong, type Factorization, runInLockstep } from "./lockstep.js";
import { methods, type Problem } from "./methods.js";
import { paysWithLapack, powerOfTwoNear } from "./rules.js";
import { costOf, lapackSolver, outcomeOf, type Solver, type Steps, WasmSolver } from "./solvers.js";

/** The solvers to try on a matrix whose smaller side is `rank`, in order. */
export type SolverChoice = (
  scratch: Scratch,
  dtype: FloatDType,
  rank: number,
  isTruncated: boolean,
) => Solver[];

function defaultSolvers(
  scratch: Scratch,
  dtype: FloatDType,
  rank: number,
  isTruncated: boolean,
): Solver[] {
  const { blas } = settings();
  const wasm = new WasmSolver(scratch, dtype);
  const isNative = blas && paysWithLapack(dtype, rank, isTruncated);
  return isNative ? [lapackSolver(scratch, dtype, blas), wasm] : [wasm];
}

/** The matrices of a group are in scratch together, so that threads can share them. */
const MAX_GROUP_BYTES = 2 ** 26;

/** Where one matrix and its factors lie in scratch, from the matrix on, and in the outputs. */
interface Layout extends MatrixBlock {
  readonly factors: readonly {
    address: number;
    dtype: FloatDType | "int32";
    length: number;
    output: number;
  }[];
  readonly spare: number;
  readonly work: number;
  readonly end: number;
}

/** Advances `written`, which counts the entries of each output so far. */
function layOut(
  kind: FactorizationKind,
  dtype: FloatDType,
  { offset, rows, columns }: MatrixBlock,
  written: number[],
): Layout {
  const spare = aligned(rows * columns * dtypes[dtype].bytes);
  let work = 2 * spare;
  const factors = factorizations[kind].map((factor, i) => {
    const length = factorShape(factor, rows, columns).reduce((a, b) => a * b);
    const place = {
      address: work,
      dtype: factorDType(factor, dtype) as FloatDType | "int32",
      length,
      output: written[i],
    };
    work += aligned(length * dtypes[place.dtype].bytes);
    written[i] += length * dtypes[place.dtype].parts;
    return place;
  });
  const kernels = scratchOf(0).kernels(dtype);
  const end =
    rows * columns > 0 ? aligned(work + methods[kind].workBytes(kernels, rows, columns)) : 0;
  checkScratchSize(kind, end);
  return { offset, rows, columns, factors, spare, work, end };
}

/** The factorisations of a batch, each in scratch. */
export class CpuFactorization implements Prepared<CpuStorage> {
  readonly #kind: FactorizationKind;
  readonly #keep: number;
  readonly #dtype: FloatDType;
  readonly #layouts: readonly Layout[];
  readonly #cost: number;
  readonly #solvers: SolverChoice;

  constructor(
    { kind, matrices, keep = Infinity }: FactorizationSpec,
    dtype: FloatDType,
    solvers: SolverChoice = defaultSolvers,
  ) {
    this.#kind = kind;
    this.#keep = keep;
    this.#dtype = dtype;
    this.#solvers = solvers;
    const written = factorizations[kind].map(() => 0);
    this.#layouts = matrices.map((matrix) => layOut(kind, dtype, matrix, written));
    this.#cost = matrices.reduce((sum, { rows, columns }) => sum + costOf(dtype, rows, columns), 0);
  }

  run([input]: readonly Region<CpuStorage>[], outputs: readonly CpuStorage[]): void {
    const shared = settings().threads > 1 && this.#cost >= 4 * MIN_SHARED_COST;
    // Alone, each matrix finds the cache warm from the last.
    const limit = shared || this.#keep < Infinity ? MAX_GROUP_BYTES : 0;
    const layouts = this.#layouts;
    for (let next = 0; next < layouts.length; ) {
      const first = next;
      const bases = [0];
      do bases.push(bases[bases.length - 1] + layouts[next++].end);
      while (next < layouts.length && bases[bases.length - 1] + layouts[next].end <= limit);
      const scratch = scratchOf(bases[bases.length - 1], shared);
      const group = layouts
        .slice(first, next)
        .map((layout, i) => this.#start(scratch, bases[i], layout, input, outputs));
      runInLockstep(
        scratch,
        this.#dtype,
        group.map(({ steps }) => steps),
        (asking) =>
          countsAmong(
            asking.map((i) => group[i].values()),
            this.#keep,
          ),
      );
    }
  }

  #start(
    scratch: Scratch,
    base: number,
    layout: Layout,
    input: Region<CpuStorage>,
    outputs: readonly CpuStorage[],
  ): Factorization {
    const [kind, dtype] = [this.#kind, this.#dtype];
    const { rows, columns, factors } = layout;
    const { parts } = dtypes[dtype];
    const start = (input.offset + layout.offset) * parts;
    const data = (input.storage.data as FloatArray).subarray(start, start + rows * columns * parts);
    const method = methods[kind];
    const problem: Problem = {
      subject: `${kind}: the ${rows} by ${kind === "solve" ? rows : columns} matrix`,
      kernels: scratch.kernels(dtype),
      dtype,
      rows,
      columns,
      matrix: base,
      factors: factors.map(({ address }) => base + address),
      spare: base + layout.spare,
      work: base + layout.work,
    };
    const solvers = this.#solvers(scratch, dtype, Math.min(rows, columns), this.#keep < Infinity);
    const factorAt = (i: number): FloatArray =>
      scratch.array(factors[i].dtype, problem.factors[i], factors[i].length);
    const scaled = method.scaledFactor ?? 0;
    let unit = 1;

    function* factorize(): Steps {
      for (const solver of data.length > 0 ? solvers : []) {
        const largest = load(scratch, problem, data);
        unit = method.scaledFactor === undefined ? 1 : powerOfTwoNear(largest, dtype);
        rescale(scratch, dtype, base, rows * columns, 1 / unit);
        if (!(yield* outcomeOf(method.run(problem, solver)))) continue;

        rescale(
          scratch,
          factors[scaled].dtype as FloatDType,
          problem.factors[scaled],
          factors[scaled].length,
          unit,
        );
        if (
          !Number.isFinite(
            problem.kernels.largestMagnitude(factorAt(scaled).length, problem.factors[scaled]),
          )
        )
          throw new NumericalError(
            "NOT_FINITE",
            `${problem.subject} has factors too large for ${dtype}. Scale it down first.`,
          );
        for (const [i, { output }] of factors.entries())
          (outputs[i].data as FloatArray).set(factorAt(i), output);
        return true;
      }
      if (data.length > 0) throw noConvergence(problem.subject);
      // Of a matrix with no entries, only an order of rows holds anything, and it leaves them in place.
      for (const [i, { output, length }] of factors.entries())
        for (let k = 0; k < length; k++) (outputs[i].data as FloatArray)[output + k] = k;
      return true;
    }
    return {
      steps: factorize(),
      values: () => factorAt(scaled).map((value) => value * unit),
    };
  }
}

/** Copies the matrix into scratch, and returns its largest magnitude. */
function load(
  scratch: Scratch,
  { subject, kernels, dtype, rows, columns, matrix }: Problem,
  data: FloatArray,
): number {
  scratch.array(dtype, matrix, rows * columns).set(data);
  const largest = kernels.largestMagnitude(data.length, matrix);
  if (Number.isFinite(largest)) return largest;
  throw new NumericalError(
    "NOT_FINITE",
    `${subject} holds ${data.find((entry) => !Number.isFinite(entry))}, but every entry must be finite. Look for an ` +
      "overflow or a division by zero in the steps that made it.",
  );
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
