/** Plans that put a tensor's legs in another order, or change the signs of its blocks. */
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { pick } from "../structure/blocks.js";
import { NO_SIGNS, type Signs, signRule } from "../structure/signs.js";
import { Structure } from "../structure/structure.js";
import { negatedCharge } from "../symmetry/symmetry.js";
import { copyPlan, moveStored, type ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/** Copies all blocks of `from` into `to`, whose leg `i` is leg `order[i]` of `from`. */
export function permutedBlocks(
  from: Structure,
  to: Structure,
  order: readonly number[],
  signOf = NO_SIGNS,
): BlockCopy[] {
  const inverse = order.map((_, axis) => order.indexOf(axis));
  return from.blocks.map((block) => {
    const { offset, strides } = to.block(pick(block.sectors, order));
    return moveStored(from, block, { offset, strides: pick(strides, inverse) }, signOf(block));
  });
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
    return copyPlan(
      from.size,
      to,
      permutedBlocks(from, to, order, signRule(from.bonds, { order })),
    );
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
    return copyPlan(from.size, to, permutedBlocks(from, to, order), true);
  });
}

/** Leaves every block in its place. */
export function planSigns(structure: Structure, signs: Signs): ProgramPlan {
  return plans.get(`signs ${structure.id} ${JSON.stringify(signs)}`, () => {
    const signOf = signRule(structure.bonds, signs);
    const blocks = structure.blocks.map((block) =>
      moveStored(structure, block, block, signOf(block)),
    );
    return copyPlan(structure.size, structure, blocks);
  });
}
