/** Near convergence, the error in the energy is proportional to the discarded weight. */
import { NEGLIGIBLE } from "../states/canonical.js";
import type { FiniteSweeps } from "./finite-sweeps.js";
import type { EigensolverBudget } from "./lowest.js";
import type { SweepStats } from "./sweep.js";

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

/** The share of the distance to the line's end that counts as its error. One site sees only a sample of what is discarded. */
const RELATIVE_ERRORS = { "two-site": 0.4, "one-site": 0.6 };

/**
 * Halves the bonds on the way there, and optimises them on the way back, which spoils the state. `error` is
 * that of `energy` at its own bonds.
 */
export async function extrapolate(
  sweeps: FiniteSweeps,
  { energy, stats, error }: { energy: number; stats: SweepStats; error: number },
  budget: EigensolverBudget,
): Promise<Extrapolation | null> {
  const own = { maxDim: sweeps.maxDim, discardedWeight: stats.totalDiscarded, energy };
  if (own.discardedWeight * stats.spectralWidth <= error / 10)
    return { energy, error, points: [own] };
  const truncate = { maxDim: Math.floor(own.maxDim / 2), minSingularValue: NEGLIGIBLE };
  if (truncate.maxDim < 2) return null;
  // Each method measures the discarded weight a little differently.
  const method = stats.oneSiteDiscarded > stats.totalDiscarded / 2 ? "one-site" : "two-site";
  const settings = { truncate, method, mixing: 0, seed: 0, budget } as const;
  const {
    stats: { totalDiscarded: discardedWeight },
    energy: higher,
  } = await sweeps.shrink(settings);
  // A multiplet at the cut can leave a point that is no further out than the result.
  if (!(discardedWeight > 1.5 * own.discardedWeight && higher > energy)) return null;
  const distance =
    ((higher - energy) * own.discardedWeight) / (discardedWeight - own.discardedWeight);
  return {
    energy: energy - distance,
    error: error + RELATIVE_ERRORS[method] * distance,
    points: [own, { maxDim: truncate.maxDim, discardedWeight, energy: higher }],
  };
}
