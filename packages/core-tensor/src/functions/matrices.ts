/** Diagonals, triangles and direct sums. */

import type { Promote } from "@unitensor/core-storage";
import { type DType, promote, ShapeError, scope } from "@unitensor/core-storage";
import { checkInteger, checkOptions, describe } from "@unitensor/core-storage/validation";
import * as views from "../impl/views.js";
import { embed } from "../primitives.js";
import type { Accumulated } from "../result-types.js";
import { checkAxes, checkMinRank, checkShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { type DiagonalOptions, diagonal } from "./axes.js";
import { zeros } from "./creation.js";
import { concat } from "./joining.js";
import { greaterEqual, lessEqual, where } from "./pairwise.js";
import { arange } from "./ranges.js";
import { sum } from "./reductions.js";

export interface OffsetOptions {
  /** How far the diagonal lies above the main one. */
  readonly k?: number;
}

function offsetOf(op: string, options: OffsetOptions): number {
  checkOptions(op, options, ["k"]);
  return checkInteger(op, "k", options.k ?? 0);
}

/** A square matrix for each vector along the last axis, with that vector on a diagonal. */
export function diagonalMatrices<D extends DType>(x: Tensor<D>, k = 0): Tensor<D> {
  const source = implOf("diag", x);
  const [rank, size] = [x.ndim, x.shape[x.ndim - 1] + Math.abs(k)];
  return wrap(
    embed(source, checkShape("diag", [...x.shape.slice(0, -1), size, size]), (array) =>
      views.diagonal(array, rank - 1, rank, k),
    ),
  );
}

/** The matrix with a vector on its diagonal, or a view of a matrix's diagonal. */
export function diag<D extends DType>(x: Tensor<D>, options: OffsetOptions = {}): Tensor<D> {
  const [{ shape }, k] = [implOf("diag", x), offsetOf("diag", options)];
  if (shape.length === 1) return diagonalMatrices(x, k);
  if (shape.length === 2) return diagonal(x, { offset: k });
  throw new ShapeError(
    "INVALID_SHAPE",
    `diag: the shape is ${describe(shape)}, but must be a vector's or a matrix's. For batches, use diagonal().`,
  );
}

/** The sum of the diagonal of each matrix. */
export function trace<D extends DType>(
  x: Tensor<D>,
  options?: DiagonalOptions,
): Tensor<Accumulated<D>>;
/** The same, with the dtype to which the values are cast first. */
export function trace<E extends DType>(
  x: Tensor,
  options: DiagonalOptions & { readonly dtype: E },
): Tensor<E>;
export function trace(
  x: Tensor,
  options: DiagonalOptions & { readonly dtype?: DType } = {},
): Tensor {
  checkOptions("trace", options, ["offset", "axes", "dtype"]);
  const { dtype, ...which } = options;
  checkMinRank("trace", implOf("trace", x).shape, 2);
  return scope(() => sum(diagonal(x, which), { axis: -1, dtype }));
}

function triangle<D extends DType>(
  op: "tril" | "triu",
  x: Tensor<D>,
  options: OffsetOptions,
): Tensor<D> {
  const { shape, dtype, device } = implOf(op, x);
  checkMinRank(op, shape, 2);
  const k = offsetOf(op, options);
  return scope(() => {
    const [rows, columns] = shape
      .slice(-2)
      .map((length) => arange(length, { dtype: "int32", device }));
    const kept = (op === "tril" ? lessEqual : greaterEqual)(
      columns.sub(rows.reshape([rows.size, 1])),
      k,
    );
    return where(kept, x as Tensor, zeros([], { dtype, device })) as Tensor<D>;
  });
}

/** Each matrix with zeros above a diagonal. */
export function tril<D extends DType>(x: Tensor<D>, options: OffsetOptions = {}): Tensor<D> {
  return triangle("tril", x, options);
}

/** Each matrix with zeros below a diagonal. */
export function triu<D extends DType>(x: Tensor<D>, options: OffsetOptions = {}): Tensor<D> {
  return triangle("triu", x, options);
}

/**
 * Puts `a` and `b` corner to corner, with zeros elsewhere. Along the `shared` axes they must agree
 * and lie side by side; along the others, of which there must be one, their sizes add.
 */
export function directSum<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
  options: { readonly shared?: readonly number[] } = {},
): Tensor<Promote<A, B>> {
  const op = "directSum";
  const [first, second] = [implOf(op, a), implOf(op, b)];
  checkOptions(op, options, ["shared"]);
  promote(first.dtype, second.dtype, op);
  const shared = checkAxes(op, [options.shared ?? []].flat(), first.shape);
  const joined = first.shape.findIndex((_, axis) => !shared.includes(axis));
  if (a.ndim !== b.ndim || joined < 0 || shared.some((axis) => a.shape[axis] !== b.shape[axis])) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes ${describe(a.shape)} and ${describe(b.shape)} must have one rank, agree on the shared axes ${describe(shared)}, and have another axis.`,
    );
  }
  const grows = (axis: number): boolean => axis !== joined && !shared.includes(axis);
  return scope(() => {
    const halves = [first, second].map((part, half) => {
      const shape = checkShape(
        op,
        part.shape.map((length, axis) => (grows(axis) ? a.shape[axis] + b.shape[axis] : length)),
      );
      const ranges = a.shape.map((length, axis) =>
        !grows(axis) ? ":" : half === 0 ? `:${length}` : `${length}:`,
      );
      return wrap<Promote<A, B>>(embed(part, shape, (array) => views.slice(array, ranges)));
    });
    return concat(halves as Tensor[], { axis: joined }) as Tensor<Promote<A, B>>;
  });
}
