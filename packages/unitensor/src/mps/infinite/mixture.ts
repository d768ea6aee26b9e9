/**
 * A chain with several ground states grows into a mixture of them: both orders of a magnet, or both states of
 * the modes at its ends. The energy does not show it, but the entropy and the correlation length are those of
 * no ground state. The bonds then fall into parts that the tensors never join, and any one is a ground state.
 */

import { ruleOf } from "@unitensor/core-storage";
import type { MatrixView, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { conjugate, ONE, scaled } from "../../runtime/complex.js";
import { maxOf } from "../../runtime/lists.js";
import type { Pacer } from "../../runtime/pacer.js";
import { diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import { canonicalCell, eigenpairsAbove, gaugeTransform } from "./canonical.js";
import type { UnitCell } from "./cell.js";
import { schmidtValuesOf } from "./cell.js";
import type { MeasuredCell } from "./expectation.js";
import { energyOf } from "./expectation.js";
import type { CellOperator } from "./mpo.js";
import { decayingPart } from "./spectrum.js";
import { leadingMode, randomBuffer } from "./transfer-solvers.js";

/** A part with more weight than this is another ground state. A lighter one is noise. */
const SIZEABLE_WEIGHT = 1e-3;
/** A state with less weight outside its first Schmidt value counts as a product. */
const PRODUCT_WEIGHT = 1e-9;
/** What one cell leaves of a mode: the least that is looked at, and the least for one between two ground states. */
const [LEAST_SURVIVAL, MIXED_SURVIVAL] = [1e-3, 0.5];

/** That of factor · M. */
function hermitianPart(matrix: SectorMatrix, factor = ONE): SectorMatrix {
  return new SectorMatrix(matrix).write((tasks, target, row) => {
    const block = matrix.blocks[row] as MatrixView;
    tasks.add(target, block, scaled(factor, 1 / 2));
    tasks.add(target, block.adjoint, scaled(conjugate(factor), 1 / 2));
  });
}

/** The Hermitian eigenvector of charge zero that decays most slowly, unless it dies out within one unit cell. Its norm is at most 1. */
async function slowestMode(
  cell: UnitCell,
): Promise<{ mode: SectorMatrix; survival: number } | undefined> {
  const decaying = decayingPart(cell);
  const { layout, apply } = decaying;
  const { workspace } = layout;
  if (layout.flat.columns < 2) return undefined;
  const { epsilon, kind } = ruleOf(workspace.dtype);
  // Rounding errors would lead to a real mode that is antisymmetric, and no phase makes that Hermitian.
  const symmetric = (vector: WorkBuffer): WorkBuffer => {
    apply(vector, layout.buffer);
    return hermitianPart(layout).buffer;
  };
  const {
    values: [value],
    vector,
  } = await leadingMode(
    { ...decaying, apply: kind === "complex" ? apply : symmetric },
    hermitianPart(new SectorMatrix(layout, randomBuffer(workspace, decaying.length), 0)).buffer,
    { tolerance: Math.sqrt(epsilon) },
  );
  if (!(value.re > LEAST_SURVIVAL)) return undefined;
  // The squared norms of the Hermitian parts of M and i M add up to 1.
  const part = hermitianPart(vector);
  const isLarge = kind !== "complex" || (await workspace.inner(part.buffer)).re > 1 / 2;
  return { mode: isLarge ? part : hermitianPart(vector, { re: 0, im: 1 }), survival: value.re };
}

const middleOf = (levels: number[]): number => (Math.min(...levels) + Math.max(...levels)) / 2;

/** A product state among many ground states keeps traces of the others, which would give it a correlation length. */
export const isNearlyProduct = (cell: UnitCell): boolean =>
  cell.schmidt.rows.size > 1 && 1 - maxOf(schmidtValuesOf(cell)) ** 2 < PRODUCT_WEIGHT;

/** Splits the bond into the two parts that are most weakly coupled. Returns the heavier, and the weight of the other. */
async function heavierPart(
  cell: UnitCell,
): Promise<{ part: UnitCell; dropped: number } | undefined> {
  const found = isNearlyProduct(cell)
    ? { mode: cell.schmidt.transposed, survival: 1 }
    : await slowestMode(cell);
  if (found === undefined) return undefined;
  const { mode, survival } = found;
  const { workspace } = mode;
  const sides = [];
  for (const sign of [1, -1]) {
    // The shift makes the mode positive.
    const shifted = workspace.combine([
      [diagonalBeside(mode).buffer, 2],
      [mode.buffer, sign],
    ]);
    const { vectors, values } = await eigenpairsAbove(new SectorMatrix(mode, shifted, 0), middleOf);
    if (values.length === 0) return undefined;
    const centre = cell.schmidt.times(vectors.conjugate);
    sides.push({ vectors, centre, weight: (await workspace.inner(centre.buffer)).re });
  }
  const [{ vectors, centre }, lighter] = sides.sort((a, b) => b.weight - a.weight);
  if (survival < MIXED_SURVIVAL && lighter.weight > SIZEABLE_WEIGHT) return undefined;
  const part = await canonicalCell(gaugeTransform(vectors, cell.state, vectors.conjugate), centre);
  return { part, dropped: lighter.weight };
}

/** Drops parts of the bonds for as long as that costs nothing beside `scale`, a typical energy. */
export async function unmixed(
  mixture: MeasuredCell,
  operator: CellOperator,
  scale: number,
  epsilon: number,
  pacer: Pacer,
): Promise<{ cell: MeasuredCell; wasMixed: boolean }> {
  let [cell, wasMixed] = [mixture, false];
  for (let next = await heavierPart(cell); next; next = await heavierPart(cell)) {
    const energy = await energyOf(next.part, operator, pacer);
    const isSizeable = next.dropped > SIZEABLE_WEIGHT;
    // The parts of a truncated mixture are not quite apart.
    const allowed = isSizeable ? Math.sqrt(epsilon) : 256 * epsilon;
    if (!(energy - cell.energy <= allowed * scale)) break;
    cell = { ...next.part, energy };
    wasMixed ||= isSizeable;
  }
  return { cell, wasMixed };
}
