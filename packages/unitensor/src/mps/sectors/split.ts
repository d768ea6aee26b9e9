/** Splits a matrix M into an isometry U and the rest, U†M. Only one side's singular vectors are formed. */

import type { MatrixView } from "@unitensor/core-tensor/blocks";
import { zeroNorm } from "../../errors.js";
import { type Selection, type Spectrum, select, type Truncation } from "../../linalg/truncation.js";
import { mapped } from "../../runtime/lists.js";
import { Basis, type EnlargedBasis } from "./basis.js";
import { SectorMatrix } from "./matrix.js";
import type { ResidentState } from "./sites.js";

export interface Split {
  readonly discardedWeight: number;
  /** Those that were kept, where an SVD has found them. */
  readonly singularValues?: Float64Array;
  readonly isometry: SectorMatrix<EnlargedBasis>;
  readonly rest: SectorMatrix;
}

/** How many of its leading vectors each sector keeps. */
export type Keep = (spectrum: Spectrum & { values: Float64Array[] }) => readonly number[];

/** The matrices and the callback with which a workspace writes an isometry, which `found` gets. */
function requestFor<Rows extends Basis>(
  { workspace, end, rows, blocks }: SectorMatrix<Rows>,
  keep: Keep | undefined,
  found: (isometry: SectorMatrix<Rows>) => void,
): [MatrixView[], (values: Float64Array[]) => (MatrixView | undefined)[]] {
  const filled: number[] = [];
  for (let row = 0; row < blocks.length; row++) if (blocks[row]) filled.push(row);
  const matrices = mapped(filled, (row) => blocks[row] as MatrixView);
  const charges = mapped(filled, (row) => rows.sectors[row].charge);
  const targetsFor = (values: Float64Array[]): (MatrixView | undefined)[] => {
    const dims =
      keep?.({ charges, values }) ?? mapped(matrices, (a) => Math.min(a.rows, a.columns));
    // One dimension that V8 holds as a float would change the shape of all sectors.
    const sectors = mapped(charges, (charge, i) => ({ charge, dim: dims[i] | 0 }));
    const columns = new Basis(
      rows.symmetries,
      sectors.filter(({ dim }) => dim > 0),
    );
    const isometry = new SectorMatrix({ workspace, end, rows, columns });
    found(isometry);
    return mapped(filled, (row) => isometry.blocks[row]);
  };
  return [matrices, targetsFor];
}

/** The leading left singular vectors, or without `keep` the Q of a QR factorisation. A positive matrix may ask for `"eigh"`. */
export async function isometryOf<Rows extends Basis>(
  matrix: SectorMatrix<Rows>,
  keep?: Keep,
  kind: "svd" | "eigh" = "svd",
): Promise<SectorMatrix<Rows>> {
  let isometry!: SectorMatrix<Rows>;
  const request = requestFor(matrix, keep, (found) => {
    isometry = found;
  });
  await matrix.workspace.orthonormalize(keep ? kind : "qr", ...request);
  return isometry;
}

export function isometryOnCpu<Rows extends Basis>(
  matrix: SectorMatrix<Rows>,
  keep?: Keep,
): SectorMatrix<Rows> {
  let isometry!: SectorMatrix<Rows>;
  const request = requestFor(matrix, keep, (found) => {
    isometry = found;
  });
  matrix.workspace.orthonormalizeSync(keep ? "svd" : "qr", ...request);
  return isometry;
}

/** By QR, which keeps the bond as it is, and the norm in the rest. */
export async function splitByQr(matrix: SectorMatrix<EnlargedBasis>): Promise<Split> {
  const isometry = await isometryOf(matrix);
  return { isometry, rest: isometry.adjoint.times(matrix), discardedWeight: 0 };
}

/** Moves the orthogonality centre to an earlier site by QR. */
export async function moveCentreLeft(
  state: ResidentState,
  from: number,
  to: number,
): Promise<void> {
  for (let site = from; site > to; site--) {
    const { isometry, rest } = await splitByQr(state.get("right", site));
    state.set(site, isometry);
    state.carry(site, rest);
  }
}

/** By a truncated SVD. The rules apply to the matrix divided by its `norm`, and the rest is normalised. */
export async function splitBySvd(
  op: string,
  matrix: SectorMatrix<EnlargedBasis>,
  truncate: Truncation,
): Promise<Required<Split> & { norm: number }> {
  let selection!: Selection;
  const isSquared =
    (globalThis as any).X?.eigh && matrix.columns.dim > 100 && matrix.rows.dim > 100;
  using density = isSquared ? matrix.times(matrix.adjoint, 1, matrix.end) : undefined;
  const isometry = await isometryOf(
    density ?? matrix,
    (spectrum) => {
      if (density)
        spectrum.values.forEach((own: Float64Array) =>
          own.set(own.map((x) => (x > 1e-15 ? Math.sqrt(x) : 0))),
        );
      selection = select(op, spectrum, truncate, "normalised");
      if (selection.norm === 0) throw zeroNorm(op, "the state");
      return selection.kept;
    },
    density ? "eigh" : "svd",
  );
  const { discardedWeight, singularValues, norm } = selection;
  const rest = isometry.adjoint.times(matrix, 1 / (norm * Math.sqrt(1 - discardedWeight)));
  return { isometry, rest, discardedWeight, singularValues, norm };
}
