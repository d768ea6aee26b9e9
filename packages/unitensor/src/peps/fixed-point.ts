/** Iterates CTMRG to its fixed point. */

import { NumericalError, scope } from "@unitensor/core-tensor";
import type { Truncation, UniTensor } from "../index.js";
import { type Boundary, boundaryOf, heldBy, type Tiling, tensorsOf } from "./boundary.js";
import { pause } from "./checks.js";
import { ConvergenceTest, type CtmrgStop, distance } from "./convergence.js";
import { type Iteration, renormalise } from "./renormalise.js";
import { release } from "./tensors.js";

/** Where an iteration of CTMRG has ended. */
export interface CtmrgStep {
  /** From 1 up. */
  readonly iteration: number;
  /** The largest change of a singular value of a corner, relative to the largest value. */
  readonly change: number;
  readonly maxDim: number;
  readonly discardedWeight: number;
}

export interface Settings {
  readonly truncate: Truncation;
  readonly tolerance: number;
  readonly maxIterations: number;
  readonly onStep?: (step: CtmrgStep) => unknown;
  readonly signal?: AbortSignal;
}

export interface FixedPoint extends CtmrgStep {
  readonly boundary: Boundary;
  readonly stop: CtmrgStop;
}

/** Projectors need only be more accurate than the last change of the boundary, or than a rough value at first. */
const [SHARE_OF_CHANGE, ROUGH] = [0.2, 1e-3];

/** Projectors divide by the root of a singular value, and a cut through a multiplet would never converge. */
export const truncationFor = (rules: Truncation): Truncation => ({
  minSingularValue: 1e-12,
  keepMultiplets: 1e-6,
  ...rules,
});

function iterate(
  op: string,
  tiling: Tiling,
  old: Boundary,
  truncate: Truncation,
  accuracy: number,
): Iteration {
  const vanishes = (): NumericalError =>
    new NumericalError(
      "NOT_FINITE",
      `${op}: the network contracts to zero from its boundary. Check the tensors, or take a larger unit cell.`,
    );
  const unit = (own: UniTensor): UniTensor => {
    const norm = own.norm().item();
    if (norm > 0) return own.div(norm);
    throw vanishes();
  };
  try {
    return scope(() => {
      const next = renormalise(tiling, old, truncate, accuracy);
      return {
        ...next,
        boundary: { ...next.boundary, ...boundaryOf(tensorsOf(next.boundary).map(unit)) },
      };
    });
  } catch (error) {
    throw error instanceof NumericalError && error.code === "NOT_FINITE" ? vanishes() : error;
  }
}

/** It leaves the `start` alone. */
export async function converge(
  op: string,
  tiling: Tiling,
  start: Boundary,
  { truncate, tolerance, maxIterations, onStep, signal }: Settings,
): Promise<FixedPoint> {
  using test = new ConvergenceTest(tiling, tolerance);
  let last: Iteration | undefined;
  try {
    for (let iteration = 1, change = Infinity; ; iteration++) {
      await pause(op, signal);
      const accuracy = SHARE_OF_CHANGE * Math.min(change, ROUGH);
      const old = last;
      last = iterate(op, tiling, old?.boundary ?? start, truncate, accuracy);
      const { boundary, spectra, discardedWeight } = last;
      if (old) change = distance(spectra, old.spectra);
      const stop = old && test.verdict(iteration, change, old, last);
      if (old) release(heldBy(old.boundary));
      const maxDim = Math.max(...spectra.map(({ length }) => length));
      const step = { iteration, change, maxDim, discardedWeight };
      await onStep?.(step);
      if (stop || iteration >= maxIterations)
        return { ...step, boundary, stop: stop ?? "maxIterations" };
    }
  } catch (error) {
    if (last) release(heldBy(last.boundary));
    throw error;
  }
}

/** What to tell someone whose environment has not converged. */
export function warningsOf({ stop, iteration, change }: FixedPoint): string[] {
  if (stop === "converged") return [];
  return [
    stop === "oscillating"
      ? "The environment alternates between several states, so no result can be relied on. Take a unit cell that can hold the order."
      : `The environment has not converged in ${iteration} iterations of CTMRG, and its singular values last changed by ${change.toExponential(1)}. Allow more, or try another dimension of the environment.`,
  ];
}
