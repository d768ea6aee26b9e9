import { isIntegral, ruleOf, scope } from "@unitensor/core-storage";
import {
  checkNoOptions,
  checkNumber,
  checkOptional,
  checkOptions,
} from "@unitensor/core-storage/validation";
import { sameShape } from "../shape.js";
import { implOf, type Operand, operandOf, type Tensor, wrap } from "../tensor.js";
import { abs, isnan } from "./elementwise.js";
import { equal, lessEqual, logicalAnd, logicalOr } from "./pairwise.js";
import { all } from "./reductions.js";

export interface CloseOptions {
  /** Relative to the magnitude of the second operand; 1e-5 if left out. */
  readonly rtol?: number;
  /** 1e-8 if left out. */
  readonly atol?: number;
  readonly equalNan?: boolean;
}

/** Element by element, whether |x − y| ≤ atol + rtol |y|. An infinity is close only to itself. */
export function isClose(x: Tensor, y: Operand, options: CloseOptions = {}): Tensor<"bool"> {
  const op = "isClose";
  checkOptions(op, options, ["rtol", "atol", "equalNan"]);
  const { rtol = 1e-5, atol = 1e-8, equalNan } = options;
  checkNumber(op, "rtol", rtol, 0);
  checkNumber(op, "atol", atol, 0);
  checkOptional(op, "equalNan", equalNan, "boolean");
  const widened = (t: Tensor): Tensor =>
    isIntegral(t.dtype) || ruleOf(t.dtype).format ? t.astype("float64") : t.detach();
  return scope(() => {
    const a = widened(wrap(implOf(op, x).view()));
    const b = widened(wrap(operandOf(op, y, implOf(op, a)).array));
    const near = lessEqual(abs(a.sub(b)), abs(b).mul(rtol).add(atol));
    const close = logicalOr(logicalAnd(near, equal(b.sub(b), 0)), equal(a, b));
    return equalNan ? logicalOr(close, logicalAnd(isnan(a), isnan(b))) : close;
  });
}

/** Whether `isClose` holds everywhere. */
export function allClose(x: Tensor, y: Operand, options: CloseOptions = {}): boolean {
  return scope(() => all(isClose(x, y, options)).get([]));
}

const comparable = (x: Tensor): Tensor =>
  ruleOf(x.dtype).computesAs === null ? x.astype("float32") : x;

/** Whether two tensors have the same shape and equal elements, whatever their dtypes. */
export function arrayEqual(x: Tensor, y: Tensor): boolean {
  checkNoOptions("arrayEqual", arguments, 2);
  return (
    sameShape(implOf("arrayEqual", x).shape, implOf("arrayEqual", y).shape) &&
    scope(() => all(equal(comparable(x), comparable(y))).get([]))
  );
}
