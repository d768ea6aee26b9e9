/** Quantiles and covariances, as NumPy defines them. */

import { type DType, ShapeError } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import type { Quotient } from "../result-types.js";
import { checkAxes, checkAxis } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { moveaxis } from "./axes.js";
import { full } from "./creation.js";
import { conj, isnan } from "./elementwise.js";
import { sort } from "./indexing.js";
import { stack } from "./joining.js";
import { equal, where } from "./pairwise.js";
import { matmul } from "./products.js";
import { inFloats, mean, type ReduceOptions } from "./reductions.js";

function quantiles<D extends DType>(
  op: string,
  x: Tensor,
  q: number | readonly number[],
  options: ReduceOptions,
): Tensor<D> {
  const { shape, device } = implOf(op, x);
  checkOptions(op, options, ["axis", "keepDims"]);
  checkOptional(op, "keepDims", options.keepDims, "boolean");
  const shares = [q].flat();
  if (
    shares.length === 0 ||
    !shares.every((share) => typeof share === "number" && share >= 0 && share <= 1)
  )
    throw invalidArgument(op, "q", "a number from 0 to 1, or a list of such", q);
  const axes = checkAxes(op, [options.axis ?? [...shape.keys()]].flat(), shape);
  const kept = [...shape.keys()].filter((axis) => !axes.includes(axis));
  const [outer, count] = [kept.map((axis) => shape[axis]), sizeOf(axes.map((axis) => shape[axis]))];
  const reduced = options.keepDims
    ? shape.map((length, axis) => (axes.includes(axis) ? 1 : length))
    : outer;
  return inFloats(op, x, (floats) => {
    const sorted = onBehalfOf(op, () =>
      sort(floats.permute([...kept, ...axes]).reshape([...outer, count])),
    );
    const valueAt = (share: number): Tensor => {
      if (count === 0) return full(outer, Number.NaN, { dtype: floats.dtype, device });
      const place = share * (count - 1);
      const [lower, upper, largest] = [Math.floor(place), Math.ceil(place), -1].map((index) =>
        sorted.slice("...", index),
      );
      const weight = place % 1;
      const between: Tensor =
        weight === 0
          ? lower
          : where(equal(lower, upper), lower, lower.mul(1 - weight).add(upper.mul(weight)));
      return where(isnan(largest), largest, between);
    };
    return stack(shares.map(valueAt)).reshape(Array.isArray(q) ? [q.length, ...reduced] : reduced);
  });
}

/**
 * The value below which the share `q` of the elements lies, by linear interpolation. A list of shares gives the result a first
 * axis. It is NaN if an element is, or if there is none.
 */
export function quantile<D extends DType>(
  x: Tensor<D>,
  q: number | readonly number[],
  options: ReduceOptions = {},
): Tensor<Quotient<D>> {
  return quantiles("quantile", x, q, options);
}

export function median<D extends DType>(
  x: Tensor<D>,
  options: ReduceOptions = {},
): Tensor<Quotient<D>> {
  return quantiles("median", x, 0.5, options);
}

export interface CovOptions {
  /** That of the observations, while the other has the variables. The last if left out. */
  readonly axis?: number;
  /** The products are divided by the number of observations less this. 1 if left out, as in NumPy. */
  readonly correction?: number;
}

/** The covariance matrix of the rows of a matrix, or the variance of a vector. */
export function cov<D extends DType>(x: Tensor<D>, options: CovOptions = {}): Tensor<Quotient<D>> {
  const op = "cov";
  const { shape } = implOf(op, x);
  checkOptions(op, options, ["axis", "correction"]);
  const correction = checkNumber(op, "correction", options.correction ?? 1, 0);
  if (shape.length !== 1 && shape.length !== 2)
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the shape is ${describe(shape)}, but must be a vector's or a matrix's.`,
    );
  const axis = checkAxis(op, options.axis ?? -1, shape);
  return inFloats(op, x, (floats) => {
    const deviations: Tensor = moveaxis(
      floats.sub(mean(floats, { axis, keepDims: true })),
      axis,
      -1,
    );
    return matmul(deviations, conj(moveaxis(deviations, -1, 0))).div(
      Math.max(shape[axis] - correction, 0),
    );
  });
}
