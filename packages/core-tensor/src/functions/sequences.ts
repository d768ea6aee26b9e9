/** Running sums, products and differences along an axis. */

import { type DType, scope } from "@unitensor/core-storage";
import { accumulatorOf } from "@unitensor/core-storage/internal";
import {
  checkInteger,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { scan } from "../primitives.js";
import type { Accumulated, Widened } from "../result-types.js";
import { checkAxis } from "../shape.js";
import { rangeAlong } from "../slicing.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import type { AxisOptions } from "./axes.js";
import { ones, zeros } from "./creation.js";
import { concat } from "./joining.js";
import { notEqual } from "./pairwise.js";

/** `axis` may be left out only for a vector. */
export interface CumulativeOptions<E extends DType> extends AxisOptions {
  readonly dtype?: E;
  /** Starts with the result for no elements. */
  readonly includeInitial?: boolean;
}

function cumulative<E extends DType>(
  op: string,
  step: "add" | "mul",
  x: Tensor,
  options: CumulativeOptions<DType>,
): Tensor<E> {
  const { shape, device } = implOf(op, x);
  checkOptions(op, options, ["axis", "dtype", "includeInitial"]);
  const { dtype = accumulatorOf(x.dtype), includeInitial } = options;
  checkOptional(op, "includeInitial", includeInitial, "boolean");
  if (options.axis === undefined && shape.length !== 1)
    throw invalidArgument(op, "axis", "given, unless the tensor is a vector", undefined);
  const axis = checkAxis(op, options.axis ?? 0, shape);
  return scope(() => {
    const running = wrap(scan(step, implOf(op, dtype === x.dtype ? x : x.astype(dtype)), axis));
    return includeInitial
      ? concat([(step === "add" ? zeros : ones)(shape.with(axis, 1), { dtype, device }), running], {
          axis,
        })
      : running;
  }) as Tensor<E>;
}

export function cumulativeSum<D extends DType, E extends DType = Accumulated<D>>(
  x: Tensor<D>,
  options: CumulativeOptions<E> = {},
): NoInfer<Tensor<E>> {
  return cumulative("cumulativeSum", "add", x, options);
}

export function cumulativeProd<D extends DType, E extends DType = Accumulated<D>>(
  x: Tensor<D>,
  options: CumulativeOptions<E> = {},
): NoInfer<Tensor<E>> {
  return cumulative("cumulativeProd", "mul", x, options);
}

export interface DiffOptions<Before extends Tensor = Tensor, After extends Tensor = Tensor>
  extends AxisOptions {
  /** How often to take differences; 1 if left out. */
  readonly n?: number;
  readonly prepend?: Before;
  readonly append?: After;
}

/** The differences of neighbours along an axis; the last if left out. */
export function diff<D extends DType, Before extends Tensor = never, After extends Tensor = never>(
  x: Tensor<D>,
  options: DiffOptions<Before, After> = {},
): Tensor<Widened<Widened<D, Before>, After>> {
  const op = "diff";
  checkOptions(op, options, ["axis", "n", "prepend", "append"]);
  const axis = checkAxis(op, options.axis ?? -1, implOf(op, x).shape);
  const { n = 1, prepend, append }: DiffOptions = options;
  checkInteger(op, "n", n, 0);
  return scope(() => {
    let values = concat<DType>(
      [prepend, x, append].filter((part) => part !== undefined),
      { axis },
    );
    for (let round = 0; round < n && values.shape[axis] > 0; round++) {
      const [later, earlier] = ["1:", ":-1"].map((range) =>
        values.slice(...rangeAlong(axis, range)),
      );
      values = values.dtype === "bool" ? notEqual(later, earlier) : later.sub(earlier);
    }
    return values as Tensor<never>;
  });
}
