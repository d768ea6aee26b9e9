/**
 * The signs that blocks take when legs are moved. A tensor stands for a product of kets
 * (incoming legs) and bras (outgoing ones) in the order of its legs, in which odd states anticommute.
 */
import { type Charge, hasFermions, isOdd, type Symmetry } from "./symmetry.js";

/** A leg without its dimensions. Its charges count with `sign` in the balance of a block. */
export interface ChargedLeg {
  readonly sign: number;
  readonly charges: readonly Charge[];
}

export interface BlockList {
  readonly symmetries: readonly Symmetry[];
  readonly legs: readonly ChargedLeg[];
  /** For each block, a position in the charges of each leg. */
  readonly sectors: readonly (readonly number[])[];
}

/** How the legs of a tensor move. */
export interface Braiding {
  /** The axes in the order that they are moved into. */
  readonly order?: readonly number[];
  /** Each of these axes gives a minus where it is odd. */
  readonly twisted?: readonly number[];
  /** A factor on the whole tensor. */
  readonly factor?: number;
}

/** -1 if an odd number of pairs in the list are out of order, and otherwise 1. */
export function orderSign(list: readonly number[]): number {
  let sign = 1;
  for (let i = 1; i < list.length; i++)
    for (let j = 0; j < i; j++) if (list[j] > list[i]) sign = -sign;
  return sign;
}

/** Gives the factor on the block of some sectors. */
export function signRule(
  { symmetries, legs }: BlockList,
  { order = [], twisted = [], factor = 1 }: Braiding,
): (sectors: readonly number[]) => number {
  if (!hasFermions(symmetries)) return () => factor;
  const odd = legs.map(({ charges }) => charges.map((charge) => isOdd(symmetries, charge)));
  return (sectors) => {
    const isOddAt = (axis: number): boolean => odd[axis][sectors[axis]];
    return factor * orderSign(order.filter(isOddAt)) * (-1) ** twisted.filter(isOddAt).length;
  };
}

/** What turns a tensor t into the matrix of v ↦ contract(t, v), where v has the legs `right`. */
export function operatorBraiding(
  legs: readonly Pick<ChargedLeg, "sign">[],
  left: readonly number[],
  right: readonly number[],
): Braiding {
  return {
    order: [...left, ...right.toReversed()],
    twisted: right.filter((axis) => legs[axis].sign > 0),
  };
}
