/** Tensors put together from others, and taken apart. */
import { type DType, ShapeError, scope } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import * as primitives from "../primitives.js";
import type { Joined } from "../result-types.js";
import { checkAxis, checkShape, sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import {
  type AxesOptions,
  type AxisOptions,
  axesOf,
  broadcastTo,
  expandDims,
  squeeze,
} from "./axes.js";

function checkParts(op: string, tensors: readonly Tensor[]): void {
  checkArray(op, "the tensors", tensors);
  if (tensors.length === 0) throw invalidArgument(op, "the tensors", "at least one", tensors);
  for (const part of tensors) implOf(op, part);
}

/** The one axis that the options name, or else the first. */
function axisOf(op: string, options: AxisOptions, shape: readonly number[]): number {
  checkOptions(op, options, ["axis"]);
  return checkAxis(op, options.axis ?? 0, shape);
}

/** Joins tensors along an axis that they have; the first if left out. With `axis: null`, they are flattened first. */
export function concat<D extends DType>(
  tensors: readonly Tensor<D>[],
  options: { readonly axis?: number | null } = {},
): Tensor<Joined<D>> {
  const op = "concat";
  checkParts(op, tensors);
  if (options?.axis === null)
    return scope(() =>
      concat(
        tensors.map((part) => part.reshape([part.size])),
        { ...options, axis: 0 },
      ),
    );
  const axis = axisOf(op, options as AxisOptions, tensors[0].shape);
  return wrap(
    primitives.concat(
      op,
      tensors.map((part) => implOf(op, part)),
      axis,
    ),
  );
}

/** Joins tensors of one shape along a new axis; the first if left out. */
export function stack<D extends DType>(
  tensors: readonly Tensor<D>[],
  options: AxisOptions = {},
): Tensor<Joined<D>> {
  checkParts("stack", tensors);
  const [{ shape }] = tensors;
  const misfit = tensors.find((part) => !sameShape(part.shape, shape));
  if (misfit)
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `stack: the shapes ${describe(shape)} and ${describe(misfit.shape)} must be equal.`,
    );
  const axis = axisOf("stack", options, [...shape, 1]);
  return scope(() =>
    concat(
      tensors.map((part) => expandDims(part, { axis })),
      { axis },
    ),
  );
}

/** Views of consecutive pieces along an axis, with the given sizes. */
export function split<D extends DType>(
  x: Tensor<D>,
  sizes: readonly number[],
  options: AxisOptions = {},
): Tensor<D>[] {
  const op = "split";
  const source = implOf(op, x);
  const axis = axisOf(op, options, source.shape);
  checkArray(op, "the sizes", sizes);
  if (
    sizes.reduce((total, size) => total + checkInteger(op, "each size", size, 0), 0) !==
    source.shape[axis]
  ) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the sizes ${describe(sizes)} must add up to axis ${axis} of the shape ${describe(source.shape)}.`,
    );
  }
  return primitives.split(source, sizes, axis).map((piece) => wrap(piece));
}

/** A view for each index along an axis, without that axis. */
export function unstack<D extends DType>(x: Tensor<D>, options: AxisOptions = {}): Tensor<D>[] {
  const axis = axisOf("unstack", options, implOf("unstack", x).shape);
  return scope(() =>
    split(x, Array(x.shape[axis]).fill(1), { axis }).map((piece) => squeeze(piece, { axis })),
  );
}

/** Moves elements `shift` places on, with the last coming first. Without an axis, in row-major order. */
export function roll<D extends DType>(
  x: Tensor<D>,
  shift: number | readonly number[],
  options: AxesOptions = {},
): Tensor<D> {
  const op = "roll";
  const axes = axesOf(op, options, implOf(op, x).shape, []);
  if (options.axis === undefined)
    return scope(() => roll(x.reshape([x.size]), shift, { axis: 0 }).reshape(x.shape));
  const shifts = Array.isArray(shift) ? shift : axes.map(() => shift);
  if (shifts.length !== axes.length)
    throw invalidArgument(
      op,
      "the shift",
      `one integer, or one for each of ${describe(axes)}`,
      shift,
    );
  return scope(() =>
    axes.reduce(
      (rolled, axis, i) => {
        const length = x.shape[axis];
        const moved = ((checkInteger(op, "a shift", shifts[i]) % length) + length) % length || 0;
        const pieces = split(rolled, [length - moved, moved], { axis }).reverse();
        return concat<DType>(pieces, { axis }) as Tensor<D>;
      },
      axes.length > 0 ? x : x.clone(),
    ),
  );
}

/** Copies of the whole, `repetitions[i]` along axis `i`. The shorter of shape and list gains ones in front. */
export function tile<D extends DType>(x: Tensor<D>, repetitions: readonly number[]): Tensor<D> {
  const op = "tile";
  checkNoOptions(op, arguments, 2);
  const lists = [implOf(op, x).shape, checkShape(op, repetitions)];
  const rank = Math.max(...lists.map((list) => list.length));
  const [shape, counts] = lists.map((list) => [
    ...Array<number>(rank - list.length).fill(1),
    ...list,
  ]);
  const result = checkShape(
    op,
    shape.map((length, axis) => length * counts[axis]),
  );
  // Axes of size 1 are left out, so that the rank stays within its limit.
  const pairs = shape
    .flatMap((length, axis) => [
      [1, counts[axis]],
      [length, length],
    ])
    .filter(([, size]) => size !== 1);
  return scope(() =>
    broadcastTo(
      x.reshape(pairs.map(([own]) => own)),
      pairs.map(([, size]) => size),
    )
      .clone()
      .reshape(result),
  );
}
