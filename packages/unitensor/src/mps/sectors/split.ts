/** Splits a matrix into an isometry U and the rest, U†M. Only one side's singular vectors are formed. */
import type { MatrixView, Workspace } from "@unitensor/core-tensor/blocks";
import { zeroNorm } from "../../errors.js";
import { type Selection, select, type Truncation } from "../../linalg/truncation.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { Basis } from "./basis.js";
import { appendMatrix, flipped, product, type SectorMatrix } from "./matrix.js";

export interface Split<Rows extends Basis = Basis>
  extends Pick<Selection, "discardedWeight" | "singularValues"> {
  readonly isometry: SectorMatrix<Rows>;
  readonly rest: SectorMatrix;
}

/** The leading left singular vectors, as many as `keep` says for each sector. Without it, the Q of a QR factorisation. */
export async function isometryOf<Rows extends Basis>(
  workspace: Workspace,
  { end, rows, blocks }: SectorMatrix<Rows>,
  keep?: (spectrum: { charges: Charge[]; values: Float64Array[] }) => readonly number[],
): Promise<SectorMatrix<Rows>> {
  const filled = [...blocks.keys()].filter((row) => blocks[row]);
  const matrices = filled.map((row) => blocks[row] as MatrixView);
  const charges = filled.map((row) => rows.sectors[row].charge);
  let isometry!: SectorMatrix<Rows>;
  await workspace.orthonormalize(keep ? "svd" : "qr", matrices, (values) => {
    const dims =
      keep?.({ charges, values }) ??
      matrices.map((matrix) => Math.min(matrix.rows, matrix.columns));
    const sectors = charges
      .map((charge, i) => ({ charge, dim: dims[i] }))
      .filter(({ dim }) => dim > 0);
    isometry = appendMatrix(workspace.allocate(), end, rows, new Basis(rows.symmetries, sectors));
    return filled.map(
      (row, i) => isometry.blocks[row] ?? matrices[i].block(0, matrices[i].rows, 0, 0),
    );
  });
  return isometry;
}

export function projected(
  workspace: Workspace,
  isometry: SectorMatrix,
  matrix: SectorMatrix,
  scale = 1,
): SectorMatrix {
  return product(workspace, flipped(isometry, "adjoint"), matrix, scale);
}

/** By QR, which keeps the bond as it is, and the norm in the rest. */
export async function splitByQr<Rows extends Basis>(
  workspace: Workspace,
  matrix: SectorMatrix<Rows>,
): Promise<Split<Rows>> {
  const isometry = await isometryOf(workspace, matrix);
  return {
    isometry,
    rest: projected(workspace, isometry, matrix),
    discardedWeight: 0,
    singularValues: [],
  };
}

const normOf = (values: Iterable<number>): number =>
  [...values].reduce((sum, value) => Math.hypot(sum, value), 0);

/** By a truncated SVD. The rules apply to the normalised matrix, whose `norm` is returned, and the rest is normalised. */
export async function splitBySvd<Rows extends Basis>(
  op: string,
  workspace: Workspace,
  matrix: SectorMatrix<Rows>,
  truncate: Truncation,
): Promise<Split<Rows> & { norm: number }> {
  let norm = 0;
  let selection!: Selection;
  const isometry = await isometryOf(workspace, matrix, ({ charges, values }) => {
    norm = normOf(values.map(normOf));
    if (norm === 0) throw zeroNorm(op, "the state");
    selection = select(
      op,
      { charges, values: values.map((own) => own.map((value) => value / norm)) },
      truncate,
    );
    return selection.kept;
  });
  const { discardedWeight, singularValues } = selection;
  const rest = projected(workspace, isometry, matrix, 1 / (norm * Math.sqrt(1 - discardedWeight)));
  return { isometry, rest, discardedWeight, singularValues, norm };
}
