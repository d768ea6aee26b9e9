/** Finds the blocks that the charges allow, and lays them out. */
import { checkLength, LimitError } from "@unitensor/core-storage";
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import {
  addCharges,
  type Charge,
  chargeKey,
  isZeroCharge,
  type Symmetry,
} from "../symmetry/symmetry.js";
import type { SignedSpace } from "./space.js";

/** The dense array for one choice of sector on every leg, and where it lies in a flat buffer. */
export interface Block {
  /** Positions in each leg's `space.sectors`. */
  readonly sectors: readonly number[];
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
}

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
interface Completions {
  count: number;
  size: number;
  readonly branches: { readonly sector: number; readonly rest: Completions }[];
}

/** Shared endings are explored once, so that the totals are known before any block is listed. */
function explore(
  op: string,
  symmetries: readonly Symmetry[],
  bonds: readonly SignedSpace[],
  charge: Charge,
): Completions {
  const seen = bonds.map(() => new Map<number | string, Completions>());
  const balanced: Completions = { count: 1, size: 1, branches: [] };
  const unbalanced: Completions = { count: 0, size: 0, branches: [] };
  const lastSectors = new Map(
    bonds.at(-1)?.space.sectors.map((sector, i) => [chargeKey(sector.charge), i]),
  );
  let explored = 0;

  function complete(axis: number, missing: Charge): Completions {
    if (axis === bonds.length) return isZeroCharge(missing) ? balanced : unbalanced;
    const key = chargeKey(missing);
    const known = seen[axis].get(key);
    if (known) return known;
    checkBlockCount(op, ++explored / 4);
    const { space, sign } = bonds[axis];
    const found: Completions = { count: 0, size: 0, branches: [] };
    const branch = (sector: number, rest: Completions): void => {
      if (rest.count === 0) return;
      found.count += rest.count;
      found.size += rest.size * space.sectors[sector].dim;
      found.branches.push({ sector, rest });
    };
    if (axis === bonds.length - 1) {
      const sector = lastSectors.get(
        chargeKey(
          addCharges(
            symmetries,
            missing.map(() => 0),
            missing,
            sign,
          ),
        ),
      );
      if (sector !== undefined) branch(sector, balanced);
    } else {
      space.sectors.forEach((sector, i) => {
        branch(i, complete(axis + 1, addCharges(symmetries, missing, sector.charge, -sign)));
      });
    }
    checkBlockCount(op, found.count);
    seen[axis].set(key, found);
    return found;
  }
  return complete(0, charge);
}

/** How many blocks `allowedBlocks` would list, found at far less cost. */
export function countBlocks(
  op: string,
  symmetries: readonly Symmetry[],
  bonds: readonly SignedSpace[],
  charge: Charge,
): number {
  return explore(op, symmetries, bonds, charge).count;
}

/** The legs that make the rows of the matrices in which a tensor is stored. */
export function storedRowRank(rank: number): number {
  return Math.ceil(rank / 2);
}

/**
 * The blocks in which incoming minus outgoing charge is `charge`, ordered by sectors. They tile one
 * row-major matrix for each charge that flows from the first half of the legs to the second, so
 * that a product or a factorisation across that cut needs no copy.
 */
export function allowedBlocks(
  op: string,
  symmetries: readonly Symmetry[],
  bonds: readonly SignedSpace[],
  charge: Charge,
): { blocks: Block[]; size: number } {
  const all = explore(op, symmetries, bonds, charge);
  checkLength(op, all.size);
  const rowRank = storedRowRank(bonds.length);
  const sectors = bonds.map(() => 0);
  const shape = bonds.map(() => 0);

  /** Visits every way on from `axis` to `end`, with the number of states that it has. */
  function walk(
    axis: number,
    end: number,
    from: Completions,
    states: number,
    visit: (rest: Completions, states: number) => void,
  ): void {
    if (axis === end) visit(from, states);
    else
      for (const { sector, rest } of from.branches) {
        sectors[axis] = sector;
        shape[axis] = bonds[axis].space.sectors[sector].dim;
        walk(axis + 1, end, rest, states * shape[axis], visit);
      }
  }
  if (all.count === 0) return { blocks: [], size: 0 };

  // The completions of a row stand for its matrix, and their size is the number of its columns.
  const sizes = new Map<Completions, number>();
  walk(0, rowRank, all, 1, (columns, rows) =>
    sizes.set(columns, (sizes.get(columns) ?? 0) + rows * columns.size),
  );
  const ends = new Map<Completions, number>();
  let size = 0;
  for (const [columns, matrixSize] of sizes) {
    ends.set(columns, size);
    size += matrixSize;
  }

  const blocks: Block[] = [];
  walk(0, rowRank, all, 1, (columns, rows) => {
    let offset = ends.get(columns) as number;
    ends.set(columns, offset + rows * columns.size);
    walk(rowRank, bonds.length, columns, 1, (_, width) => {
      const strides = rowMajorStrides(shape);
      for (let axis = 0; axis < rowRank; axis++)
        strides[axis] = (strides[axis] / width) * columns.size;
      blocks.push({ sectors: sectors.slice(), shape: shape.slice(), strides, offset });
      offset += width;
    });
  });
  return { blocks, size };
}
