/** Plans that move whole blocks: they reorder, flip or drop a tensor's legs, or apply fermionic signs. */

import { pick } from "../structure/blocks.js";
import { Structure } from "../structure/structure.js";
import { addCharges, negatedCharge } from "../symmetry/symmetry.js";
import { copyPlan, type ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";
import { permutedBlocks } from "./permutation.js";
import { type LegMove, recouplingOf } from "./recoupling.js";

/** Leg `i` of `to` is leg `axes[i]` of `from`. */
function rearrangement(
  from: Structure,
  to: Structure,
  axes: readonly number[],
  move: Omit<LegMove, "axes">,
): ProgramPlan {
  const recoupling = recouplingOf("permute", from, to, { ...move, axes });
  const copies = permutedBlocks({ ...recoupling, axes }, from.layout, to.layout);
  return copyPlan(from.size, to, copies, move.flips);
}

/** The result stores whole blocks, unless `from` is diagonal and may stay so. */
export function planPermutation(
  op: string,
  from: Structure,
  order: readonly number[],
  keepDiagonal: boolean,
): ProgramPlan {
  const diagonal = keepDiagonal && from.diagonal;
  return plans.get(`permute ${from.id} ${order} ${diagonal}`, () => {
    const bonds = pick(from.bonds, order);
    const to = diagonal ? Structure.diagonal(bonds[0], bonds[1]) : from.withBonds(op, bonds);
    return rearrangement(from, to, order, { order });
  });
}

export function planDagger(from: Structure): ProgramPlan {
  return plans.get(`dagger ${from.id}`, () => {
    const { symmetries } = from;
    const order = [...from.bonds.keys()].reverse();
    const bonds = order.map((axis) => from.bonds[axis].dagger());
    const to = from.diagonal
      ? Structure.diagonal(bonds[0], bonds[1])
      : Structure.of("dagger", symmetries, bonds, negatedCharge(symmetries, from.charge));
    return rearrangement(from, to, order, { flips: true });
  });
}

/** Applies the signs of a braiding and any powers, and leaves every leg in its place. */
export function planSigns(structure: Structure, braiding: Omit<LegMove, "axes">): ProgramPlan {
  return plans.get(`signs ${structure.id} ${JSON.stringify(braiding)}`, () =>
    rearrangement(structure, structure, [...structure.bonds.keys()], braiding),
  );
}

/** Removes legs of one state from whole blocks. Their charges pass to the tensor, and fermionic ones first move to the front. */
export function planWithoutLegs(op: string, from: Structure, axes: readonly number[]): ProgramPlan {
  return plans.get(`without ${from.id} ${axes}`, () => {
    const { symmetries, bonds } = from;
    const rest = [...bonds.keys()].filter((axis) => !axes.includes(axis));
    const charge = pick(bonds, axes).reduce(
      (total, { sectors, sign }) => addCharges(symmetries, total, sectors[0].charge, -sign),
      from.charge,
    );
    const to = Structure.of(op, symmetries, pick(bonds, rest), charge);
    return rearrangement(from, to, rest, { order: [...axes, ...rest], joined: axes });
  });
}
