/**
 * Which blocks exist, whatever their dimensions. They form a block-diagonal matrix: the first legs
 * make the rows and the others the columns, and each charge that flows between them has one matrix.
 */
import { sizeOf } from "@unitensor/core-storage/backend";
import type { BlockList, ChargedLeg } from "../symmetry/fusion-rules.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { checkBlockCount, pick } from "./blocks.js";

/** What an entry of a cache weighs besides its blocks. */
export const BASE_WEIGHT = 16;

/** The rows (or columns) of one matrix that belong to one choice of sectors. */
export interface Band {
  readonly sectors: readonly number[];
  readonly matrix: number;
  /** Its position among all bands of its side, and among those of its matrix. */
  index: number;
  position: number;
}

/** The rows, or the columns, of all matrices. */
export class Side {
  readonly legs: readonly ChargedLeg[];
  /** Ascending by sectors. */
  readonly bands: readonly Band[];
  readonly byMatrix: Band[][] = [];
  readonly #byKey = new Map<number | string, Band>();
  readonly #hasNumericKeys: boolean;

  /** One band for each choice of sectors on `axes` among the blocks to which `matrixOf` gives a matrix. */
  constructor(
    { legs, sectors: blocks }: Omit<BlockList, "symmetries">,
    matrixOf: (sectors: readonly number[], block: number) => number | undefined,
    axes: readonly number[] = [...legs.keys()],
  ) {
    this.legs = pick(legs, axes);
    this.#hasNumericKeys = Number.isSafeInteger(sizeOf(this.legs.map((leg) => leg.charges.length)));
    blocks.forEach((sectors, block) => {
      const key = this.#key(sectors, axes);
      const matrix = this.#byKey.has(key) ? undefined : matrixOf(sectors, block);
      if (matrix !== undefined)
        this.#byKey.set(key, { sectors: pick(sectors, axes), matrix, index: 0, position: 0 });
    });
    this.bands = [...this.#byKey.values()].sort((a, b) => compareLists(a.sectors, b.sectors));
    this.bands.forEach((band, index) => {
      this.byMatrix[band.matrix] ??= [];
      band.index = index;
      band.position = this.byMatrix[band.matrix].push(band) - 1;
    });
  }

  /** The band of a block that has this side's legs at `axes`. */
  find(sectors: readonly number[], axes: readonly number[]): Band | undefined {
    return this.#byKey.get(this.#key(sectors, axes));
  }

  #key(sectors: readonly number[], axes: readonly number[]): number | string {
    if (!this.#hasNumericKeys) return pick(sectors, axes).join();
    let key = 0;
    for (let i = 0; i < axes.length; i++)
      key = key * this.legs[i].charges.length + sectors[axes[i]];
    return key;
  }
}

/** Incoming minus outgoing charge, for one sector on each leg. */
export function flowOf(
  symmetries: readonly Symmetry[],
  legs: readonly ChargedLeg[],
  sectors: readonly number[],
): Charge {
  return legs.reduce(
    (sum, { charges, sign }, axis) => addCharges(symmetries, sum, charges[sectors[axis]], sign),
    zeroCharge(symmetries),
  );
}

/**
 * The legs at `axes` as a side, with a matrix for each charge on them. The matrices are in the order
 * in which the bands meet them, unless they are `sorted` by charge.
 */
export function sideByCharge(
  blocks: BlockList,
  axes: readonly number[],
  sorted = false,
): { side: Side; charges: Charge[] } {
  const { legs, bands } = new Side(blocks, () => 0, axes);
  const choices = { legs, sectors: bands.map(({ sectors }) => sectors) };
  const flows = choices.sectors.map((sectors) => flowOf(blocks.symmetries, legs, sectors));
  const charges = [...new Map(flows.map((flow) => [chargeKey(flow), flow])).values()];
  if (sorted) charges.sort(compareLists);
  const matrices = new Map(charges.map((charge, matrix) => [chargeKey(charge), matrix]));
  return { side: new Side(choices, (_, i) => matrices.get(chargeKey(flows[i]))), charges };
}

/** The legs at `axes` as the side that faces `other`, whose legs are at `otherAxes`. */
export function sideFacing(
  blocks: BlockList,
  axes: readonly number[],
  other: Side,
  otherAxes: readonly number[],
): Side {
  return new Side(blocks, (sectors) => other.find(sectors, otherAxes)?.matrix, axes);
}

let nextId = 0;

/** Has a block for each row band and column band of the same matrix, numbered as their sectors ascend. */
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

  /** Gives the number of a block, or -1, for lists of sectors that have this pattern's legs at `axes`. */
  finder(axes: readonly number[] = [...this.legs.keys()]): (sectors: readonly number[]) => number {
    const rowRank = this.rows.legs.length;
    const [rowAxes, columnAxes] = [axes.slice(0, rowRank), axes.slice(rowRank)];
    return (sectors) => {
      const row = this.rows.find(sectors, rowAxes);
      const column = this.columns.find(sectors, columnAxes);
      return row && row.matrix === column?.matrix
        ? this.#firstBlocks[row.index] + column.position
        : -1;
    };
  }
}
