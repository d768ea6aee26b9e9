/** Element-wise ops and reductions: checked, promoted and broadcast here, once for all back ends. */
import { type DType, DTypeError, dtypes, promote, ShapeError } from "@unitensor/core-storage";
import {
  type BinaryOp,
  backendOf,
  binaryOps,
  type OpRule,
  type ReduceOp,
  reduceOps,
  type UnaryOp,
  unaryOps,
} from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { broadcastShapes, sameShape, sizeOf } from "../shape.js";
import { cast, copyInto, copyOf, viaHost } from "./copies.js";
import { fromScalars, type Scalar, widenFor } from "./elements.js";
import { commonDevice, TensorImpl } from "./tensor-impl.js";
import { permute, reshape } from "./views.js";

function resultDType(op: string, rule: OpRule, input: DType): DType {
  if (rule.accepts.includes(dtypes[input].kind)) return rule.resultDType(input);
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: the tensor is ${input}, but ${op} takes only ${rule.accepts.join(" or ")} values. Take ` +
      "abs() or real() first.",
  );
}

export function unary(op: UnaryOp, x: TensorImpl): TensorImpl {
  const dtype = resultDType(op, unaryOps[op], x.dtype);
  const backend = backendOf(x.device);
  if (!backend.supports(op, x.dtype)) return viaHost([x], (host) => unary(op, host));
  const source = x.operand();
  return TensorImpl.filledBy(x.shape, dtype, x.device, (target) =>
    backend.unary(op, source, target),
  );
}

export function binary(op: BinaryOp, x: TensorImpl, y: TensorImpl): TensorImpl {
  const device = commonDevice(op, [x, y]);
  const shape = broadcastShapes(op, x.shape, y.shape);
  const common = promote(x.dtype, y.dtype);
  const dtype = resultDType(op, binaryOps[op], common);
  const backend = backendOf(device);
  if (!backend.supports(op, common)) return viaHost([x, y], (a, b) => binary(op, a, b));
  using left = cast(x, common);
  using right = cast(y, common);
  return TensorImpl.filledBy(shape, dtype, device, (target) =>
    backend.binary(op, left.operand(shape), right.operand(shape), target),
  );
}

/** A JavaScript value as an operand beside `other`, whose precision and device it takes. */
export function scalarBeside(op: string, value: Scalar, other: TensorImpl): TensorImpl {
  return fromScalars(op, [value], [], widenFor(other.dtype, value), other.device);
}

/** Reduces over `axes`, which are checked. */
export function reduce(
  op: ReduceOp,
  x: TensorImpl,
  axes: readonly number[],
  keepDims: boolean,
): TensorImpl {
  const dtype = resultDType(op, reduceOps[op], x.dtype);
  const count = sizeOf(axes.map((axis) => x.shape[axis]));
  if (count === 0 && !reduceOps[op].allowsEmpty) {
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the axes ${describe(axes)} of the shape ${describe(x.shape)} hold no element, and ` +
        `${op} needs at least one.`,
    );
  }
  const backend = backendOf(x.device);
  if (!backend.supports(op, x.dtype))
    return viaHost([x], (host) => reduce(op, host, axes, keepDims));

  const kept = [...x.shape.keys()].filter((axis) => !axes.includes(axis));
  const shape = kept.map((axis) => x.shape[axis]);
  // In the order of their strides, the reduced axes most often merge into one without a copy.
  using ordered = permute(x, [...kept, ...axes.toSorted((a, b) => x.strides[b] - x.strides[a])]);
  using lines = reshape(ordered, [...shape, count]);
  const result = TensorImpl.filledBy(shape, dtype, x.device, (target) =>
    backend.reduce(op, lines.operand(), target),
  );
  if (!keepDims) return result;
  return new TensorImpl(
    result.storage,
    x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length)),
  );
}

/** Writes `source` into `target`. It may overlap, and must broadcast and widen to fit. */
export function assign(op: string, target: TensorImpl, source: TensorImpl): void {
  commonDevice(op, [target, source]);
  if (promote(source.dtype, target.dtype) !== target.dtype) {
    throw new DTypeError(
      "LOSSY_CAST",
      `${op}: a ${target.dtype} tensor cannot hold ${source.dtype} values. Convert them first, with ` +
        "astype(), real() or abs().",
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
  copyInto(target, snapshot);
}
