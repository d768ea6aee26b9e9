/** Orthonormal bases of the columns of matrices in a workspace, by SVD or QR. Only that one factor is formed. */
import { dtypes, type FloatDType, NumericalError, realOf } from "@unitensor/core-storage";
import { account, startClock } from "@unitensor/core-storage/backend";
import type { PlacedMatrix } from "@unitensor/core-storage/internal";
import type { CpuView } from "../elementwise/lines.js";
import { copy } from "../elementwise/ops.js";
import { defaultSolvers, powerOfTwoNear, rescale } from "../factorizations/batch.js";
import { noConvergence } from "../factorizations/errors.js";
import { runInLockstep } from "../factorizations/lockstep.js";
import { methods } from "../factorizations/methods.js";
import { HOW_MANY, outcomeOf, type Steps } from "../factorizations/solvers.js";
import { flopsOf } from "../factorizations/workload.js";
import { CpuStorage } from "../storage.js";
import { aligned, checkScratchSize, MAX_BYTES, type Scratch, scratchOf } from "../wasm/scratch.js";
import { type Arena, Residence } from "./arena.js";

type Kind = "svd" | "qr";
type Matrix = PlacedMatrix<Residence>;

const transposed = (matrix: Matrix): Matrix => ({
  ...matrix,
  rows: matrix.columns,
  columns: matrix.rows,
  rowStride: matrix.columnStride,
  columnStride: matrix.rowStride,
});

/** The factorisation of one matrix, in a room of its own. The solvers take column-major matrices. */
class OneSidedFactorization {
  readonly room: Residence;
  values: Float64Array = new Float64Array();
  /** Where the vectors go. It is set before the answer to `HOW_MANY`. */
  target: Matrix | undefined;
  readonly #arena: Arena;
  readonly #kind: Kind;
  readonly #source: Matrix;
  /** Whether the solver gets the transpose, whose right vectors are the left ones of the matrix. */
  readonly #isFlipped: boolean;
  /** The bytes before the matrix, the left vectors, the right ones, the values, and the solver's work space. */
  readonly #offsets = [0];

  constructor(arena: Arena, kind: Kind, matrix: Matrix) {
    const { rows, columns, columnStride, memory } = matrix;
    const { bytes } = dtypes[memory.dtype];
    const rank = Math.min(rows, columns);
    this.#arena = arena;
    this.#kind = kind;
    // The SVD takes no wide matrix, and a square one is loaded as it lies.
    this.#isFlipped = kind === "svd" && (rows === columns ? columnStride === 1 : rows < columns);
    this.#source = this.#isFlipped ? transposed(matrix) : matrix;
    let end = 0;
    for (const length of [rows * columns, rows * columns, rank * rank, rank]) {
      end += aligned(length * bytes);
      this.#offsets.push(end);
    }
    end += methods[kind].workBytes(scratchOf(0).kernels(memory.dtype), rows, columns);
    checkScratchSize(kind, end + MAX_BYTES - arena.limit);
    this.room = new Residence(memory.dtype, Math.ceil(end / bytes));
  }

  *steps(scratch: Scratch): Steps {
    const { rows, columns } = this.#source;
    const { dtype } = this.room;
    const { bytes, parts } = dtypes[dtype];
    const rank = Math.min(rows, columns);
    const subject = `${this.#kind}: the ${rows} by ${columns} matrix`;
    const [a, u, vh, s, work] = this.#offsets.map(
      (offset) => offset + (this.room.address as number),
    );
    const inRoom = (address: number, height: number, width: number): Matrix => {
      const offset = (address - a) / bytes;
      return {
        memory: this.room,
        offset,
        rows: height,
        columns: width,
        rowStride: 1,
        columnStride: height,
      };
    };
    const kernels = scratch.kernels(dtype);
    let kept: number | undefined;
    for (const solver of defaultSolvers(scratch, dtype, rank, this.#kind === "svd")) {
      yield* this.#copy(this.#source, inRoom(a, rows, columns));
      const largest = kernels.largestMagnitude(rows * columns * parts, a);
      if (!Number.isFinite(largest))
        throw new NumericalError(
          "NOT_FINITE",
          `${subject} holds NaN or infinity. Look for an overflow or a division by zero in the steps that made it.`,
        );
      // Most matrices are parts of a normalised state, and are spared a pass.
      const unit = largest > 2 ** -12 && largest < 2 ? 1 : powerOfTwoNear(largest, dtype);
      rescale(scratch, dtype, a, rows * columns, 1 / unit);
      const steps = outcomeOf(
        this.#kind === "qr"
          ? solver.qr(rows, columns, a, u, work)
          : solver.svd(rows, columns, a, u, s, vh, work, this.#isFlipped ? "right" : "left"),
      );
      // The wasm SVD asks between its values and its vectors. Other methods end without asking.
      let state = steps.next();
      while (!state.done && state.value !== HOW_MANY) state = steps.next(yield state.value);
      if (state.value === false) continue;
      if (this.#kind === "svd") {
        this.values = new Float64Array(scratch.array(realOf(dtype) as FloatDType, s, rank));
        for (let i = 0; i < rank; i++) this.values[i] *= unit;
      }
      kept = yield HOW_MANY;
      if (!state.done) state = steps.next(kept);
      while (!state.done) state = steps.next(yield state.value);
      break;
    }
    if (kept === undefined) throw noConvergence(subject);
    if (kept === 0) return true;

    const height = this.#isFlipped ? columns : rows;
    if (this.#isFlipped)
      yield* this.#copy(
        { ...transposed(inRoom(vh, rank, rank)), columns: kept },
        inRoom(u, height, kept),
      );
    kernels.fixColumnPhases(height, kept, u, this.#kind === "qr" ? a : 0);
    yield* this.#copy(inRoom(u, height, kept), this.target as Matrix);
    return true;
  }

  *#copy(source: Matrix, target: Matrix): Steps {
    const { dtype } = this.room;
    const { bytes, parts } = dtypes[dtype];
    const [from, to] = [source, target].map((own) =>
      target.columnStride === 1 ? own : transposed(own),
    );
    if (from.memory.address === undefined || to.memory.address === undefined) {
      copy(this.#viewOf(from), this.#viewOf(to));
      return true;
    }
    const fields = ({ memory, offset, rowStride, columnStride }: Matrix): number[] => [
      (memory.address as number) + offset * bytes,
      rowStride * bytes,
      columnStride * bytes,
    ];
    const args = [to.rows, to.columns, ...fields(from), ...fields(to), 1, 0];
    yield [{ kernel: "copyMatrix", args, cost: TRANSPOSITION_COST * parts * to.rows * to.columns }];
    return true;
  }

  #viewOf({ memory, offset, rows, columns, rowStride, columnStride }: Matrix): CpuView {
    const storage = CpuStorage.adopt(memory.dtype, this.#arena.arrayOf(memory), memory.length);
    return { storage, offset, shape: [rows, columns], strides: [rowStride, columnStride] };
  }
}

/** Moving an element across takes about as long as this many multiplications. */
const TRANSPOSITION_COST = 16;

/** Factorises the matrices of a group side by side. `targetsFor` is called once all have their values. */
function runGroup(
  arena: Arena,
  group: readonly OneSidedFactorization[],
  targetsFor: () => readonly (Matrix | undefined)[],
): void {
  const rooms = group.map(({ room }) => room);
  try {
    const scratch = arena.admit(rooms) as Scratch;
    arena.join();
    const all = group.map((one) => one.steps(scratch));
    runInLockstep(scratch, rooms[0].dtype, all, () =>
      targetsFor().map((target, i) => {
        group[i].target = target;
        if (target) arena.tryAdmit(target.memory);
        return target?.columns ?? 0;
      }),
    );
  } finally {
    for (const room of rooms) arena.free(room);
  }
}

/** There is at least one matrix, and none is empty. */
export function orthonormalize(
  arena: Arena,
  kind: Kind,
  matrices: readonly Matrix[],
  targetsFor: (singularValues: Float64Array[]) => readonly Matrix[],
): void {
  let began = startClock();
  const all = matrices.map((matrix) => new OneSidedFactorization(arena, kind, matrix));
  const choose = (): readonly Matrix[] => {
    const paused = startClock();
    const targets = targetsFor(all.map(({ values }) => values));
    // The caller's choice is no part of the factorisation.
    if (began !== undefined && paused !== undefined) began += performance.now() - paused;
    return targets;
  };
  if (all.reduce((sum, { room }) => sum + room.bytes, 0) <= arena.limit) {
    runGroup(arena, all, choose);
  } else {
    // Where they do not fit together, each is factorised once for its values and again for its vectors.
    for (const one of kind === "svd" ? all : []) runGroup(arena, [one], () => [undefined]);
    for (const [i, target] of choose().entries())
      if (target.columns > 0) runGroup(arena, [all[i]], () => [target]);
  }
  if (began === undefined) return;
  const { bytes, parts } = dtypes[matrices[0].memory.dtype];
  let [flops, elements] = [0, 0];
  for (const { rows, columns } of matrices) {
    flops += parts ** 2 * flopsOf[kind](Math.max(rows, columns), Math.min(rows, columns));
    elements += rows * (columns + Math.min(rows, columns));
  }
  account(kind, began, flops, elements * bytes);
}
