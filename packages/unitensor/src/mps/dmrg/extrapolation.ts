/** Near convergence, the error in the energy is proportional to the discarded weight. */
import { NEGLIGIBLE } from "../states/canonical.js";
import type { Sweeper } from "../sweep/sweeper.js";
import type { EigensolverBudget } from "./lowest.js";
import { bracketOf, type SweepStats, sweepPairs } from "./sweep.js";

export interface Extrapolation {
  /** At a discarded weight of zero. */
  readonly energy: number;
  /** An estimate, and no bound. */
  readonly error: number;
  /** What the line goes through, from the result itself down. Here the weight is summed over the bonds. */
  readonly points: readonly {
    readonly maxDim: number;
    readonly discardedWeight: number;
    readonly energy: number;
  }[];
}

const SHARES_OF_DIMENSION = [0.7, 0.5];
/** The share of the distance to the line's end that counts as its error. */
const RELATIVE_ERROR = 0.25;

/** Sweeps with smaller bonds, and so spoils the sweeper's state. `error` is that of `energy` at its own bonds. */
export async function extrapolate(
  sweeper: Sweeper,
  { energy, stats, error }: { energy: number; stats: SweepStats; error: number },
  budget: EigensolverBudget,
): Promise<Extrapolation | null> {
  const points = [{ maxDim: sweeper.state.maxDim, discardedWeight: stats.totalDiscarded, energy }];
  if (stats.totalDiscarded * stats.spectralWidth <= error / 100) return { energy, error, points };
  const dims = SHARES_OF_DIMENSION.map((share) => Math.floor(share * points[0].maxDim));
  if (dims[1] < 2) return null;
  for (const maxDim of dims) {
    const truncate = { maxDim, minSingularValue: NEGLIGIBLE };
    const { totalDiscarded } = await sweepPairs(sweeper, { truncate, mixing: 0, seed: 0, budget });
    const { re } = await bracketOf(sweeper, sweeper.environments);
    points.push({ maxDim, discardedWeight: totalDiscarded, energy: re });
  }
  // A multiplet at the cut can leave a point that is no further out than the result.
  const [near, far = near] = points
    .filter((point) => point.discardedWeight > 1.5 * stats.totalDiscarded && point.energy > energy)
    .map(
      (point) =>
        ((point.energy - energy) * stats.totalDiscarded) /
        (point.discardedWeight - stats.totalDiscarded),
    );
  if (near === undefined) return null;
  return {
    energy: energy - near,
    error: error + Math.max(RELATIVE_ERROR * near, Math.abs(near - far)),
    points,
  };
}
