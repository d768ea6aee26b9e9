/** The linear pass over a `PairPlan`. It makes every choice that depends on dimensions. */

import { checkLength } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import type { BlockProduct } from "@unitensor/core-tensor/blocks";
import { pick } from "../structure/blocks.js";
import type { Bond } from "../structure/bond.js";
import { type Layout, layoutOf, pack } from "../structure/layout.js";
import { widestSector } from "../structure/space.js";
import { type ProgramBuilder, transposed } from "./builder.js";
import { axesIn, type Matrices, type Operand, type PairPlan } from "./pair.js";
import { layoutInPlace, type Permutation, permutedBlocks } from "./permutation.js";

export interface StepContext {
  readonly op: string;
  readonly builder: ProgramBuilder;
  /** By the number of the leg. */
  readonly bonds: readonly Bond[];
}

/** A tensor in a buffer of the program. */
export interface Stored {
  readonly buffer: number;
  readonly layout: Layout;
  /** The numbers of its legs, outermost in memory first. */
  readonly nesting: readonly number[];
}

/** The result of a whole program, and how the blocks of the last product get there. */
export interface Output extends Stored {
  readonly permutation: Permutation;
}

/** The one of `nesting` along which memory is contiguous, or -1. */
function innermost({ bonds }: StepContext, nesting: readonly number[]): number {
  return nesting.findLast((leg) => widestSector(bonds[leg].space) > 1) ?? -1;
}

/**
 * The row-major and the column-major layout of an operand's matrices. The first is the one that is
 * contiguous along the leg `along`.
 */
function layoutsOf(
  { op, bonds }: StepContext,
  operand: Operand,
  nesting: readonly number[],
  along: number,
): Layout[] {
  const { legs, pattern } = operand;
  const byRows = layoutOf(pattern, pick(bonds, legs), axesIn(operand, nesting));
  checkLength(op, byRows.size);
  const byColumns = { ...byRows, ...pack(byRows.rows.sizes, byRows.columns.sizes, true) };
  const isRowLeg = legs.slice(0, pattern.rows.legs.length).includes(along);
  return isRowLeg ? [byColumns, byRows] : [byRows, byColumns];
}

/** Where the product finds an operand's matrices: where they lie, or else in a copy. */
function gather(context: StepContext, from: Stored, to: Matrices, nesting: number[]): Stored {
  const { builder } = context;
  // The product takes either order, so a copy keeps the contiguous leg contiguous.
  const layouts = layoutsOf(context, to, nesting, innermost(context, from.nesting));
  const inPlace =
    layoutInPlace(to.permutation, from.layout, layouts[0], "target") ??
    layoutInPlace(to.permutation, from.layout, layouts[1], "target");
  if (inPlace) return { buffer: from.buffer, layout: inPlace, nesting };
  const buffer = builder.buffer("temporary", layouts[0].size);
  builder.copy(from.buffer, buffer, permutedBlocks(to.permutation, from.layout, layouts[0]));
  return { buffer, layout: layouts[0], nesting };
}

/** Whether the free legs `a` should be the inner ones of a product. The next copy runs along those, so they should be long. */
function belongInside(context: StepContext, a: readonly number[], b: readonly number[]): boolean {
  const { bonds } = context;
  const [[lineA, sizeA], [lineB, sizeB]] = [a, b].map((legs) => {
    const last = innermost(context, legs);
    return [
      last < 0 ? 1 : widestSector(bonds[last].space),
      sizeOf(legs.map((leg) => bonds[leg].dim)),
    ];
  });
  return lineA === lineB ? sizeA > sizeB : lineA > lineB;
}

/** Kernels write rows, so a column-major product is computed as (a b)ᵀ = bᵀ aᵀ. */
function multiply(builder: ProgramBuilder, a: Stored, b: Stored, target: number, to: Layout): void {
  const byRows = to.matrices.every(({ columnStride }) => columnStride === 1);
  const products = to.matrices.map((matrix, i): BlockProduct => {
    const [m, n, k] = [to.rows.sizes[i], to.columns.sizes[i], a.layout.columns.sizes[i]];
    const [left, right] = [a.layout.matrices[i], b.layout.matrices[i]];
    if (byRows) return { m, n, k, left, right, target: matrix };
    return {
      m: n,
      n: m,
      k,
      left: transposed(right),
      right: transposed(left),
      target: transposed(matrix),
    };
  });
  const [left, right] = byRows ? [a.buffer, b.buffer] : [b.buffer, a.buffer];
  builder.steps.push({ kind: "gemm", left, right, target, products });
}

/** Adds the steps that contract `a` with `b`, into `output` or else into a new temporary. */
export function addPairSteps(
  context: StepContext,
  { product, cases }: PairPlan,
  [a, b]: readonly [Stored, Stored],
  output?: Output,
): Stored {
  const { builder } = context;
  const isFree = (leg: number): boolean => product.legs.includes(leg);
  const [freeA, freeB] = [a.nesting.filter(isFree), b.nesting.filter(isFree)];
  const larger = a.layout.size >= b.layout.size ? a : b;
  const summed = larger.nesting.filter((leg) => !isFree(leg));
  const [matricesA, matricesB] = cases[larger === a ? 0 : 1];
  const left = gather(context, a, matricesA, [...freeA, ...summed]);
  const right = gather(context, b, matricesB, [...summed, ...freeB]);

  const nesting = belongInside(context, freeA, freeB) ? [...freeB, ...freeA] : [...freeA, ...freeB];
  const along = output ? innermost(context, output.nesting) : nesting[nesting.length - 1];
  const layouts = layoutsOf(context, product, nesting, along);
  const direct =
    output &&
    (layoutInPlace(output.permutation, layouts[0], output.layout, "source") ??
      layoutInPlace(output.permutation, layouts[1], output.layout, "source"));
  const layout = direct ?? layouts[0];
  const buffer = direct ? output.buffer : builder.buffer("temporary", layout.size);
  multiply(builder, left, right, buffer, layout);
  if (output && !direct)
    builder.copy(buffer, output.buffer, permutedBlocks(output.permutation, layout, output.layout));
  return output ?? { buffer, layout, nesting };
}
