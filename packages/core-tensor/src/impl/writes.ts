/** The only ops that change a tensor. */

import { DTypeError, GradientError, promote, ShapeError } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { beforeWrite, isWatched } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { isRecording, linkOf } from "../autodiff/graph.js";
import type { Shape } from "../shape.js";
import { broadcastShapes, sameShape } from "../shape.js";
import { copyInto, copyOf, fromHost } from "./copies.js";
import { fromScalars } from "./elements.js";
import { gather, where } from "./indexed.js";
import { commonDevice, type TensorImpl } from "./tensor-impl.js";
import { reshape } from "./views.js";

/** Refuses a write that no gradient would follow. A tensor made with `requiresGrad` just takes a new value. */
export function checkWritable(op: string, target: TensorImpl, source?: TensorImpl): void {
  const link = linkOf(target);
  if (!isRecording() || link?.node.op === "leaf" || !(link ?? (source && linkOf(source)))) return;
  throw new GradientError(
    "NOT_DIFFERENTIABLE",
    `${op}: gradients do not flow through a write, and ${link ? "this tensor" : "the source"} is part of ` +
      "a recorded computation. Write inside noGrad(), or build a new tensor with where() or concat().",
  );
}

/** The elements that an index list or a mask chooses. */
export interface Choice {
  /** The first of the axes that it chooses from, and their lengths. */
  readonly axis: number;
  readonly block: Shape;
  /** In the row-major order of those axes. */
  readonly positions: Int32Array;
  /** That of the positions, which takes the place of those axes. */
  readonly shape: Shape;
}

/** One more copy costs about as much as to rewrite this many elements. */
const ELEMENTS_PER_COPY = 300;

function announceWrite(op: string, target: TensorImpl): void {
  if (
    target.size > 0 &&
    target.strides.some((stride, axis) => stride === 0 && target.shape[axis] > 1)
  ) {
    throw invalidArgument(
      op,
      "the strides of a tensor that is written to",
      "free of zeros, so clone() a broadcast view",
      target.strides,
    );
  }
  beforeWrite(op, target.storage.impl);
}

function write(op: string, target: TensorImpl, source: TensorImpl): void {
  announceWrite(op, target);
  copyInto(target, source);
}

/** Refuses a `source` that does not broadcast to `shape`, or widen to the target's dtype. */
function checkFits(op: string, target: TensorImpl, shape: Shape, source: TensorImpl): void {
  commonDevice(op, [target, source]);
  if (promote(source.dtype, target.dtype, op) !== target.dtype) {
    throw new DTypeError(
      "LOSSY_CAST",
      `${op}: a ${target.dtype} tensor cannot hold ${source.dtype} values. Convert them first, with astype(), real() or abs().`,
    );
  }
  if (!sameShape(broadcastShapes(op, shape, source.shape), shape)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: values of shape ${describe(source.shape)} do not broadcast to the shape ${describe(shape)}.`,
    );
  }
}

/** Writes `source` into `target`. It may overlap, and must broadcast and widen to fit. */
export function assign(op: string, target: TensorImpl, source: TensorImpl): void {
  checkFits(op, target, target.shape, source);
  // Two storages may wrap the same typed array, so only a copy rules out an overlap.
  using snapshot = copyOf(source);
  write(op, target, snapshot);
}

/** As `assign`, into the chosen elements. Of the values for one place, the last stays. It runs in a scope. */
export function putChosen(
  op: string,
  target: TensorImpl,
  { axis, block, positions, shape }: Choice,
  source: TensorImpl,
): void {
  const withBlock = (lengths: Shape): Shape =>
    target.shape.toSpliced(axis, block.length, ...lengths);
  checkFits(op, target, withBlock(shape), source);
  const values = reshape(
    copyOf(source, target.dtype, withBlock(shape)),
    withBlock([positions.length]),
  );
  announceWrite(op, target);
  if (ELEMENTS_PER_COPY * positions.length <= target.size || isWatched(target.storage.impl)) {
    const strides = target.strides.toSpliced(axis, block.length);
    for (const [k, position] of positions.entries()) {
      let [offset, rest] = [target.offset, position];
      for (let own = block.length - 1; own >= 0; rest = Math.floor(rest / block[own--]))
        offset += (rest % block[own]) * target.strides[axis + own];
      using place = target.view(withBlock([]), strides, offset);
      using value = values.view(
        withBlock([]),
        values.strides.toSpliced(axis, 1),
        k * values.strides[axis],
      );
      copyInto(place, value);
    }
    return;
  }
  const [isChosen, chosen] = [new Uint8Array(sizeOf(block)), new Int32Array(sizeOf(block))];
  for (let k = 0; k < positions.length; k++) {
    isChosen[positions[k]] = 1;
    chosen[positions[k]] = k;
  }
  const [{ device }, ones] = [target, values.shape.map(() => 1)];
  const spread = gather(
    values,
    fromHost(chosen, ones.with(axis, chosen.length), "int32", device),
    axis,
  );
  const mask = fromHost(isChosen, ones.toSpliced(axis, 1, ...block), "bool", device);
  copyInto(target, where(mask, reshape(spread, target.shape), target));
}

export function fill(op: string, target: TensorImpl, value: unknown): void {
  using source = fromScalars(op, [value], [], target.dtype, target.device);
  write(op, target, source);
}
