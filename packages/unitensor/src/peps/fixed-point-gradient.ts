/**
 * The gradient of a function E(x, a) of a boundary x that is the fixed point x = f(x, a) of CTMRG: Liao, Liu, Wang and Xiang,
 * Phys. Rev. X 9, 031041 (2019). One iteration is recorded, however many the boundary took.
 *
 *     (1 − ∂f/∂x)ᵀ λ = ∂E/∂x        dE/da = ∂E/∂a + (∂f/∂a)ᵀ λ
 */
import { concat, imag, real, scope, type Tensor } from "@unitensor/core-tensor";
import { gmres, grad, type Truncation, type UniTensor } from "../index.js";
import { type Boundary, boundaryOf, type Tiling, tensorsOf } from "./boundary.js";
import { gaugesBetween, inGaugeOf } from "./gauge.js";
import { renormalise } from "./renormalise.js";
import { isComplex, normOf, release } from "./tensors.js";

const KRYLOV_DIM = 60;
const RESTARTS = 2;

export interface GradientSettings {
  readonly truncate: Truncation;
  /** The error that the gradient may have, about. */
  readonly accuracy: number;
  readonly signal?: AbortSignal;
}

export interface Gradient {
  readonly value: number;
  readonly gradients: UniTensor[];
  /** Whether the linear system was solved. */
  readonly converged: boolean;
}

/** An iteration also conjugates its arguments, so it is linear only over the real numbers. */
function asRealVector(tensors: readonly UniTensor[], hasImaginary: boolean): Tensor {
  const flat = concat(
    tensors.flatMap((own) => own.blocks().map(({ values }) => values.reshape([-1]))),
  );
  return hasImaginary ? concat([real(flat), imag(flat)]) : flat;
}

/**
 * `boundary` is the fixed point for the network that `tilingOf` makes of the tensors, and `objective` gives a real number.
 */
export async function fixedPointGradient<Layer extends Tiling>(
  tensors: readonly UniTensor[],
  tilingOf: (tensors: readonly UniTensor[]) => Layer,
  boundary: Boundary,
  objective: (tiling: Layer, boundary: Boundary) => Tensor,
  { truncate, accuracy, signal }: GradientSettings,
): Promise<Gradient> {
  const hasImaginary = tensors.some(isComplex);
  const record = scope(() => {
    const asLeaf = (own: UniTensor): UniTensor =>
      own.astype(hasImaginary ? "complex128" : "float64").detach({ requiresGrad: true });
    const [a, x] = [tensors, tensorsOf(boundary)].map((list) => list.map(asLeaf));
    const tiling = tilingOf(a);
    const output = objective(tiling, boundaryOf(x));
    const slopes = grad(output, [...a, ...x]);
    const { boundary: next } = renormalise(tiling, boundaryOf(x), truncate);
    const gauges = gaugesBetween(
      tiling,
      boundary,
      boundaryOf(tensorsOf(next).map((own) => own.detach())),
    );
    return {
      a,
      x,
      image: asRealVector(tensorsOf(inGaugeOf(tiling, boundary, next, gauges)), hasImaginary),
      direct: slopes.slice(0, a.length),
      source: asRealVector(slopes.slice(a.length), hasImaginary),
      value: output.item(),
    };
  });
  const { a, x, image, direct, source, value } = record;
  try {
    const { vector, converged } = await gmres(
      (cotangent) =>
        scope(() => cotangent.sub(asRealVector(grad(image, x, { cotangent }), hasImaginary))),
      source,
      {
        tolerance: Math.min(0.1, accuracy / (normOf(source) || 1)),
        // The first term of the series for λ.
        start: source,
        krylovDim: KRYLOV_DIM,
        restarts: RESTARTS,
        signal,
      },
    );
    using cotangent = vector;
    const gradients = scope(() =>
      grad(image, a, { cotangent }).map((own, i) => own.add(direct[i])),
    );
    return { value, gradients, converged };
  } finally {
    release([...a, ...x, image, ...direct, source]);
  }
}
