/** The cheapest way to contract a few nodes of a tree, by dynamic programming over their subsets. */
import type { Random } from "./graph.js";
import { Subtree } from "./subtree.js";
import type { Tree } from "./tree.js";

/** Adds to each subset's entry those of its own subsets. */
function sumOverSubsets(values: Float64Array): void {
  for (let bit = 1; bit < values.length; bit *= 2)
    for (let set = bit; set < values.length; set = (set + 1) | bit)
      values[set] += values[set ^ bit];
}

/** For each subset of the parts, the one half of its best split, and the cost of the whole. */
function bestSplits(
  tree: Tree,
  { holders, outside, all }: Subtree,
  maxSize: number,
): { splits: Int32Array; cost: number } {
  // The weights of the indices that lie wholly within a subset, and of those among them that it sums over.
  const [within, summed] = [new Float64Array(all + 1), new Float64Array(all + 1)];
  for (const [index, set] of holders) {
    within[set] += tree.weights[index];
    if (!outside.has(index)) summed[set] += tree.weights[index];
  }
  sumOverSubsets(within);
  sumOverSubsets(summed);
  const [costs, savings, splits] = [
    new Float64Array(all + 1),
    new Float64Array(all + 1),
    new Int32Array(all + 1),
  ];
  for (let set = 1; set <= all; set++) {
    const lowest = set & -set;
    savings[set] = set === lowest ? 1 : 2 ** -summed[set];
    if (set === lowest) continue;
    const touched = within[all] - within[all ^ set];
    const volume = 2 ** touched;
    const rest = set ^ lowest;
    costs[set] = Infinity;
    if (set !== all && touched - summed[set] > maxSize) continue;
    for (let part = rest; part > 0; part = (part - 1) & rest) {
      const cost = costs[part] + costs[set ^ part] + volume * savings[part] * savings[set ^ part];
      if (cost < costs[set]) {
        costs[set] = cost;
        splits[set] = part;
      }
    }
  }
  return { splits, cost: costs[all] };
}

/**
 * Replaces the contractions between `top` and up to `count` of its descendants with the cheapest ones
 * that make nothing larger than `maxSize`, if that gains.
 */
export function reconfigure(
  tree: Tree,
  top: number,
  count: number,
  maxSize: number,
  random?: Random,
): void {
  const subtree = new Subtree(tree, top, count, random);
  const { parts, inner } = subtree;
  if (parts.length < 3) return;
  const { splits, cost } = bestSplits(tree, subtree, maxSize);
  const before = inner.reduce((sum, node) => sum + 2 ** tree.costs[node], 0);
  const isTooLarge = inner.some((node) => node !== top && tree.sizeOf(node) > maxSize);
  if (cost < (isTooLarge ? Infinity : before * (1 - 1e-14))) subtree.rebuild(splits);
}
