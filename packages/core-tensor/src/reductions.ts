import type { DType } from "@unitensor/core-storage";
import type { ReduceOp } from "@unitensor/core-storage/backend";
import { checkOptional, checkOptions } from "@unitensor/core-storage/validation";
import { reduce } from "./impl/arithmetic.js";
import { checkAxes } from "./shape.js";
import { implOf, type Tensor, wrap } from "./tensor.js";

export interface ReduceOptions {
  /** The axis or axes to reduce; all if left out. Negative ones count from the end. */
  readonly axis?: number | readonly number[];
  /** Keeps the reduced axes, with size 1. */
  readonly keepDims?: boolean;
}

/** Checks the arguments of the reduction `name`, and runs `op`. */
export function applyReduction<D extends DType>(
  op: ReduceOp,
  x: Tensor,
  options: ReduceOptions,
  name: string = op,
): Tensor<D> {
  const source = implOf(name, x);
  checkOptions(name, options, ["axis", "keepDims"]);
  const { axis = [...source.shape.keys()], keepDims = false } = options;
  checkOptional(name, "keepDims", keepDims, "boolean");
  return wrap(reduce(op, source, checkAxes(name, [axis].flat(), source.shape), keepDims));
}

/** The sum. On the CPU it is compensated, so its error does not grow with the number of terms. */
export function sum<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("sum", x, options);
}

export function prod<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("prod", x, options);
}

/** The mean; NaN for no elements. */
export function mean<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  using total = applyReduction<D>("sum", x, options, "mean");
  return total.div(x.size / total.size);
}

/** The largest of real elements; NaN if one is NaN. */
export function max<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("max", x, options);
}

/** The smallest of real elements; NaN if one is NaN. */
export function min<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("min", x, options);
}
