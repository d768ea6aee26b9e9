/** The only ops that change a tensor. */
import { DTypeError, GradientError, promote, ShapeError } from "@unitensor/core-storage";
import { beforeWrite } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { isRecording, linkOf } from "../autodiff/graph.js";
import { broadcastShapes, sameShape } from "../shape.js";
import { copyInto, copyOf } from "./copies.js";
import { fromScalars } from "./elements.js";
import { commonDevice, type TensorImpl } from "./tensor-impl.js";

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

function write(op: string, target: TensorImpl, source: TensorImpl): void {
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
  copyInto(target, source);
}

/** Writes `source` into `target`. It may overlap, and must broadcast and widen to fit. */
export function assign(op: string, target: TensorImpl, source: TensorImpl): void {
  commonDevice(op, [target, source]);
  if (promote(source.dtype, target.dtype, op) !== target.dtype) {
    throw new DTypeError(
      "LOSSY_CAST",
      `${op}: a ${target.dtype} tensor cannot hold ${source.dtype} values. Convert them first, with astype(), real() or abs().`,
    );
  }
  if (!sameShape(broadcastShapes(op, target.shape, source.shape), target.shape)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: values of shape ${describe(source.shape)} do not broadcast to the shape ${describe(target.shape)}.`,
    );
  }
  // Two storages may wrap the same typed array, so only a copy rules out an overlap.
  using snapshot = copyOf(source);
  write(op, target, snapshot);
}

export function fill(op: string, target: TensorImpl, value: unknown): void {
  using source = fromScalars(op, [value], [], target.dtype, target.device);
  write(op, target, source);
}
