/**
 * The ops of `impl/`, recorded for gradients. Every public function is one of these or is made of
 * them, so each has a gradient once these have.
 */
import type { Device, DType } from "@unitensor/core-storage";
import type { BinaryOp, ReduceOp, UnaryOp } from "@unitensor/core-storage/backend";
import { isTracked, record, recordAll, type Selection } from "./autodiff/graph.js";
import * as arithmetic from "./impl/arithmetic.js";
import {
  allocateLike,
  contiguous,
  copyInto,
  copyOf,
  moveTo,
  type StridePolicy,
} from "./impl/copies.js";
import * as indexed from "./impl/indexed.js";
import * as products from "./impl/matmul.js";
import { TensorImpl } from "./impl/tensor-impl.js";
import * as views from "./impl/views.js";
import { checkAxes, type Shape } from "./shape.js";

/** Ops whose gradients do not depend on the values, which therefore need not be kept. */
const LINEAR = new Set<string>([
  "negative",
  "conj",
  "real",
  "imag",
  "ceil",
  "floor",
  "trunc",
  "round",
  "add",
  "sub",
  "floorDivide",
  "nextafter",
  "sum",
]);

/** In a product, each factor is needed only for the gradient of the other. */
function factorsToKeep(x: TensorImpl, y: TensorImpl): TensorImpl[] {
  return [...(isTracked(y) ? [x] : []), ...(isTracked(x) ? [y] : [])];
}

export function unary(op: UnaryOp, x: TensorImpl): TensorImpl {
  return record(op, {}, arithmetic.unary(op, x), [x], LINEAR.has(op) ? [] : [x]);
}

export function binary(op: BinaryOp, x: TensorImpl, y: TensorImpl): TensorImpl {
  const result = arithmetic.binary(op, x, y);
  if (!isTracked(x) && !isTracked(y)) return result;
  const keep =
    op === "mul"
      ? factorsToKeep(x, y)
      : op === "div"
        ? [y, ...factorsToKeep(x, y)]
        : LINEAR.has(op)
          ? []
          : [x, y];
  return record(op, {}, result, [x, y], keep);
}

export function reduce(
  op: ReduceOp,
  x: TensorImpl,
  axes: readonly number[],
  keepDims: boolean,
): TensorImpl {
  return record(
    op,
    { axes },
    arithmetic.reduce(op, x, axes, keepDims),
    [x],
    LINEAR.has(op) ? [] : [x],
  );
}

/** Records `result` as having the values of `x`. */
export function same(result: TensorImpl, x: TensorImpl): TensorImpl {
  return record("identity", {}, result, [x]);
}

export function copy(x: TensorImpl, dtype: DType, policy: StridePolicy): TensorImpl {
  if (policy === "normalize") return same(copyOf(x, dtype), x);
  x.operand();
  const result = allocateLike(x, policy, dtype, x.device, false);
  copyInto(result, x);
  return same(result, x);
}

export function pack(x: TensorImpl): TensorImpl {
  return same(contiguous(x), x);
}

export function move(x: TensorImpl, device: Device): TensorImpl {
  return same(moveTo(x, device), x);
}

/** A view in `shape`, to which `x` must broadcast. */
export function broadcast(x: TensorImpl, shape: Shape): TensorImpl {
  return same(x.view(shape, x.stridesIn(shape)), x);
}

export function reshape(x: TensorImpl, shape: Shape): TensorImpl {
  return record("reshape", {}, views.reshape(x, shape), [x]);
}

export function permute(x: TensorImpl, axes: readonly number[]): TensorImpl {
  const result = views.permute(x, axes);
  return isTracked(x)
    ? record("permute", { order: checkAxes("permute", axes, x.shape) }, result, [x])
    : result;
}

export function select(x: TensorImpl, selection: Selection): TensorImpl {
  return record("select", { selection }, selection(x), [x]);
}

/** Zeros of `shape`, with `x` in the selected place. */
export function embed(x: TensorImpl, shape: Shape, selection: Selection): TensorImpl {
  const result = TensorImpl.allocate(shape, x.dtype, x.device, true);
  using place = selection(result);
  copyInto(place, x);
  return record("embed", { selection }, result, [x]);
}

export function concat(op: string, parts: readonly TensorImpl[], axis: number): TensorImpl {
  return record("concat", { axis }, indexed.concat(op, parts, axis), parts);
}

/** Views of consecutive pieces, whose `sizes` add up to the length of the axis. */
export function split(x: TensorImpl, sizes: readonly number[], axis: number): TensorImpl[] {
  let end = 0;
  const pieces = sizes.map((size) => {
    end += size;
    return x.view(x.shape.with(axis, size), x.strides, x.offset + (end - size) * x.strides[axis]);
  });
  recordAll("split", { axis }, pieces, [x]);
  return pieces;
}

export function where(condition: TensorImpl, x: TensorImpl, y: TensorImpl): TensorImpl {
  using mask = condition.view();
  return record("where", {}, indexed.where(mask, x, y), [x, y, mask], [mask]);
}

export function gather(x: TensorImpl, positions: TensorImpl, axis: number): TensorImpl {
  return record(
    "gather",
    { axis },
    indexed.gather(x, positions, axis),
    [x, positions],
    [positions],
  );
}

/** Takes the same positions along `axis`, wherever on the other axes. */
export function take(op: string, x: TensorImpl, indices: TensorImpl, axis: number): TensorImpl {
  using positions = indexed.checkPositions(op, indices, x.shape[axis], x.device);
  using lined = positions.view(
    x.shape.map((_, i) => (i === axis ? indices.size : 1)),
    x.shape.map((_, i) => (i === axis ? 1 : 0)),
  );
  using flat = gather(x, lined, axis);
  return reshape(flat, x.shape.toSpliced(axis, 1, ...indices.shape));
}

export function scatterAdd(
  values: TensorImpl,
  positions: TensorImpl,
  axis: number,
  length: number,
): TensorImpl {
  return record(
    "scatterAdd",
    { axis },
    indexed.scatterAdd(values, positions, axis, length),
    [values, positions],
    [positions],
  );
}

export function scan(op: "add" | "mul", x: TensorImpl, axis: number): TensorImpl {
  return record(
    op === "add" ? "cumulativeSum" : "cumulativeProd",
    { axis },
    indexed.scan(op, x, axis),
    [x],
    op === "add" ? [] : [x],
  );
}

export function fft(x: TensorImpl, axis: number, sign: 1 | -1): TensorImpl {
  return record("fft", { axis, sign }, indexed.fft(x, axis, sign), [x]);
}

export function matmul(a: TensorImpl, b: TensorImpl): TensorImpl {
  return record("matmul", {}, products.matmul(a, b), [a, b], factorsToKeep(a, b));
}

export function vecdot(a: TensorImpl, b: TensorImpl): TensorImpl {
  return record("vecdot", {}, products.vecdot(a, b), [a, b], factorsToKeep(a, b));
}
