/** Functions of pairs of elements. Operands broadcast and promote, and one may be a JavaScript value. */
import { useElementaryKernels } from "@unitensor/backend-cpu/internal";
import { type DType, ruleOf, scope } from "@unitensor/core-storage";
import type { BinaryOp } from "@unitensor/core-storage/backend";
import { checkNoOptions, checkOptions } from "@unitensor/core-storage/validation";
import { isTracked } from "../autodiff/graph.js";
import { resolveCreation } from "../defaults.js";
import { fromScalars, inferDType } from "../impl/elements.js";
import type { TensorImpl } from "../impl/tensor-impl.js";
import * as primitives from "../primitives.js";
import type { Common, CommonFloating, Numeric, Quotient, Widened } from "../result-types.js";
import {
  combine,
  implOf,
  isTensor,
  type Operand,
  operandOf,
  type Tensor,
  wrap,
} from "../tensor.js";

type Arithmetic = <A extends Operand, B extends Operand>(x: A, y: B) => Tensor<Common<A, B>>;
type ToFloat = <A extends Operand, B extends Operand>(x: A, y: B) => Tensor<CommonFloating<A, B>>;
type ToNumeric = <A extends Operand, B extends Operand>(
  x: A,
  y: B,
) => Tensor<Numeric<Common<A, B>>>;
type Comparison = (x: Operand, y: Operand) => Tensor<"bool">;

/** The arrays of two operands, of which one may be a JavaScript value. It runs in a scope. */
export function pairOf(op: string, x: unknown, y: unknown): TensorImpl[] {
  const anchor = implOf(op, (isTensor(x) ? x : y) as Tensor);
  return [x, y].map((operand) => operandOf(op, operand, anchor).array);
}

function applying(op: BinaryOp): (x: Operand, y: Operand) => Tensor<never> {
  return function (x: Operand, y: Operand): Tensor<never> {
    checkNoOptions(op, arguments, 2);
    return wrap(combine(op, x, y));
  };
}

function elementary(op: BinaryOp): (x: Operand, y: Operand) => Tensor<never> {
  useElementaryKernels();
  return applying(op);
}

function swapped(op: string, compare: Comparison): Comparison {
  return function (x: Operand, y: Operand): Tensor<"bool"> {
    checkNoOptions(op, arguments, 2);
    return compare(y, x);
  };
}

export const add: Arithmetic = applying("add");
export const subtract: Arithmetic = applying("sub");
export const multiply: Arithmetic = applying("mul");
export const divide: <A extends Operand, B extends Operand>(
  x: A,
  y: B,
) => Tensor<Quotient<Common<A, B>>> = applying("div");
/** An integer takes no negative integer exponent. */
export const pow: ToNumeric = /* @__PURE__ */ elementary("pow");
/** An integer divided by zero gives 0. */
export const floorDivide: ToNumeric = applying("floorDivide");
/** It has the sign of `y`. An integer divided by zero leaves 0. */
export const remainder: ToNumeric = applying("remainder");
/** NaN if either is. */
export const maximum: Arithmetic = applying("maximum");
/** NaN if either is. */
export const minimum: Arithmetic = applying("minimum");

export const atan2: ToFloat = applying("atan2");
export const hypot: ToFloat = applying("hypot");
export const copysign: ToFloat = applying("copysign");
export const logaddexp: ToFloat = applying("logaddexp");
export const nextafter: ToFloat = applying("nextafter");

/** Element by element. For one answer about two tensors, see `arrayEqual`. */
export const equal: Comparison = applying("equal");
export const notEqual: Comparison = applying("notEqual");
export const less: Comparison = applying("less");
export const lessEqual: Comparison = applying("lessEqual");
export const greater: Comparison = swapped("greater", less);
export const greaterEqual: Comparison = swapped("greaterEqual", lessEqual);
export const logicalAnd: Comparison = applying("logicalAnd");
export const logicalOr: Comparison = applying("logicalOr");
export const logicalXor: Comparison = applying("logicalXor");

export const bitwiseAnd: Arithmetic = applying("bitwiseAnd");
export const bitwiseOr: Arithmetic = applying("bitwiseOr");
export const bitwiseXor: Arithmetic = applying("bitwiseXor");
export const bitwiseLeftShift: ToNumeric = applying("bitwiseLeftShift");
export const bitwiseRightShift: ToNumeric = applying("bitwiseRightShift");

/** `x` where the condition is true, and `y` elsewhere. Two JavaScript values take the dtype that `tensor` would give. */
export function where<A extends Tensor, B extends Operand>(
  condition: Tensor,
  x: A,
  y: B,
): Tensor<Common<A, B>>;
export function where<A extends Operand, B extends Tensor>(
  condition: Tensor,
  x: A,
  y: B,
): Tensor<Common<A, B>>;
export function where<A extends Operand, B extends Operand>(
  condition: Tensor,
  x: A,
  y: B,
): Tensor<[Common<A, B>] extends [never] ? DType : Common<A, B>>;
export function where(condition: Tensor, x: Operand, y: Operand): Tensor {
  const op = "where";
  checkNoOptions(op, arguments, 3);
  const mask = implOf(op, condition);
  return scope(() => {
    const dtype = inferDType([x, y], resolveCreation(op, {}).dtype);
    const [left, right] =
      isTensor(x) || isTensor(y)
        ? pairOf(op, x, y)
        : [x, y].map((value) => fromScalars(op, [value], [], dtype, mask.device));
    return wrap(primitives.where(mask, left, right));
  });
}

/** The values, raised to `min` and then lowered to `max`. The bounds promote like any operand. */
export function clip<D extends DType, Min extends Operand = never, Max extends Operand = never>(
  x: Tensor<D>,
  options: { readonly min?: Min; readonly max?: Max } = {},
): Tensor<Widened<Widened<D, Min>, Max>> {
  implOf("clip", x);
  checkOptions("clip", options, ["min", "max"]);
  return scope(() => {
    const { min, max } = options;
    const raised: Tensor = min === undefined ? x : maximum(x as Tensor, min as Operand);
    if (max !== undefined) return minimum(raised, max as Operand) as Tensor<never>;
    return (raised === x ? x.clone() : raised) as Tensor<never>;
  });
}

/** The values, with zero for the negative ones. Its gradient at zero is zero. */
export function relu<D extends DType>(x: Tensor<D>): Tensor<D> {
  checkNoOptions("relu", arguments, 1);
  // A maximum is faster, but would share its gradient at zero.
  if (!isTracked(implOf("relu", x)) && ruleOf(x.dtype).kind === "real")
    return maximum(x as Tensor, 0) as Tensor<D>;
  // `false` is the zero that widens no dtype.
  return scope(() => where(lessEqual(x as Tensor, false), false, x as Tensor)) as Tensor<D>;
}
