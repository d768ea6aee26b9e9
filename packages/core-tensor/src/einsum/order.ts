/** Chooses the order in which operands are contracted, pair by pair. */
import { findOrder } from "../order/index.js";
import type { Subscripts } from "./subscripts.js";

/** The position of an operand, or two trees whose results are contracted. */
export type Tree = number | readonly [Tree, Tree];

/** A contraction with fewer multiplications is over before a search would be. */
const WORTH_A_SEARCH = 1e9;

export function findTree({ inputs, output, sizes }: Subscripts): Tree {
  if (inputs.length <= 2) return inputs.length === 1 ? 0 : [0, 1];
  const problem = { inputs, output, sizes: Object.fromEntries(sizes) };
  const trees: Tree[] = [...inputs.keys()];
  for (const [first, second] of findOrder(problem, { targetCost: WORTH_A_SEARCH }).path) {
    const [b, a] = [second, first].map((position) => trees.splice(position, 1)[0]);
    trees.push([a, b]);
  }
  return trees[0];
}
