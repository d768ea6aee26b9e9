import { ruleOf } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { NumericalError } from "@unitensor/core-tensor";
import { zeroNorm } from "../errors.js";
import { Pacer } from "../pacer.js";
import { partsOf, type UniTensor } from "../unitensor.js";
import { type Estimate, findLowest } from "./lowest.js";

export interface LanczosOptions {
  /** The most vectors in one Krylov space, all of which are kept in memory. 32 if left out. */
  readonly krylovDim?: number;
  /** How often to begin again from the best vector so far. 100 if left out. */
  readonly restarts?: number;
  /** The residual to reach, relative to the operator's norm. About 2e-12 if left out; 6e-6 in 32 bits. */
  readonly tolerance?: number;
  /** Searches only among the vectors that are orthogonal to these. */
  readonly orthogonalTo?: readonly UniTensor[];
  readonly signal?: AbortSignal;
}

export interface LanczosResult {
  readonly value: number;
  /** Normalised, with the legs and the charge of the start. */
  readonly vector: UniTensor;
  /** The norm of `apply(vector) − value · vector`. */
  readonly residual: number;
  readonly converged: boolean;
  /** How often `apply` was called. */
  readonly products: number;
}

/**
 * The lowest eigenpair of a Hermitian operator, among those that overlap with `start`.
 *
 * `apply` returns a tensor with the legs and the charge of its argument. It runs inside a `scope`,
 * so it need not dispose of anything, and cannot keep what it makes.
 *
 * @throws {NumericalError} If `start` is zero, or the operator shows itself not to be Hermitian.
 * @example
 * const { value, vector } = await lanczos((v) => contract(h, v).relabel({ row: "column" }), start);
 */
export async function lanczos(
  apply: (vector: UniTensor) => UniTensor,
  start: UniTensor,
  options: LanczosOptions = {},
): Promise<LanczosResult> {
  const op = "lanczos";
  if (typeof apply !== "function")
    throw invalidArgument(op, "the operator", "a function from UniTensor to UniTensor", apply);
  const { epsilon } = ruleOf(partsOf(op, start).data.dtype);
  checkOptions(op, options, ["krylovDim", "restarts", "tolerance", "orthogonalTo", "signal"]);
  const {
    krylovDim = 32,
    restarts = 100,
    tolerance = epsilon ** 0.75,
    orthogonalTo = [],
    signal,
  } = options;
  checkInteger(op, "krylovDim", krylovDim, 2);
  checkInteger(op, "restarts", restarts, 0);
  checkNumber(op, "tolerance", tolerance, 0);
  checkArray(op, "orthogonalTo", orthogonalTo);
  const pacer = new Pacer(op, signal);
  using norm = start.norm();
  if ((await norm.read()).item() === 0) throw zeroNorm(op, "the start");

  const hasConverged = ({ residual, scale, exact }: Estimate): boolean =>
    exact || residual <= tolerance * scale;
  const isDone = (estimate: Estimate): boolean => {
    const { defect, scale, products, exact } = estimate;
    // One product may be mere rounding error, and then tells nothing about the operator's scale.
    if ((products === 1 && !exact) || defect <= Math.sqrt(epsilon) * scale)
      return hasConverged(estimate);
    throw new NumericalError(
      "NOT_HERMITIAN",
      `${op}: the operator differs from its adjoint by at least ${(defect / scale).toPrecision(2)} of ` +
        "its norm, but must be Hermitian.",
    );
  };
  const found = await findLowest(
    { op, apply, krylovDim, restarts, orthogonalTo, pacer, isDone },
    start,
  );
  if (found === undefined) throw zeroNorm(op, "every vector that is orthogonal to orthogonalTo");
  const { value, vector, residual, products } = found;
  return { value, vector, residual, converged: hasConverged(found), products };
}
