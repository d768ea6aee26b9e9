import type { DType, RealOf } from "@unitensor/core-storage";
import type { UnaryOp } from "@unitensor/core-storage/backend";
import { unary } from "./impl/arithmetic.js";
import { implOf, type Tensor, wrap } from "./tensor.js";

function apply<D extends DType>(op: UnaryOp, x: Tensor): Tensor<D> {
  return wrap(unary(op, implOf(op, x)));
}

export function negative<D extends DType>(x: Tensor<D>): Tensor<D> {
  return apply("negative", x);
}

/** The complex conjugate. */
export function conj<D extends DType>(x: Tensor<D>): Tensor<D> {
  return apply("conj", x);
}

/** The real part, as a copy. */
export function real<D extends DType>(x: Tensor<D>): Tensor<RealOf<D>> {
  return apply("real", x);
}

/** The imaginary part, as a copy: zeros for a real tensor. */
export function imag<D extends DType>(x: Tensor<D>): Tensor<RealOf<D>> {
  return apply("imag", x);
}

export function abs<D extends DType>(x: Tensor<D>): Tensor<RealOf<D>> {
  return apply("abs", x);
}

/** The principal square root. A negative real number gives NaN. */
export function sqrt<D extends DType>(x: Tensor<D>): Tensor<D> {
  return apply("sqrt", x);
}

export function exp<D extends DType>(x: Tensor<D>): Tensor<D> {
  return apply("exp", x);
}

/** The principal natural logarithm. A negative real number gives NaN. */
export function log<D extends DType>(x: Tensor<D>): Tensor<D> {
  return apply("log", x);
}
