/**
 * Fermionic signs. A tensor stands for a product of kets (incoming legs) and bras (outgoing ones)
 * in the order of its legs, in which odd states anticommute.
 */

import { hasFermions } from "../symmetry/symmetry.js";
import type { Block } from "./blocks.js";
import type { Bond } from "./bond.js";

/** Gives 1 or -1 for each block. */
export type SignRule = (block: Pick<Block, "sectors">) => number;

export const NO_SIGNS: SignRule = () => 1;

/** -1 if an odd number of pairs in the list are out of order, and otherwise 1. */
export function orderSign(list: readonly number[]): number {
  let sign = 1;
  for (let i = 1; i < list.length; i++)
    for (let j = 0; j < i; j++) if (list[j] > list[i]) sign = -sign;
  return sign;
}

export interface Signs {
  /** The axes in the order that they are moved into. */
  readonly order?: readonly number[];
  /** Each of these gives a minus where it is odd. */
  readonly twisted?: readonly number[];
  readonly overall?: number;
}

export function signRule(
  bonds: readonly Bond[],
  { order = [], twisted = [], overall = 1 }: Signs,
): SignRule {
  if (!hasFermions(bonds[0]?.symmetries ?? [])) return overall === 1 ? NO_SIGNS : () => overall;
  return ({ sectors }) => {
    const isOdd = (axis: number): boolean => bonds[axis].space.sectors[sectors[axis]].odd;
    return overall * orderSign(order.filter(isOdd)) * (-1) ** twisted.filter(isOdd).length;
  };
}

/** The signs between a tensor t and the matrix of v ↦ contract(t, v), where v has the legs `right`. */
export function operatorSigns(
  bonds: readonly Bond[],
  left: readonly number[],
  right: readonly number[],
): Signs {
  return {
    order: [...left, ...right.toReversed()],
    twisted: right.filter((axis) => bonds[axis].direction === "in"),
  };
}
