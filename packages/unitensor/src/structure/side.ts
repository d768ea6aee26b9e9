/** The rows, or the columns, of the matrices of a block pattern. */

import { sizeOf } from "@unitensor/core-storage/backend";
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
export function spinsAt(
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
