import { scope, tensor } from "@unitensor/core-tensor";
import type {
  MatrixView,
  TaskRecorder,
  WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { memoized } from "../../runtime/memo.js";
import { addCharges, type Charge, zeroCharge } from "../../symmetry/symmetry.js";
import { Basis, type End, OPPOSITE } from "./basis.js";

export interface MatrixForm<Rows extends Basis = Basis, Columns extends Basis = Basis> {
  readonly workspace: Workspace;
  /** The end that the rows face. For the right end, the blocks are stored transposed, as in a mirror. */
  readonly end: End;
  readonly rows: Rows;
  readonly columns: Columns;
  /** The charge of a block's rows less that of its columns. Zero if left out. */
  readonly shift?: Charge;
}

/** Each task packs one operand again, so a block gets two more for about this many rows or columns. */
const LINES_PER_PAIR = 192;
const MAX_TASKS = 16;
const zeroOf = memoized(zeroCharge);

/** A map between two bases, with one dense block in a workspace for each sector that both have. */
export class SectorMatrix<Rows extends Basis = Basis, Columns extends Basis = Basis> {
  readonly workspace: Workspace;
  readonly end: End;
  readonly rows: Rows;
  readonly columns: Columns;
  readonly shift: Charge;
  /** For each sector of the rows, that of the columns, or -1. */
  readonly partners: readonly number[];
  /** By sector of the rows. */
  readonly blocks: (MatrixView | undefined)[] = [];
  /** All blocks end to end, as one row. */
  readonly flat: MatrixView;

  /** A matrix that is not yet written, at the end of a buffer. With an `offset`, it is the one that lies there. */
  constructor(
    form: MatrixForm<Rows, Columns>,
    buffer = form.workspace.allocate(),
    offset?: number,
  ) {
    const { workspace, end, rows, columns, shift = zeroOf(rows.symmetries) } = form;
    this.workspace = workspace;
    this.end = end;
    this.rows = rows;
    this.columns = columns;
    this.shift = shift;
    this.partners = form instanceof SectorMatrix ? form.partners : rows.partnersIn(columns, shift);
    const widthOf = (row: number): number =>
      this.partners[row] < 0 ? 0 : columns.sectors[this.partners[row]].dim;
    let length = 0;
    for (let row = 0; row < rows.sectors.length; row++)
      length += rows.sectors[row].dim * widthOf(row);
    this.flat = offset === undefined ? buffer.append(1, length) : buffer.view(offset, 1, length);
    let start = this.flat.offset;
    for (const { dim: m } of rows.sectors) {
      const n = widthOf(this.blocks.length);
      this.blocks.push(
        n === 0
          ? undefined
          : buffer.view(start, m, n, end === "left" ? n : 1, end === "left" ? 1 : m),
      );
      start += m * n;
    }
  }

  get buffer(): WorkBuffer {
    return this.flat.buffer;
  }

  /** The same memory, seen from the other end. Only a matrix of shift zero keeps the order of its blocks. */
  get transposed(): SectorMatrix<Columns, Rows> {
    const { workspace, end, rows, columns, flat } = this;
    const form = { workspace, end: OPPOSITE[end], rows: columns, columns: rows };
    return new SectorMatrix(form, flat.buffer, flat.offset);
  }

  /** As `transposed`, for reading alone. */
  get adjoint(): SectorMatrix<Columns, Rows> {
    const { transposed } = this;
    const { blocks, partners } = transposed;
    for (let row = 0; row < blocks.length; row++)
      if (blocks[row]) blocks[row] = this.blocks[partners[row]]?.adjoint;
    return transposed;
  }

  /** For reading alone. */
  get conjugate(): SectorMatrix<Rows, Columns> {
    return this.transposed.adjoint;
  }

  /**
   * Records tasks that clear the blocks and then make the calls of `add`. A lone large block is cut into
   * `"rows"` or `"columns"`, so that threads can share it. One that is `"tiled"` is cleared by `add`, part by part.
   */
  record(tasks: TaskRecorder, add: BlockWriter, cut?: "rows" | "columns" | "tiled"): this {
    for (let row = 0; row < this.blocks.length; row++) {
      const block = this.blocks[row];
      if (block === undefined) continue;
      const lines = cut === "rows" ? block.rows : cut === "columns" ? block.columns : 0;
      const most = MAX_TASKS * ((block.rows * block.columns) / this.flat.columns) ** 2;
      const count = Math.floor(Math.min(2 * Math.floor(lines / LINES_PER_PAIR + 1 / 3), most)) || 1;
      for (let i = 1, first = 0; i <= count; i++) {
        const size = Math.round((i * lines) / count) - first;
        let target = block;
        if (count > 1)
          target =
            cut === "rows" ? block.block(first, size) : block.block(0, block.rows, first, size);
        tasks.next(cut === "tiled" ? undefined : target);
        add(tasks, target, row, first);
        first += size;
      }
    }
    return this;
  }

  /** The same, at once. */
  write(add: BlockWriter, cut?: "rows" | "tiled"): this {
    this.workspace.run((tasks) => this.record(tasks, add, cut));
    return this;
  }

  scaled(factor: number): SectorMatrix<Rows, Columns> {
    return new SectorMatrix(this, this.workspace.combine([[this.buffer, factor]]), 0);
  }

  /** scale · this · other, whose rows face the same `end` as the other's unless that is given. */
  times<Far extends Basis>(
    other: SectorMatrix<Basis, Far>,
    scale = 1,
    end = other.end,
  ): SectorMatrix<Rows, Far> {
    const { workspace, rows, blocks, partners } = this;
    const shift = addCharges(rows.symmetries, this.shift, other.shift);
    const result = new SectorMatrix({ workspace, end, rows, columns: other.columns, shift });
    return result.write((tasks, target, row, first) => {
      const left = blocks[row];
      const right = left && other.blocks[partners[row]];
      if (right) tasks.multiply(target, left.block(first, target.rows), right, scale);
    }, "rows");
  }

  /** Releases the whole buffer. */
  [Symbol.dispose](): void {
    this.buffer.dispose();
  }
}

/** The columns of matrices with the same rows, side by side, each times its entry of `scales`. */
export function joined<Rows extends Basis>(
  matrices: readonly SectorMatrix<Rows>[],
  scales: readonly number[] = [],
): SectorMatrix<Rows> {
  const { workspace, end, rows } = matrices[0];
  const sectors = [];
  for (let row = 0; row < rows.sectors.length; row++) {
    let dim = 0;
    for (const { blocks } of matrices) dim += blocks[row]?.columns ?? 0;
    if (dim > 0) sectors.push({ charge: rows.sectors[row].charge, dim });
  }
  const columns = new Basis(rows.symmetries, sectors);
  return new SectorMatrix({ workspace, end, rows, columns }).write((tasks, target, row) => {
    for (let i = 0, first = 0; i < matrices.length; i++) {
      const block = matrices[i].blocks[row];
      if (block === undefined) continue;
      const part = target.block(0, block.rows, first, block.columns);
      tasks.clear(part);
      tasks.add(part, block, scales[i]);
      first += block.columns;
    }
  }, "tiled");
}

/** A matrix with as many columns in each sector as a basis has: its own first ones, and zeros beyond those. */
export function resized<Rows extends Basis>(
  { workspace, end, rows, blocks }: SectorMatrix<Rows>,
  columns: Basis,
): SectorMatrix<Rows> {
  return new SectorMatrix({ workspace, end, rows, columns }).write((tasks, target, row) => {
    const block = blocks[row];
    if (block === undefined) return;
    const width = Math.min(block.columns, target.columns);
    tasks.add(target.block(0, block.rows, 0, width), block.block(0, block.rows, 0, width));
  });
}

/** A diagonal matrix on the columns of another. Without `entries`, it is the identity. */
export function diagonalBeside(
  { workspace, end, columns }: SectorMatrix,
  entries: readonly number[] = Array(columns.size).fill(1),
): SectorMatrix {
  const { dtype, device } = workspace;
  using numbers = scope(() => workspace.upload(tensor(entries, { dtype, device })));
  let next = 0;
  return new SectorMatrix({ workspace, end, rows: columns, columns }).write((tasks, target) => {
    tasks.add(target.diagonal, numbers.view(next, target.rows, 1));
    next += target.rows;
  });
}

/** `target` is the block of the sector `row`, or its piece from the line `first` on. */
export type BlockWriter = (
  tasks: TaskRecorder,
  target: MatrixView,
  row: number,
  first: number,
) => void;
