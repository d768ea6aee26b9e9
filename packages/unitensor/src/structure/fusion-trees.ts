/**
 * The ways in which spins couple, one after another. All spins are doubled.
 *
 *     spins   j₁   j₂   j₃
 *             │    │    │
 *     tree    └ k₁ ┴ k₂ ┴ k₃        k₁ = j₁, and the last is the spin of all legs together
 */

import { LruCache } from "../runtime/lru-cache.js";
import { cached } from "../runtime/memo.js";
import {
  clebschGordan,
  isTriangle,
  phaseOf,
  projectionsOf,
  sixJ,
  spinsBetween,
} from "../symmetry/su2.js";
import { checkBlockCount } from "./blocks.js";

/** The spin of the legs so far, after each leg. */
export type Tree = readonly number[];

export interface WeightedTree {
  readonly tree: Tree;
  readonly coefficient: number;
}

/** Recoupling is orthogonal, so what is left of terms that cancel is this small beside 1. */
const ROUNDING = 1e-15;

const cache = new LruCache<{ list: readonly unknown[]; weight: number }>(2 ** 17);

function remembered<Item>(key: string, make: () => Item[]): readonly Item[] {
  return cache.get(key, () => {
    const list = make();
    return { list, weight: 1 + list.length };
  }).list;
}

/** The spins that all of these can couple to, ascending. */
export function couplingsOf(spins: readonly number[]): number[] {
  const most = spins.reduce((sum, spin) => sum + spin, 0);
  return spinsBetween(Math.max(2 * Math.max(0, ...spins) - most, most % 2), most);
}

export function canCouple(spins: readonly number[], total: number): boolean {
  const sum = spins.reduce((all, spin) => all + spin, total);
  return sum % 2 === 0 && 2 * Math.max(total, ...spins) <= sum;
}

/** The trees that end in `total`, ascending. */
export function treesOf(op: string, spins: readonly number[], total: number): readonly Tree[] {
  // Two legs couple in at most one way.
  if (spins.length <= 2)
    return canCouple(spins, total) ? [spins.map((spin, i) => (i === 0 ? spin : total))] : [];
  return remembered(`${spins} ${total}`, () => {
    const opens = spins.map((_, i) => new Set(couplingsOf([...spins.slice(i + 1), total])));
    const nextOf = (spin: number, i: number): number[] =>
      couplingsOf([spin, spins[i]]).filter((next) => opens[i].has(next));
    // They are counted first, so that too many are refused at once.
    let counts = new Map([[0, 1]]);
    for (const i of spins.keys()) {
      const before = counts;
      counts = new Map();
      for (const [spin, count] of before)
        for (const next of nextOf(spin, i)) counts.set(next, count + (counts.get(next) ?? 0));
    }
    checkBlockCount(op, counts.get(total) ?? 0);
    let trees: Tree[] = [[]];
    for (const i of spins.keys())
      trees = trees.flatMap((tree) => nextOf(tree[i - 1] ?? 0, i).map((next) => [...tree, next]));
    return trees;
  });
}

/** The same state once the legs at `i` and `i + 1`, which have the spins `a` and `b`, have changed places. */
function swapped(state: readonly WeightedTree[], i: number, a: number, b: number): WeightedTree[] {
  const sums = new Map<string, { tree: Tree; coefficient: number }>();
  for (const { tree, coefficient } of state) {
    const [before, old, after] = [tree[i - 1] ?? 0, tree[i], tree[i + 1]];
    const options = couplingsOf([before, b]).filter((middle) => isTriangle(middle, a, after));
    for (const middle of options) {
      const factor =
        phaseOf(a + b + old + middle) *
        Math.sqrt((old + 1) * (middle + 1)) *
        sixJ(a, before, old, b, after, middle);
      const next = tree.with(i, middle);
      const sum = cached(sums, `${next}`, () => ({ tree: next, coefficient: 0 }));
      // With a single outcome it is a sign, and an exact one can spare a copy.
      sum.coefficient += coefficient * (options.length === 1 ? Math.sign(factor) : factor);
    }
  }
  return [...sums.values()].filter(({ coefficient }) => Math.abs(coefficient) > ROUNDING);
}

/** The state of one tree as a sum of the trees in which the leg at `order[i]` comes at `i`. */
export function reordered(
  spins: readonly number[],
  tree: Tree,
  order: readonly number[],
): readonly WeightedTree[] {
  return remembered(`${spins} ${tree} ${order}`, () => {
    let state: WeightedTree[] = [{ tree, coefficient: 1 }];
    const legs = [...spins.keys()];
    for (const [place, leg] of order.entries())
      for (let i = legs.indexOf(leg) - 1; i >= place; i--) {
        state = swapped(state, i, spins[legs[i]], spins[leg]);
        [legs[i], legs[i + 1]] = [leg, legs[i]];
      }
    return state;
  });
}

/**
 * For each choice of a member on every leg, with the last leg fastest: the tree's product of Clebsch-Gordan coefficients,
 * and the projection of its total. On a leg that `isDual`, the member m stands for (−1)^(j − m) times the member −m.
 */
export function amplitudesOf(
  spins: readonly number[],
  tree: Tree,
  isDual: readonly boolean[] = [],
): { amplitude: number; projection: number }[] {
  return spins.reduce(
    (heads, spin, i) =>
      heads.flatMap(({ amplitude, projection }) =>
        projectionsOf(spin).map((own) => {
          const [m, sign] = isDual[i] ? [-own, phaseOf(spin - own)] : [own, 1];
          const factor = sign * clebschGordan(tree[i - 1] ?? 0, projection, spin, m, tree[i]);
          return { amplitude: amplitude * factor, projection: projection + m };
        }),
      ),
    [{ amplitude: 1, projection: 0 }],
  );
}
