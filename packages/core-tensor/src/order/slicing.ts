/** Chooses indices to slice: each slice fixes their values, and so has smaller tensors. */
import type { Graph } from "./graph.js";
import type { Tree } from "./tree.js";

/** The contractions whose results are too large. */
export function oversized(tree: Tree, maxSize: number): number[] {
  return tree.inOrder().filter((node) => tree.sizeOf(node) > maxSize);
}

/** Slices the index that takes the most off the excess, for what it adds to the cost. */
export function sliceOne(tree: Tree, { isOutput }: Graph, maxSize: number): void {
  const { weights, costs } = tree;
  const relief = new Map<number, number>();
  for (const node of oversized(tree, maxSize)) {
    const excess = tree.sizeOf(node) - maxSize;
    for (const index of tree.legs[node])
      if (weights[index] > 0 && !isOutput[index])
        relief.set(index, (relief.get(index) ?? 0) + Math.min(excess, weights[index]));
  }
  // The contractions that lack an index are done again for each of its values.
  const dearest = costs.reduce((a, b) => Math.max(a, b));
  const shares = new Float64Array(weights.length);
  let total = 0;
  for (const node of tree.inOrder()) {
    const cost = 2 ** (costs[node] - dearest);
    total += cost;
    for (const index of tree.involvedIn(node)) shares[index] += cost;
  }
  const merit = ([index, gain]: readonly number[]): number => {
    const share = shares[index] / total;
    return gain / (Math.log2(share + (1 - share) * 2 ** weights[index]) + 1e-3);
  };
  tree.toggleSlicing(
    [...relief].reduce((best, entry) => (merit(entry) > merit(best) ? entry : best))[0],
  );
}

/** Makes whole again each index that later choices have made needless. */
export function dropNeedlessSlices(tree: Tree, maxSize: number): void {
  for (const index of [...tree.sliced]) {
    tree.toggleSlicing(index);
    if (oversized(tree, maxSize).length > 0) tree.toggleSlicing(index);
  }
}
