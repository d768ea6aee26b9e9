import type { Random } from "./graph.js";
import type { Tree } from "./tree.js";

/** The contractions between a node and a few of its descendants, the parts. A set of parts is a mask of bits. */
export class Subtree {
  readonly parts: number[];
  /** The top comes first. */
  readonly inner: number[] = [];
  readonly all: number;
  /** The set of parts that have each index. */
  readonly holders = new Map<number, number>();
  /** The indices of the top. */
  readonly outside: ReadonlySet<number>;
  readonly #tree: Tree;

  constructor(tree: Tree, top: number, count: number, random?: Random) {
    const parts = [top];
    while (parts.length < count) {
      // The dearest contractions have the most to gain.
      const keys = parts.map((node) =>
        node < tree.leaves ? -Infinity : tree.costs[node] + 8 * (random?.() ?? 0),
      );
      const chosen = keys.indexOf(Math.max(...keys));
      const node = parts[chosen];
      if (node < tree.leaves) break;
      parts.splice(chosen, 1, tree.left[node], tree.right[node]);
      this.inner.push(node);
    }
    for (const [i, part] of parts.entries())
      for (const index of tree.legs[part])
        this.holders.set(index, (this.holders.get(index) ?? 0) | (1 << i));
    this.parts = parts;
    this.all = 2 ** parts.length - 1;
    this.outside = new Set(tree.legs[top]);
    this.#tree = tree;
  }

  /** Puts other contractions in the tree, given one half of each set. Returns their nodes, children first. */
  rebuild(splits: Int32Array): number[] {
    const unused = [...this.inner];
    const built: number[] = [];
    const build = (set: number): number => {
      if ((set & (set - 1)) === 0) return this.parts[Math.log2(set)];
      const node = unused.shift() as number;
      const legs = [...this.holders]
        .filter(([index, held]) => held & set && (held & ~set || this.outside.has(index)))
        .map(([index]) => index);
      this.#tree.set(node, build(splits[set]), build(set ^ splits[set]), legs);
      built.push(node);
      return node;
    };
    build(this.all);
    return built;
  }
}
