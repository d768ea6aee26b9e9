/** Functions of exponentials that would overflow as they are written. */

import type { DType } from "@unitensor/core-storage";
import { checkNoOptions, checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import type { Quotient } from "../result-types.js";
import { implOf, type Tensor } from "../tensor.js";
import type { AxesOptions } from "./axes.js";
import { axesOf } from "./axes.js";
import { exp, isfinite, log, negative, real } from "./elementwise.js";
import { less, where } from "./pairwise.js";
import { inFloats, max, type ReduceOptions, sum } from "./reductions.js";

/** 1 / (1 + exp(−x)), for real values. */
export function sigmoid<D extends DType>(x: Tensor<D>): Tensor<Quotient<D>> {
  const op = "sigmoid";
  checkNoOptions(op, arguments, 1);
  return inFloats(op, x, (floats) => {
    const isNegative = onBehalfOf(op, () => less(floats, 0));
    const small: Tensor = exp(where(isNegative, floats, negative(floats)));
    return (where(isNegative, small, 1) as Tensor).div(small.add(1));
  });
}

/** The largest real part along the axes where that is finite, and else zero. No gradient depends on it. */
function shiftOf(op: string, floats: Tensor, axis: ReduceOptions["axis"]): Tensor {
  const reduce = (floats.size === 0 ? sum : max) as typeof max;
  const largest = onBehalfOf(op, () => reduce(real(floats.detach()), { axis, keepDims: true }));
  return where(isfinite(largest), largest, 0);
}

/** The logarithm of the sum of exponentials. */
export function logsumexp<D extends DType>(
  x: Tensor<D>,
  options: ReduceOptions = {},
): Tensor<Quotient<D>> {
  const op = "logsumexp";
  checkOptions(op, options, ["axis", "keepDims"]);
  return inFloats(op, x, (floats) => {
    const shift = shiftOf(op, floats, options.axis);
    const total: Tensor = log(onBehalfOf(op, () => sum(exp(floats.sub(shift)), options)));
    return total.add(shift.reshape(total.shape));
  });
}

/** The exponentials over their sum along some axes; the last if left out. */
export function softmax<D extends DType>(
  x: Tensor<D>,
  options: AxesOptions = {},
): Tensor<Quotient<D>> {
  const op = "softmax";
  const axis = axesOf(op, options, implOf(op, x).shape, x.ndim > 0 ? [-1] : []);
  return inFloats(op, x, (floats) => {
    const weights: Tensor = exp(floats.sub(shiftOf(op, floats, axis)));
    return weights.div(sum(weights, { axis, keepDims: true }));
  });
}
