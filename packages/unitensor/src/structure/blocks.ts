/** Finds the choices of sectors that the charges allow. */

import { LimitError } from "@unitensor/core-storage";
import {
  addCharges,
  type Charge,
  chargeKey,
  isZeroCharge,
  type Symmetry,
  withSpin,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { type SignedSpace, sectorOf } from "./space.js";

const MAX_BLOCKS = 2 ** 20;

export function checkBlockCount(op: string, count: number): void {
  if (count <= MAX_BLOCKS) return;
  throw new LimitError(
    "LIMIT_EXCEEDED",
    `${op}: the charges allow more than ${MAX_BLOCKS} blocks, the most that one tensor has. Use ` +
      "fewer legs, or fewer symmetries.",
  );
}

/** The entries of `list` at `positions`. */
export function pick<T>(list: readonly T[], positions: readonly number[]): T[] {
  return positions.map((position) => list[position]);
}

/** Every way to choose one item from each list, with the last list fastest. */
export function combinations<T>(lists: readonly (readonly T[])[]): T[][] {
  return lists.reduce<T[][]>(
    (heads, list) => heads.flatMap((head) => list.map((item) => [...head, item])),
    [[]],
  );
}

/** The ways in which the legs from some axis on can supply the charge that is still missing. */
export interface Completions {
  count: number;
  readonly branches: { readonly sector: number; readonly rest: Completions }[];
}

/** The tree of the blocks that the abelian charges allow. Equal subtrees are shared, so their number is known before any is listed. */
export function allowedBlocks(
  op: string,
  symmetries: readonly Symmetry[],
  bonds: readonly SignedSpace[],
  charge: Charge,
): Completions {
  const seen = bonds.map(() => new Map<number | string, Completions>());
  const balanced: Completions = { count: 1, branches: [] };
  const unbalanced: Completions = { count: 0, branches: [] };
  const lastSpins = new Set(bonds.at(-1)?.space.sectors.map(({ size }) => size - 1));
  let explored = 0;

  function complete(axis: number, missing: Charge): Completions {
    if (axis === bonds.length) return isZeroCharge(missing) ? balanced : unbalanced;
    const key = chargeKey(missing);
    const known = seen[axis].get(key);
    if (known) return known;
    checkBlockCount(op, ++explored / 4);
    const { space, sign } = bonds[axis];
    const found: Completions = { count: 0, branches: [] };
    const branch = (sector: number, rest: Completions): void => {
      if (rest.count === 0) return;
      found.count += rest.count;
      found.branches.push({ sector, rest });
    };
    if (axis === bonds.length - 1) {
      const needed = addCharges(symmetries, zeroCharge(symmetries), missing, sign);
      for (const spin of lastSpins) {
        const sector = sectorOf(space, withSpin(symmetries, needed, spin));
        if (sector >= 0) branch(sector, balanced);
      }
    } else {
      space.sectors.forEach((sector, i) => {
        const rest = addCharges(symmetries, missing, sector.charge, -sign);
        branch(i, complete(axis + 1, withSpin(symmetries, rest, 0)));
      });
    }
    checkBlockCount(op, found.count);
    seen[axis].set(key, found);
    return found;
  }
  return complete(0, charge);
}

/** The sectors of every block in a tree, ascending. */
export function leavesOf(tree: Completions): number[][] {
  const blocks: number[][] = [];
  const sectors: number[] = [];
  function walk({ count, branches }: Completions, axis: number): void {
    if (count > 0 && branches.length === 0) blocks.push(sectors.slice());
    for (const { sector, rest } of branches) {
      sectors[axis] = sector;
      walk(rest, axis + 1);
    }
  }
  walk(tree, 0);
  return blocks;
}
