/** Plans for linear algebra: blocks into one matrix per charge, and matrices back into tensors. */
import type { Tensor } from "@unitensor/core-tensor";
import { BlockFactorization } from "@unitensor/core-tensor/blocks";
import type { Cached } from "../runtime/lru-cache.js";
import { pick } from "../structure/blocks.js";
import { Bond } from "../structure/bond.js";
import { type Layout, layoutOf, pack } from "../structure/layout.js";
import { BASE_WEIGHT, BlockPattern, Side } from "../structure/pattern.js";
import { Structure } from "../structure/structure.js";
import { type Braiding, fusionRulesOf, operatorBraiding } from "../symmetry/fusion-rules.js";
import { type Charge, zeroCharge } from "../symmetry/symmetry.js";
import { copyPlan, move, type ProgramPlan } from "./builder.js";
import { plans, symbolicPlans } from "./cache.js";
import { layoutInPlace, type Permutation, permutationOf, permutedBlocks } from "./permutation.js";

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

/** The symbolic plan: blocks in matrices, which ascend by charge. */
interface MatrixPlan {
  readonly pattern: BlockPattern;
  readonly permutation: Permutation;
  readonly charges: readonly Charge[];
  readonly weight: number;
}

function planMatrices(
  op: string,
  from: BlockPattern,
  [rowAxes, columnAxes]: readonly (readonly number[])[],
  braiding: Braiding,
): MatrixPlan {
  const { side: rows, charges } = from.sideByCharge(rowAxes);
  const columns = from.sideFacing(rows, rowAxes, columnAxes);
  const pattern = new BlockPattern(op, from.symmetries, rows, columns);
  const permutation = permutationOf(from, pattern, [...rowAxes, ...columnAxes], braiding);
  return { pattern, permutation, charges, weight: pattern.weight };
}

/** One structure as a block-diagonal matrix. Its flat forms hold row-major matrices end to end. */
export class Matricization implements Cached {
  readonly weight: number;
  /** The charge of each matrix, ascending. */
  readonly charges: readonly Charge[];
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
    axes: readonly (readonly number[])[],
    braiding: Braiding,
  ) {
    const { pattern, permutation, charges } = symbolicPlans.get(
      `${key} ${structure.pattern.id}`,
      () => planMatrices(op, structure.pattern, axes, braiding),
    );
    this.#bonds = axes.map((own) => pick(structure.bonds, own));
    const layout = layoutOf(pattern, this.#bonds.flat());
    const inPlace = layoutInPlace(permutation, structure.layout, layout, "target");
    this.#gather = inPlace?.matrices.every(({ offset }, i) => offset === layout.matrices[i].offset)
      ? undefined
      : copyPlan(
          structure.size,
          layout.size,
          permutedBlocks(permutation, structure.layout, layout),
        );
    this.weight = 2 * pattern.weight;
    // One empty matrix stands in for none, so that the factors get their dtype as always.
    const isEmpty = pattern.count === 0;
    this.charges = isEmpty ? [zeroCharge(structure.symmetries)] : charges;
    this.rows = isEmpty ? [0] : layout.rows.sizes;
    this.columns = isEmpty ? [0] : layout.columns.sizes;
    this.ranks = this.rows.map((size, i) => Math.min(size, this.columns[i]));
    this.#key = `${key} ${structure.id}`;
    this.#structure = structure;
    this.#permutation = permutation;
    this.#layout = layout;
  }

  /** With the legs at `rowAxes` on the left, and the others in their order on the right. */
  static of(op: string, structure: Structure, rowAxes: readonly number[]): Matricization {
    const key = `matrices ${rowAxes}`;
    return plans.get(`${key} ${structure.id}`, () => {
      const axes = [rowAxes, [...structure.bonds.keys()].filter((axis) => !rowAxes.includes(axis))];
      return new Matricization(op, key, structure, axes, { order: axes.flat() });
    });
  }

  /** As the map v ↦ contract(t, v). The charge is zero, and `left[i]` could be joined with `right[i]`. */
  static ofOperator(
    op: string,
    structure: Structure,
    left: readonly number[],
    right: readonly number[],
  ): Matricization {
    const key = `operator ${left} ${right}`;
    return plans.get(`${key} ${structure.id}`, () => {
      const braiding = operatorBraiding(structure.bonds, left, right);
      return new Matricization(op, key, structure, [left, right], braiding);
    });
  }

  gather(op: string, data: Tensor): Tensor {
    return this.#gather ? this.#gather.run(op, [data])[0] : data.contiguous();
  }

  /** The factors of every matrix in `flat`, as `BlockFactorization` gives them. */
  factorize(kind: Kind, flat: Tensor, { broadening, keep }: FactorizeOptions): Tensor[] {
    const { batch } = plans.get(`${this.#key} ${kind} ${keep}`, () => {
      const matrices = pack(this.rows, this.columns).matrices.map(({ offset }, i) => ({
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
      const { axes } = this.#permutation;
      const inverse = {
        ...fusionRulesOf(whole.symmetries).invert(this.#permutation),
        axes: axes.map((_, axis) => axes.indexOf(axis)),
      };
      return copyPlan(whole.size, whole, permutedBlocks(inverse, this.#layout, whole.layout));
    });
  }

  /**
   * Turns the left factors into a tensor of charge zero with the new leg last, or the right ones into
   * a tensor of the structure's charge with the new leg first.
   */
  planFactor(op: string, side: "left" | "right", { ranks, kept }: Cut): ProgramPlan {
    return plans.get(`${this.#key} ${side} ${ranks} ${kept}`, () => {
      const [isLeft, link] = [side === "left", this.#link(kept)];
      const { symmetries, charge } = this.#structure;
      const bonds = isLeft ? [...this.#bonds[0], link] : [link.flip(), ...this.#bonds[1]];
      const to = Structure.of(op, symmetries, bonds, isLeft ? zeroCharge(symmetries) : charge);
      const { id, rows, columns } = this.#layout.pattern;
      const { pattern, permutation } = symbolicPlans.get(`${side} ${id} ${to.pattern.id}`, () => {
        const bands = keptMatrices(kept).map((matrix, sector) => ({ sectors: [sector], matrix }));
        const middle = Side.of([to.pattern.legs[isLeft ? bonds.length - 1 : 0]], bands);
        const own = new BlockPattern(
          op,
          symmetries,
          isLeft ? rows : middle,
          isLeft ? middle : columns,
        );
        const moves = permutationOf(own, to.pattern, [...bonds.keys()]);
        return { pattern: own, permutation: moves, weight: own.weight };
      });
      // The blocks have the kept states, and lie in matrices that have all.
      const packing = isLeft ? pack(this.rows, ranks) : pack(ranks, this.columns);
      const from = { ...layoutOf(pattern, bonds), ...packing };
      return copyPlan(from.size, to, permutedBlocks(permutation, from, to.layout));
    });
  }

  /** Turns the values of all matrices into the diagonal tensor that stands between those factors. */
  planValues({ ranks, kept }: Cut): ProgramPlan {
    return plans.get(`${this.#key} values ${ranks} ${kept}`, () => {
      const diagonal = Structure.diagonal(this.#link(kept).flip());
      const { matrices, size } = pack(ranks, new Array<number>(ranks.length).fill(1));
      const copies = keptMatrices(kept).map((matrix, sector) =>
        move(
          [kept[matrix]],
          { offset: matrices[matrix].offset, strides: [1] },
          { offset: diagonal.layout.matrices[sector].offset, strides: [1] },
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
