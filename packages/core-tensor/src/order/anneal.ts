/** Simulated annealing by rotations of the tree, after Kalachev, Panteleev and Yung, arXiv:2108.05665. */
import { logSum, type Random } from "./graph.js";
import type { Tree } from "./tree.js";

/** What each doubling of a tensor past the limit counts, in doublings of the cost. */
const SIZE_PENALTY = 1;

export class Annealer {
  readonly #random: Random;
  /** For each index, the last proposal in which the upper contraction needs it, a sibling has it, and it was seen. */
  readonly #needed: Float64Array;
  readonly #inSibling: Float64Array;
  readonly #seen: Float64Array;
  readonly #legs: number[] = [];
  #proposal = 0;

  constructor(indices: number, random: Random) {
    this.#random = random;
    [this.#needed, this.#inSibling, this.#seen] = [0, 1, 2].map(() => new Float64Array(indices));
  }

  /** Proposes a rotation at each node. */
  sweep(tree: Tree, temperature: number, maxSize: number): void {
    const { left, right, leaves, root } = tree;
    for (let top = leaves; top <= root; top++) {
      const choice = Math.floor(4 * this.#random());
      const goesLeft = right[top] < leaves || (left[top] >= leaves && choice < 2);
      const lower = goesLeft ? left[top] : right[top];
      if (lower < leaves) continue;
      const [stays, rises] = choice & 1 ? [left[lower], right[lower]] : [right[lower], left[lower]];
      this.#rotate(
        tree,
        top,
        lower,
        stays,
        rises,
        goesLeft ? right[top] : left[top],
        temperature,
        maxSize,
      );
    }
  }

  /** Weighs ((stays, sinks), rises) against ((stays, rises), sinks). */
  #rotate(
    tree: Tree,
    top: number,
    lower: number,
    stays: number,
    rises: number,
    sinks: number,
    temperature: number,
    maxSize: number,
  ): void {
    const { legs, weights, costs } = tree;
    const needed = this.#needed;
    const inSibling = this.#inSibling;
    const seen = this.#seen;
    const kept = this.#legs;
    const proposal = ++this.#proposal;
    let upperCost = 0;
    let lowerCost = 0;
    let size = 0;
    let count = 0;
    for (const index of legs[top]) needed[index] = proposal;
    for (const index of legs[rises]) {
      needed[index] = inSibling[index] = proposal;
      upperCost += weights[index];
    }
    for (let side = 0; side < 2; side++) {
      for (const index of legs[side === 0 ? stays : sinks]) {
        if (seen[index] === proposal) continue;
        seen[index] = proposal;
        lowerCost += weights[index];
        if (needed[index] !== proposal) continue;
        kept[count++] = index;
        size += weights[index];
        if (inSibling[index] !== proposal) upperCost += weights[index];
      }
    }
    let change = logSum(upperCost, lowerCost) - logSum(costs[top], costs[lower]);
    if (maxSize < Infinity)
      change += SIZE_PENALTY * (Math.max(size, maxSize) - Math.max(tree.sizeOf(lower), maxSize));
    if (
      change > 0 &&
      (change > 20 * temperature || this.#random() >= Math.exp(-change / temperature))
    )
      return;
    tree.left[lower] = stays;
    tree.right[lower] = sinks;
    tree.left[top] = lower;
    tree.right[top] = rises;
    legs[lower] = kept.slice(0, count);
    costs[lower] = lowerCost;
    costs[top] = upperCost;
  }
}
