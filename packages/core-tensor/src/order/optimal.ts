/** The cheapest way to contract a few nodes of a tree, by dynamic programming over their subsets. */
import type { Random } from "./graph.js";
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
  holders: ReadonlyMap<number, number>,
  outside: ReadonlySet<number>,
  all: number,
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
  const parts = [top];
  const inner: number[] = [];
  while (parts.length < count) {
    // The dearest contractions have the most to gain.
    const keys = parts.map((node) =>
      node < tree.leaves ? -Infinity : tree.costs[node] + 8 * (random?.() ?? 0),
    );
    const chosen = keys.indexOf(Math.max(...keys));
    const node = parts[chosen];
    if (node < tree.leaves) break;
    parts.splice(chosen, 1, tree.left[node], tree.right[node]);
    inner.push(node);
  }
  if (parts.length < 3) return;

  const holders = new Map<number, number>();
  for (const [i, part] of parts.entries())
    for (const index of tree.legs[part]) holders.set(index, (holders.get(index) ?? 0) | (1 << i));
  const outside = new Set(tree.legs[top]);
  const all = 2 ** parts.length - 1;
  const { splits, cost } = bestSplits(tree, holders, outside, all, maxSize);
  const before = inner.reduce((sum, node) => sum + 2 ** tree.costs[node], 0);
  const isTooLarge = inner.some((node) => node !== top && tree.sizeOf(node) > maxSize);
  if (!(cost < (isTooLarge ? Infinity : before * (1 - 1e-14)))) return;

  const build = (set: number): number => {
    if ((set & (set - 1)) === 0) return parts[Math.log2(set)];
    const node = inner.shift() as number;
    const legs = [...holders].filter(
      ([index, held]) => held & set && (held & ~set || outside.has(index)),
    );
    tree.set(
      node,
      build(splits[set]),
      build(set ^ splits[set]),
      legs.map(([index]) => index),
    );
    return node;
  };
  build(all);
}
