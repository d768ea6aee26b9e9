/** Orthonormal bases of the columns of matrices in a workspace, by SVD, eigh or QR. Only that one factor is formed. */
import { dtypes, type FloatArray, NumericalError } from "@unitensor/core-storage";
import { account, startClock } from "@unitensor/core-storage/backend";
import type { PlacedMatrix } from "@unitensor/core-storage/internal";
import { checkLarge, factorizeLarge } from "#large";
import type { CpuView } from "../elementwise/lines.js";
import { copy } from "../elementwise/ops.js";
import { noConvergence, subjectOf } from "../factorizations/errors.js";
import {
  isLoneFactorization,
  LONE_COSTS,
  MIN_THREADS_FOR_ONE_SIDE,
  paysWithLapack,
} from "../factorizations/rules.js";
import { costOf } from "../factorizations/solvers.js";
import { flopsOf } from "../factorizations/workload.js";
import { blasThreads, settings, settingsFor } from "../settings.js";
import { CpuStorage } from "../storage.js";
import type { Call } from "../wasm/calls.js";
import { type Scratch, scratchOf } from "../wasm/scratch.js";
import { type Arena, Residence } from "./arena.js";
import { METHOD, OUTCOME, Room } from "./basis-runner.js";

type Kind = "svd" | "eigh" | "qr";
type Matrix = PlacedMatrix<Residence>;

const NO_VALUES = new Float64Array();

function viewOf(
  arena: Arena,
  { memory, offset, rows, columns, rowStride, columnStride }: Matrix,
): CpuView {
  const storage = CpuStorage.adopt(memory.dtype, arena.arrayOf(memory), memory.length);
  return { storage, offset, shape: [rows, columns], strides: [rowStride, columnStride] };
}

/** The factorisation of one matrix, in a room of its own. */
class OneSidedFactorization {
  readonly memory: Residence;
  readonly cost: number;
  values: Float64Array = NO_VALUES;
  readonly #arena: Arena;
  readonly #kind: Kind;
  readonly #matrix: Matrix;
  readonly #method: number;
  /** Those of the matrix that is factorised, which for right vectors is the transpose. */
  readonly #rows: number;
  readonly #columns: number;
  /** From the start of `memory` on. */
  readonly #room: Room;
  #outcome = 0;

  constructor(arena: Arena, kind: Kind, matrix: Matrix) {
    const { dtype } = matrix.memory;
    const { bytes } = dtypes[dtype];
    // A square matrix is loaded as it lies.
    const flips =
      matrix.rows === matrix.columns ? matrix.columnStride === 1 : matrix.rows < matrix.columns;
    this.#arena = arena;
    this.#kind = kind;
    this.#matrix = matrix;
    this.#method = kind !== "svd" ? METHOD[kind] : flips ? METHOD.right : METHOD.left;
    const rows = this.#method === METHOD.right ? matrix.columns : matrix.rows;
    const columns = this.#method === METHOD.right ? matrix.rows : matrix.columns;
    this.#rows = rows;
    this.#columns = columns;
    this.#room = new Room(0, rows, columns, bytes);
    const kernels = scratchOf(0).kernels(dtype);
    const work = kernels[`${kind}WorkBytes`](rows, columns);
    const end = this.#room.work + Math.max(work, rows * columns * bytes);
    this.cost = costOf(dtype, rows, columns);
    this.memory = new Residence(dtype, Math.ceil(end / bytes));
  }

  /** `total` is the cost of its group. */
  begin(total: number): Call {
    const { dtype, address } = this.memory;
    let source = this.#matrix;
    // One that lies outside the arena waits in the work space.
    if (source.memory.address === undefined) {
      source = this.#inRoom(this.#room.work, source.columns);
      copy(viewOf(this.#arena, this.#matrix), viewOf(this.#arena, source));
    }
    const { bytes } = dtypes[dtype];
    const flips = this.#method === METHOD.right;
    const args = [
      this.#method,
      this.#rows,
      this.#columns,
      address as number,
      (source.memory.address as number) + source.offset * bytes,
      bytes * (flips ? source.columnStride : source.rowStride),
      bytes * (flips ? source.rowStride : source.columnStride),
    ];
    const { cost } = this;
    const { blas, threads } = settings();
    // A solver keeps our threads spinning between its steps, and they would hold up the library's on a short call.
    const isLone =
      blas !== undefined &&
      cost >= LONE_COSTS.large &&
      isLoneFactorization(cost, total, threads) &&
      (this.#method === METHOD.qr || blasThreads() >= MIN_THREADS_FOR_ONE_SIDE);
    const isNative =
      this.#method === METHOD.qr
        ? blas !== undefined && paysWithLapack(dtype, Math.min(this.#rows, this.#columns), false)
        : isLone;
    args.push(Number(isNative));
    return { kernel: "beginBasis", args, cost, isLone };
  }

  /** Takes the result of `begin`. */
  accept({ numbers, singles }: Scratch, outcome: number): void {
    if (outcome === OUTCOME.failed) throw noConvergence(this.#subject);
    if (outcome === OUTCOME.notFinite)
      throw new NumericalError(
        "NOT_FINITE",
        `${this.#subject} holds NaN or infinity. Look for an overflow or a division by zero in the steps that made it.`,
      );
    this.#outcome = outcome;
    if (this.#method === METHOD.qr) return;
    const address = this.memory.address as number;
    const reals = dtypes[this.memory.dtype].array === Float32Array ? singles : numbers;
    const first = (address + this.#room.s) / reals.BYTES_PER_ELEMENT;
    const isNegated = this.#method === METHOD.eigh && outcome === OUTCOME.values;
    const unit = isNegated ? -numbers[address / 8] : numbers[address / 8];
    this.values = new Float64Array(this.#columns);
    for (let i = 0; i < this.#columns; i++) this.values[i] = Math.max(0, unit * reals[first + i]);
  }

  /** Adds a call for each part of the vectors, which has `width` of them. */
  finish(
    calls: Call[],
    { memory, offset, columns: kept, rowStride, columnStride }: Matrix,
    width: number,
  ): void {
    const { bytes, parts } = dtypes[memory.dtype];
    const target = memory.address === undefined ? 0 : memory.address + offset * bytes;
    const each =
      parts ** 2 * this.#rows * (this.#outcome === OUTCOME.values ? 2 * this.#columns : MOVE_COST);
    for (let part = 0; part * width < kept; part++) {
      const args = [
        this.#method,
        this.#rows,
        this.#columns,
        this.memory.address as number,
        this.#outcome,
        part,
        kept,
        target,
        bytes * rowStride,
        bytes * columnStride,
      ];
      calls.push({
        kernel: "finishBasis",
        args,
        cost: each * Math.min(width, kept - part * width),
      });
    }
  }

  /** For a target that lies outside the arena. */
  copyOut(target: Matrix): void {
    const vectors = this.#inRoom(this.#room.u, target.columns);
    copy(viewOf(this.#arena, vectors), viewOf(this.#arena, target));
  }

  get #subject(): string {
    return subjectOf(this.#kind, this.#rows, this.#columns);
  }

  /** A column-major matrix that is as high as the given one. */
  #inRoom(start: number, columns: number): Matrix {
    const [{ memory }, { rows }] = [this, this.#matrix];
    const offset = start / dtypes[memory.dtype].bytes;
    return { memory, offset, rows, columns, rowStride: 1, columnStride: rows };
  }
}

/** Moving an element across takes about as long as this many multiplications. */
const MOVE_COST = 16;

function totalCost(group: readonly OneSidedFactorization[]): number {
  let total = 0;
  for (const { cost } of group) total += cost;
  return total;
}

/** Factorises the matrices of a group side by side. `targetsFor` is called once all have their values. */
function runGroup(
  arena: Arena,
  group: readonly OneSidedFactorization[],
  targetsFor: () => readonly Matrix[],
): void {
  const rooms: Residence[] = [];
  for (const { memory } of group) rooms.push(memory);
  const { dtype } = rooms[0];
  try {
    const scratch = arena.admit(rooms) as Scratch;
    const firstHalves: Call[] = [];
    const total = totalCost(group);
    for (const one of group) firstHalves.push(one.begin(total));
    const outcomes = scratch.run(dtype, firstHalves);
    for (let i = 0; i < group.length; i++) group[i].accept(scratch, outcomes[i]);
    const targets = targetsFor();
    for (const { memory, columns } of targets) if (columns > 0) arena.tryAdmit(memory);
    const width: number = scratch.kernels(dtype).PART_COLUMNS.value;
    const calls: Call[] = [];
    for (let i = 0; i < targets.length; i++) group[i].finish(calls, targets[i], width);
    scratch.start(dtype, calls);
    for (let i = 0; i < targets.length; i++)
      if (targets[i].columns > 0 && targets[i].memory.address === undefined)
        group[i].copyOut(targets[i]);
  } finally {
    for (const room of rooms) arena.free(room);
  }
}

/** Factorises matrices that do not fit in the arena together. */
function runSingly(
  arena: Arena,
  kind: Kind,
  matrices: readonly Matrix[],
  all: readonly OneSidedFactorization[],
  targetsFor: () => readonly Matrix[],
): void {
  // The SVD of a positive matrix gives its eigenpairs too.
  const largeKind = kind === "qr" ? kind : "svd";
  const isLarge = all.map(({ memory }) => memory.bytes > arena.limit);
  for (const [i, { memory, rows, columns }] of matrices.entries())
    if (isLarge[i]) checkLarge(largeKind, memory.dtype, rows, columns, all[i].memory.bytes);
  // One that fits alone is factorised once for its values and again for its vectors. A larger one keeps its vectors.
  const bases = all.map((one, i) => {
    if (!isLarge[i]) {
      if (kind !== "qr") runGroup(arena, [one], () => []);
      return undefined;
    }
    const [basis, values] = factorizeLarge(largeKind, viewOf(arena, matrices[i]));
    if (kind !== "qr") one.values = Float64Array.from(values.storage.data as FloatArray);
    return basis;
  });
  for (const [i, target] of targetsFor().entries()) {
    const basis = bases[i];
    if (target.columns === 0) continue;
    if (basis) copy({ ...basis, shape: [basis.shape[0], target.columns] }, viewOf(arena, target));
    else runGroup(arena, [all[i]], () => [target]);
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
  const all: OneSidedFactorization[] = [];
  for (const matrix of matrices) all.push(new OneSidedFactorization(arena, kind, matrix));
  const choose = (): readonly Matrix[] => {
    const paused = startClock();
    const targets = targetsFor(all.map(({ values }) => values));
    // The caller's choice is no part of the factorisation.
    if (began !== undefined && paused !== undefined) began += performance.now() - paused;
    return targets;
  };
  for (const { memory } of all) arena.checkFits(memory.bytes);
  settingsFor(totalCost(all));
  if (all.reduce((sum, { memory }) => sum + memory.bytes, 0) <= arena.limit)
    runGroup(arena, all, choose);
  else runSingly(arena, kind, matrices, all, choose);
  if (began === undefined) return;
  arena.join();
  const { bytes, parts } = dtypes[matrices[0].memory.dtype];
  let [flops, elements] = [0, 0];
  for (const { rows, columns } of matrices) {
    flops += parts ** 2 * flopsOf[kind](Math.max(rows, columns), Math.min(rows, columns));
    elements += rows * (columns + Math.min(rows, columns));
  }
  account(kind, began, flops, elements * bytes);
}
