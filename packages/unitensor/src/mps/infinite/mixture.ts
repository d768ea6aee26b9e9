/**
 * A chain with several ground states grows into a mixture of them: both orders of a magnet, or both states of
 * the modes at its ends. The energy does not show it, but the entropy and the correlation length are those of
 * no ground state. The bonds then fall into parts that the tensors never join, and any one is a ground state.
 */

import { diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import { canonicalCell, eigenpairsAbove, energyOf, gaugeTransform } from "./canonical.js";
import type { CellOperator } from "./mpo.js";
import { slowestMode, type UnitCell } from "./transfer.js";

/** A part with more weight than this is another ground state. A lighter one is noise. */
const SIZEABLE_WEIGHT = 1e-3;

const middleOf = (levels: number[]): number => (Math.min(...levels) + Math.max(...levels)) / 2;

/** Splits the bond into the two parts that are most weakly coupled. Returns the heavier, and the weight of the other. */
async function heavierPart(
  cell: UnitCell,
): Promise<{ part: UnitCell; dropped: number } | undefined> {
  const mode = await slowestMode(cell);
  if (mode === undefined) return undefined;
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
  const part = await canonicalCell(gaugeTransform(vectors, cell.state, vectors.conjugate), centre);
  return { part, dropped: lighter.weight };
}

/** Drops parts of the bonds for as long as that costs nothing beside `scale`, a typical energy. */
export async function unmixed(
  mixture: UnitCell & { energy: number },
  operator: CellOperator,
  scale: number,
  epsilon: number,
): Promise<{ cell: typeof mixture; wasMixed: boolean }> {
  let [cell, wasMixed] = [mixture, false];
  for (let next = await heavierPart(cell); next; next = await heavierPart(cell)) {
    const energy = await energyOf(next.part, operator);
    const isSizeable = next.dropped > SIZEABLE_WEIGHT;
    // The parts of a truncated mixture are not quite apart.
    const allowed = isSizeable ? Math.sqrt(epsilon) : 256 * epsilon;
    if (!(energy - cell.energy <= allowed * scale)) break;
    cell = { ...next.part, energy };
    wasMixed ||= isSizeable;
  }
  return { cell, wasMixed };
}
