/**
 * Factorisations of real and complex matrices. Each works on the last two axes, and treats the axes
 * before them as a batch. NaN or infinity in the input throws a `NumericalError`.
 *
 * @module
 */
import { type DType, type RealOf, ShapeError } from "@unitensor/core-storage";
import {
  type FactorizationKind,
  factorizations,
  factorShape,
} from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { FactorizationImpl } from "./blocks/factorization-impl.js";
import { TensorImpl } from "./impl/tensor-impl.js";
import { applyReduction, type ReduceOptions } from "./reductions.js";
import { sizeOf } from "./shape.js";
import { implOf, type Tensor, wrap } from "./tensor.js";

export interface SvdResult<D extends DType = DType> {
  readonly u: Tensor<D>;
  readonly s: Tensor<RealOf<D>>;
  readonly vh: Tensor<D>;
}

export interface QrResult<D extends DType = DType> {
  readonly q: Tensor<D>;
  readonly r: Tensor<D>;
}

export interface EighResult<D extends DType = DType> {
  readonly values: Tensor<RealOf<D>>;
  readonly vectors: Tensor<D>;
}

function factorize<Result>(kind: FactorizationKind, a: Tensor): Result {
  const source = implOf(kind, a);
  if (source.shape.length < 2) {
    throw new ShapeError(
      "INVALID_SHAPE",
      `${kind}: the tensor has the shape ${describe(source.shape)}, but needs at least two axes. ` +
        "Reshape it into a matrix.",
    );
  }
  const batch = source.shape.slice(0, -2);
  const [rows, columns] = source.shape.slice(-2);
  const matrices = Array.from({ length: sizeOf(batch) }, (_, i) => ({
    offset: i * rows * columns,
    rows,
    columns,
  }));
  using factorization = new FactorizationImpl({ kind, matrices });
  const outputs = factorization.run(source);
  const entries = factorizations[kind].map((factor, i) => {
    const shape = [...batch, ...factorShape(factor, rows, columns)];
    return [factor.name, wrap(new TensorImpl(outputs[i].storage, shape))];
  });
  return Object.fromEntries(entries);
}

/**
 * The thin singular value decomposition `a = u diag(s) vh`, with `s` real and descending. In each
 * column of `u`, the first entry of largest magnitude is real and positive.
 */
export function svd<D extends DType>(a: Tensor<D>): SvdResult<D> {
  return factorize("svd", a);
}

/** The thin QR decomposition `a = q r`, where the diagonal of `r` is real and not negative. */
export function qr<D extends DType>(a: Tensor<D>): QrResult<D> {
  return factorize("qr", a);
}

/**
 * The eigenvalues of a Hermitian matrix, ascending, and its eigenvectors, in columns. In each, the
 * first entry of largest magnitude is real and positive.
 *
 * @throws {NumericalError} If `a` differs from its conjugate transpose by more than the square root
 * of the dtype's epsilon, relative to its largest entry. Below that, the lower triangle is used.
 */
export function eigh<D extends DType>(a: Tensor<D>): EighResult<D> {
  return factorize("eigh", a);
}

/** The Euclidean (for a matrix, Frobenius) norm, safe from overflow and underflow. */
export function norm<D extends DType>(
  x: Tensor<D>,
  options: ReduceOptions = {},
): Tensor<RealOf<D>> {
  return applyReduction("norm", x, options);
}
