/** The buffers of a workspace, and the matrices that lie in them. */
import { ArgumentError, checkLength, ShapeError } from "@unitensor/core-storage";
import type { WorkspaceImpl } from "@unitensor/core-storage/internal";

const OP = "Workspace";

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

function outOfRange(what: string, numbers: readonly number[], room: string): ShapeError {
  return new ShapeError(
    "INDEX_OUT_OF_RANGE",
    `${OP}: ${what} are ${numbers.join(", ")}, but must be integers from 0 on that keep within ${room}.`,
  );
}

/** Refuses a matrix that no buffer can hold from `offset` on. */
export function checkSize(rows: number, columns: number, offset = 0): void {
  if (!isCount(rows) || !isCount(columns))
    throw outOfRange("the rows and columns", [rows, columns], "one buffer");
  checkLength(OP, offset + rows * columns);
}

/** A strided matrix in a buffer. It owns nothing, and is cheap to make. */
export class MatrixView {
  // Declared fields would be set twice, which counts where views are made by the million.
  declare readonly buffer: WorkBuffer;
  declare readonly offset: number;
  declare readonly rows: number;
  declare readonly columns: number;
  declare readonly rowStride: number;
  declare readonly columnStride: number;
  declare readonly isConjugated: boolean;

  /** @internal */
  constructor(
    buffer: WorkBuffer,
    offset: number,
    rows: number,
    columns: number,
    rowStride: number,
    columnStride: number,
    isConjugated: boolean,
  ) {
    this.buffer = buffer;
    // One number that V8 holds as a float would change the shape of all views, and undo all optimised code.
    this.offset = offset | 0;
    this.rows = rows | 0;
    this.columns = columns | 0;
    this.rowStride = rowStride | 0;
    this.columnStride = columnStride | 0;
    this.isConjugated = isConjugated;
  }

  get transposed(): MatrixView {
    const { buffer, offset, rows, columns, rowStride, columnStride, isConjugated } = this;
    return new MatrixView(buffer, offset, columns, rows, columnStride, rowStride, isConjugated);
  }

  /** The conjugate transpose, which calls can read but not write. */
  get adjoint(): MatrixView {
    const { buffer, offset, rows, columns, rowStride, columnStride, isConjugated } = this;
    return new MatrixView(buffer, offset, columns, rows, columnStride, rowStride, !isConjugated);
  }

  /** As one column. */
  get diagonal(): MatrixView {
    const { buffer, offset, rows, columns, rowStride, columnStride, isConjugated } = this;
    return new MatrixView(
      buffer,
      offset,
      Math.min(rows, columns),
      1,
      rowStride + columnStride,
      1,
      isConjugated,
    );
  }

  /** The block of `rows` by `columns` entries from `row` and `column` on. It has all columns if those are left out. */
  block(row: number, rows: number, column = 0, columns: number = this.columns): MatrixView {
    const isValid = isCount(row) && isCount(rows) && isCount(column) && isCount(columns);
    if (!isValid || row + rows > this.rows || column + columns > this.columns)
      throw outOfRange(
        "a block's first row, rows, first column and columns",
        [row, rows, column, columns],
        `a ${this.rows} by ${this.columns} matrix`,
      );
    const { buffer, rowStride, columnStride, isConjugated } = this;
    const offset = this.offset + row * rowStride + column * columnStride;
    return new MatrixView(buffer, offset, rows, columns, rowStride, columnStride, isConjugated);
  }
}

/** A buffer or a list of tasks. */
export interface Held extends Disposable {
  /** Its place with its owner. */
  place: number;
}

/** What the buffers of one workspace share. It lists all that is disposed of with the workspace, faster than a Set would. */
export class Owner {
  readonly impl: WorkspaceImpl;
  readonly #live: Held[] = [];

  constructor(impl: WorkspaceImpl) {
    this.impl = impl;
  }

  add(held: Held): void {
    held.place = this.#live.push(held) - 1;
  }

  has(held: Held): boolean {
    return held.place < this.#live.length && this.#live[held.place] === held;
  }

  /** False if it did not have it. */
  delete(held: Held): boolean {
    if (!this.has(held)) return false;
    const last = this.#live.pop() as Held;
    if (last !== held) {
      last.place = held.place;
      this.#live[last.place] = last;
    }
    return true;
  }

  memoriesOf(buffers: readonly WorkBuffer[]): unknown[] {
    const memories = [];
    for (const buffer of buffers) memories.push(buffer.memoryIn(this));
    return memories;
  }

  disposeAll(): void {
    while (this.#live.length > 0) this.#live[this.#live.length - 1][Symbol.dispose]();
  }
}

/** Flat memory in a workspace, whose contents are unspecified until they are written. */
export class WorkBuffer {
  /** @internal */
  readonly owner: Owner | undefined;
  /**
   * Among the buffers of the recorder that named it last.
   *
   * @internal
   */
  position = 0;
  /** @internal */
  place = 0;
  #length: number;
  #memory: unknown;

  /**
   * A temporary has no owner.
   *
   * @internal
   */
  constructor(owner: Owner | undefined, length: number) {
    this.owner = owner;
    this.#length = length;
    owner?.add(this);
  }

  get length(): number {
    return this.#length;
  }

  /** Lengthens the buffer by a row-major matrix, and returns that. Once it has been used, its length is fixed. */
  append(rows: number, columns: number): MatrixView {
    if (this.#memory !== undefined)
      throw new ArgumentError(
        "INVALID_ARGUMENT",
        `${OP}: this buffer has been used, and so cannot grow. Append all matrices first.`,
      );
    const offset = this.#length;
    checkSize(rows, columns, offset);
    this.#length += rows * columns;
    return new MatrixView(this, offset, rows, columns, columns, 1, false);
  }

  /** A matrix in this buffer, which is row-major unless its strides are given. */
  view(
    offset: number,
    rows: number,
    columns: number,
    rowStride: number = columns,
    columnStride = 1,
  ): MatrixView {
    const isValid =
      isCount(offset) &&
      isCount(rows) &&
      isCount(columns) &&
      isCount(rowStride) &&
      isCount(columnStride);
    const last = offset + (rows - 1) * rowStride + (columns - 1) * columnStride;
    if (!isValid || (rows * columns > 0 && last >= this.#length))
      throw outOfRange(
        "a matrix's offset, rows, columns and strides",
        [offset, rows, columns, rowStride, columnStride],
        `a buffer of ${this.#length} elements`,
      );
    return new MatrixView(this, offset, rows, columns, rowStride, columnStride, false);
  }

  /**
   * The back end's memory, which is made at the first call.
   *
   * @internal
   */
  memoryIn(owner: Owner): unknown {
    if (!owner.has(this))
      throw new ArgumentError(
        this.owner === owner ? "DISPOSED" : "INVALID_ARGUMENT",
        `${OP}: a buffer ${this.owner === owner ? "was released, and cannot be used again" : "is not one of this workspace"}.`,
      );
    this.#memory ??= owner.impl.allocate(this.#length);
    return this.#memory;
  }

  /** Releases the memory. A second call does nothing. */
  dispose(): void {
    if (this.owner?.delete(this) && this.#memory !== undefined) this.owner.impl.free(this.#memory);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
