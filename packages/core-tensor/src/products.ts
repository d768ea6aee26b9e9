import type { DType, Promote } from "@unitensor/core-storage";
import * as impl from "./impl/matmul.js";
import { implOf, type Tensor, wrap } from "./tensor.js";

/**
 * The matrix product over the last two axes; the axes before them broadcast. A vector acts as a row
 * on the left and as a column on the right.
 */
export function matmul<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Promote<A, B>> {
  return wrap(impl.matmul(implOf("matmul", a), implOf("matmul", b)));
}

/** The sum of conj(a) b over the last axis; the axes before it broadcast. */
export function vecdot<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Promote<A, B>> {
  return wrap(impl.vecdot(implOf("vecdot", a), implOf("vecdot", b)));
}
