import { checkOptions, describe, invalidArgument } from "@unitensor/core-storage/validation";
import { scope } from "@unitensor/core-tensor";
import { planDirectSum } from "../plans/states.js";
import { summedBond } from "../structure/bond.js";
import { axesOf } from "../structure/legs.js";
import { checkSameCharge } from "../structure/structure.js";
import type { Labels, Legs } from "./label-types.js";
import { matchLegs, permuted, transformed } from "./parts.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

export interface DirectSumOptions<T extends Labels = Labels> {
  /** The legs that grow; the others must be the same on both tensors. All if left out. */
  readonly legs?: T;
}

/**
 * Sets `b` diagonally after `a`: on each of `legs`, the states of `a` come first. Both have the same
 * labels, in any order, and the same charge.
 */
export function directSum<L extends string, const T extends Labels = Labels>(
  a: UniTensor<L>,
  b: UniTensor<NoInfer<L>>,
  options: DirectSumOptions<Legs<T, L>> = {},
): UniTensor<L> {
  const op = "directSum";
  const [first, second] = [partsOf(op, a), partsOf(op, b)];
  checkOptions(op, options, ["legs"]);
  const { labels, structure } = first;
  const { legs = labels } = options;
  const axes = axesOf(op, "legs", labels, legs);
  if (axes.length === 0) throw invalidArgument(op, "legs", "a list of at least one label", legs);
  const order = matchLegs(op, first, second, axes);
  const bonds = structure.bonds.map((leg, axis) => {
    const nameOf = (i: number): string =>
      `leg ${describe(labels[axis])} of the ${["first", "second"][i]} tensor`;
    return axes.includes(axis)
      ? summedBond(op, [leg, second.structure.bonds[order[axis]]], nameOf)
      : leg;
  });
  checkSameCharge(op, structure, second.structure);
  const sum = structure.withBonds(op, bonds);
  return scope(() => {
    const [x, y] = [permuted(op, first), permuted(op, second, order)];
    return wrap(
      transformed(op, planDirectSum(x.structure, y.structure, axes, sum), [x.data, y.data], labels),
    );
  });
}
