/**
 * How the blocks of one pattern turn into those of another when legs are moved. With abelian symmetries, each block goes to
 * at most one other, with a fermionic sign. With SU(2) it is spread over the fusion trees of the new order of legs.
 */

import { pick } from "../structure/blocks.js";
import { reordered, type Tree, type WeightedTree } from "../structure/fusion-trees.js";
import type { BlockPattern } from "../structure/pattern.js";
import type { Structure } from "../structure/structure.js";
import { type Braiding, signRule } from "../symmetry/braiding.js";
import { phaseOf } from "../symmetry/su2.js";
import { hasSpin } from "../symmetry/symmetry.js";
import { symbolicPlans } from "./cache.js";

/** Entry i says, by block numbers: `target[i]` gets `coefficient[i]` times `source[i]`. */
export interface Recoupling {
  readonly source: readonly number[];
  readonly target: readonly number[];
  readonly coefficient: readonly number[];
  /** The tree in which the `joined` legs couple. */
  readonly joinedTrees: readonly Tree[];
}

export interface LegMove extends Braiding {
  /** The source's axis for each of the target's. */
  readonly axes: readonly number[];
  /** Legs that are fused into the first of them. If that is not in `axes`, they couple to spin zero and are dropped. */
  readonly joined?: readonly number[];
  /** Whether every leg changes its direction. */
  readonly flips?: boolean;
  /** Each block is multiplied by these powers of 2j + 1, for the spin j of its matrix in the source and in the target. */
  readonly powers?: readonly [source: number, target: number];
}

/** The target's sectors for a source block whose `joined` legs couple to `spin`, or nothing if that part is dropped. */
export type SectorRule = (block: number, spin: number) => readonly number[] | undefined;

interface Image extends WeightedTree {
  readonly joinedTree: Tree;
}

const NO_TREE: Tree = [];
const ABELIAN_IMAGES: readonly Image[] = [{ tree: NO_TREE, joinedTree: NO_TREE, coefficient: 1 }];

/** The sign between a block's invariant tensor and the singlet that its tree couples, with the outgoing legs dual. */
function signOfBasis(pattern: BlockPattern, block: number): number {
  const { legs } = pattern.columns;
  const spins = pattern.spinsOf(block).slice(pattern.rows.legs.length);
  const sum = spins.reduce((total, spin, i) => total + (legs[i].sign > 0 ? 3 : 1) * spin, 0);
  return phaseOf(sum - pattern.rowOf[block].spin);
}

/** The singlet of a block's tree, as a sum of the target's. */
function imagesOf(from: BlockPattern, to: BlockPattern, block: number, move: LegMove): Image[] {
  const { axes, joined = [], flips } = move;
  const spins = from.spinsOf(block);
  const order = pick(axes, to.treeAxes);
  const rest = order.filter((axis) => !joined.includes(axis));
  const isFused = order.includes(joined[0]);
  // An incoming leg that becomes outgoing, or a part of an outgoing one, is turned by 2π.
  const isFusedOut = isFused && from.legs[joined[0]].sign < 0;
  const turned = (flips ? axes : isFusedOut ? joined : []).filter((i) => from.legs[i].sign > 0);
  const sign = turned.reduce((own, i) => own * phaseOf(2 * spins[i]), signOfBasis(from, block));
  const inOrder = (old: readonly number[], wanted: readonly number[]): number[] =>
    wanted.map((axis) => old.indexOf(axis));
  const gathered = reordered(
    pick(spins, from.treeAxes),
    from.treeOf(block),
    inOrder(from.treeAxes, [...joined, ...rest]),
  );
  return gathered.flatMap(({ tree: whole, coefficient: first }) => {
    const [joinedTree, others] = [whole.slice(0, joined.length), whole.slice(joined.length)];
    const spin = joinedTree.at(-1) ?? 0;
    const placed = isFused
      ? reordered(
          [spin, ...pick(spins, rest)],
          [spin, ...others],
          inOrder([joined[0], ...rest], order),
        )
      : [{ tree: others, coefficient: 1 }].filter(() => spin === 0);
    return placed.map(({ tree, coefficient }) => ({
      tree,
      joinedTree,
      coefficient: sign * first * coefficient,
    }));
  });
}

/** Blocks that `to` lacks are dropped. Without a rule, each leg keeps its sector. */
export function recouple(
  from: BlockPattern,
  to: BlockPattern,
  move: LegMove,
  sectorsOf?: SectorRule,
): Recoupling {
  const find = to.finder(sectorsOf ? undefined : move.axes);
  const signOf = signRule(from, move);
  const isAbelian = !hasSpin(from.symmetries);
  const { powers: [sourcePower, targetPower] = [0, 0] } = move;
  const [source, target, coefficient]: number[][] = [[], [], []];
  const joinedTrees: Tree[] = [];
  from.sectors.forEach((own, block) => {
    for (const image of isAbelian ? ABELIAN_IMAGES : imagesOf(from, to, block, move)) {
      const sectors = sectorsOf ? sectorsOf(block, image.joinedTree.at(-1) ?? 0) : own;
      const found = sectors ? find(sectors, image.tree) : -1;
      if (found < 0) continue;
      const weight = isAbelian
        ? 1
        : signOfBasis(to, found) *
          (from.rowOf[block].spin + 1) ** sourcePower *
          (to.rowOf[found].spin + 1) ** targetPower;
      source.push(block);
      target.push(found);
      coefficient.push(signOf(own) * image.coefficient * weight);
      joinedTrees.push(image.joinedTree);
    }
  });
  return { source, target, coefficient, joinedTrees };
}

/** A cached recoupling. `key`, the move and both patterns must determine the rule. */
export function recouplingOf(
  key: string,
  { pattern: from }: Structure,
  { pattern: to }: Structure,
  move: LegMove,
  sectorsOf?: SectorRule,
): Recoupling {
  return symbolicPlans.get(`${key} ${from.id} ${to.id} ${JSON.stringify(move)}`, () => {
    const recoupling = recouple(from, to, move, sectorsOf);
    return { ...recoupling, weight: Math.max(from.weight, recoupling.source.length) };
  });
}
