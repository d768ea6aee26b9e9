/**
 * Which blocks exist, whatever their dimensions. They form a block-diagonal matrix: the first legs
 * make the rows and the others the columns, and each charge that flows between them has one matrix.
 *
 * With SU(2), the legs of each side couple in a fusion tree, and a block multiplies the invariant tensor of norm 1 that
 * its two trees make. So the norm of the data is that of the dense form, and each matrix is √(2j + 1) times the map
 * that it stands for.
 */

import { cached } from "../runtime/memo.js";
import type { BlockList, ChargedLeg } from "../symmetry/braiding.js";
import type { Symmetry } from "../symmetry/symmetry.js";
import { checkBlockCount } from "./blocks.js";
import type { Tree } from "./fusion-trees.js";
import { type Band, type Side, spinsAt } from "./side.js";

/** What an entry of a cache weighs besides its blocks. */
export const BASE_WEIGHT = 16;

let nextId = 0;

/** Has a block for each row band and column band of the same matrix, numbered as those ascend. */
export class BlockPattern implements BlockList {
  /** Never reused, so it can stand for the pattern in the key of a symbolic plan. */
  readonly id: number = nextId++;
  readonly symmetries: readonly Symmetry[];
  readonly legs: readonly ChargedLeg[];
  readonly rows: Side;
  readonly columns: Side;
  /** The row band and the column band of each block. */
  readonly rowOf: Band[] = [];
  readonly columnOf: Band[] = [];
  /** The first block of each row band. */
  readonly #firstBlocks: readonly number[];
  #sectors: number[][] | undefined;
  #bySectors: Map<string, number[]> | undefined;

  constructor(op: string, symmetries: readonly Symmetry[], rows: Side, columns: Side) {
    this.symmetries = symmetries;
    this.legs = [...rows.legs, ...columns.legs];
    this.rows = rows;
    this.columns = columns;
    this.#firstBlocks = rows.bands.map((row) => {
      const first = this.count;
      for (const column of columns.byMatrix[row.matrix] ?? []) {
        this.rowOf.push(row);
        this.columnOf.push(column);
      }
      checkBlockCount(op, this.count);
      return first;
    });
  }

  get count(): number {
    return this.rowOf.length;
  }

  get weight(): number {
    return BASE_WEIGHT + this.count;
  }

  get sectors(): readonly (readonly number[])[] {
    this.#sectors ??= this.rowOf.map((row, i) => row.sectors.concat(this.columnOf[i].sectors));
    return this.#sectors;
  }

  /** The order in which the legs couple when the two trees of a block are read as one that ends in spin zero. */
  get treeAxes(): number[] {
    const [axes, rowRank] = [[...this.legs.keys()], this.rows.legs.length];
    return [...axes.slice(0, rowRank), ...axes.slice(rowRank).reverse()];
  }

  /** That one tree. */
  treeOf(block: number): Tree {
    const columns = this.columnOf[block].tree;
    return [...this.rowOf[block].tree, ...[0, ...columns].slice(0, -1).reverse()];
  }

  /** The spins of that tree that its legs do not fix, by which users and files name it. */
  innerSpinsOf(block: number): number[] {
    return this.treeOf(block).slice(1, -2);
  }

  spinsOf(block: number): number[] {
    return spinsAt(this, this.sectors[block]);
  }

  /** The blocks that have these sectors: one for each tree, ascending. */
  blocksWith(sectors: readonly number[]): readonly number[] {
    if (this.#bySectors === undefined) {
      this.#bySectors = new Map();
      for (const [block, own] of this.sectors.entries())
        cached(this.#bySectors, `${own}`, () => []).push(block);
    }
    return this.#bySectors.get(`${sectors}`) ?? [];
  }

  /**
   * Gives the number of a block, or -1, for lists of sectors that have this pattern's legs at `axes`. With SU(2) it also
   * needs the tree, as `treeOf` gives it.
   */
  finder(
    axes: readonly number[] = [...this.legs.keys()],
  ): (sectors: readonly number[], tree?: Tree) => number {
    const rowRank = this.rows.legs.length;
    const [rowAxes, columnAxes] = [axes.slice(0, rowRank), axes.slice(rowRank)];
    return (sectors, tree) => {
      const [row, column] = tree?.length
        ? [
            this.rows.findTree(sectors, rowAxes, tree.slice(0, rowRank)),
            this.columns.findTree(sectors, columnAxes, [0, ...tree].slice(rowRank, -1).reverse()),
          ]
        : [this.rows.find(sectors, rowAxes), this.columns.find(sectors, columnAxes)];
      return row && row.matrix === column?.matrix
        ? this.#firstBlocks[row.index] + column.position
        : -1;
    };
  }
}
