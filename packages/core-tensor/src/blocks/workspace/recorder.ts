import { type Complex, DTypeError, ShapeError } from "@unitensor/core-storage";
import { CALL, CALL_FLAGS, type TaskTable, TEMPORARIES } from "@unitensor/core-storage/internal";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { checkSize, MatrixView, WorkBuffer } from "./buffer.js";

const OP = "Workspace";
const FIRST_CAPACITY = 256;
/** A solver records short lists while it holds a long one. */
const MAX_SPARES = 2;
const MAX_SPARE_BYTES = 2 ** 24;
const NO_CALLS = new Int32Array();

/** Temporaries are told apart by these, and get their lengths from the tasks. */
const temporaries = Array.from({ length: TEMPORARIES }, () => new WorkBuffer(undefined, 0));
const NO_LENGTHS = temporaries.map(() => 0);

/** Two views of one memory. */
type Table = Pick<TaskTable, "calls" | "numbers">;

function tableOf(capacity: number): Table {
  const calls = new Int32Array(capacity * CALL.length);
  return { calls, numbers: new Float64Array(calls.buffer) };
}

/** Tables that are no longer needed, since most lists run once. */
const spares: Table[] = [];

/** Whether a target is better written as its transpose, whose rows are the contiguous lines. */
function isColumnMajor({ rows, columns, rowStride, columnStride }: MatrixView): boolean {
  // Both are always found, since a branch that is first taken late undoes V8's optimised code.
  const isOneRow = rows === 1;
  const hasWholeColumns = rowStride === 1;
  if (columns === 1) return !isOneRow && hasWholeColumns;
  return columnStride !== 1 && (hasWholeColumns || isOneRow);
}

function misfit(call: string, ...views: readonly MatrixView[]): ShapeError {
  const shapes = views.map(({ rows, columns }) => `${rows} by ${columns}`).join(", ");
  return new ShapeError(
    "SHAPE_MISMATCH",
    `${OP}: the target and the operands of ${call} are ${shapes}, which do not fit together.`,
  );
}

/**
 * Collects calls into tasks. The calls of a task run in order, and tasks may run at the same time, so none may
 * write what another reads or writes. No call may read the buffer of its own target.
 */
export class TaskRecorder {
  /**
   * Those that the calls name, after the temporaries.
   *
   * @internal
   */
  readonly buffers: WorkBuffer[] = [];
  readonly #isComplex: boolean;
  readonly #ends: number[] = [];
  readonly #temporaries = NO_LENGTHS.slice();
  #calls: Int32Array;
  #numbers: Float64Array;
  #count = 0;
  #firstOfTask = 0;

  /** @internal */
  constructor(parameters: readonly WorkBuffer[], isComplex: boolean) {
    for (const buffer of parameters) this.#slotOf(buffer);
    this.#isComplex = isComplex;
    const table = spares.pop() ?? tableOf(FIRST_CAPACITY);
    this.#calls = table.calls;
    this.#numbers = table.numbers;
  }

  /** Begins another task, which first clears `target` if that is given. */
  next(target?: MatrixView): void {
    if (this.#count > this.#firstOfTask) this.#ends.push(this.#count);
    this.#firstOfTask = this.#count;
    if (target) this.clear(target);
  }

  /** target = 0. It costs nothing where the next call of the task adds to the same target. */
  clear(target: MatrixView): void {
    if (target.rows * target.columns > 0)
      this.#begin(0, isColumnMajor(target) ? target.transposed : target, 0, 1);
  }

  /** target += scale · source */
  add(target: MatrixView, source: MatrixView, scale: number | Complex = 1): void {
    if (source.rows !== target.rows || source.columns !== target.columns)
      throw misfit("add", target, source);
    if (target.rows * target.columns === 0) return;
    const flips = isColumnMajor(target);
    const flags = CALL_FLAGS.copy | (source.isConjugated ? CALL_FLAGS.conjugateLeft : 0);
    const at = this.#begin(flags, flips ? target.transposed : target, 0, scale);
    this.#read(at + CALL.left, source, flips, target);
  }

  /** target += scale · left · right, where the rows or the columns of the target are contiguous. */
  multiply(
    target: MatrixView,
    left: MatrixView,
    right: MatrixView,
    scale: number | Complex = 1,
  ): void {
    if (
      left.rows !== target.rows ||
      right.columns !== target.columns ||
      left.columns !== right.rows
    )
      throw misfit("multiply", target, left, right);
    if (target.rows * target.columns * left.columns === 0) return;
    const flips = target.columns > 1 && isColumnMajor(target);
    const into = flips ? target.transposed : target;
    if (into.columns > 1 && into.columnStride !== 1)
      throw invalidArgument(
        OP,
        "the strides of a product's target",
        "1 along its rows or its columns",
        [target.rowStride, target.columnStride],
      );
    const first = flips ? right : left;
    const second = flips ? left : right;
    const flags =
      CALL_FLAGS.multiply |
      (first.isConjugated ? CALL_FLAGS.conjugateLeft : 0) |
      (second.isConjugated ? CALL_FLAGS.conjugateRight : 0);
    const at = this.#begin(flags, into, left.columns, scale);
    this.#read(at + CALL.left, first, flips, target);
    this.#read(at + CALL.right, second, flips, target);
  }

  /** A matrix of zeros, which lasts until the task ends or asks for the same one of its two temporaries again. */
  temporary(which: 0 | 1, rows: number, columns: number): MatrixView {
    if (temporaries[which] === undefined) throw invalidArgument(OP, "a temporary", "0 or 1", which);
    checkSize(rows, columns);
    this.#temporaries[which] = Math.max(this.#temporaries[which], rows * columns);
    const view = new MatrixView(temporaries[which], 0, rows, columns, columns, 1, false);
    this.clear(view);
    return view;
  }

  /**
   * The table, which is valid until `release`.
   *
   * @internal
   */
  finish(): TaskTable {
    this.next();
    const calls = this.#calls.subarray(0, this.#count * CALL.length);
    return { calls, numbers: this.#numbers, ends: this.#ends, temporaries: this.#temporaries };
  }

  /** @internal */
  release(): void {
    if (spares.length < MAX_SPARES && this.#calls.byteLength <= MAX_SPARE_BYTES)
      spares.push({ calls: this.#calls, numbers: this.#numbers });
    this.#calls = NO_CALLS;
  }

  /** Writes all of a call but its operands, and returns where its row begins. */
  #begin(flags: number, target: MatrixView, k: number, scale: number | Complex): number {
    const { offset, rows, columns, rowStride } = target;
    const columnStride = columns === 1 ? 1 : target.columnStride;
    const re = typeof scale === "number" ? scale : scale.re;
    const im = typeof scale === "number" ? 0 : scale.im;
    if (im !== 0 && !this.#isComplex)
      throw new DTypeError(
        "DTYPE_MISMATCH",
        `${OP}: a scale is complex, but the workspace is real. Make it complex.`,
      );
    const overlaps =
      columnStride === 0 || (rows > 1 && rowStride < (columnStride === 1 ? columns : 1));
    if (target.isConjugated || overlaps)
      throw invalidArgument(OP, "a target", "neither conjugated nor made of entries that overlap", [
        rowStride,
        columnStride,
      ]);
    const slot = this.#slotOf(target.buffer);
    let calls = this.#calls;
    let at = (this.#count - 1) * CALL.length;
    const replacesClear =
      this.#count > this.#firstOfTask &&
      calls[at + CALL.flags] === 0 &&
      calls[at + CALL.m] === rows &&
      calls[at + CALL.n] === columns &&
      calls[at + CALL.target] === slot &&
      calls[at + CALL.target + 1] === offset &&
      (rows === 1 || calls[at + CALL.target + 2] === rowStride) &&
      calls[at + CALL.target + 3] === columnStride;
    if (!replacesClear) {
      at = this.#count++ * CALL.length;
      if (at >= calls.length) calls = this.#grow();
    }
    calls[at + CALL.flags] = flags === 0 || replacesClear ? flags : flags | CALL_FLAGS.accumulate;
    calls[at + CALL.m] = rows;
    calls[at + CALL.n] = columns;
    calls[at + CALL.k] = k;
    calls[at + CALL.target] = slot;
    calls[at + CALL.target + 1] = offset;
    calls[at + CALL.target + 2] = rows === 1 ? columns * columnStride : rowStride;
    calls[at + CALL.target + 3] = columnStride;
    this.#numbers[(at + CALL.scale) / 2] = re;
    this.#numbers[(at + CALL.scale) / 2 + 1] = im;
    return at;
  }

  #read(at: number, source: MatrixView, flips: boolean, target: MatrixView): void {
    if (source.buffer === target.buffer)
      throw invalidArgument(
        OP,
        "the buffer of an operand",
        "another than the target's",
        "the same",
      );
    const calls = this.#calls;
    calls[at] = this.#slotOf(source.buffer);
    calls[at + 1] = source.offset;
    calls[at + 2] = flips ? source.columnStride : source.rowStride;
    calls[at + 3] = flips ? source.rowStride : source.columnStride;
  }

  #slotOf(buffer: WorkBuffer): number {
    if (buffer.owner === undefined) return temporaries.indexOf(buffer);
    // The position that it had in the last recorder spares a search.
    if (this.buffers[buffer.position] !== buffer) {
      const known = this.buffers.indexOf(buffer);
      buffer.position = known < 0 ? this.buffers.push(buffer) - 1 : known;
    }
    return TEMPORARIES + buffer.position;
  }

  #grow(): Int32Array {
    const { calls, numbers } = tableOf(2 * this.#count);
    calls.set(this.#calls);
    this.#calls = calls;
    this.#numbers = numbers;
    return calls;
  }
}
