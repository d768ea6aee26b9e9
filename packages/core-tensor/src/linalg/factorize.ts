import { type DType, ruleOf, ShapeError, scope } from "@unitensor/core-storage";
import {
  type FactorizationKind,
  factorizations,
  factorShape,
  sizeOf,
} from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { recordAll } from "../autodiff/graph.js";
import { factorizeMatrices } from "../blocks/factorization-impl.js";
import { matrixTranspose } from "../functions/axes.js";
import { conj } from "../functions/elementwise.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { checkMinRank } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";

/** The factors of each matrix, in the order of `factorizations`. */
export function factorize(
  kind: FactorizationKind,
  a: Tensor,
  broadening?: number,
): Tensor<never>[] {
  const source = implOf(kind, a);
  checkMinRank(kind, source.shape, 2);
  const batch = source.shape.slice(0, -2);
  const [rows, columns] = source.shape.slice(-2);
  const outputs = factorizeMatrices(kind, source, sizeOf(batch), rows, columns).map(
    ({ storage }, i) =>
      new TensorImpl(storage, [...batch, ...factorShape(factorizations[kind][i], rows, columns)]),
  );
  recordAll(
    kind,
    { broadening },
    outputs,
    [source],
    kind === "solve" ? [source, ...outputs] : outputs,
  );
  return outputs.map((output) => wrap(output));
}

/** Returns the size of the square matrices in `a`, and throws for anything else. */
export function checkSquare(op: string, a: Tensor): number {
  const { shape } = implOf(op, a);
  if (shape.length >= 2 && shape.at(-1) === shape.at(-2)) return shape[shape.length - 1];
  throw new ShapeError(
    "INVALID_SHAPE",
    `${op}: the tensor has the shape ${describe(shape)}, but its last two axes must be a square matrix.`,
  );
}

/** The conjugate transpose of each matrix, which for real ones is a view. */
export function adjoint<D extends DType>(a: Tensor<D>): Tensor<D> {
  return ruleOf(a.dtype).kind === "complex"
    ? scope(() => conj(matrixTranspose(a)))
    : matrixTranspose(a);
}

/** Vectors along the last axis, as matrices of one row. */
export function asRows<D extends DType>(x: Tensor<D>): Tensor<D> {
  return x.reshape(x.shape.toSpliced(-1, 0, 1));
}

/** Vectors along the last axis, as matrices of one column. */
export function asColumns<D extends DType>(x: Tensor<D>): Tensor<D> {
  return x.reshape([...x.shape, 1]);
}
