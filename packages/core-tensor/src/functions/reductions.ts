import type { DType, RealOf } from "@unitensor/core-storage";
import { ruleOf, scope } from "@unitensor/core-storage";
import type { ReduceOp } from "@unitensor/core-storage/backend";
import { backendOf, binaryOps } from "@unitensor/core-storage/backend";
import { checkNumber, checkOptional, checkOptions } from "@unitensor/core-storage/validation";
import { kernelDType } from "../impl/arithmetic.js";
import { reduce } from "../primitives.js";
import type { Accumulated, Magnitude, Quotient } from "../result-types.js";
import { checkAxes } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { conj, logicalNot, real, sqrt } from "./elementwise.js";

export interface ReduceOptions {
  /** The axis or axes to reduce; all if left out. Negative ones count from the end. */
  readonly axis?: number | readonly number[];
  /** Keeps the reduced axes, with size 1. */
  readonly keepDims?: boolean;
}

export interface TotalOptions<E extends DType> extends ReduceOptions {
  /** The dtype to which the values are cast first, and which the result has. */
  readonly dtype?: E;
}

export interface SpreadOptions extends ReduceOptions {
  /** The squares are divided by their number less this: 1 for a sample. 0 if left out. */
  readonly correction?: number;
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
  const { axis, keepDims = false } = options;
  checkOptional(name, "keepDims", keepDims, "boolean");
  const { shape } = source;
  const axes =
    axis === undefined
      ? shape.map((_, i) => i)
      : checkAxes(name, Array.isArray(axis) ? axis : [axis], shape);
  return wrap(reduce(op, source, axes, keepDims));
}

function total<E extends DType>(
  op: "sum" | "prod",
  x: Tensor,
  options: TotalOptions<DType>,
): Tensor<E> {
  implOf(op, x);
  checkOptions(op, options, ["axis", "keepDims", "dtype"]);
  const { dtype, axis, keepDims } = options;
  const rest = { axis, keepDims };
  if (dtype === undefined) return applyReduction(op, x, rest);
  return scope(() => applyReduction(op, x.astype(dtype), rest).astype(dtype as E));
}

/** Integers add up in 64 bits. On the CPU, the error of a float sum does not grow with its length. */
export function sum<D extends DType, E extends DType = Accumulated<D>>(
  x: Tensor<D>,
  options: TotalOptions<E> = {},
): NoInfer<Tensor<E>> {
  return total("sum", x, options);
}

export function prod<D extends DType, E extends DType = Accumulated<D>>(
  x: Tensor<D>,
  options: TotalOptions<E> = {},
): NoInfer<Tensor<E>> {
  return total("prod", x, options);
}

/** The largest of real elements; NaN if one is NaN. */
export function max<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("max", x, options);
}

/** The smallest of real elements; NaN if one is NaN. */
export function min<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor<D> {
  return applyReduction("min", x, options);
}

/** The first position of the largest element or of a NaN. Without an axis, it counts in row-major order. */
export function argmax(x: Tensor, options: ReduceOptions = {}): Tensor<"int64"> {
  return applyReduction("argmax", x, options);
}

/** As `argmax`, for the smallest. */
export function argmin(x: Tensor, options: ReduceOptions = {}): Tensor<"int64"> {
  return applyReduction("argmin", x, options);
}

/** Runs `compute` on the values as floats of at least 32 bits, and rounds its result to `x`'s precision. */
export function inFloats<D extends DType>(
  op: string,
  x: Tensor,
  compute: (floats: Tensor) => Tensor,
): Tensor<D> {
  const dtype = binaryOps.div.lift(implOf(op, x).dtype);
  const wide = kernelDType(op, dtype);
  return scope(() => {
    const result = compute(wide === x.dtype ? x : x.astype(wide));
    return wide === dtype ? result : result.astype(dtype);
  }) as Tensor<D>;
}

/** The mean; NaN for no elements. */
export function mean<D extends DType>(
  x: Tensor<D>,
  options: ReduceOptions = {},
): Tensor<Quotient<D>> {
  return inFloats("mean", x, (floats) => {
    const sums = applyReduction("sum", floats, options, "mean");
    return sums.div(x.size / (sums.size || 1));
  });
}

/** From this many terms on, a root is taken from a norm, which spares a pass and rounds a little more. A norm also has a gradient at zero. */
const MIN_TERMS_FOR_NORM = 2 ** 12;

function spread(op: "variance" | "std", floats: Tensor, options: SpreadOptions): Tensor {
  checkOptions(op, options, ["axis", "keepDims", "correction"]);
  const { correction = 0, ...rest } = options;
  checkNumber(op, "correction", correction, 0);
  const deviations = floats.sub(mean(floats, { axis: rest.axis, keepDims: true }));
  const freedomOf = ({ size }: Tensor): number =>
    Math.max(floats.size / (size || 1) - correction, 0);
  const isLong = rest.axis === undefined && floats.size >= MIN_TERMS_FOR_NORM;
  if (op === "std" && (isLong || deviations.requiresGrad)) {
    const norms = applyReduction("norm", deviations, rest, op);
    return norms.div(Math.sqrt(freedomOf(norms)));
  }
  const isComplex = ruleOf(floats.dtype).kind === "complex";
  const terms = isComplex ? real(deviations.mul(conj(deviations))) : deviations.mul(deviations);
  const squares = applyReduction("sum", terms, rest, op);
  const meanSquare = squares.div(freedomOf(squares));
  return op === "std" ? sqrt(meanSquare) : meanSquare;
}

/** The mean squared distance from the mean. It is also exported under the standard's name, `var`. */
export function variance<D extends DType>(
  x: Tensor<D>,
  options?: SpreadOptions,
): Tensor<Magnitude<D>>;
export function variance<D extends DType>(
  x: Tensor<D>,
  options?: SpreadOptions,
): Tensor<RealOf<Quotient<D>>>;
export function variance<D extends DType>(x: Tensor<D>, options: SpreadOptions = {}): Tensor {
  return inFloats("variance", x, (floats) => spread("variance", floats, options));
}

export function std<D extends DType>(x: Tensor<D>, options?: SpreadOptions): Tensor<Magnitude<D>>;
export function std<D extends DType>(
  x: Tensor<D>,
  options?: SpreadOptions,
): Tensor<RealOf<Quotient<D>>>;
export function std<D extends DType>(x: Tensor<D>, options: SpreadOptions = {}): Tensor {
  return inFloats("std", x, (floats) => spread("std", floats, options));
}

/** Reduces the values as bools. */
function ofBools<D extends DType>(
  op: ReduceOp,
  name: string,
  x: Tensor,
  options: ReduceOptions,
): Tensor<D> {
  if (implOf(name, x).dtype === "bool") return applyReduction(op, x, options, name);
  using bools = x.astype("bool");
  return applyReduction(op, bools, options, name);
}

export function countNonzero(x: Tensor, options: ReduceOptions = {}): Tensor<"int64"> {
  return ofBools("sum", "countNonzero", x, options);
}

/** An extreme may stop at the first element that decides it, but needs one. */
function hasExtreme(op: "max" | "min", name: string, x: Tensor): boolean {
  return implOf(name, x).size > 0 && backendOf(x.device).supports(op, "bool");
}

/** Whether any element is not zero. */
export function any(x: Tensor, options: ReduceOptions = {}): Tensor<"bool"> {
  if (hasExtreme("max", "any", x)) return ofBools("max", "any", x, options);
  return scope(() => ofBools("sum", "any", x, options).astype("bool"));
}

/** Whether no element is zero. */
export function all(x: Tensor, options: ReduceOptions = {}): Tensor<"bool"> {
  if (hasExtreme("min", "all", x)) return ofBools("min", "all", x, options);
  return scope(() => logicalNot(applyReduction("sum", logicalNot(x), options, "all")));
}
