import { type Graph, logSum, type Pairs, Tally, weightOf } from "./graph.js";

/** An order of contraction that can be changed in place. The tensors are the first nodes, and the root is the last. */
export class Tree {
  readonly leaves: number;
  /** Those of the graph, but zero for the sliced indices. */
  readonly weights: Float64Array;
  readonly sliced: number[];
  readonly left: Int32Array;
  readonly right: Int32Array;
  /** Each list is replaced and never changed, so copies of the tree share them. */
  readonly legs: (readonly number[])[];
  /** The logarithm of each contraction's cost, in one slice. */
  readonly costs: Float64Array;
  readonly #graph: Graph;

  private constructor(graph: Graph, model?: Tree) {
    const count = 2 * graph.legs.length - 1;
    this.#graph = graph;
    this.leaves = graph.legs.length;
    this.weights = (model ?? graph).weights.slice();
    this.sliced = model?.sliced.slice() ?? [];
    this.left = model?.left.slice() ?? new Int32Array(count);
    this.right = model?.right.slice() ?? new Int32Array(count);
    this.legs = (model ?? graph).legs.slice();
    this.costs = model?.costs.slice() ?? new Float64Array(count);
  }

  static of(graph: Graph, pairs: Pairs): Tree {
    const tree = new Tree(graph);
    const tally = new Tally(graph);
    for (const [a, b] of pairs) {
      const node = tally.contract(a, b);
      tree.set(node, a, b, tally.legs[node]);
    }
    return tree;
  }

  get root(): number {
    return this.left.length - 1;
  }

  /** The logarithm of the cost of all slices together. */
  get cost(): number {
    let total = -Infinity;
    for (let node = this.leaves; node <= this.root; node++) total = logSum(total, this.costs[node]);
    return total + weightOf(this.sliced, this.#graph.weights);
  }

  sizeOf(node: number): number {
    return weightOf(this.legs[node], this.weights);
  }

  copy(): Tree {
    return new Tree(this.#graph, this);
  }

  /** The indices of both children, each once. */
  involvedIn(node: number): number[] {
    const first = this.legs[this.left[node]];
    return [...first, ...this.legs[this.right[node]].filter((index) => !first.includes(index))];
  }

  set(node: number, left: number, right: number, legs: readonly number[]): void {
    this.left[node] = left;
    this.right[node] = right;
    this.legs[node] = legs;
    this.costs[node] = weightOf(this.involvedIn(node), this.weights);
  }

  /** Slices an index, or makes a sliced one whole again. */
  toggleSlicing(index: number): void {
    const position = this.sliced.indexOf(index);
    if (position < 0) this.sliced.push(index);
    else this.sliced.splice(position, 1);
    this.weights[index] = position < 0 ? 0 : this.#graph.weights[index];
    for (let node = this.leaves; node <= this.root; node++) {
      if (this.legs[this.left[node]].includes(index) || this.legs[this.right[node]].includes(index))
        this.costs[node] = weightOf(this.involvedIn(node), this.weights);
    }
  }

  /** Every contraction after those of its children. A chain makes a deep tree, hence no recursion. */
  inOrder(): number[] {
    const nodes: number[] = [];
    for (const pending = [this.root]; pending.length > 0; ) {
      const node = pending.pop() as number;
      if (node < this.leaves) continue;
      nodes.push(node);
      pending.push(this.left[node], this.right[node]);
    }
    return nodes.reverse();
  }
}
