/**
 * The symbolic plan for the contraction of two tensors. Each is permuted into matrices, one for each
 * charge on the summed legs, and those are multiplied:
 *
 *     product[free legs of a, free legs of b] = a[free legs, summed legs] · b[summed legs, free legs]
 *
 * With SU(2), both operands and the product hold a factor of √(2j + 1), so the smaller operand gives its own up.
 */

import { BlockPattern } from "../structure/pattern.js";
import { coupledSide, type Side, sideByCharge, sideFacing } from "../structure/side.js";
import { hasFermions, hasSpin, type Symmetry } from "../symmetry/symmetry.js";
import { type Permutation, permutationOf } from "./permutation.js";
import type { LegMove } from "./recoupling.js";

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
  const ofB = coupledSide(op, b.pattern, axesIn(b, summedA));
  const shared = coupledSide(
    op,
    a.pattern,
    axes,
    (sectors, spin) => ofB.find(sectors, axes, spin) !== undefined,
  );
  const { side: inner } = sideByCharge(op, symmetries, shared);
  const sideOf = (operand: Operand, legs: readonly number[]): Side =>
    sideFacing(op, operand.pattern, axesIn(operand, legs), inner, axesIn(operand, summedA));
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
    const braiding: Omit<LegMove, "axes"> = isLarger
      ? { order }
      : {
          order: axesIn(operand, around(summed.toReversed())),
          twisted: axesIn(operand, summed).filter(isBackwards),
          factor,
          powers: [0, -1 / 2],
        };
    return { legs, pattern, permutation: permutationOf(operand.pattern, pattern, order, braiding) };
  }
  const caseOf = (larger: Operand, summed: number[]): [Matrices, Matrices] => {
    // The directions of its columns set the signs of an SU(2) matrix, so this side is taken from `a`.
    const side = summed === summedA ? inner : sideOf(a, summed);
    return [matricesOf(a, summed, side, larger === a), matricesOf(b, summed, side, larger === b)];
  };
  const first = caseOf(a, summedA);
  const areAlike =
    !hasFermions(symmetries) && !hasSpin(symmetries) && `${summedA}` === `${summedB}`;
  const cases = [first, areAlike ? first : caseOf(b, summedB)];
  const pattern = new BlockPattern(op, symmetries, rows, columns);
  const weight = pattern.weight + first[0].pattern.weight + first[1].pattern.weight;
  return { product: { legs: [...freeA, ...freeB], pattern }, cases, weight };
}
