/** Splits a matrix M into an isometry U and the rest, U†M. Only one side's singular vectors are formed. */

import { dtypes, type FloatArray, ruleOf } from "@unitensor/core-storage";
import type { MatrixView } from "@unitensor/core-tensor/blocks";
import { zeroNorm } from "../../errors.js";
import { type Selection, type Spectrum, select, type Truncation } from "../../linalg/truncation.js";
import { mapped } from "../../runtime/lists.js";
import { type Charge, hasSpin, type Symmetry, spinOf } from "../../symmetry/symmetry.js";
import { Basis, type EnlargedBasis, STEP } from "./basis.js";
import { SectorMatrix } from "./matrix.js";
import type { ResidentState } from "./sites.js";

export interface Split {
  readonly discardedWeight: number;
  /** Those that were kept, where an SVD has found them. */
  readonly singularValues?: Float64Array;
  readonly isometry: SectorMatrix<EnlargedBasis>;
  readonly rest: SectorMatrix;
}

type TruncatedSplit = Required<Split> & { norm: number };

/** In epsilons: the least discarded weight beside which the rounding of a density matrix is lost. */
const MIN_DENSITY_WEIGHT = 4096;
/** Of a real matrix. A complex one needs half as many. */
const MIN_DENSITY_ROWS = 128;

/** How many of its leading vectors each sector keeps. */
export type Keep = (spectrum: Spectrum & { values: Float64Array[] }) => readonly number[];

/** With SU(2), the square of a singular value of a block is the weight of a whole multiplet. These are the values of its states. */
export function ofStates(
  symmetries: readonly Symmetry[],
  charges: readonly Charge[],
  values: readonly FloatArray[],
): Spectrum {
  if (!hasSpin(symmetries)) return { charges, values };
  const sizes = mapped(charges, (charge) => spinOf(symmetries, charge) + 1);
  return {
    charges,
    sizes,
    values: mapped(values, (own, i) => own.map((value) => value / Math.sqrt(sizes[i]))),
  };
}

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

/** The isometry that is nearest to a matrix of full rank. */
export async function polarFactorOf<Rows extends Basis>(
  matrix: SectorMatrix<Rows>,
): Promise<SectorMatrix<Rows>> {
  using left = await isometryOf(matrix, ({ values }) => values.map(({ length }) => length));
  using scaledRight = matrix.adjoint.times(left, 1, matrix.end);
  using right = await isometryOf(scaledRight);
  return left.times(right.adjoint, 1, matrix.end);
}

/** By QR, which keeps the bond as it is, and the norm in the rest. */
export async function splitByQr(matrix: SectorMatrix<EnlargedBasis>): Promise<Split> {
  const isometry = await isometryOf(matrix);
  return { isometry, rest: isometry.adjoint.times(matrix), discardedWeight: 0 };
}

/** Moves the orthogonality centre by QR. */
export async function moveCentre(state: ResidentState, from: number, to: number): Promise<void> {
  const end = from < to ? "left" : "right";
  for (let site = from; site !== to; site += STEP[end]) {
    const { isometry, rest } = await splitByQr(state.get(end, site));
    state.set(site, isometry);
    state.carry(site, rest);
  }
}

/** Keeps the leading singular vectors of a matrix. They are found from its `density` matrix if that is given. */
async function truncated(
  op: string,
  matrix: SectorMatrix<EnlargedBasis>,
  truncate: Truncation,
  density?: SectorMatrix<EnlargedBasis>,
): Promise<TruncatedSplit> {
  let selection!: Selection;
  const keep: Keep = ({ charges, values }) => {
    const roots = density && mapped(values, (own) => own.map(Math.sqrt));
    selection = select(
      op,
      ofStates(matrix.rows.symmetries, charges, roots ?? values),
      truncate,
      "normalised",
    );
    if (selection.norm === 0) throw zeroNorm(op, "the state");
    return selection.kept;
  };
  const isometry = await isometryOf(density ?? matrix, keep, density ? "eigh" : "svd");
  const { discardedWeight, singularValues, norm } = selection;
  const rest = isometry.adjoint.times(matrix, 1 / (norm * Math.sqrt(1 - discardedWeight)));
  return { isometry, rest, discardedWeight, singularValues, norm };
}

/** Whether eigh of M M† is faster than the SVD of M, as it is for large blocks that are not tall. */
function densityPays({ workspace, blocks }: SectorMatrix): boolean {
  let [svd, eigh, largest] = [0, 0, 0];
  for (const block of blocks) {
    if (block === undefined) continue;
    const { rows, columns } = block;
    svd += rows * columns * Math.min(rows, columns);
    eigh += rows ** 3;
    largest = Math.max(largest, rows);
  }
  return eigh < 1.25 * svd && largest * dtypes[workspace.dtype].parts >= MIN_DENSITY_ROWS;
}

/**
 * By a truncated SVD. The rules apply to the matrix divided by its `norm`, and the rest is normalised. Where the
 * `likelyWeight` that it will discard is far above rounding, the eigenvectors of the density matrix serve as well.
 */
export async function splitTruncated(
  op: string,
  matrix: SectorMatrix<EnlargedBasis>,
  truncate: Truncation,
  likelyWeight = 0,
): Promise<TruncatedSplit> {
  const { workspace, buffer, end } = matrix;
  const least = MIN_DENSITY_WEIGHT * ruleOf(workspace.dtype).epsilon;
  // These rules look at single values, of which the density matrix has only half the digits.
  const isExacting = truncate.keepMultiplets !== undefined || truncate.minPerSector !== undefined;
  if (likelyWeight > 4 * least && !isExacting && densityPays(matrix)) {
    const { re: square } = await workspace.inner(buffer);
    using density =
      square > 1e-6 && square < 1e6 ? matrix.times(matrix.adjoint, 1, end) : undefined;
    const split = await truncated(op, matrix, truncate, density);
    if (density === undefined || split.discardedWeight > least) return split;
    for (const part of [split.isometry, split.rest]) part[Symbol.dispose]();
  }
  return await truncated(op, matrix, truncate);
}
