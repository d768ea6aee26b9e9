/** Ops that choose, move or order elements. Each falls back on the host if its device lacks it. */

import { cpu, useFourierKernels } from "@unitensor/backend-cpu/internal";
import { type Device, DTypeError, promote, ruleOf, ShapeError } from "@unitensor/core-storage";
import { backendOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { broadcastShapes, type Shape } from "../shape.js";
import { kernelDType, narrowed } from "./arithmetic.js";
import { borrowed, cast, contiguous, copyInto, moveTo, viaHost } from "./copies.js";
import { toScalars } from "./elements.js";
import { commonDevice, TensorImpl } from "./tensor-impl.js";
import { permute } from "./views.js";

export function where(condition: TensorImpl, x: TensorImpl, y: TensorImpl): TensorImpl {
  const device = commonDevice("where", [condition, x, y]);
  const shape = broadcastShapes(
    "where",
    condition.shape,
    broadcastShapes("where", x.shape, y.shape),
  );
  const dtype = promote(x.dtype, y.dtype, "where");
  const backend = backendOf(device);
  if (!backend.where || !backend.supports("where", dtype))
    return viaHost("where", dtype, [condition, x, y], where);
  using mask = cast(condition, "bool");
  using left = cast(x, dtype);
  using right = cast(y, dtype);
  return TensorImpl.filledBy(shape, dtype, device, (to) =>
    backend.where?.(mask.operand(shape), left.operand(shape), right.operand(shape), to.target()),
  );
}

/** Gives the place of the first index that is no position, or −1. */
function toPositions(indices: Float64Array, positions: Int32Array, length: number): number {
  for (let i = 0; i < positions.length; i++) {
    const index = indices[i];
    const whole = index | 0;
    if (whole !== index || whole < -length || whole >= length) return i;
    positions[i] = whole + (length & (whole >> 31));
  }
  return -1;
}

/** Positions along an axis of `length`, checked on the host, as int32 from 0 up. */
export function checkPositions(
  op: string,
  given: TensorImpl,
  length: number,
  device: Device,
): TensorImpl {
  if (given.dtype === "bool" || ["complex", "custom"].includes(ruleOf(given.dtype).kind)) {
    const remedy = given.dtype === "bool" ? "A mask goes to slice()" : "Convert them with astype()";
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `${op}: the indices are ${given.dtype}, but must be whole numbers. ${remedy}.`,
    );
  }
  using onHost = moveTo(given, cpu);
  // Rounding cannot bring a larger integer into the range.
  using indices = contiguous(onHost, "float64");
  using positions = TensorImpl.allocate(given.shape, "int32", cpu);
  const wrong = toPositions(
    borrowed(indices) as Float64Array,
    borrowed(positions, "write") as Int32Array,
    length,
  );
  if (wrong < 0) return moveTo(positions, device);
  throw new ShapeError(
    "INDEX_OUT_OF_RANGE",
    `${op}: the index ${describe(toScalars(given)[wrong])} must be a whole number, at least ${-length} and less than ${length}.`,
  );
}

/** The other axes of `shape`, broadcast against the positions, which give the length of `axis`. */
function gatheredShape(op: string, shape: Shape, positions: TensorImpl, axis: number): Shape {
  return broadcastShapes(op, shape.with(axis, 1), positions.shape);
}

/** The first slice along `axis`, which each position then displaces. */
function origin(array: TensorImpl, axis: number): TensorImpl {
  return array.view(array.shape.with(axis, 1), array.strides.with(axis, 0));
}

/** result[.., i, ..] = x[.., positions[.., i, ..], ..], for checked positions of the same rank. */
export function gather(x: TensorImpl, positions: TensorImpl, axis: number): TensorImpl {
  const shape = gatheredShape("takeAlongAxis", x.shape, positions, axis);
  const backend = backendOf(x.device);
  if (!backend.gather || !backend.supports("gather", x.dtype))
    return viaHost("gather", x.dtype, [x, positions], (a, b) => gather(a, b, axis));
  x.operand();
  using first = origin(x, axis);
  return TensorImpl.filledBy(shape, x.dtype, x.device, (to) =>
    backend.gather?.(
      { ...first.operand(shape), indices: positions.operand(shape), stride: x.strides[axis] },
      to.target(),
    ),
  );
}

/** The adjoint of `gather`: adds each value to its place in zeros, whose `axis` has `length`. */
export function scatterAdd(
  values: TensorImpl,
  positions: TensorImpl,
  axis: number,
  length: number,
): TensorImpl {
  const dtype = kernelDType("scatterAdd", values.dtype);
  const { shape, device } = values;
  const backend = backendOf(device);
  if (!backend.scatterAdd || !backend.supports("scatterAdd", dtype))
    return viaHost("scatterAdd", dtype, [values, positions], (a, b) =>
      scatterAdd(a, b, axis, length),
    );
  using source = cast(values, dtype);
  const sums = TensorImpl.allocate(shape.with(axis, length), dtype, device, true);
  using first = sums.view(shape, sums.strides.with(axis, 0));
  if (values.size > 0)
    backend.scatterAdd(source.operand(), {
      ...first.target("update"),
      indices: positions.operand(shape),
      stride: sums.strides[axis],
    });
  return narrowed(sums, values.dtype);
}

/** A new array of the shape of `x`, which `write` fills through views that have `axis` last. */
function alongAxis(
  x: TensorImpl,
  axis: number,
  dtype: TensorImpl["dtype"],
  write: (source: TensorImpl, target: TensorImpl) => void,
): TensorImpl {
  const order = [...[...x.shape.keys()].toSpliced(axis, 1), axis];
  return TensorImpl.filledBy(x.shape, dtype, x.device, (result) => {
    using source = permute(x, order);
    using target = permute(result, order);
    write(source, target);
  });
}

export function scan(op: "add" | "mul", x: TensorImpl, axis: number): TensorImpl {
  const dtype = kernelDType(op === "add" ? "cumulativeSum" : "cumulativeProd", x.dtype);
  const backend = backendOf(x.device);
  if (!backend.scan || !backend.supports("scan", dtype))
    return viaHost("scan", dtype, [x], (host) => scan(op, host, axis));
  using wide = cast(x, dtype);
  return narrowed(
    alongAxis(wide, axis, dtype, (source, target) =>
      backend.scan?.(op, source.operand(), target.target()),
    ),
    x.dtype,
  );
}

/** Gives int32 positions. */
export function argsort(op: string, x: TensorImpl, axis: number, descending: boolean): TensorImpl {
  if (ruleOf(x.dtype).kind === "complex")
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `${op}: ${x.dtype} values have no order. Take abs() or real() first.`,
    );
  const backend = backendOf(x.device);
  if (!backend.argsort || !backend.supports("argsort", x.dtype))
    return viaHost("argsort", x.dtype, [x], (host) => argsort(op, host, axis, descending));
  return alongAxis(x, axis, "int32", (source, target) =>
    backend.argsort?.(source.operand(), target.target(), descending),
  );
}

/** The discrete Fourier transform of a complex array, with this sign in its exponent and no factor. */
export function fft(x: TensorImpl, axis: number, sign: 1 | -1): TensorImpl {
  useFourierKernels();
  const backend = backendOf(x.device);
  if (!backend.fft || !backend.supports("fft", x.dtype))
    return viaHost("fft", x.dtype, [x], (host) => fft(host, axis, sign));
  return alongAxis(x, axis, x.dtype, (source, target) =>
    backend.fft?.(source.operand(), target.target(), sign),
  );
}

/** Joins arrays of equal rank along an axis. */
export function concat(op: string, parts: readonly TensorImpl[], axis: number): TensorImpl {
  const device = commonDevice(op, parts);
  const others = String(parts[0].shape.with(axis, 0));
  const misfit = parts.find(
    ({ shape }) => shape.length !== parts[0].shape.length || String(shape.with(axis, 0)) !== others,
  );
  if (misfit) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes ${describe(parts[0].shape)} and ${describe(misfit.shape)} must be equal, but for axis ${axis}.`,
    );
  }
  const dtype = parts.reduce((common, part) => promote(common, part.dtype, op), parts[0].dtype);
  const shape = parts[0].shape.with(
    axis,
    parts.reduce((sum, part) => sum + part.shape[axis], 0),
  );
  return TensorImpl.filledBy(shape, dtype, device, (result) => {
    let start = 0;
    for (const part of parts) {
      using place = result.view(part.shape, result.strides, start * result.strides[axis]);
      copyInto(place, part);
      start += part.shape[axis];
    }
  });
}
