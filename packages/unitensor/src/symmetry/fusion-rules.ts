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
  readonly source: Int32Array;
  readonly target: Int32Array;
  readonly coefficient: Float64Array;
}

/** The number of the block that receives a block with these sectors, or -1 if none does. */
export type BlockFinder = (sectors: readonly number[]) => number;

export interface FusionRules {
  recouple(from: BlockList, braiding: Braiding, targetOf: BlockFinder): Recoupling;
  /** The recoupling that undoes this one. */
  invert(recoupling: Recoupling): Recoupling;
}

/** -1 if an odd number of pairs in the list are out of order, and otherwise 1. */
export function orderSign(list: readonly number[]): number {
  let sign = 1;
  for (let i = 1; i < list.length; i++)
    for (let j = 0; j < i; j++) if (list[j] > list[i]) sign = -sign;
  return sign;
}

/** All our groups are abelian, so each block goes to at most one other, with a fermionic sign. */
export function fusionRulesOf(symmetries: readonly Symmetry[]): FusionRules {
  const isFermionic = hasFermions(symmetries);
  return {
    recouple({ legs, sectors }: BlockList, braiding: Braiding, targetOf: BlockFinder): Recoupling {
      const { order = [], twisted = [], factor = 1 } = braiding;
      const targets = new Int32Array(sectors.map(targetOf));
      const source = targets.map((_, block) => block).filter((block) => targets[block] >= 0);
      const coefficient = new Float64Array(source.length).fill(factor);
      for (let i = 0; isFermionic && i < source.length; i++) {
        const own = sectors[source[i]];
        const isOddAt = (axis: number): boolean => isOdd(symmetries, legs[axis].charges[own[axis]]);
        coefficient[i] *= orderSign(order.filter(isOddAt)) * (-1) ** twisted.filter(isOddAt).length;
      }
      return { source, target: source.map((block) => targets[block]), coefficient };
    },
    invert({ source, target, coefficient }: Recoupling): Recoupling {
      return { source: target, target: source, coefficient: coefficient.map((value) => 1 / value) };
    },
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
