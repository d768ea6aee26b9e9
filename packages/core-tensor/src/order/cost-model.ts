/** Improves an order by costs that the caller supplies. They are slow to ask for, so the search by sizes goes first. */
import type { Random } from "./graph.js";
import { Subtree } from "./subtree.js";
import type { Tree } from "./tree.js";

/** Costs that do not follow from sizes alone, such as those of sparse tensors. */
export interface CostModel<Part = unknown> {
  /** What the model must know of each input. */
  readonly parts: readonly Part[];
  /** The same for a result. It must not depend on the order that led to it. */
  join(a: Part, b: Part): Part;
  cost(a: Part, b: Part): number;
}

/** Up to this many tensors, every order is weighed. */
const MAX_EXACT = 10;
const SUBTREE_PARTS = 7;
const MAX_ROUNDS = 8;
/** Contractions with a smaller share of the cost are left alone, and so are smaller gains. */
const NEGLIGIBLE = 2e-3;

/** A tree with the model's view of each node. */
export class ModelledTree {
  readonly #tree: Tree;
  readonly #model: CostModel;
  readonly #parts: unknown[];
  readonly #costs: Float64Array;

  constructor(tree: Tree, model: CostModel) {
    this.#tree = tree;
    this.#model = model;
    this.#parts = [...model.parts];
    this.#costs = new Float64Array(tree.root + 1);
    this.#weigh(tree.inOrder());
  }

  get cost(): number {
    return this.#costs.reduce((sum, cost) => sum + cost);
  }

  refine(isOver: (cost: number) => boolean, random: Random): void {
    const tree = this.#tree;
    if (tree.leaves <= MAX_EXACT) {
      this.#reconfigure(new Subtree(tree, tree.root, MAX_EXACT));
      return;
    }
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const before = this.cost;
      for (const top of tree.inOrder()) {
        if (isOver(before)) return;
        const subtree = new Subtree(tree, top, SUBTREE_PARTS, random);
        if (this.#costOf(subtree) > NEGLIGIBLE * before) this.#reconfigure(subtree);
      }
      if (this.cost >= (1 - NEGLIGIBLE) * before) return;
    }
  }

  #weigh(nodes: readonly number[]): void {
    for (const node of nodes) {
      const [a, b] = [this.#parts[this.#tree.left[node]], this.#parts[this.#tree.right[node]]];
      this.#parts[node] = this.#model.join(a, b);
      this.#costs[node] = this.#model.cost(a, b);
    }
  }

  #costOf({ inner }: Subtree): number {
    return inner.reduce((sum, node) => sum + this.#costs[node], 0);
  }

  #reconfigure(subtree: Subtree): void {
    const { all } = subtree;
    if (subtree.parts.length < 3) return;
    const parts: unknown[] = [];
    const [costs, splits] = [new Float64Array(all + 1), new Int32Array(all + 1)];
    const known = this.#costOf(subtree);
    for (let set = 1; set <= all; set++) {
      const lowest = set & -set;
      const rest = set ^ lowest;
      if (rest === 0) {
        parts[set] = this.#parts[subtree.parts[Math.log2(set)]];
        continue;
      }
      // What costs more than the whole does now is of no use.
      costs[set] = known;
      for (let half = rest; half > 0; half = (half - 1) & rest) {
        let cost = costs[half] + costs[set ^ half];
        if (cost < costs[set]) cost += this.#model.cost(parts[half], parts[set ^ half]);
        if (cost < costs[set]) [costs[set], splits[set]] = [cost, half];
      }
      if (splits[set]) parts[set] = this.#model.join(parts[splits[set]], parts[set ^ splits[set]]);
    }
    if (splits[all]) this.#weigh(subtree.rebuild(splits));
  }
}
