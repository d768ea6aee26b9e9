/** Chooses the order in which operands are contracted, pair by pair. */
import type { Subscripts } from "./subscripts.js";

/** The position of an operand, or two trees whose results are contracted. */
export type Tree = number | readonly [Tree, Tree];

/** Up to this many operands, every order is weighed. */
const MAX_EXHAUSTIVE = 8;

interface Group {
  readonly tree: Tree;
  readonly members: ReadonlySet<number>;
  readonly indices: readonly string[];
  /** The multiplications that it takes to make. */
  readonly cost: number;
}

export function findTree({ inputs, output, sizes }: Subscripts): Tree {
  const owners = new Map(
    [...sizes.keys()].map((index) => [
      index,
      [...inputs.keys()].filter((i) => inputs[i].includes(index)),
    ]),
  );
  const volume = (indices: readonly string[]): number =>
    indices.reduce((size, index) => size * (sizes.get(index) as number), 1);
  const group = (
    tree: Tree,
    members: ReadonlySet<number>,
    indices: readonly string[],
    cost: number,
  ): Group => {
    const isOpen = (index: string): boolean =>
      output.includes(index) ||
      (owners.get(index) as number[]).some((owner) => !members.has(owner));
    return { tree, members, indices: indices.filter(isOpen), cost };
  };
  const join = (a: Group, b: Group): Group => {
    const indices = [...new Set([...a.indices, ...b.indices])];
    return group(
      [a.tree, b.tree],
      new Set([...a.members, ...b.members]),
      indices,
      a.cost + b.cost + volume(indices),
    );
  };
  let groups = inputs.map((indices, i) => group(i, new Set([i]), [...new Set(indices)], 0));

  if (groups.length <= MAX_EXHAUSTIVE) {
    const best: Group[] = [];
    for (let set = 1; set < 2 ** groups.length; set++) {
      if (Number.isInteger(Math.log2(set))) best[set] = groups[Math.log2(set)];
      for (let part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
        const candidate = join(best[set ^ part], best[part]);
        if (!(best[set]?.cost <= candidate.cost)) best[set] = candidate;
      }
    }
    return best[best.length - 1].tree;
  }

  // Greedy: the connected pair that frees the most memory, or else the two smallest.
  while (groups.length > 1) {
    let choice: { a: Group; b: Group; joined: Group; growth: number } | undefined;
    for (const [i, a] of groups.entries()) {
      for (const b of groups
        .slice(i + 1)
        .filter(({ indices }) => indices.some((index) => a.indices.includes(index)))) {
        const joined = join(a, b);
        const growth = volume(joined.indices) - volume(a.indices) - volume(b.indices);
        if (choice === undefined || growth < choice.growth) choice = { a, b, joined, growth };
      }
    }
    const [a, b] = choice
      ? [choice.a, choice.b]
      : groups.toSorted((x, y) => volume(x.indices) - volume(y.indices));
    groups = [
      ...groups.filter((other) => other !== a && other !== b),
      choice?.joined ?? join(a, b),
    ];
  }
  return groups[0].tree;
}
