/** Views that add, drop, move, reverse or repeat axes. */
import { type DType, ShapeError, scope } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import * as views from "../impl/views.js";
import { broadcast, select } from "../primitives.js";
import { broadcastShapes, checkAxes, checkMinRank, checkShape, sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";

export interface AxisOptions {
  /** A negative one counts from the end. */
  readonly axis?: number;
}

export interface AxesOptions {
  readonly axis?: number | readonly number[];
}

/** The axes that the options name in `shape`, or else `absent`. */
export function axesOf(
  op: string,
  options: AxesOptions,
  shape: readonly number[],
  absent: readonly number[],
): number[] {
  checkOptions(op, options, ["axis"]);
  return checkAxes(op, [options.axis ?? absent].flat(), shape);
}

/** With a new axis of size 1 at `axis` of the result; first if left out. */
export function expandDims<D extends DType>(x: Tensor<D>, options: AxesOptions = {}): Tensor<D> {
  const rest = [...implOf("expandDims", x).shape];
  const shape = Array<number>(rest.length + [options?.axis ?? 0].flat().length).fill(1);
  const added = axesOf("expandDims", options, shape, [0]);
  return x.reshape(shape.map((_, axis) => (added.includes(axis) ? 1 : (rest.shift() as number))));
}

/** Without the given axes, which have size 1, or else without all that have. */
export function squeeze<D extends DType>(x: Tensor<D>, options: AxesOptions = {}): Tensor<D> {
  const { shape } = implOf("squeeze", x);
  const axes = axesOf(
    "squeeze",
    options,
    shape,
    [...shape.keys()].filter((axis) => shape[axis] === 1),
  );
  if (axes.some((axis) => shape[axis] !== 1)) {
    throw new ShapeError(
      "INVALID_AXIS",
      `squeeze: the axes ${describe(axes)} of the shape ${describe(shape)} must have size 1.`,
    );
  }
  return x.reshape(shape.filter((_, axis) => !axes.includes(axis)));
}

/** Reversed along the given axes, or else along all. */
export function flip<D extends DType>(x: Tensor<D>, options: AxesOptions = {}): Tensor<D> {
  const { shape } = implOf("flip", x);
  const axes = axesOf("flip", options, shape, [...shape.keys()]);
  return x.slice(...shape.map((_, axis) => (axes.includes(axis) ? "::-1" : ":")));
}

/** With the axes `source` moved to `destination`, and the others in their old order. */
export function moveaxis<D extends DType>(
  x: Tensor<D>,
  source: number | readonly number[],
  destination: number | readonly number[],
): Tensor<D> {
  checkNoOptions("moveaxis", arguments, 3);
  const { shape } = implOf("moveaxis", x);
  const [from, to] = [source, destination].map((axes) =>
    checkAxes("moveaxis", [axes].flat(), shape),
  );
  if (from.length !== to.length)
    throw invalidArgument(
      "moveaxis",
      "the destination",
      `as many axes as ${describe(source)}`,
      destination,
    );
  const rest = [...shape.keys()].filter((axis) => !from.includes(axis));
  return x.permute(shape.map((_, axis) => from[to.indexOf(axis)] ?? rest.shift()));
}

/** With the last two axes exchanged. */
export function matrixTranspose<D extends DType>(x: Tensor<D>): Tensor<D> {
  checkNoOptions("matrixTranspose", arguments, 1);
  checkMinRank("matrixTranspose", implOf("matrixTranspose", x).shape, 2);
  return moveaxis(x, -1, -2);
}

/** A view in a shape to which `x` broadcasts. It cannot be written to. */
export function broadcastTo<D extends DType>(x: Tensor<D>, shape: readonly number[]): Tensor<D> {
  const op = "broadcastTo";
  checkNoOptions(op, arguments, 2);
  const [source, target] = [implOf(op, x), checkShape(op, shape)];
  if (sameShape(broadcastShapes(op, source.shape, target), target))
    return wrap(broadcast(source, target));
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: the shape ${describe(source.shape)} does not broadcast to ${describe(target)}.`,
  );
}

/** Views of all in their common shape. */
export function broadcastArrays<D extends DType>(tensors: readonly Tensor<D>[]): Tensor<D>[] {
  const op = "broadcastArrays";
  checkNoOptions(op, arguments, 1);
  checkArray(op, "the tensors", tensors);
  const shape = tensors.reduce<readonly number[]>(
    (common, x) => broadcastShapes(op, common, implOf(op, x).shape),
    [],
  );
  return tensors.map((x) => broadcastTo(x, shape));
}

/** Views of vectors, each spread over a grid. `"xy"`, the default, exchanges the first two axes. */
export function meshgrid<D extends DType>(
  vectors: readonly Tensor<D>[],
  options: { readonly indexing?: "xy" | "ij" } = {},
): Tensor<D>[] {
  const op = "meshgrid";
  checkArray(op, "the vectors", vectors);
  checkOptions(op, options, ["indexing"]);
  const { indexing = "xy" } = options;
  if (indexing !== "xy" && indexing !== "ij")
    throw invalidArgument(op, "indexing", '"xy" or "ij"', indexing);
  for (const x of vectors) implOf(op, x);
  const axisOf = (i: number): number =>
    indexing === "xy" && vectors.length > 1 && i < 2 ? 1 - i : i;
  const spread = (x: Tensor<D>, i: number): Tensor<D> =>
    x.reshape(vectors.map((_, axis) => (axis === axisOf(i) ? x.size : 1)));
  return scope(() => broadcastArrays(vectors.map(spread)));
}

export interface DiagonalOptions {
  /** How far the diagonal lies above the main one. */
  readonly offset?: number;
  /** The axes of the rows and the columns; the last two if left out. */
  readonly axes?: readonly [number, number];
}

/** A view of the diagonal of each matrix, on a new last axis. */
export function diagonal<D extends DType>(x: Tensor<D>, options: DiagonalOptions = {}): Tensor<D> {
  const op = "diagonal";
  const source = implOf(op, x);
  checkOptions(op, options, ["offset", "axes"]);
  const { offset = 0, axes = [-2, -1] } = options;
  checkMinRank(op, source.shape, 2);
  checkInteger(op, "offset", offset);
  if (axes?.length !== 2) throw invalidArgument(op, "axes", "two axes", axes);
  const [first, second] = checkAxes(op, axes, source.shape);
  return wrap(select(source, (array) => views.diagonal(array, first, second, offset)));
}
