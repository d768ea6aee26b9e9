/** A tensor's data to and from separate arrays, each of which is a block or a part of one. */
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import { concat, cpu, type DType, scope, split, type Tensor, zeros } from "@unitensor/core-tensor";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { copyPlan, move, moveBack } from "../plans/builder.js";
import type { Patch } from "../structure/layout.js";
import type { Structure } from "../structure/structure.js";
import type { Parts } from "./parts.js";

/** Where an array lies in the data, which holds it times `sign`. */
export interface SignedPatch extends Patch {
  readonly sign?: number;
}

/** The blocks as they are stored, of which a diagonal tensor has vectors. */
export function patchesOf({ blocks, diagonal }: Structure): Patch[] {
  return blocks.map((block) =>
    diagonal ? { offset: block.offset, shape: [block.shape[0]], strides: [1] } : block,
  );
}

/** From the arrays end to end, to their places. */
function copiesInto(patches: readonly SignedPatch[]): BlockCopy[] {
  let end = 0;
  return patches.map((patch) => {
    const source = { offset: end, strides: rowMajorStrides(patch.shape) };
    end += sizeOf(patch.shape);
    return move(patch.shape, source, patch, patch.sign);
  });
}

function copied(op: string, source: Tensor, length: number, copies: readonly BlockCopy[]): Tensor {
  using plan = copyPlan(source.size, length, copies);
  return plan.run(op, [source])[0];
}

/** Whether the one patch is all of the data, which then needs no copy. */
function isWhole({ size }: Structure, patches: readonly SignedPatch[]): boolean {
  return patches.length === 1 && sizeOf(patches[0].shape) === size && (patches[0].sign ?? 1) === 1;
}

export function cutOut(
  op: string,
  { structure, data }: Parts,
  patches: readonly SignedPatch[],
): Tensor[] {
  return scope(() => {
    const sizes = patches.map(({ shape }) => sizeOf(shape));
    const length = sizes.reduce((sum, size) => sum + size, 0);
    const flat =
      isWhole(structure, patches) || length === 0
        ? data
        : copied(op, data, length, copiesInto(patches).map(moveBack));
    return split(flat, sizes).map((piece, i) => piece.reshape(patches[i].shape));
  });
}

/** The data of a tensor that is zero outside the patches. `dtype` serves if there are none. */
export function assemble(
  op: string,
  structure: Structure,
  patches: readonly SignedPatch[],
  arrays: readonly Tensor[],
  dtype?: DType,
): Tensor {
  return scope(() => {
    if (arrays.length === 0) return zeros([structure.size], { dtype, device: cpu });
    const flat = arrays.map((array) => array.reshape([array.size]));
    return isWhole(structure, patches)
      ? flat[0].contiguous()
      : copied(op, concat(flat), structure.size, copiesInto(patches));
  });
}
