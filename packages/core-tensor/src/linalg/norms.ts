import { type DType, type RealOf, scope } from "@unitensor/core-storage";
import { binaryOps } from "@unitensor/core-storage/backend";
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { abs } from "../functions/elementwise.js";
import { equal, greater, less, logicalAnd, pow, where } from "../functions/pairwise.js";
import {
  applyReduction,
  countNonzero,
  max,
  min,
  type ReduceOptions,
  sum,
} from "../functions/reductions.js";
import type { Magnitude, Quotient } from "../result-types.js";
import { checkMinRank } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { svd } from "./decompositions.js";

/** The Euclidean (for a matrix, Frobenius) norm, safe from overflow and underflow. */
export function norm<D extends DType>(x: Tensor<D>, options?: ReduceOptions): Tensor<Magnitude<D>>;
export function norm<D extends DType>(
  x: Tensor<D>,
  options?: ReduceOptions,
): Tensor<RealOf<Quotient<D>>>;
export function norm<D extends DType>(x: Tensor<D>, options: ReduceOptions = {}): Tensor {
  return applyReduction("norm", x, options);
}

function magnitudes(x: Tensor): Tensor {
  const dtype = binaryOps.div.lift(x.dtype);
  return abs(dtype === x.dtype ? x : x.astype(dtype));
}

/** The `ord`-norm of the elements; 2 if left out. ±Infinity gives the extreme magnitudes, and 0 a count. */
export function vectorNorm<D extends DType>(
  x: Tensor<D>,
  options?: ReduceOptions & { readonly ord?: number },
): Tensor<Magnitude<D>>;
export function vectorNorm<D extends DType>(
  x: Tensor<D>,
  options?: ReduceOptions & { readonly ord?: number },
): Tensor<RealOf<Quotient<D>>>;
export function vectorNorm<D extends DType>(
  x: Tensor<D>,
  options: ReduceOptions & { readonly ord?: number } = {},
): Tensor {
  const op = "vectorNorm";
  implOf(op, x);
  checkOptions(op, options, ["axis", "keepDims", "ord"]);
  const { ord = 2, ...over } = options;
  if (typeof ord !== "number" || Number.isNaN(ord))
    throw invalidArgument(op, "ord", "a number", ord);
  if (ord === 2) return applyReduction("norm", x, over, op);
  return scope(() => {
    const sizes = magnitudes(x);
    if (ord === 0) return countNonzero(sizes, over).astype(sizes.dtype);
    if (ord === 1 || (x.size === 0 && ord > 0)) return sum(sizes, over);
    const extreme = ord > 0 ? max : min;
    if (Math.abs(ord) === Infinity) return extreme(sizes, over);
    // Powers of the values themselves could overflow.
    const bound = extreme(sizes.detach(), { axis: over.axis, keepDims: true });
    const unit = where(logicalAnd(greater(bound, 0), less(bound, Infinity)), bound, 1);
    const total = sum(pow(sizes.div(unit), ord), over);
    // A root has no finite slope at zero.
    const isZero = ord > 0 ? equal(total, 0) : less(total, 0);
    const root = where(isZero, 0, pow(where(isZero, 1, total), 1 / ord));
    return root.mul(unit.reshape(root.shape));
  }) as Tensor<never>;
}

export interface MatrixNormOptions {
  /** `"fro"` if left out. ±1 takes column sums, ±Infinity row sums, ±2 a singular value, and `"nuc"` the sum of those. */
  readonly ord?: "fro" | "nuc" | number;
  readonly keepDims?: boolean;
}

/** A norm of each matrix. */
export function matrixNorm<D extends DType>(
  a: Tensor<D>,
  options?: MatrixNormOptions,
): Tensor<Magnitude<D>>;
export function matrixNorm<D extends DType>(
  a: Tensor<D>,
  options?: MatrixNormOptions,
): Tensor<RealOf<Quotient<D>>>;
export function matrixNorm<D extends DType>(a: Tensor<D>, options: MatrixNormOptions = {}): Tensor {
  const op = "matrixNorm";
  checkMinRank(op, implOf(op, a).shape, 2);
  checkOptions(op, options, ["ord", "keepDims"]);
  const { ord = "fro", keepDims } = options;
  checkOptional(op, "keepDims", keepDims, "boolean");
  if (ord === "fro") return applyReduction("norm", a, { axis: [-2, -1], keepDims }, op);
  if (!["nuc", 1, -1, 2, -2, Infinity, -Infinity].includes(ord))
    throw invalidArgument(op, "ord", '"fro", "nuc", ±1, ±2 or ±Infinity', ord);
  return scope(() => {
    const values =
      ord === "nuc" || Math.abs(ord) === 2
        ? svd(a as Tensor).s
        : sum(magnitudes(a), { axis: Math.abs(ord) === 1 ? -2 : -1 });
    const result = vectorNorm(values, { axis: -1, ord: ord === "nuc" ? 1 : ord * Infinity });
    return keepDims ? result.reshape([...result.shape, 1, 1]) : result;
  }) as Tensor<never>;
}
