/**
 * How blocks turn into each other when legs are moved. A tensor stands for a product of kets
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

/** Entry i says, by block numbers: `target[i]` gets `coefficient[i]` times `source[i]`. */
export interface Recoupling {
  readonly source: readonly number[];
  readonly target: readonly number[];
  readonly coefficient: readonly number[];
}

/** The number of the block that receives one with these sectors and this number, or -1 if none does. */
export type BlockFinder = (sectors: readonly number[], block: number) => number;

export interface FusionRules {
  recouple(from: BlockList, braiding: Braiding, targetOf: BlockFinder): Recoupling;
}

/** -1 if an odd number of pairs in the list are out of order, and otherwise 1. */
export function orderSign(list: readonly number[]): number {
  let sign = 1;
  for (let i = 1; i < list.length; i++)
    for (let j = 0; j < i; j++) if (list[j] > list[i]) sign = -sign;
  return sign;
}

/** All our groups are abelian, so each block goes to at most one other, with a fermionic sign. */
export const fusionRules: FusionRules = {
  recouple(from: BlockList, braiding: Braiding, targetOf: BlockFinder): Recoupling {
    const { symmetries, legs, sectors } = from;
    const { order = [], twisted = [], factor = 1 } = braiding;
    const targets = sectors.map(targetOf);
    const source = [...targets.keys()].filter((block) => targets[block] >= 0);
    const odd = legs.map(({ charges }) => charges.map((charge) => isOdd(symmetries, charge)));
    const signOf = (block: number): number => {
      const isOddAt = (axis: number): boolean => odd[axis][sectors[block][axis]];
      return orderSign(order.filter(isOddAt)) * (-1) ** twisted.filter(isOddAt).length;
    };
    const isFermionic = hasFermions(symmetries);
    return {
      source,
      target: source.map((block) => targets[block]),
      coefficient: source.map((block) => (isFermionic ? factor * signOf(block) : factor)),
    };
  },
};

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
