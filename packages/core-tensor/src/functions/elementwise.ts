/** Functions of each element. Those of floats take an integer to the smallest float that holds it. */
import { useElementaryKernels } from "@unitensor/backend-cpu/internal";
import type { DType, RealOf } from "@unitensor/core-storage";
import type { UnaryOp } from "@unitensor/core-storage/backend";
import { checkNoOptions } from "@unitensor/core-storage/validation";
import { unary } from "../primitives.js";
import type { Floating, Numeric, Quotient } from "../result-types.js";
import { implOf, type Tensor, wrap } from "../tensor.js";

type Keeping = <D extends DType>(x: Tensor<D>) => Tensor<D>;
type ToReal = <D extends DType>(x: Tensor<D>) => Tensor<RealOf<D>>;
type ToFloat = <D extends DType>(x: Tensor<D>) => Tensor<Floating<D>>;
type Predicate = (x: Tensor) => Tensor<"bool">;

function applying(op: UnaryOp): (x: Tensor) => Tensor<never> {
  return function (x: Tensor): Tensor<never> {
    checkNoOptions(op, arguments, 1);
    return wrap(unary(op, implOf(op, x)));
  };
}

/** For the functions whose kernels only a page that uses one of them carries. */
function elementary(op: UnaryOp): (x: Tensor) => Tensor<never> {
  useElementaryKernels();
  return applying(op);
}

export const positive: Keeping = function (x) {
  checkNoOptions("positive", arguments, 1);
  implOf("positive", x);
  return x.clone();
};
export const negative: Keeping = applying("negative");
/** −1, 0 or 1, or for a complex number, the one of modulus 1 in its direction. */
export const sign: Keeping = applying("sign");
export const square: <D extends DType>(x: Tensor<D>) => Tensor<Numeric<D>> = applying("square");
export const reciprocal: <D extends DType>(x: Tensor<D>) => Tensor<Quotient<D>> =
  applying("reciprocal");
export const conj: Keeping = applying("conj");
/** The real part, as a copy. */
export const real: ToReal = applying("real");
/** The imaginary part, as a copy: zeros for a real tensor. */
export const imag: ToReal = applying("imag");
export const abs: ToReal = applying("abs");

export const ceil: Keeping = applying("ceil");
export const floor: Keeping = applying("floor");
export const trunc: Keeping = applying("trunc");
/** To the nearest whole number, with ties to the even one. */
export const round: Keeping = applying("round");

/** The principal square root. A negative real number gives NaN. */
export const sqrt: ToFloat = applying("sqrt");
export const exp: ToFloat = /* @__PURE__ */ elementary("exp");
export const expm1: ToFloat = /* @__PURE__ */ elementary("expm1");
/** The principal natural logarithm. A negative real number gives NaN. */
export const log: ToFloat = /* @__PURE__ */ elementary("log");
export const log1p: ToFloat = /* @__PURE__ */ elementary("log1p");
export const log2: ToFloat = /* @__PURE__ */ elementary("log2");
export const log10: ToFloat = /* @__PURE__ */ elementary("log10");
export const sin: ToFloat = /* @__PURE__ */ elementary("sin");
export const cos: ToFloat = /* @__PURE__ */ elementary("cos");
export const tan: ToFloat = applying("tan");
export const asin: ToFloat = applying("asin");
export const acos: ToFloat = applying("acos");
export const atan: ToFloat = applying("atan");
export const sinh: ToFloat = applying("sinh");
export const cosh: ToFloat = applying("cosh");
export const tanh: ToFloat = /* @__PURE__ */ elementary("tanh");
export const asinh: ToFloat = applying("asinh");
export const acosh: ToFloat = applying("acosh");
export const atanh: ToFloat = applying("atanh");

export const isfinite: Predicate = applying("isfinite");
export const isinf: Predicate = applying("isinf");
export const isnan: Predicate = applying("isnan");
export const signbit: Predicate = applying("signbit");
export const logicalNot: Predicate = applying("logicalNot");
export const bitwiseInvert: Keeping = applying("bitwiseInvert");
