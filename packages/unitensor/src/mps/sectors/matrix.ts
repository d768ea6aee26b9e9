import type { Complex, Tensor } from "@unitensor/core-tensor";
import type { MatrixView, WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { takeNumbers } from "../../krylov/basis.js";
import { addCharges, type Charge, negatedCharge, zeroCharge } from "../../symmetry/symmetry.js";
import { type Basis, type End, OPPOSITE } from "./basis.js";

/** A map between two bases, with one dense block in a workspace for each sector that both have. */
export interface SectorMatrix<Rows extends Basis = Basis, Columns extends Basis = Basis>
  extends Disposable {
  /** The end that the rows face. For the right end, the blocks are stored transposed, as in a mirror. */
  readonly end: End;
  readonly rows: Rows;
  readonly columns: Columns;
  /** The charge of a block's rows less that of its columns. */
  readonly shift: Charge;
  /** For each sector of the rows, that of the columns, or -1. */
  readonly partners: readonly number[];
  /** By sector of the rows. */
  readonly blocks: (MatrixView | undefined)[];
  /** All blocks end to end, as one row. */
  readonly flat: MatrixView;
}

function withBlocks<Rows extends Basis, Columns extends Basis>(
  {
    end,
    rows,
    columns,
    shift,
  }: Pick<SectorMatrix<Rows, Columns>, "end" | "rows" | "columns" | "shift">,
  flat: () => MatrixView,
  blockOf: (row: number, column: number) => MatrixView | undefined,
): SectorMatrix<Rows, Columns> {
  const partners = rows.partnersIn(columns, shift);
  const blocks = partners.map((column, row) => (column < 0 ? undefined : blockOf(row, column)));
  const whole = flat();
  return {
    end,
    rows,
    columns,
    shift,
    partners,
    blocks,
    flat: whole,
    [Symbol.dispose]: () => whole.buffer.dispose(),
  };
}

/** A new matrix at the end of a buffer, which it releases when it is disposed of. Its entries are not yet written. */
export function appendMatrix<Rows extends Basis, Columns extends Basis>(
  buffer: WorkBuffer,
  end: End,
  rows: Rows,
  columns: Columns,
  shift: Charge = zeroCharge(rows.symmetries),
): SectorMatrix<Rows, Columns> {
  const start = buffer.length;
  const flat = (): MatrixView => buffer.view(start, 1, buffer.length - start);
  return withBlocks({ end, rows, columns, shift }, flat, (row, column) => {
    const [m, n] = [rows.sectors[row].dim, columns.sectors[column].dim];
    return end === "left" ? buffer.append(m, n) : buffer.append(n, m).transposed;
  });
}

/** The matrix that a buffer holds in the same way as `model`'s does. */
export function matrixIn<Matrix extends SectorMatrix>(buffer: WorkBuffer, model: Matrix): Matrix {
  const moved = ({ offset, rows, columns, rowStride, columnStride }: MatrixView): MatrixView =>
    buffer.view(offset, rows, columns, rowStride, columnStride);
  const blocks = model.blocks.map((block) => block && moved(block));
  return { ...model, blocks, flat: moved(model.flat), [Symbol.dispose]: () => buffer.dispose() };
}

/** The same memory as the `transposed` or the `adjoint` matrix. */
export function flipped<Rows extends Basis, Columns extends Basis>(
  { end, rows, columns, shift, blocks, flat }: SectorMatrix<Rows, Columns>,
  how: "transposed" | "adjoint",
): SectorMatrix<Columns, Rows> {
  const form = {
    end: OPPOSITE[end],
    rows: columns,
    columns: rows,
    shift: negatedCharge(rows.symmetries, shift),
  };
  return withBlocks(
    form,
    () => flat,
    (_, column) => blocks[column]?.[how],
  );
}

/** scale · a · b, with a task for each sector. Its rows face the same end as those of `b`. */
export function product<Rows extends Basis, Columns extends Basis>(
  workspace: Workspace,
  a: SectorMatrix<Rows>,
  b: SectorMatrix<Basis, Columns>,
  scale = 1,
  end: End = b.end,
): SectorMatrix<Rows, Columns> {
  const shift = addCharges(a.rows.symmetries, a.shift, b.shift);
  const result = appendMatrix(workspace.allocate(), end, a.rows, b.columns, shift);
  workspace.run((tasks) => {
    result.blocks.forEach((target, row) => {
      if (target === undefined) return;
      const [left, right] = [a.blocks[row], b.blocks[a.partners[row]]];
      tasks.next();
      tasks.clear(target);
      if (left && right) tasks.multiply(target, left, right, scale);
    });
  });
  return result;
}

/** The sum of conj(a) b over two rows of equal length, as a tensor of one element on the workspace's device. */
export function dot(workspace: Workspace, a: MatrixView, b: MatrixView): Tensor {
  using sum = workspace.allocate();
  const entry = sum.append(1, 1);
  workspace.run((tasks) => {
    tasks.clear(entry);
    tasks.multiply(entry, a.adjoint.transposed, b.transposed);
  });
  return workspace.download(sum);
}

export async function inner(
  workspace: Workspace,
  a: MatrixView,
  b: MatrixView = a,
): Promise<Complex> {
  return (await takeNumbers(dot(workspace, a, b)))[0];
}
