/**
 * Plans that move the blocks of an SU(2) tensor to and from its dense form. For each choice of sectors, that is one product:
 *
 *     dense[multiplets, members] = Σ_tree block_tree[multiplets] · basis[tree, members]
 */

import { checkLength } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { BlockCopy, BlockProduct, MatrixLayout } from "@unitensor/core-tensor/blocks";
import type { Cached } from "../runtime/lru-cache.js";
import { cached } from "../runtime/memo.js";
import { amplitudesOf } from "../structure/fusion-trees.js";
import { positionIn } from "../structure/layout.js";
import type { BlockPattern } from "../structure/pattern.js";
import type { Structure } from "../structure/structure.js";
import { move, moveBack, ProgramBuilder, ProgramPlan, transposed } from "./builder.js";
import { plans } from "./cache.js";
import { runChoices } from "./dense.js";

/** A plan whose second input is `basis`. */
export interface BasisPlan extends Cached {
  readonly plan: ProgramPlan;
  readonly basis: Float64Array;
}

/** The invariant tensor of norm 1 that a block multiplies, over the members of each leg's multiplet in row-major order. */
export function invariantOf(pattern: BlockPattern, block: number): Float64Array {
  const [row, column] = [pattern.rowOf[block], pattern.columnOf[block]];
  const [spins, rowRank] = [pattern.spinsOf(block), row.sectors.length];
  const isDual = pattern.legs.map(({ sign }, axis) => sign < 0 === axis < rowRank);
  const rows = amplitudesOf(spins.slice(0, rowRank), row.tree, isDual);
  const columns = amplitudesOf(spins.slice(rowRank), column.tree, isDual.slice(rowRank));
  const values = new Float64Array(rows.length * columns.length);
  for (const [i, first] of rows.entries())
    for (const [k, second] of columns.entries())
      if (first.projection === second.projection)
        values[i * columns.length + k] =
          (first.amplitude * second.amplitude) / Math.sqrt(row.spin + 1);
  return values;
}

const rowMajor = (offset: number, columns: number): MatrixLayout => ({
  offset,
  rowStride: columns,
  columnStride: 1,
});

/** The steps into the dense form: blocks to matrices of trees, those to matrices of members, and those to their places. */
function stepsOf(
  op: string,
  structure: Structure,
): Record<"gather" | "scatter", BlockCopy[]> & {
  products: BlockProduct[];
  basis: Float64Array;
  expandedSize: number;
} {
  const { bonds, blocks, pattern } = structure;
  const denseStrides = rowMajorStrides(bonds.map(({ dim }) => dim));
  const choices = runChoices(op, structure, [...bonds.keys()]);
  const [gather, scatter, products]: [BlockCopy[], BlockCopy[], BlockProduct[]] = [[], [], []];
  const places = new Map<string, { offset: number; numbers: readonly number[] }>();
  let [reducedSize, expandedSize, basisSize] = [0, 0, 0];
  for (const [first, { sectors, shape }] of blocks.entries()) {
    const numbers = pattern.blocksWith(sectors);
    if (numbers[0] !== first) continue;
    const sizes = pattern.spinsOf(first).map((spin) => spin + 1);
    const [m, n, k] = [sizeOf(shape), sizeOf(sizes), numbers.length];
    const { offset } = cached(places, `${sizes}`, () => {
      basisSize += k * n;
      return { offset: basisSize - k * n, numbers };
    });
    for (const [tree, number] of numbers.entries()) {
      const strides = rowMajorStrides([...shape, k]).slice(0, -1);
      gather.push(move(shape, blocks[number], { offset: reducedSize + tree, strides }));
    }
    products.push({
      m,
      n,
      k,
      left: rowMajor(reducedSize, k),
      right: rowMajor(offset, n),
      target: rowMajor(expandedSize, n),
    });
    const expanded = { offset: expandedSize, strides: rowMajorStrides([...shape, ...sizes]) };
    const strides = [...denseStrides.map((stride, axis) => stride * sizes[axis]), ...denseStrides];
    for (const runs of choices[first])
      scatter.push(
        move(
          [...runs.map(({ dim }) => dim), ...sizes],
          {
            ...expanded,
            offset: positionIn(
              expanded,
              runs.map((run) => run.offset),
            ),
          },
          {
            offset: runs.reduce((at, { start }, axis) => at + start * denseStrides[axis], 0),
            strides,
          },
        ),
      );
    [reducedSize, expandedSize] = [reducedSize + m * k, expandedSize + m * n];
  }
  checkLength(op, basisSize);
  const basis = new Float64Array(basisSize);
  for (const { offset, numbers } of places.values())
    for (const [tree, number] of numbers.entries()) {
      const values = invariantOf(pattern, number);
      basis.set(values, offset + tree * values.length);
    }
  return { gather, products, scatter, basis, expandedSize };
}

/** Expands whole blocks into the dense form, or projects a dense form on its invariant part. */
export function planMultiplets(
  op: string,
  structure: Structure,
  into: "dense" | "blocks",
): BasisPlan {
  return plans.get(`multiplets ${structure.id} ${into}`, () => {
    const denseSize = sizeOf(structure.bonds.map(({ dim }) => dim));
    checkLength(op, denseSize);
    const { gather, products, scatter, basis, expandedSize } = stepsOf(op, structure);
    const sizes = [structure.size, structure.size, expandedSize, denseSize];
    const isForward = into === "dense";
    if (!isForward) sizes.reverse();
    const builder = new ProgramBuilder();
    const [source, right] = [sizes[0], basis.length].map((size) => builder.buffer("input", size));
    const [left, target] = [sizes[1], sizes[2]].map((size) => builder.buffer("temporary", size));
    const adjoint = ({ m, n, k, left, right, target }: BlockProduct): BlockProduct => ({
      m,
      n: k,
      k: n,
      left: target,
      right: transposed(right),
      target: left,
    });
    builder.copy(source, left, isForward ? gather : scatter.map(moveBack));
    builder.steps.push({
      kind: "gemm",
      left,
      right,
      target,
      products: isForward ? products : products.map(adjoint),
    });
    builder.copy(
      target,
      builder.buffer("output", sizes[3]),
      isForward ? scatter : gather.map(moveBack),
    );
    const plan = new ProgramPlan(builder);
    return { plan, basis, weight: plan.weight + basis.length / 64, dispose: () => plan.dispose() };
  });
}
