/** Runs trials, each of which starts from a greedy order or from the best so far, and keeps the cheapest. */
import { Annealer } from "./anneal.js";
import type { Graph, Random } from "./graph.js";
import { greedyPairs } from "./greedy.js";
import { reconfigure } from "./optimal.js";
import { dropNeedlessSlices, oversized, sliceOne } from "./slicing.js";
import { Tree } from "./tree.js";

/** Up to this many tensors, every order is weighed. */
const MAX_EXACT = 14;

export interface Budget {
  readonly trials: number;
  /** Asked often. The first order is made whatever it says. */
  isOver(): boolean;
  /** The logarithm of a cost that is low enough to end the search. */
  readonly targetCost: number;
  /** The logarithm of the largest result that a contraction may have. */
  readonly maxSize: number;
}

/** Trials grow longer, so that a short search has several and a long one has thorough ones. */
const EFFORT = { growth: 1.5, most: 100 } as const;
const GREEDY_TRIES = 8;
const SWEEPS = 100;
const SWEEPS_BETWEEN_SLICES = 20;
const SUBTREE_PARTS = 8;
const TEMPERATURES = {
  hot: 1,
  warm: 0.4,
  mild: 0.2,
  last: 0.05,
} as const;

class Search {
  readonly #graph: Graph;
  readonly #budget: Budget;
  readonly #random: Random;
  readonly #annealer: Annealer;

  constructor(graph: Graph, budget: Budget, random: Random) {
    this.#graph = graph;
    this.#budget = budget;
    this.#random = random;
    this.#annealer = new Annealer(graph.weights.length, random);
  }

  run(): Tree {
    const { trials, isOver, maxSize, targetCost } = this.#budget;
    let best = Tree.of(
      this.#graph,
      greedyPairs(this.#graph, { appetite: 0, temperature: 0 }, this.#random),
    );
    const isExact = best.leaves <= MAX_EXACT;
    if (isExact) reconfigure(best, best.root, MAX_EXACT, Infinity);
    if (isExact && oversized(best, maxSize).length === 0) return best;
    this.#fit(best);
    for (let trial = 0; trial < trials && best.cost > targetCost && !isOver(); trial++) {
      const effort = Math.min(EFFORT.growth ** trial, EFFORT.most);
      const tree = this.#improved(trial % 3, best, effort);
      if (tree.cost < best.cost) best = tree;
    }
    return best;
  }

  /** Annealing from the heat wins on irregular networks, and the best of many greedy orders on lattices. */
  #improved(way: number, best: Tree, effort: number): Tree {
    const sweeps = SWEEPS * effort;
    let tree: Tree;
    if (way === 0)
      tree = this.#anneal(
        this.#greedy(GREEDY_TRIES * effort),
        TEMPERATURES.mild,
        sweeps / 4,
        Infinity,
      );
    else if (way === 1)
      tree = this.#anneal(this.#greedy(GREEDY_TRIES / 2), TEMPERATURES.hot, sweeps, Infinity);
    else tree = this.#anneal(best.copy(), TEMPERATURES.warm, sweeps, this.#budget.maxSize);
    this.#polish(tree, way === 2 ? this.#budget.maxSize : Infinity);
    this.#fit(tree);
    return tree;
  }

  #greedy(tries: number): Tree {
    const random = this.#random;
    let best: Tree | undefined;
    for (let done = 0; best === undefined || (done < tries && !this.#budget.isOver()); done++) {
      const taste = { appetite: Math.log2(0.1 + 3.9 * random()), temperature: 1e-3 ** random() };
      const tree = Tree.of(this.#graph, greedyPairs(this.#graph, taste, random));
      if (best === undefined || tree.cost < best.cost) best = tree;
    }
    return best;
  }

  #anneal(tree: Tree, hottest: number, sweeps: number, maxSize: number): Tree {
    for (let sweep = 0; sweep < sweeps && !this.#budget.isOver(); sweep++)
      this.#annealer.sweep(
        tree,
        hottest + ((TEMPERATURES.last - hottest) * sweep) / sweeps,
        maxSize,
      );
    return tree;
  }

  /** Reconfigures every subtree, until a round gains next to nothing. */
  #polish(tree: Tree, maxSize: number): void {
    for (let before = Infinity; tree.cost < before - 1e-3; ) {
      before = tree.cost;
      for (let node = tree.leaves; node <= tree.root && !this.#budget.isOver(); node++)
        reconfigure(tree, node, SUBTREE_PARTS, maxSize, this.#random);
    }
  }

  /** Slices until every result fits, and lets the order adapt after each index. */
  #fit(tree: Tree): void {
    const { maxSize } = this.#budget;
    if (maxSize === Infinity) return;
    if (tree.leaves <= MAX_EXACT) reconfigure(tree, tree.root, MAX_EXACT, maxSize);
    while (oversized(tree, maxSize).length > 0) {
      sliceOne(tree, this.#graph, maxSize);
      const largest = oversized(tree, maxSize).reduce(
        (most, node) => Math.max(most, tree.sizeOf(node)),
        maxSize,
      );
      this.#anneal(tree, 2 * TEMPERATURES.last, SWEEPS_BETWEEN_SLICES, largest);
    }
    this.#polish(tree, maxSize);
    dropNeedlessSlices(tree, maxSize);
  }
}

export function search(graph: Graph, budget: Budget, random: Random): Tree {
  return new Search(graph, budget, random).run();
}
