/** Plans for linear algebra: blocks into one matrix per charge, and matrices back into tensors. */
import type { Tensor } from "@unitensor/core-tensor";
import { BlockFactorization, type MatrixLayout } from "@unitensor/core-tensor/blocks";
import { pick } from "../structure/blocks.js";
import { Bond } from "../structure/bond.js";
import { operatorSigns, type Signs, signRule } from "../structure/signs.js";
import { Structure } from "../structure/structure.js";
import { type Charge, chargeKey, compareLists, zeroCharge } from "../symmetry/symmetry.js";
import {
  BASE_WEIGHT,
  copyPlan,
  move,
  moveBack,
  moveStored,
  type ProgramPlan,
  staysInPlace,
} from "./builder.js";
import { type Plan, plans } from "./cache.js";
import { type Matrices, pack, placeOf, Side } from "./matrices.js";

export type Kind = "svd" | "qr" | "eigh" | "eig";

export interface FactorizeOptions {
  readonly broadening?: number;
  /** Only the vectors of this many of the largest singular values are needed. */
  readonly keep?: number;
}

/** How many states the factors of each matrix have on the new leg, and how many of the first stay. */
export interface Cut {
  readonly ranks: readonly number[];
  readonly kept: readonly number[];
}

/** Sorts blocks into matrices. Where `isOperator`, rows and columns list the same states. */
function arrange(
  { symmetries, bonds, blocks }: Structure,
  rowAxes: readonly number[],
  columnAxes: readonly number[],
  isOperator: boolean,
): { matrices: Matrices; charges: Charge[] } {
  const rows = new Side(pick(bonds, rowAxes));
  const columns = isOperator ? rows : new Side(pick(bonds, columnAxes));
  const signs: Signs = isOperator
    ? operatorSigns(bonds, rowAxes, columnAxes)
    : { order: [...rowAxes, ...columnAxes] };
  const signOf = signRule(bonds, signs);
  const flows = blocks.map((block) => rows.charge(symmetries, block, rowAxes));
  const charges = [...new Map(flows.map((charge) => [chargeKey(charge), charge])).values()].sort(
    compareLists,
  );
  const matrixOf = new Map(charges.map((charge, matrix) => [chargeKey(charge), matrix]));
  // In the order of the legs as they were listed, so that the factors do not depend on the tensor's.
  const axes = [...rowAxes, ...columnAxes];
  const order = [...blocks.keys()];
  if (axes.some((axis, i) => axis !== i)) {
    const keys = blocks.map(({ sectors }) => pick(sectors, axes));
    order.sort((i, j) => compareLists(keys[i], keys[j]));
  }
  const cells = order.map((i) => {
    const [block, matrix] = [blocks[i], matrixOf.get(chargeKey(flows[i])) as number];
    const row = rows.add(block, rowAxes, matrix);
    return { block, row, column: columns.add(block, columnAxes, matrix), sign: signOf(block) };
  });
  // One empty matrix stands in for none, so that the factors get their dtype as always.
  if (blocks.length === 0) {
    charges.push(zeroCharge(symmetries));
    rows.sizes[0] = columns.sizes[0] = 0;
  }
  return { matrices: { rows, columns, rowAxes, columnAxes, cells }, charges };
}

/** One structure as a block-diagonal matrix. Its flat forms hold row-major matrices end to end. */
export class Matricization implements Plan {
  readonly weight: number;
  /** The charge of each matrix, ascending. */
  readonly charges: readonly Charge[];
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  /** The smaller size of each matrix. */
  readonly ranks: readonly number[];
  readonly #key: string;
  readonly #structure: Structure;
  readonly #sides: readonly [Side, Side];
  readonly #axes: readonly [readonly number[], readonly number[]];
  readonly #layouts: readonly MatrixLayout[];
  /** Nothing if the data are those matrices already. */
  readonly #gather: ProgramPlan | undefined;

  private constructor(
    key: string,
    structure: Structure,
    rowAxes: readonly number[],
    columnAxes: readonly number[],
    isOperator: boolean,
  ) {
    const { matrices, charges } = arrange(structure, rowAxes, columnAxes, isOperator);
    const { rows, columns, cells } = matrices;
    const { layouts, length } = pack(rows.sizes, columns.sizes);
    const copies = cells.map((cell) =>
      moveStored(structure, cell.block, placeOf(matrices, cell, layouts), cell.sign),
    );
    this.#gather =
      length === structure.size && copies.every(staysInPlace)
        ? undefined
        : copyPlan(structure.size, length, copies);
    this.weight = 2 * (BASE_WEIGHT + copies.length);
    this.charges = charges;
    this.rows = rows.sizes;
    this.columns = columns.sizes;
    this.ranks = rows.sizes.map((size, i) => Math.min(size, columns.sizes[i]));
    this.#key = key;
    this.#structure = structure;
    this.#sides = [rows, columns];
    this.#axes = [rowAxes, columnAxes];
    this.#layouts = layouts;
  }

  /** With the legs at `rowAxes` on the left, and the others in their order on the right. */
  static of(structure: Structure, rowAxes: readonly number[]): Matricization {
    const key = `matrices ${structure.id} ${rowAxes}`;
    return plans.get(key, () => {
      const columnAxes = [...structure.bonds.keys()].filter((axis) => !rowAxes.includes(axis));
      return new Matricization(key, structure, rowAxes, columnAxes, false);
    });
  }

  /** As the map v ↦ contract(t, v). The charge is zero, and `left[i]` could be joined with `right[i]`. */
  static ofOperator(
    structure: Structure,
    left: readonly number[],
    right: readonly number[],
  ): Matricization {
    const key = `operator ${structure.id} ${left} ${right}`;
    return plans.get(key, () => new Matricization(key, structure, left, right, true));
  }

  gather(op: string, data: Tensor): Tensor {
    return this.#gather ? this.#gather.run(op, [data])[0] : data.contiguous();
  }

  /** The factors of every matrix in `flat`, as `BlockFactorization` gives them. */
  factorize(kind: Kind, flat: Tensor, { broadening, keep }: FactorizeOptions): Tensor[] {
    const { batch } = plans.get(`${this.#key} ${kind} ${keep}`, () => {
      const matrices = this.#layouts.map(({ offset }, i) => ({
        offset,
        rows: this.rows[i],
        columns: this.columns[i],
      }));
      const made = new BlockFactorization({ kind, keep, matrices });
      return { batch: made, weight: BASE_WEIGHT + matrices.length, dispose: () => made.dispose() };
    });
    return batch.run(flat, { broadening });
  }

  /** Turns matrices of the operator's own shapes back into a tensor with its legs. */
  planOperator(op: string): ProgramPlan {
    return plans.get(`${this.#key} back`, () => {
      const whole = this.#structure.whole(op);
      const { matrices } = arrange(whole, ...this.#axes, true);
      const copies = matrices.cells.map((cell) =>
        moveBack(moveStored(whole, cell.block, placeOf(matrices, cell, this.#layouts), cell.sign)),
      );
      return copyPlan(whole.size, whole, copies);
    });
  }

  /** Turns the left factors into a tensor of charge zero, with the new leg last. */
  planLeft(op: string, { ranks, kept }: Cut): ProgramPlan {
    return plans.get(`${this.#key} left ${ranks} ${kept}`, () => {
      const [{ bonds, bands }] = this.#sides;
      const { symmetries } = this.#structure;
      const left = Structure.of(
        op,
        symmetries,
        [...bonds, this.#link(kept)],
        zeroCharge(symmetries),
      );
      const { layouts, length } = pack(this.rows, ranks);
      const copies = keptMatrices(kept).flatMap((matrix, sector) =>
        bands[matrix].map(({ sectors, start, strides }) => {
          const { offset, rowStride } = layouts[matrix];
          const block = left.block([...sectors, sector]);
          const source = {
            offset: offset + start * rowStride,
            strides: [...strides.map((step) => step * rowStride), 1],
          };
          return move(block.shape, source, block);
        }),
      );
      return copyPlan(length, left, copies);
    });
  }

  /** Turns the right factors into a tensor with the structure's charge, and the new leg first. */
  planRight(op: string, { ranks, kept }: Cut): ProgramPlan {
    return plans.get(`${this.#key} right ${ranks} ${kept}`, () => {
      const [, { bonds, bands }] = this.#sides;
      const right = this.#structure.withBonds(op, [this.#link(kept).flip(), ...bonds]);
      const { layouts, length } = pack(ranks, this.columns);
      const copies = keptMatrices(kept).flatMap((matrix, sector) =>
        bands[matrix].map(({ sectors, start, strides }) => {
          const { offset, rowStride } = layouts[matrix];
          const block = right.block([sector, ...sectors]);
          return move(
            block.shape,
            { offset: offset + start, strides: [rowStride, ...strides] },
            block,
          );
        }),
      );
      return copyPlan(length, right, copies);
    });
  }

  /** Turns the values of all matrices into the diagonal tensor that stands between those factors. */
  planValues({ ranks, kept }: Cut): ProgramPlan {
    return plans.get(`${this.#key} values ${ranks} ${kept}`, () => {
      const diagonal = Structure.diagonal(this.#link(kept).flip());
      const { layouts, length } = pack(
        ranks,
        ranks.map(() => 1),
      );
      const copies = keptMatrices(kept).map((matrix, sector) =>
        move(
          [kept[matrix]],
          { offset: layouts[matrix].offset, strides: [1] },
          { offset: diagonal.blocks[sector].offset, strides: [1] },
        ),
      );
      return copyPlan(length, diagonal, copies);
    });
  }

  dispose(): void {
    this.#gather?.dispose();
  }

  /** The new leg, as the left factor has it. */
  #link(kept: readonly number[]): Bond {
    const { symmetries, bonds } = this.#structure;
    const directed = symmetries.length > 0 || bonds.some(({ direction }) => direction !== "none");
    const sectors = keptMatrices(kept).map((matrix) => ({
      charge: this.charges[matrix],
      dim: kept[matrix],
    }));
    return new Bond(directed ? "out" : "none", symmetries, sectors);
  }
}

/** The matrix behind each sector of the new leg. */
function keptMatrices(kept: readonly number[]): number[] {
  return [...kept.keys()].filter((matrix) => kept[matrix] > 0);
}
