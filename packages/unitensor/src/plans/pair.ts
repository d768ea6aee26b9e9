/**
 * The symbolic plan for the contraction of two tensors. Each is permuted into matrices, one for each
 * charge on the summed legs, and those are multiplied:
 *
 *     product[free legs of a, free legs of b] = a[free legs, summed legs] · b[summed legs, free legs]
 */
import { BlockPattern, Side, sideByCharge, sideFacing } from "../structure/pattern.js";
import type { Braiding } from "../symmetry/fusion-rules.js";
import { hasFermions, type Symmetry } from "../symmetry/symmetry.js";
import { type Permutation, permutationOf } from "./permutation.js";

/** A tensor in a contraction. Blocks that its pattern lacks are zero. */
export interface Operand {
  /** A number for each leg. Legs of the same number are summed over. */
  readonly legs: readonly number[];
  readonly pattern: BlockPattern;
}

/** An operand as matrices, and how its blocks get there. */
export interface Matrices extends Operand {
  readonly permutation: Permutation;
}

export interface PairPlan {
  readonly product: Operand;
  /**
   * The matrices of both operands: for the case that `a` is the larger, and for the case that `b` is.
   * The larger may lie as such matrices already, so it sets the order of the summed legs and takes
   * as few signs as possible.
   */
  readonly cases: readonly (readonly [Matrices, Matrices])[];
  readonly weight: number;
}

export function axesIn(operand: Operand, legs: readonly number[]): number[] {
  return legs.map((leg) => operand.legs.indexOf(leg));
}

/** The plan for `factor` times the contraction of `a` with `b`. */
export function planPair(
  op: string,
  symmetries: readonly Symmetry[],
  [a, b]: readonly [Operand, Operand],
  factor: number,
): PairPlan {
  const isSummed = (leg: number): boolean => a.legs.includes(leg) && b.legs.includes(leg);
  const [summedA, summedB] = [a, b].map(({ legs }) => legs.filter(isSummed));
  const [freeA, freeB] = [a, b].map(({ legs }) => legs.filter((leg) => !isSummed(leg)));
  // Only the sectors that both operands have on the summed legs take part.
  const axes = axesIn(a, summedA);
  const ofB = new Side(b.pattern, () => 0, axesIn(b, summedA));
  const shared = a.pattern.sectors.filter((sectors) => ofB.find(sectors, axes));
  const { side: inner } = sideByCharge({ ...a.pattern, sectors: shared }, axes);
  const sideOf = (operand: Operand, legs: readonly number[]): Side =>
    sideFacing(operand.pattern, axesIn(operand, legs), inner, axesIn(operand, summedA));
  const [rows, columns] = [sideOf(a, freeA), sideOf(b, freeB)];

  function matricesOf(operand: Operand, summed: number[], side: Side, isLarger: boolean): Matrices {
    const isLeft = operand === a;
    const around = (middle: readonly number[]): number[] =>
      isLeft ? [...freeA, ...middle] : [...middle, ...freeB];
    const legs = around(summed);
    const pattern = new BlockPattern(op, symmetries, isLeft ? rows : side, isLeft ? side : columns);
    const order = axesIn(operand, legs);
    // Fermionic legs meet in nested pairs, each with its outgoing end first.
    const isBackwards = (axis: number): boolean => operand.pattern.legs[axis].sign > 0 === isLeft;
    const braiding: Braiding = isLarger
      ? { order }
      : {
          order: axesIn(operand, around(summed.toReversed())),
          twisted: axesIn(operand, summed).filter(isBackwards),
          factor,
        };
    return { legs, pattern, permutation: permutationOf(operand.pattern, pattern, order, braiding) };
  }
  const caseOf = (larger: Operand, summed: number[], side: Side): [Matrices, Matrices] => [
    matricesOf(a, summed, side, larger === a),
    matricesOf(b, summed, side, larger === b),
  ];
  const first = caseOf(a, summedA, inner);
  const areAlike = !hasFermions(symmetries) && `${summedA}` === `${summedB}`;
  const cases = [first, areAlike ? first : caseOf(b, summedB, sideOf(b, summedB))];
  const pattern = new BlockPattern(op, symmetries, rows, columns);
  const weight = pattern.weight + first[0].pattern.weight + first[1].pattern.weight;
  return { product: { legs: [...freeA, ...freeB], pattern }, cases, weight };
}
