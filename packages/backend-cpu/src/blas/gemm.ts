import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { BlockProduct, GemmStep, MatrixLayout } from "@unitensor/core-storage/backend";
import type { Blas } from "./library.js";

const ROW_MAJOR = 101;
export const PLAIN: number = 111;
const TRANSPOSED = 112;
const ADJOINT = 113;

/** Below these sizes, the wasm kernel is done before a call into the library would be. */
export const MIN_VOLUME: number = 24 ** 3;
const MIN_SIDE = 2;

interface Operand {
  readonly offset: number;
  readonly form: number;
  readonly leading: number;
}

/** A product in the terms of `cblas_?gemm`. */
export interface BlasProduct {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly left: Operand;
  readonly right: Operand;
  readonly target: Operand;
}

function operand(
  layout: MatrixLayout,
  rows: number,
  columns: number,
  conjugate: boolean,
): Operand | undefined {
  const { offset, rowStride, columnStride } = layout;
  if (columnStride === 1 && rowStride >= columns && !conjugate) {
    return { offset, form: PLAIN, leading: rowStride };
  }
  if (rowStride === 1 && columnStride >= rows) {
    return { offset, form: conjugate ? ADJOINT : TRANSPOSED, leading: columnStride };
  }
  return undefined;
}

/** The BLAS form of a product, if it is large enough to gain and its strides allow one. */
export function asBlasProduct(
  product: BlockProduct,
  step: Pick<GemmStep, "conjugateLeft" | "conjugateRight">,
  dtype: FloatDType,
): BlasProduct | undefined {
  const { m, n, k } = product;
  if (m * n * k < MIN_VOLUME || Math.min(m, n, k) < MIN_SIDE) return undefined;
  const complex = dtypes[dtype].kind === "complex";
  const left = operand(product.left, m, k, complex && step.conjugateLeft === true);
  const right = operand(product.right, k, n, complex && step.conjugateRight === true);
  const target = operand(product.target, m, n, false);
  return left && right && target && { m, n, k, left, right, target };
}

/** Runs products on three buffers, wherever they lie. */
export function multiplyWithBlas(
  blas: Blas,
  dtype: FloatDType,
  products: readonly BlasProduct[],
  [leftData, rightData, targetData]: readonly FloatArray[],
  accumulate: boolean,
  scaleRe = 1,
  scaleIm = 0,
): void {
  const { array, parts } = dtypes[dtype];
  const scalar = (re: number, im = 0): number | FloatArray => (parts === 1 ? re : array.of(re, im));
  const alpha = scalar(scaleRe, scaleIm);
  const beta = scalar(accumulate ? 1 : 0);
  const { gemm } = blas.routines[dtype];
  for (const { m, n, k, left, right, target } of products) {
    const a = leftData.subarray(left.offset * parts);
    const b = rightData.subarray(right.offset * parts);
    const c = targetData.subarray(target.offset * parts);
    gemm(
      ROW_MAJOR,
      left.form,
      right.form,
      m,
      n,
      k,
      alpha,
      a,
      left.leading,
      b,
      right.leading,
      beta,
      c,
      target.leading,
    );
  }
}
