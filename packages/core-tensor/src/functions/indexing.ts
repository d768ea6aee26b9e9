/** Elements chosen, found or ordered by index. Indices are checked on the host, which reads them. */

import { cpu } from "@unitensor/backend-cpu/internal";
import { checkLength, type DType, ShapeError, scope } from "@unitensor/core-storage";
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import {
  checkInteger,
  checkNoOptions,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { copyOf, fromHost } from "../impl/copies.js";
import { toScalars } from "../impl/elements.js";
import * as indexed from "../impl/indexed.js";
import type { TensorImpl } from "../impl/tensor-impl.js";
import * as primitives from "../primitives.js";
import { checkAxis, checkMinRank, MAX_RANK } from "../shape.js";
import { indexList, nonzeroPositions } from "../slicing.js";
import { implOf, type Operand, operandOf, type Tensor, wrap } from "../tensor.js";
import type { AxisOptions } from "./axes.js";
import { tensor, zerosLike } from "./creation.js";
import { isnan, logicalNot } from "./elementwise.js";
import { less, lessEqual, logicalAnd, logicalOr, minimum, where } from "./pairwise.js";

/** The array and the axis to work on. Without an axis, the array is flattened. */
function alongAxis(op: string, x: Tensor, options: AxisOptions): [TensorImpl, number] {
  const source = implOf(op, x);
  checkOptions(op, options, ["axis"]);
  return options.axis === undefined
    ? [primitives.reshape(source, [source.size]), 0]
    : [source, checkAxis(op, options.axis, source.shape)];
}

/** The slices at `indices` along an axis, whose place their shape takes. Without an axis, elements in row-major order. */
export function take<D extends DType>(
  x: Tensor<D>,
  indices: Tensor | readonly number[],
  options: AxisOptions = {},
): Tensor<D> {
  const op = "take";
  return scope(() => {
    const [source, axis] = alongAxis(op, x, options);
    return wrap(
      primitives.take(
        op,
        source,
        Array.isArray(indices) ? indexList(op, indices) : implOf(op, indices as Tensor),
        axis,
      ),
    );
  });
}

/** For indices of the same rank: the elements that they name along an axis; the last if left out. */
export function takeAlongAxis<D extends DType>(
  x: Tensor<D>,
  indices: Tensor,
  options: AxisOptions = {},
): Tensor<D> {
  const op = "takeAlongAxis";
  const [source, given] = [implOf(op, x), implOf(op, indices)];
  checkOptions(op, options, ["axis"]);
  const axis = checkAxis(op, options.axis ?? -1, source.shape);
  if (given.shape.length !== source.shape.length) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the tensor's shape ${describe(source.shape)} and the indices' ${describe(given.shape)} must have one rank.`,
    );
  }
  using positions = indexed.checkPositions(op, given, source.shape[axis], source.device);
  return wrap(primitives.gather(source, positions, axis));
}

/** Each slice along an axis, as often as `repeats` says for all or for each. Without an axis, each element. */
export function repeat<D extends DType>(
  x: Tensor<D>,
  repeats: number | readonly number[] | Tensor,
  options: AxisOptions = {},
): Tensor<D> {
  const op = "repeat";
  return scope(() => {
    const [source, axis] = alongAxis(op, x, options);
    const length = source.shape[axis];
    const given =
      typeof repeats === "number" || Array.isArray(repeats)
        ? [repeats].flat()
        : toScalars(implOf(op, repeats as Tensor)).map(Number);
    if (given.length !== 1 && given.length !== length)
      throw invalidArgument(op, "the repeats", `one count, or ${length}`, repeats);
    for (const count of given) checkInteger(op, "a count", count, 0);
    const total = given.length === 1 ? given[0] * length : given.reduce((a, b) => a + b, 0);
    checkLength(op, total * (source.size / length));
    if (given.length === 1 && source.shape.length < MAX_RANK) {
      const lone = primitives.reshape(source, source.shape.toSpliced(axis + 1, 0, 1));
      const copies = primitives.copy(
        primitives.broadcast(lone, lone.shape.with(axis + 1, given[0])),
        source.dtype,
        "normalize",
      );
      return wrap(primitives.reshape(copies, source.shape.with(axis, total)));
    }
    const positions = new Int32Array(total);
    for (let i = 0, start = 0; i < length; start += given[i++ % given.length])
      positions.fill(i, start, start + given[i % given.length]);
    return wrap(primitives.take(op, source, implOf(op, tensor(positions, { device: cpu })), axis));
  });
}

/** The indices of the elements that are not zero, in row-major order: one tensor for each axis. */
export function nonzero(x: Tensor): Tensor<"int64">[] {
  checkNoOptions("nonzero", arguments, 1);
  const { shape, device } = implOf("nonzero", x);
  checkMinRank("nonzero", shape, 1);
  const found = nonzeroPositions(implOf("nonzero", x));
  return rowMajorStrides(shape).map((stride, axis) => {
    const length = shape[axis];
    const along =
      length === x.size ? found : found.map((position) => ((position / stride) | 0) % length);
    using indices = fromHost(along, [along.length], "int32", device);
    return wrap(copyOf(indices, "int64"));
  });
}

export interface SortOptions extends AxisOptions {
  readonly descending?: boolean;
  /** Accepted for the standard's sake: equal values always keep their order. */
  readonly stable?: boolean;
}

function sortedPositions(op: string, x: Tensor, options: SortOptions): [TensorImpl, number] {
  const source = implOf(op, x);
  checkOptions(op, options, ["axis", "descending", "stable"]);
  for (const key of ["descending", "stable"] as const)
    checkOptional(op, key, options[key], "boolean");
  const axis = checkAxis(op, options.axis ?? -1, source.shape);
  return [indexed.argsort(op, source, axis, options.descending ?? false), axis];
}

/** The indices that sort an axis; the last if left out. NaN is the largest value. */
export function argsort(x: Tensor, options: SortOptions = {}): Tensor<"int64"> {
  return scope(() => wrap(sortedPositions("argsort", x, options)[0]).astype("int64"));
}

/** Sorted along an axis; the last if left out. NaN is the largest value. */
export function sort<D extends DType>(x: Tensor<D>, options: SortOptions = {}): Tensor<D> {
  return scope(() =>
    wrap(primitives.gather(implOf("sort", x), ...sortedPositions("sort", x, options))),
  );
}

export interface SearchOptions {
  /** Whether a value goes before (the default) or after those that equal it. */
  readonly side?: "left" | "right";
  /** The indices that sort the vector, if it is not sorted itself. */
  readonly sorter?: Tensor;
}

/** Where each of `values` would go in a sorted vector. */
export function searchsorted(
  sorted: Tensor,
  values: Operand,
  options: SearchOptions = {},
): Tensor<"int64"> {
  const op = "searchsorted";
  const source = implOf(op, sorted);
  checkOptions(op, options, ["side", "sorter"]);
  const { side = "left", sorter } = options;
  if (side !== "left" && side !== "right")
    throw invalidArgument(op, "side", '"left" or "right"', side);
  if (source.shape.length !== 1)
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the sorted tensor has the shape ${describe(source.shape)}, but must be a vector.`,
    );
  return scope(() => {
    const keys = implOf(op, sorter ? take(sorted.detach(), sorter) : sorted.detach());
    const wanted = wrap(operandOf(op, values, source).array);
    const flat = wanted.reshape([wanted.size]);
    // All values bisect together, each taking a step of every power of two that keeps it in place.
    let passed: Tensor = zerosLike(flat, { dtype: "int32" });
    for (let step = 2 ** Math.floor(Math.log2(keys.size)); step >= 1; step /= 2) {
      using before = passed;
      passed = scope(() => {
        const next = minimum(before, keys.size - step).add(step);
        const key = wrap(primitives.gather(keys, implOf(op, next.sub(1)), 0));
        const precedes =
          side === "left"
            ? logicalOr(less(key, flat), logicalAnd(isnan(flat), logicalNot(isnan(key))))
            : logicalOr(lessEqual(key, flat), isnan(flat));
        return where(precedes, next, before);
      });
    }
    return passed.astype("int64").reshape(wanted.shape);
  });
}
