/**
 * A chain with several ground states grows into a mixture of them: both orders of a magnet, or both states of
 * the modes at its ends. The energy does not show it, but the entropy and the correlation length are those of
 * no ground state. The bonds then fall into parts that the tensors never join, and any one is a ground state.
 */

import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { MatrixView, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { randomBuffer } from "../../krylov/eigensearch.js";
import type { Score } from "../../krylov/ritz.js";
import { conjugate, modulus, ONE, scaled } from "../../runtime/complex.js";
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
import { transferMatrix } from "./transfer.js";
import { leadingMode, mayExceed } from "./transfer-solvers.js";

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

/** A Hermitian matrix of charge zero, and what one cell makes of it. Its norm is at most 1. */
interface Mode {
  readonly matrix: SectorMatrix;
  readonly value: Complex;
}

/** The one with the highest score, unless it dies out within one unit cell. */
async function slowestMode(cell: UnitCell, score: Score): Promise<Mode | undefined> {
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
    { tolerance: Math.sqrt(epsilon), score },
  );
  if (!(score(value) > LEAST_SURVIVAL)) return undefined;
  // The squared norms of the Hermitian parts of M and i M add up to 1.
  const part = hermitianPart(vector);
  const isLarge = kind !== "complex" || (await workspace.inner(part.buffer)).re > 1 / 2;
  return { matrix: isLarge ? part : hermitianPart(vector, { re: 0, im: 1 }), value };
}

const middleOf = (levels: number[]): number => (Math.min(...levels) + Math.max(...levels)) / 2;

/** A product state among many ground states keeps traces of the others, which would give it a correlation length. */
const isNearlyProduct = (cell: UnitCell): boolean =>
  cell.schmidt.rows.size > 1 && 1 - maxOf(schmidtValuesOf(cell)) ** 2 < PRODUCT_WEIGHT;

/** Splits the bond into the two parts that a mode tells apart. Returns the heavier, and the weight of the other. */
async function heavierPart(
  cell: UnitCell,
  { matrix: mode, value }: Mode,
): Promise<{ part: UnitCell; dropped: number } | undefined> {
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
  if (modulus(value) < MIXED_SURVIVAL && lighter.weight > SIZEABLE_WEIGHT) return undefined;
  const state = gaugeTransform(vectors, cell.state, vectors.conjugate);
  // The translations of one state lead to each other, and none goes on alone.
  if (!(await mayExceed(transferMatrix("left", state), diagonalBeside(vectors).buffer, 1)))
    return undefined;
  return { part: await canonicalCell(state, centre), dropped: lighter.weight };
}

/** Those that may tell two parts apart. One that turns from cell to cell belongs to the ends of the chain, or else hides the others. */
async function* modesOf(cell: UnitCell): AsyncGenerator<Mode> {
  const mode = isNearlyProduct(cell)
    ? { matrix: cell.schmidt.transposed, value: ONE }
    : await slowestMode(cell, modulus);
  if (mode === undefined) return;
  yield mode;
  const turns = modulus(mode.value) > Math.max(MIXED_SURVIVAL, mode.value.re + LEAST_SURVIVAL);
  const steady = turns && (await slowestMode(cell, ({ re }) => re));
  if (steady) yield steady;
}

/** Drops parts of the bonds for as long as that costs nothing beside `scale`, a typical energy. A sizeable one may also cost the `slack`. */
export async function unmixed(
  cell: MeasuredCell,
  operator: CellOperator,
  scale: number,
  epsilon: number,
  pacer: Pacer,
  slack: number,
): Promise<{ cell: MeasuredCell; wasMixed: boolean }> {
  for await (const mode of modesOf(cell)) {
    const found = await heavierPart(cell, mode);
    if (found === undefined) continue;
    const energy = await energyOf(found.part, operator, pacer);
    const isSizeable = found.dropped > SIZEABLE_WEIGHT;
    // The parts of a truncated mixture are not quite apart.
    const allowed = isSizeable ? Math.sqrt(epsilon) * scale + slack : 256 * epsilon * scale;
    if (!(energy - cell.energy <= allowed)) continue;
    const rest = await unmixed({ ...found.part, energy }, operator, scale, epsilon, pacer, slack);
    return { cell: rest.cell, wasMixed: isSizeable || rest.wasMixed };
  }
  return { cell, wasMixed: false };
}
