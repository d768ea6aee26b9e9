import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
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
import { checkLarge, factorizeLarge } from "#large";
import { copy } from "../elementwise/ops.js";
import { settings, settingsFor } from "../settings.js";
import type { CpuStorage } from "../storage.js";
import { aligned } from "../wasm/memory.js";
import { MAX_BYTES, MIN_SHARED_COST, type Scratch, scratchOf } from "../wasm/scratch.js";
import { noConvergence, notFinite, overflow, subjectOf } from "./errors.js";
import { countsAmong, type Factorization, runInLockstep } from "./lockstep.js";
import { methods, type Problem, rescale } from "./methods.js";
import {
  isLoneFactorization,
  kindPaysWithLapack,
  type OversizeKind,
  powerOfTwoNear,
} from "./rules.js";
import { costOf, LapackSolver, outcomeOf, type Solver, type Steps, WasmSolver } from "./solvers.js";

/** The solvers to try on a matrix whose smaller side is `rank`, in order. */
export type SolverChoice = (
  scratch: Scratch,
  dtype: FloatDType,
  rank: number,
  isTruncated: boolean,
  isLone: boolean,
  kind: FactorizationKind,
) => Solver[];

function defaultSolvers(
  scratch: Scratch,
  dtype: FloatDType,
  rank: number,
  isTruncated: boolean,
  isLone: boolean,
  kind: FactorizationKind,
): Solver[] {
  const { blas } = settings();
  const wasm = new WasmSolver(scratch, dtype);
  const isNative = blas && kindPaysWithLapack(kind, dtype, rank, isTruncated);
  return isNative ? [new LapackSolver(dtype, isLone), wasm] : [wasm];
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
  return { offset, rows, columns, factors, spare, work, end };
}

/** The factorisations of a batch, each in scratch unless it needs more than `maxBytes` there. */
export class CpuFactorization implements Prepared<CpuStorage> {
  readonly #kind: FactorizationKind;
  readonly #keep: number;
  readonly #dtype: FloatDType;
  readonly #layouts: readonly Layout[];
  readonly #large: readonly Layout[];
  readonly #cost: number;
  readonly #solvers: SolverChoice;

  constructor(
    { kind, matrices, keep = Infinity }: FactorizationSpec,
    dtype: FloatDType,
    solvers: SolverChoice = defaultSolvers,
    maxBytes: number = MAX_BYTES,
  ) {
    this.#kind = kind;
    this.#keep = keep;
    this.#dtype = dtype;
    this.#solvers = solvers;
    const written = factorizations[kind].map(() => 0);
    const layouts = matrices.map((matrix) => layOut(kind, dtype, matrix, written));
    this.#layouts = layouts.filter(({ end }) => end <= maxBytes);
    this.#large = layouts.filter(({ end }) => end > maxBytes);
    this.#cost = this.#costOf(this.#layouts);
    this.#checkLarge();
  }

  run([input]: readonly Region<CpuStorage>[], outputs: readonly CpuStorage[]): void {
    // The BLAS may have been turned off since.
    this.#checkLarge();
    for (const layout of this.#large) this.#runLarge(layout, input, outputs);
    const { threads } = settingsFor(this.#cost);
    const lanes = threads * scratchOf(0).kernels(this.#dtype).GEMM_WORK_BYTES.value;
    const shared =
      threads > 1 &&
      this.#cost >= 4 * MIN_SHARED_COST &&
      !this.#isOneLapackCall() &&
      this.#layouts.every(({ end }) => lanes + end <= MAX_BYTES);
    // Alone, each matrix finds the cache warm from the last.
    const limit = shared || this.#keep < Infinity ? MAX_GROUP_BYTES : 0;
    const layouts = this.#layouts;
    for (let next = 0; next < layouts.length; ) {
      const first = next;
      const bases = [shared ? lanes : 0];
      do bases.push(bases[bases.length - 1] + layouts[next++].end);
      while (next < layouts.length && bases[bases.length - 1] + layouts[next].end <= limit);
      const scratch = scratchOf(bases[bases.length - 1], shared);
      const members = layouts.slice(first, next);
      const total = this.#costOf(members);
      const group = members.map((layout, i) => {
        const isLone = isLoneFactorization(this.#costOf([layout]), total, threads);
        return this.#start(scratch, bases[i], layout, isLone, input, outputs);
      });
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

  #costOf(matrices: readonly MatrixBlock[]): number {
    return matrices.reduce((sum, { rows, columns }) => sum + costOf(this.#dtype, rows, columns), 0);
  }

  /** Our threads then have nothing to share. */
  #isOneLapackCall(): boolean {
    if (this.#layouts.length !== 1 || !settings().blas) return false;
    const [{ rows, columns }] = this.#layouts;
    return kindPaysWithLapack(
      this.#kind,
      this.#dtype,
      Math.min(rows, columns),
      this.#keep < Infinity,
    );
  }

  #checkLarge(): void {
    for (const { rows, columns, end } of this.#large)
      checkLarge(this.#kind, this.#dtype, rows, columns, end);
  }

  #runLarge(
    { offset, rows, columns, factors }: Layout,
    { storage, offset: start }: Region<CpuStorage>,
    outputs: readonly CpuStorage[],
  ): void {
    const matrix = {
      storage,
      offset: start + offset,
      shape: [rows, columns],
      strides: [columns, 1],
    };
    for (const [i, factor] of factorizeLarge(this.#kind as OversizeKind, matrix).entries()) {
      const { shape } = factor;
      const first = factors[i].output / dtypes[factors[i].dtype].parts;
      copy(factor, { storage: outputs[i], offset: first, shape, strides: [shape[1], 1] });
    }
  }

  #start(
    scratch: Scratch,
    base: number,
    layout: Layout,
    isLone: boolean,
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
      subject: subjectOf(kind, rows, columns),
      kernels: scratch.kernels(dtype),
      dtype,
      rows,
      columns,
      matrix: base,
      factors: factors.map(({ address }) => base + address),
      spare: base + layout.spare,
      work: base + layout.work,
    };
    const solvers = this.#solvers(
      scratch,
      dtype,
      Math.min(rows, columns),
      this.#keep < Infinity,
      isLone,
      kind,
    );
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
          throw overflow(problem.subject, dtype);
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
  throw notFinite(subject, data);
}
