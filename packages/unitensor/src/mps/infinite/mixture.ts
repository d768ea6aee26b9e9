/**
 * A chain with several ground states grows into a mixture of them: both orders of a magnet, or both states of
 * the modes at its ends. The energy does not show it, but the entropy and the correlation length are those of
 * no ground state. The bonds then fall into parts that the tensors never join, and any one is a ground state.
 */
import { cpu, scope, tensor } from "@unitensor/core-tensor";
import { contract } from "../../network/contract.js";
import type { Bond } from "../../structure/bond.js";
import { UniTensor } from "../../tensor/unitensor.js";
import {
  canonicalCell,
  diagonalised,
  gaugeTransform,
  slowestMode,
  type UnitCell,
} from "./transfer.js";

/** A part with more weight than this is another ground state. A lighter one is noise. */
const SIZEABLE_WEIGHT = 1e-3;

/** Splits the bond into the two parts that are most weakly coupled. Returns the heavier, and the weight of the other. */
async function heavierPart(
  cell: UnitCell,
): Promise<{ part: UnitCell; dropped: number } | undefined> {
  using mode = await slowestMode(cell);
  if (mode === undefined) return undefined;
  const diagonal = (entries: readonly number[], labels: [string, string], bond: Bond): UniTensor =>
    UniTensor.diagonal(tensor(entries, { dtype: mode.dtype, device: cpu }), { labels, bond });
  const schmidt = diagonal(cell.values, ["left", "row"], cell.tensors[0].bond("left"));
  const { vectors, values } = diagonalised(mode);
  const levels = values.diagonal().toArray() as number[];
  const middle = (Math.min(...levels) + Math.max(...levels)) / 2;
  const sides = [true, false].flatMap((isUpper) => {
    const flags = levels.map((level) => Number(level > middle === isUpper));
    if (!flags.includes(1)) return [];
    // The projector V · flags · V† has the isometry U, and the centre on its states is Λ · U.
    return scope(() => {
      const chosen = diagonal(flags, ["l", "r"], values.bond("l"));
      const adjoint = vectors.dagger().relabel({ row: "column", l: "r" });
      const projector: UniTensor = contract(contract(vectors, chosen), adjoint);
      const basis = diagonalised(projector, 0.5).vectors;
      const centre: UniTensor = contract(schmidt, basis).relabel({ l: "right" });
      return { basis, centre, weight: centre.norm().item() ** 2 };
    });
  });
  if (sides.length < 2) return undefined;
  const [{ basis, centre }, lighter] = sides.toSorted((a, b) => b.weight - a.weight);
  const part = await canonicalCell(gaugeTransform(basis.dagger(), cell.tensors, basis), centre);
  return { part, dropped: lighter.weight };
}

/** Drops parts of the bonds for as long as that costs nothing beside `scale`, a typical energy. */
export async function unmixed(
  mixture: UnitCell,
  energyOf: (cell: UnitCell) => number,
  scale: number,
  epsilon: number,
): Promise<{ cell: UnitCell; wasMixed: boolean }> {
  let [cell, energy, wasMixed] = [mixture, energyOf(mixture), false];
  for (let next = await heavierPart(cell); next; next = await heavierPart(cell)) {
    const [after, isSizeable] = [energyOf(next.part), next.dropped > SIZEABLE_WEIGHT];
    // The parts of a truncated mixture are not quite apart.
    const allowed = isSizeable ? Math.sqrt(epsilon) : 256 * epsilon;
    if (!(after - energy <= allowed * scale)) break;
    [cell, energy] = [next.part, after];
    wasMixed ||= isSizeable;
  }
  return { cell, wasMixed };
}
