/** The few Lanczos iterations that improve one or two sites. Unlike `lanczos`, they need not converge. */
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { beginAtRandom } from "../../krylov/eigensearch.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { EffectiveHamiltonian } from "../effective/hamiltonian.js";

/** How hard each step looks for its lowest state. */
export interface EigensolverBudget {
  readonly op: string;
  readonly pacer: Pacer;
  readonly krylovDim: number;
  readonly restarts: number;
  /** A fall in energy that is not worth another iteration. Without it, the Krylov space grows until it is full. */
  readonly negligible?: number;
  /** Nor is a fall that is less than this share of all that the step has gained. */
  readonly shareOfGain: number;
}

/**
 * The lowest eigenpair that the budget reaches. It gives nothing if `orthogonalTo` leaves no vector, or less of the start than the
 * norm `leastKept`. `spectralWidth` is the largest entry beside the diagonal of the Lanczos matrix.
 */
export async function findLowest(
  hamiltonian: EffectiveHamiltonian,
  start: WorkBuffer,
  orthogonalTo: readonly WorkBuffer[],
  { pacer, krylovDim, restarts, negligible, shareOfGain }: EigensolverBudget,
  leastKept = 0,
): Promise<{ energy: number; vector: WorkBuffer; spectralWidth: number } | undefined> {
  using basis = hamiltonian.krylovBasis("lanczos", pacer);
  for (const vector of orthogonalTo) await basis.exclude(vector);
  let vector: WorkBuffer | undefined;
  const kept = await basis.begin(start);
  if (kept < leastKept || (kept === 0 && !(await beginAtRandom(basis)))) return undefined;
  let before: { energy: number; residual: number } | undefined;
  for (let round = 0, spectralWidth = 0, first = 0; ; ) {
    const isLast = basis.columns.length + 1 === krylovDim;
    await basis.extend(isLast);
    if (!isLast) spectralWidth = Math.max(spectralWidth, basis.coupling);
    let isDone = !isLast && basis.isInvariant;
    if (negligible === undefined && !isLast && !isDone) continue;
    const { value: energy, weights } = basis.lowest();
    const residual = basis.coupling * Math.abs(weights[weights.length - 1]);
    if (before && negligible !== undefined) {
      // Each gain is about proportional to the square of the residual that it starts from.
      const gain = before.energy - energy;
      const expected = gain * (residual / before.residual) ** 2;
      // A vector is still far from its last digits when the energy has reached its own.
      const isExhausted = gain <= negligible && basis.columns.length > 2;
      isDone ||= isExhausted || expected < shareOfGain * (first - energy);
    }
    if (before === undefined) first = energy;
    before = { energy, residual };
    if (!isDone && !isLast) continue;
    vector?.dispose();
    vector = basis.combine(weights);
    if (isDone || round++ === restarts) return { energy, vector, spectralWidth };
    await basis.begin(vector);
  }
}
