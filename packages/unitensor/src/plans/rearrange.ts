/** Plans that put a tensor's legs in another order. */
import { pick } from "../blocks.js";
import { Structure } from "../structure.js";
import { addCharges, zeroCharge } from "../symmetry.js";
import { moveStored, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/** Adds a step that copies all blocks of `from` into `to`, whose leg `i` is leg `order[i]` of `from`. */
export function copyPermuted(
  builder: ProgramBuilder,
  source: number,
  from: Structure,
  target: number,
  to: Structure,
  order: readonly number[],
  conjugate = false,
): void {
  const inverse = order.map((_, axis) => order.indexOf(axis));
  const blocks = from.blocks.map((block) => {
    const { offset, strides } = to.block(pick(block.sectors, order));
    return moveStored(from, block, { offset, strides: pick(strides, inverse) });
  });
  builder.copy(source, target, blocks, conjugate);
}

function planCopy(
  from: Structure,
  to: Structure,
  order: readonly number[],
  conjugate: boolean,
): ProgramPlan {
  const builder = new ProgramBuilder();
  const source = builder.buffer("input", from.size);
  copyPermuted(builder, source, from, builder.buffer("output", to.size), to, order, conjugate);
  return new ProgramPlan(builder, [to]);
}

/** The result stores whole blocks, also if `from` is diagonal. */
export function planPermutation(
  op: string,
  from: Structure,
  order: readonly number[],
): ProgramPlan {
  return plans.get(`permute ${from.id} ${order}`, () =>
    planCopy(
      from,
      Structure.of(op, from.symmetries, pick(from.bonds, order), from.charge),
      order,
      false,
    ),
  );
}

export function planDagger(from: Structure): ProgramPlan {
  return plans.get(`dagger ${from.id}`, () => {
    const { symmetries } = from;
    const order = [...from.bonds.keys()].reverse();
    const bonds = order.map((axis) => from.bonds[axis].flip());
    const charge = addCharges(symmetries, zeroCharge(symmetries), from.charge, -1);
    return planCopy(from, Structure.of("dagger", symmetries, bonds, charge), order, true);
  });
}
