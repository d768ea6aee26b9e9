/**
 * Which blocks exist, whatever their dimensions. They form a block-diagonal matrix: the first legs
 * make the rows and the others the columns, and each charge that flows between them has one matrix.
 *
 * With SU(2), the legs of each side couple in a fusion tree, and a block multiplies the invariant tensor of norm 1 that
 * its two trees make. So the norm of the data is that of the dense form, and each matrix is √(2j + 1) times the map
 * that it stands for.
 */

import { sizeOf } from "@unitensor/core-storage/backend";
import { cached } from "../runtime/memo.js";
import type { BlockList, ChargedLeg } from "../symmetry/braiding.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  hasSpin,
  type Symmetry,
  spinOf,
  withSpin,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { checkBlockCount, pick } from "./blocks.js";
import { canCouple, couplingsOf, type Tree, treesOf } from "./fusion-trees.js";

/** What an entry of a cache weighs besides its blocks. */
export const BASE_WEIGHT = 16;

/** The rows (or columns) of one matrix that belong to one choice of sectors, and to one fusion tree. */
export interface Band {
  readonly sectors: readonly number[];
  /** Empty without SU(2). */
  readonly tree: Tree;
  /** That to which its legs couple. */
  readonly spin: number;
  readonly matrix: number;
  /** Its position among all bands of its side, and among those of its matrix. */
  index: number;
  position: number;
}

const ABELIAN = { spins: [], couplings: [0], trees: [[]] } as const;

/** The doubled spin of each leg of a block, or of those at `axes`. */
function spinsAt(
  { symmetries, legs }: Omit<BlockList, "sectors">,
  sectors: readonly number[],
  axes: readonly number[] = [...legs.keys()],
): number[] {
  return axes.map((axis) => spinOf(symmetries, legs[axis].charges[sectors[axis]]));
}

/** The matrix for a block's legs on one side when they couple to `spin`, or nothing if they make no band. */
type MatrixRule = (sectors: readonly number[], spin: number) => number | undefined;

/** The rows, or the columns, of all matrices. */
export class Side {
  readonly legs: readonly ChargedLeg[];
  /** Ascending by sectors, then by spin, and then by tree. */
  readonly bands: readonly Band[];
  readonly byMatrix: Band[][] = [];
  /** The first band of each choice of sectors and spin. */
  readonly #byKey = new Map<number | string, Band>();
  /** Only sides of more than two legs have several trees for one key. */
  readonly #byTree = new Map<string, Band>();
  /** More than any spin to which the legs couple. */
  readonly #spinLimit: number;
  readonly #hasNumericKeys: boolean;

  /** The bands of the legs at `axes`, for the blocks and spins to which `matrixOf` gives a matrix. */
  constructor(
    op: string,
    blocks: BlockList,
    matrixOf: MatrixRule,
    axes: readonly number[] = [...blocks.legs.keys()],
  ) {
    const isAbelian = !hasSpin(blocks.symmetries);
    this.legs = pick(blocks.legs, axes);
    this.#spinLimit = this.legs.reduce(
      (sum, { charges }) =>
        sum + charges.reduce((most, own) => Math.max(most, spinOf(blocks.symmetries, own)), 0),
      1,
    );
    this.#hasNumericKeys = Number.isSafeInteger(
      this.#spinLimit * sizeOf(this.legs.map((leg) => leg.charges.length)),
    );
    const bands: Band[] = [];
    for (const sectors of blocks.sectors) {
      const spins = isAbelian ? ABELIAN.spins : spinsAt(blocks, sectors, axes);
      for (const spin of isAbelian ? ABELIAN.couplings : couplingsOf(spins)) {
        const key = this.#key(sectors, axes, spin);
        const matrix = this.#byKey.has(key) ? undefined : matrixOf(sectors, spin);
        if (matrix === undefined) continue;
        const first = bands.length;
        for (const tree of isAbelian ? ABELIAN.trees : treesOf(op, spins, spin)) {
          bands.push({ sectors: pick(sectors, axes), tree, spin, matrix, index: 0, position: 0 });
          if (tree.length > 2) this.#byTree.set(`${key} ${tree}`, bands[bands.length - 1]);
        }
        this.#byKey.set(key, bands[first]);
        checkBlockCount(op, bands.length);
      }
    }
    this.bands = bands.sort((a, b) => compareLists(a.sectors, b.sectors) || a.spin - b.spin);
    this.bands.forEach((band, index) => {
      this.byMatrix[band.matrix] ??= [];
      band.index = index;
      band.position = this.byMatrix[band.matrix].push(band) - 1;
    });
  }

  /** The first band in which a block's legs at `axes`, which are this side's, couple to `spin`. */
  find(sectors: readonly number[], axes: readonly number[], spin = 0): Band | undefined {
    return this.#byKey.get(this.#key(sectors, axes, spin));
  }

  /** The band in which they couple in this tree. */
  findTree(sectors: readonly number[], axes: readonly number[], tree: Tree): Band | undefined {
    if (tree.length <= 2) return this.find(sectors, axes, tree.at(-1));
    return this.#byTree.get(`${this.#key(sectors, axes, tree[tree.length - 1])} ${tree}`);
  }

  #key(sectors: readonly number[], axes: readonly number[], spin: number): number | string {
    if (!this.#hasNumericKeys || spin >= this.#spinLimit) return `${pick(sectors, axes)} ${spin}`;
    let key = 0;
    for (let i = 0; i < axes.length; i++)
      key = key * this.legs[i].charges.length + sectors[axes[i]];
    return key * this.#spinLimit + spin;
  }
}

/** Incoming minus outgoing charge, for one sector on each leg, where the legs couple to `spin`. */
export function flowOf(
  symmetries: readonly Symmetry[],
  legs: readonly ChargedLeg[],
  sectors: readonly number[],
  spin: number,
): Charge {
  const flow = legs.reduce(
    (sum, { charges, sign }, axis) => addCharges(symmetries, sum, charges[sectors[axis]], sign),
    zeroCharge(symmetries),
  );
  return withSpin(symmetries, flow, spin);
}

/** The legs at `axes` as one matrix, with each spin to which the other legs can couple too and which it `accepts`. */
export function coupledSide(
  op: string,
  blocks: BlockList,
  axes: readonly number[],
  accepts: (sectors: readonly number[], spin: number) => boolean = () => true,
): Side {
  const others = [...blocks.legs.keys()].filter((axis) => !axes.includes(axis));
  const isAbelian = !hasSpin(blocks.symmetries);
  const matrixOf: MatrixRule = (sectors, spin) =>
    (isAbelian || canCouple(spinsAt(blocks, sectors, others), spin)) && accepts(sectors, spin)
      ? 0
      : undefined;
  return new Side(op, blocks, matrixOf, axes);
}

/** The same bands with a matrix for each charge. Those are in the order in which the bands meet them, unless they are `sorted`. */
export function sideByCharge(
  op: string,
  symmetries: readonly Symmetry[],
  side: Side,
  sorted = false,
): { side: Side; charges: Charge[] } {
  const { legs, bands } = side;
  const flows = bands.map(({ sectors, spin }) => flowOf(symmetries, legs, sectors, spin));
  const charges = [...new Map(flows.map((flow) => [chargeKey(flow), flow])).values()];
  if (sorted) charges.sort(compareLists);
  const matrices = new Map(charges.map((charge, matrix) => [chargeKey(charge), matrix]));
  const axes = [...legs.keys()];
  const matrixOf: MatrixRule = (sectors, spin) => {
    const band = side.find(sectors, axes, spin);
    return band && matrices.get(chargeKey(flows[band.index]));
  };
  const choices = { symmetries, legs, sectors: bands.map(({ sectors }) => sectors) };
  return { side: new Side(op, choices, matrixOf), charges };
}

/** The legs at `axes` as the side that faces `other`, whose legs are at `otherAxes`. */
export function sideFacing(
  op: string,
  blocks: BlockList,
  axes: readonly number[],
  other: Side,
  otherAxes: readonly number[],
): Side {
  return new Side(
    op,
    blocks,
    (sectors, spin) => other.find(sectors, otherAxes, spin)?.matrix,
    axes,
  );
}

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
