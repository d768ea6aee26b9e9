/** Plans a factorisation: blocks into one matrix per charge, and the factors back into tensors. */
import { scope, type Tensor } from "@unitensor/core-tensor";
import { type BlockCopy, BlockFactorization } from "@unitensor/core-tensor/blocks";
import { pick } from "../blocks.js";
import { Bond } from "../bond.js";
import { Structure } from "../structure.js";
import { type Charge, chargeKey, compareLists, zeroCharge } from "../symmetry.js";
import { move, moveStored, ProgramBuilder, ProgramPlan } from "./builder.js";
import { type Plan, plans } from "./cache.js";
import { type Matrices, pack, placeOf, Side } from "./matrices.js";

/** The factorisations of one structure, with the legs at `rowAxes` on the left. */
export class FactorizationPlan implements Plan {
  readonly weight: number;
  /** For each matrix, the number of states on the new leg if none is dropped. */
  readonly ranks: readonly number[];
  readonly #key: string;
  readonly #op: "svd" | "qr";
  readonly #structure: Structure;
  /** The charge of each matrix, ascending. */
  readonly #charges: readonly Charge[];
  readonly #rows: Side;
  readonly #columns: Side;
  readonly #gather: ProgramPlan;
  readonly #factorization: BlockFactorization;

  private constructor(
    key: string,
    op: "svd" | "qr",
    structure: Structure,
    rowAxes: readonly number[],
  ) {
    const { symmetries, bonds, blocks } = structure;
    const columnAxes = [...bonds.keys()].filter((axis) => !rowAxes.includes(axis));
    const [rows, columns] = [rowAxes, columnAxes].map((axes) => new Side(pick(bonds, axes)));
    const flows = blocks.map((block) => rows.charge(symmetries, block, rowAxes));
    const charges = [...new Map(flows.map((charge) => [chargeKey(charge), charge])).values()].sort(
      compareLists,
    );
    const matrixOf = new Map(charges.map((charge, matrix) => [chargeKey(charge), matrix]));
    const cells = blocks.map((block, i) => {
      const matrix = matrixOf.get(chargeKey(flows[i])) as number;
      return {
        block,
        row: rows.add(block, rowAxes, matrix),
        column: columns.add(block, columnAxes, matrix),
      };
    });
    const matrices: Matrices = { rows, columns, rowAxes, columnAxes, cells };

    const { layouts, length } = pack(rows.sizes, columns.sizes);
    const builder = new ProgramBuilder();
    builder.copy(
      builder.buffer("input", structure.size),
      builder.buffer("output", length),
      cells.map((cell) => moveStored(structure, cell.block, placeOf(matrices, cell, layouts))),
    );
    this.#gather = new ProgramPlan(builder);
    this.#factorization = new BlockFactorization({
      kind: op,
      matrices: layouts.map(({ offset }, i) => ({
        offset,
        rows: rows.sizes[i],
        columns: columns.sizes[i],
      })),
    });
    this.weight = 2 * this.#gather.weight;
    this.ranks = rows.sizes.map((size, i) => Math.min(size, columns.sizes[i]));
    this.#key = key;
    this.#op = op;
    this.#structure = structure;
    this.#charges = charges;
    this.#rows = rows;
    this.#columns = columns;
  }

  static of(op: "svd" | "qr", structure: Structure, rowAxes: readonly number[]): FactorizationPlan {
    const key = `${op} ${structure.id} ${rowAxes}`;
    return plans.get(key, () => new FactorizationPlan(key, op, structure, rowAxes));
  }

  /** The factors of every matrix, as `BlockFactorization` gives them. */
  factorize(data: Tensor): Tensor[] {
    return scope(() => this.#factorization.run(this.#gather.run(this.#op, [data])[0]));
  }

  /** Turns the left and right factors into tensors, with the first `kept[i]` states of matrix `i`. */
  planFactors(kept: readonly number[]): ProgramPlan {
    return plans.get(`${this.#key} factors ${kept}`, () => {
      const { symmetries, charge } = this.#structure;
      const link = this.#link(kept);
      const left = Structure.of(
        this.#op,
        symmetries,
        [...this.#rows.bonds, link],
        zeroCharge(symmetries),
      );
      const right = Structure.of(
        this.#op,
        symmetries,
        [link.flip(), ...this.#columns.bonds],
        charge,
      );
      const lefts = pack(this.#rows.sizes, this.ranks);
      const rights = pack(this.ranks, this.#columns.sizes);
      const leftBlocks: BlockCopy[] = [];
      const rightBlocks: BlockCopy[] = [];
      keptMatrices(kept).forEach((matrix, sector) => {
        const [tall, wide] = [lefts.layouts[matrix], rights.layouts[matrix]];
        for (const { sectors, start, strides } of this.#rows.bands[matrix]) {
          const block = left.block([...sectors, sector]);
          const source = {
            offset: tall.offset + start * tall.rowStride,
            strides: [...strides.map((step) => step * tall.rowStride), 1],
          };
          leftBlocks.push(move(block.shape, source, block));
        }
        for (const { sectors, start, strides } of this.#columns.bands[matrix]) {
          const block = right.block([sector, ...sectors]);
          rightBlocks.push(
            move(
              block.shape,
              { offset: wide.offset + start, strides: [wide.rowStride, ...strides] },
              block,
            ),
          );
        }
      });
      const builder = new ProgramBuilder();
      builder.copy(
        builder.buffer("input", lefts.length),
        builder.buffer("output", left.size),
        leftBlocks,
      );
      builder.copy(
        builder.buffer("input", rights.length),
        builder.buffer("output", right.size),
        rightBlocks,
      );
      return new ProgramPlan(builder, [left, right]);
    });
  }

  /** Turns the values of all matrices into the diagonal tensor that stands between those factors. */
  planValues(kept: readonly number[]): ProgramPlan {
    return plans.get(`${this.#key} values ${kept}`, () => {
      const diagonal = Structure.diagonal(this.#link(kept).flip());
      const { layouts, length } = pack(
        this.ranks,
        this.ranks.map(() => 1),
      );
      const blocks = keptMatrices(kept).map((matrix, sector) =>
        move(
          [kept[matrix]],
          { offset: layouts[matrix].offset, strides: [1] },
          { offset: diagonal.blocks[sector].offset, strides: [1] },
        ),
      );
      const builder = new ProgramBuilder();
      builder.copy(
        builder.buffer("input", length),
        builder.buffer("output", diagonal.size),
        blocks,
      );
      return new ProgramPlan(builder, [diagonal]);
    });
  }

  dispose(): void {
    this.#gather.dispose();
    this.#factorization.dispose();
  }

  /** The new leg, as the left factor has it. */
  #link(kept: readonly number[]): Bond {
    const { symmetries, bonds } = this.#structure;
    const directed = symmetries.length > 0 || bonds.some(({ direction }) => direction !== "none");
    const sectors = keptMatrices(kept).map((matrix) => ({
      charge: this.#charges[matrix],
      dim: kept[matrix],
    }));
    return new Bond(directed ? "out" : "none", symmetries, sectors);
  }
}

/** The matrix behind each sector of the new leg. */
function keptMatrices(kept: readonly number[]): number[] {
  return [...kept.keys()].filter((matrix) => kept[matrix] > 0);
}
