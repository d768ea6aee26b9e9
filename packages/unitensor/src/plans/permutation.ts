/** Symbolic plans that take blocks from one pattern to another, and the linear pass for whole blocks. */

import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { type Layout, measureBlock } from "../structure/layout.js";
import type { BlockPattern } from "../structure/pattern.js";
import { moveDiagonal } from "./builder.js";
import { type LegMove, type Recoupling, recouple } from "./recoupling.js";

export interface Permutation extends Recoupling {
  /** The source's axis for each of the target's. Those that are left out have one state. */
  readonly axes: readonly number[];
}

/** Blocks that `to` lacks are dropped. The fermionic signs are those of the new order, unless `move` has others. */
export function permutationOf(
  from: BlockPattern,
  to: BlockPattern,
  axes: readonly number[],
  move: Omit<LegMove, "axes"> = { order: axes },
): Permutation {
  return { ...recouple(from, to, { ...move, axes }), axes };
}

/** Room for the shape and the strides of one source block, which saves two lists for each copy. */
const scratch = { shape: [0], strides: [0] };

function copyAt(permutation: Permutation, from: Layout, to: Layout, entry: number): BlockCopy {
  const { axes, source, target, coefficient } = permutation;
  const sourceOffset = measureBlock(from, source[entry], scratch.shape, scratch.strides);
  const [shape, sourceStrides, targetStrides] = [axes.slice(), axes.slice(), axes.slice()];
  for (let i = 0; i < axes.length; i++) sourceStrides[i] = scratch.strides[axes[i]];
  const targetOffset = measureBlock(to, target[entry], shape, targetStrides);
  const copy = {
    shape,
    sourceOffset,
    sourceStrides,
    targetOffset,
    targetStrides,
    scale: coefficient[entry],
  };
  return from.diagonal ? moveDiagonal(copy) : copy;
}

export function permutedBlocks(permutation: Permutation, from: Layout, to: Layout): BlockCopy[] {
  return permutation.source.map((_, entry) => copyAt(permutation, from, to, entry));
}

/**
 * If the permutation only shifts each matrix of its `end` as a whole, it need not run. Then this is
 * the layout of that end within the buffer of the other.
 */
export function layoutInPlace(
  permutation: Permutation,
  from: Layout,
  to: Layout,
  end: "source" | "target",
): Layout | undefined {
  const [layout, direction] = end === "source" ? [from, 1] : [to, -1];
  const blocks = permutation[end];
  if (blocks.length !== layout.pattern.count) return undefined;
  const shifts: number[] = [];
  for (let entry = 0; entry < blocks.length; entry++) {
    const copy = copyAt(permutation, from, to, entry);
    const { shape, sourceStrides, targetStrides } = copy;
    const { matrix } = layout.pattern.rowOf[blocks[entry]];
    const shift = direction * (copy.targetOffset - copy.sourceOffset);
    shifts[matrix] ??= shift;
    if (copy.scale !== 1 || shift !== shifts[matrix]) return undefined;
    if (shape.some((size, axis) => size > 1 && sourceStrides[axis] !== targetStrides[axis]))
      return undefined;
  }
  const matrices = layout.matrices.map((own, i) => ({ ...own, offset: own.offset + shifts[i] }));
  return { ...layout, matrices };
}
