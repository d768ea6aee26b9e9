import { ShapeError } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkInteger,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { checkAxes, checkRank, checkShape, type Shape } from "../shape.js";
import { copyOf } from "./copies.js";
import { TensorImpl } from "./tensor-impl.js";

export function permute(source: TensorImpl, axes: readonly number[]): TensorImpl {
  checkArray("permute", "the order", axes);
  const order = checkAxes("permute", axes, source.shape);
  if (order.length !== source.shape.length) {
    throw new ShapeError(
      "INVALID_AXIS",
      `permute: the order ${describe(axes)} must name every axis of the shape ${describe(source.shape)}.`,
    );
  }
  return source.view(
    order.map((axis) => source.shape[axis]),
    order.map((axis) => source.strides[axis]),
  );
}

/** The strides under which `source`, read in row-major order, has `shape`, if there are any. */
function reshapedStrides(source: TensorImpl, shape: Shape): number[] | undefined {
  const strides = rowMajorStrides(shape);
  if (source.isContiguous) return strides;
  let from = source.shape.length - 1;
  // What is left of the run of evenly spaced elements that the new axes are being cut from.
  let run = 1;
  let stride = 1;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    for (; run % shape[axis] !== 0; from--) {
      if (source.shape[from] === 1) continue;
      if (run === 1) stride = source.strides[from];
      else if (source.strides[from] !== run * stride) return undefined;
      run *= source.shape[from];
    }
    strides[axis] = stride;
    stride *= shape[axis];
    run /= shape[axis];
  }
  return strides;
}

/** A view where the strides allow one, and a copy otherwise. One size may be -1. */
export function reshape(source: TensorImpl, requested: Shape): TensorImpl {
  const free = Array.isArray(requested) ? requested.indexOf(-1) : -1;
  const shape = [...checkShape("reshape", free < 0 ? requested : requested.with(free, 1))];
  if (free >= 0) shape[free] = source.size / sizeOf(shape);
  if (sizeOf(shape) !== source.size || !shape.every(Number.isInteger)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `reshape: the shape ${describe(source.shape)} has ${source.size} elements, which do not fill ` +
        `the shape ${describe(requested)}.`,
    );
  }
  const strides = reshapedStrides(source, shape);
  return strides ? source.view(shape, strides) : new TensorImpl(copyOf(source).storage, shape);
}

/** An index, which may be a bigint, as the elements of an int64 tensor are. */
export const checkWhole = (op: string, index: unknown): number =>
  checkInteger(op, "an index", typeof index === "bigint" ? Number(index) : index);

/** The position that an index names along an axis. A negative one counts from the end. */
function checkIndex(op: string, index: unknown, axis: number, shape: Shape): number {
  const given = checkWhole(op, index);
  const position = given < 0 ? given + shape[axis] : given;
  if (position >= 0 && position < shape[axis]) return position;
  throw new ShapeError(
    "INDEX_OUT_OF_RANGE",
    `${op}: the index ${given} is outside axis ${axis} of the shape ${describe(shape)}. It must be ` +
      `at least ${-shape[axis]} and less than ${shape[axis]}.`,
  );
}

const RANGE = /^(-?\d+)?:(-?\d+)?(?::(-?\d+)?)?$/;

/** Reads `start:stop:step` as Python does. */
function parseRange(
  op: string,
  text: string,
  length: number,
): { start: number; count: number; step: number } {
  const match = RANGE.exec(text.replace(/\s*:\s*/g, ":").trim());
  const step = Number(match?.[3] ?? 1);
  if (match === null || step === 0) {
    const expected = 'an integer, "...", or "start:stop:step" with a step other than 0';
    throw invalidArgument(op, "each index", expected, text);
  }
  const [lowest, highest] = step > 0 ? [0, length] : [-1, length - 1];
  const bound = (digits: string | undefined, absent: number): number => {
    if (digits === undefined) return absent;
    const value = Number(digits);
    return Math.min(Math.max(value < 0 ? value + length : value, lowest), highest);
  };
  const start = bound(match[1], step > 0 ? lowest : highest);
  const stop = bound(match[2], step > 0 ? highest : lowest);
  const count = Math.max(0, Math.ceil((stop - start) / step));
  return { start, count, step: count > 1 ? step : 1 };
}

/** One that leaves a view. `null` adds an axis. */
export type BasicIndex = number | bigint | string | null;

export function slice(
  source: TensorImpl,
  indices: readonly BasicIndex[],
  op = "slice",
): TensorImpl {
  const ellipsis = indices.indexOf("...");
  const named = indices.toSpliced(ellipsis, ellipsis < 0 ? 0 : 1);
  const skipped = source.shape.length - named.filter((index) => index !== null).length;
  if (skipped < 0 || named.includes("...")) {
    throw new ShapeError(
      "INVALID_AXIS",
      `${op}: the indices ${describe(indices)} do not fit the shape ${describe(source.shape)}. Give ` +
        'at most one for each axis, and at most one "...".',
    );
  }
  named.splice(ellipsis < 0 ? named.length : ellipsis, 0, ...Array(skipped).fill(":"));
  const shape: number[] = [];
  const strides: number[] = [];
  let [offset, axis] = [source.offset, 0];
  for (const index of named) {
    if (index === null) {
      checkRank(op, shape.push(1));
      strides.push(1);
      continue;
    }
    if (typeof index === "string") {
      const { start, count, step } = parseRange(op, index, source.shape[axis]);
      offset += start * source.strides[axis];
      checkRank(op, shape.push(count));
      strides.push(step * source.strides[axis]);
    } else offset += checkIndex(op, index, axis, source.shape) * source.strides[axis];
    axis++;
  }
  return source.view(shape, strides, offset);
}

/** The entries whose index along `second` is that along `first` plus `offset`, on a new last axis. */
export function diagonal(
  source: TensorImpl,
  first: number,
  second: number,
  offset: number,
): TensorImpl {
  const { shape, strides } = source;
  const [down, across] = [Math.max(-offset, 0), Math.max(offset, 0)];
  const length = Math.max(Math.min(shape[first] - down, shape[second] - across), 0);
  const others = (list: readonly number[]): number[] =>
    list.filter((_, axis) => axis !== first && axis !== second);
  const start = source.offset + down * strides[first] + across * strides[second];
  return source.view(
    [...others(shape), length],
    [...others(strides), strides[first] + strides[second]],
    start,
  );
}

/** The element at a full index, as an array of rank 0. */
export function elementAt(
  op: string,
  source: TensorImpl,
  index: readonly (number | bigint)[],
): TensorImpl {
  checkArray(op, "the index", index);
  if (index.length !== source.shape.length) {
    throw new ShapeError(
      "INVALID_AXIS",
      `${op}: the index ${describe(index)} needs one entry for each axis of the shape ` +
        `${describe(source.shape)}. For more than one element, use slice().`,
    );
  }
  const offset = source.strides.reduce(
    (sum, stride, axis) => sum + stride * checkIndex(op, index[axis], axis, source.shape),
    source.offset,
  );
  return source.view([], [], offset);
}
