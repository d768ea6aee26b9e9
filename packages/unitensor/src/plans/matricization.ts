/** Plans for linear algebra: blocks into one matrix per charge, and matrices back into tensors. */

import type { Tensor } from "@unitensor/core-tensor";
import { BlockFactorization } from "@unitensor/core-tensor/blocks";
import type { Cached } from "../runtime/lru-cache.js";
import { pick } from "../structure/blocks.js";
import { Bond } from "../structure/bond.js";
import { type Layout, layoutOf, pack } from "../structure/layout.js";
import { BASE_WEIGHT, BlockPattern } from "../structure/pattern.js";
import { coupledSide, Side, sideByCharge, sideFacing } from "../structure/side.js";
import { Structure } from "../structure/structure.js";
import { operatorBraiding } from "../symmetry/braiding.js";
import { type Charge, spinOf, zeroCharge } from "../symmetry/symmetry.js";
import { copyPlan, move, moveBack, type ProgramPlan } from "./builder.js";
import { plans, symbolicPlans } from "./cache.js";
import { layoutInPlace, type Permutation, permutationOf, permutedBlocks } from "./permutation.js";

/** The axes of the rows, and those of the columns. */
export type Axes = readonly [readonly number[], readonly number[]];

export type FactorizationKind = "svd" | "qr" | "eigh" | "eig";

export interface FactorizeOptions {
  readonly broadening?: number;
  /** Only the vectors of this many of the largest singular values are needed. */
  readonly keep?: number;
}

/** How many states the factors of each matrix have on the new leg, and how many of the first stay. */
export interface KeptRanks {
  readonly ranks: readonly number[];
  readonly kept: readonly number[];
}

/** One structure as a block-diagonal matrix. Its flat forms hold row-major matrices end to end. */
export class Matricization implements Cached {
  readonly weight: number;
  /** The charge of each matrix, ascending. */
  readonly charges: readonly Charge[];
  /** How many states each of its rows and columns stands for. */
  readonly sizes: readonly number[];
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  /** The smaller size of each matrix. */
  readonly ranks: readonly number[];
  readonly #key: string;
  readonly #structure: Structure;
  /** Those of the rows, and those of the columns. */
  readonly #bonds: readonly (readonly Bond[])[];
  readonly #permutation: Permutation;
  readonly #layout: Layout;
  /** Nothing if the data are those matrices already. */
  readonly #gather: ProgramPlan | undefined;

  private constructor(
    op: string,
    key: string,
    structure: Structure,
    axes: Axes,
    isOperator: boolean,
  ) {
    const [from, [rowAxes, columnAxes]] = [structure.pattern, axes];
    const { pattern, permutation, charges } = symbolicPlans.get(`${key} ${from.id}`, () => {
      const coupled = coupledSide(op, from, rowAxes);
      const { side: rows, charges } = sideByCharge(op, from.symmetries, coupled, true);
      const columns = sideFacing(op, from, columnAxes, rows, rowAxes);
      const pattern = new BlockPattern(op, from.symmetries, rows, columns);
      const order = axes.flat();
      const braiding = isOperator ? operatorBraiding(from.legs, rowAxes, columnAxes) : { order };
      const permutation = permutationOf(from, pattern, order, { ...braiding, powers: [0, -1 / 2] });
      return { pattern, permutation, charges, weight: pattern.weight };
    });
    this.#bonds = axes.map((own) => pick(structure.bonds, own));
    const layout = layoutOf(pattern, this.#bonds.flat());
    const [size, stored] = [structure.size, structure.layout];
    const inPlace = layoutInPlace(permutation, stored, layout, "target");
    this.#gather = inPlace?.matrices.every(({ offset }, i) => offset === layout.matrices[i].offset)
      ? undefined
      : copyPlan(size, layout.size, permutedBlocks(permutation, stored, layout));
    this.weight = 2 * pattern.weight;
    // One empty matrix stands in for none, so that the factors get their dtype as always.
    const isEmpty = pattern.count === 0;
    this.charges = isEmpty ? [zeroCharge(structure.symmetries)] : charges;
    this.sizes = this.charges.map((charge) => spinOf(structure.symmetries, charge) + 1);
    this.rows = isEmpty ? [0] : layout.rows.sizes;
    this.columns = isEmpty ? [0] : layout.columns.sizes;
    this.ranks = this.rows.map((size, i) => Math.min(size, this.columns[i]));
    this.#key = `${key} ${structure.id}`;
    this.#structure = structure;
    this.#permutation = permutation;
    this.#layout = layout;
  }

  /**
   * With the legs at `axes[0]` as rows, and those at `axes[1]` as columns. If it `isOperator`, the
   * matrices are those of the map v ↦ contract(t, v).
   */
  static of(op: string, structure: Structure, axes: Axes, isOperator: boolean): Matricization {
    const key = `matrices ${axes[0]} ${axes[1]} ${isOperator}`;
    return plans.get(
      `${key} ${structure.id}`,
      () => new Matricization(op, key, structure, axes, isOperator),
    );
  }

  gather(op: string, data: Tensor): Tensor {
    return this.#gather ? this.#gather.run(op, [data])[0] : data.contiguous();
  }

  /** The factors of every matrix in `flat`, as `BlockFactorization` gives them. */
  factorize(
    kind: FactorizationKind,
    flat: Tensor,
    { broadening, keep }: FactorizeOptions,
  ): Tensor[] {
    const batch = plans.get(`${this.#key} ${kind} ${keep}`, () => {
      const matrices = pack(this.rows, this.columns).matrices.map(({ offset }, i) => ({
        offset,
        rows: this.rows[i],
        columns: this.columns[i],
      }));
      const weight = BASE_WEIGHT + matrices.length;
      return Object.assign(new BlockFactorization({ kind, keep, matrices }), { weight });
    });
    return batch.run(flat, { broadening });
  }

  /** Turns matrices of the operator's own shapes back into a tensor with its legs. */
  planOperator(op: string): ProgramPlan {
    return plans.get(`${this.#key} back`, () => {
      const whole = this.#structure.whole(op);
      const { target, coefficient: given } = this.#permutation;
      const { rowOf } = this.#layout.pattern;
      const coefficient = given.map((own, entry) => own * (rowOf[target[entry]].spin + 1));
      const copies = permutedBlocks(
        { ...this.#permutation, coefficient },
        whole.layout,
        this.#layout,
      );
      return copyPlan(whole.size, whole, copies.map(moveBack));
    });
  }

  /**
   * Turns the left factors into a tensor of charge zero with the new leg last, or the right ones into
   * a tensor of the structure's charge with the new leg first.
   */
  planFactor(op: string, side: "left" | "right", { ranks, kept }: KeptRanks): ProgramPlan {
    return plans.get(`${this.#key} ${side} ${ranks} ${kept}`, () => {
      const [isLeft, link] = [side === "left", this.#link(kept)];
      const { symmetries, charge } = this.#structure;
      const bonds = isLeft ? [...this.#bonds[0], link] : [link.flip(), ...this.#bonds[1]];
      const to = Structure.of(op, symmetries, bonds, isLeft ? zeroCharge(symmetries) : charge);
      const { id, rows, columns } = this.#layout.pattern;
      const { pattern, permutation } = symbolicPlans.get(`${side} ${id} ${to.pattern.id}`, () => {
        const [matrices, legs] = [
          keptMatrices(kept),
          [to.pattern.legs[isLeft ? bonds.length - 1 : 0]],
        ];
        const middle = new Side(
          op,
          { symmetries, legs, sectors: matrices.map((_, i) => [i]) },
          ([i]) => matrices[i],
        );
        const [first, second] = isLeft ? [rows, middle] : [middle, columns];
        const pattern = new BlockPattern(op, symmetries, first, second);
        const permutation = permutationOf(pattern, to.pattern, [...bonds.keys()], {
          powers: [1 / 2, 0],
        });
        return { pattern, permutation, weight: pattern.weight };
      });
      // The blocks have the kept states, and lie in matrices that have all.
      const packing = isLeft ? pack(this.rows, ranks) : pack(ranks, this.columns);
      const from = { ...layoutOf(pattern, bonds), ...packing };
      return copyPlan(from.size, to, permutedBlocks(permutation, from, to.layout));
    });
  }

  /** Turns the values of all matrices into the diagonal tensor that stands between those factors. */
  planValues({ ranks, kept }: KeptRanks): ProgramPlan {
    return plans.get(`${this.#key} values ${ranks} ${kept}`, () => {
      const diagonal = Structure.diagonal(this.#link(kept).flip());
      const { matrices, size } = pack(ranks, new Array<number>(ranks.length).fill(1));
      const copies = keptMatrices(kept).map((matrix, sector) =>
        move(
          [kept[matrix]],
          { offset: matrices[matrix].offset, strides: [1] },
          { offset: diagonal.layout.matrices[sector].offset, strides: [1] },
          Math.sqrt(this.sizes[matrix]),
        ),
      );
      return copyPlan(size, diagonal, copies);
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
