/** One sweep of DMRG. */

import { ruleOf } from "@unitensor/core-storage";
import type { End } from "../sectors/basis.js";
import { Noise } from "../sectors/noise.js";
import type { Split } from "../sectors/split.js";
import type { Sweeper } from "../sweep/sweeper.js";
import { optimise, optimiseAlone, type SweepSettings } from "./update.js";

/** What the steps of a sweep met. */
export interface SweepStats {
  /** The largest of any step. */
  discardedWeight: number;
  /** The sum over the way back. */
  totalDiscarded: number;
  /** The part of that sum that one-site steps gave. */
  oneSiteDiscarded: number;
  /** The largest of any step, as `findLowest` gives it. */
  spectralWidth: number;
  /** Whether the Schmidt values of some bond end abruptly, though it could have more. */
  hasUnsaturatedBond: boolean;
}

/** Schmidt values that stop above this have not faded out. */
const ABRUPT_END = 1e-4;

/** For the bond after each site, the number of states on its smaller side. */
function fullDimsOf({ hamiltonian }: Sweeper): number[] {
  const logs = hamiltonian.tensors.map(({ dims }) => Math.log(dims.site));
  const total = logs.reduce((sum, log) => sum + log);
  let left = 0;
  return logs.map((log) => {
    left += log;
    return Math.round(Math.exp(Math.min(left, total - left)));
  });
}

export const stepsOfSweep = (length: number): number => Math.max(1, 2 * (length - 2));

/**
 * Goes there and back, and so ends with the centre in the first pair. `onStep` gets the energy before truncation.
 * If `splitThere` is given, it takes the place of the updates on the way there.
 */
export async function sweep(
  sweeper: Sweeper,
  settings: SweepSettings,
  {
    onStep,
    splitThere,
  }: {
    onStep?: (step: number, energy: number) => void;
    splitThere?: (site: number) => Promise<Split>;
  } = {},
): Promise<SweepStats> {
  const { workspace } = sweeper;
  const { epsilon } = ruleOf(workspace.dtype);
  const stats: SweepStats = {
    discardedWeight: 0,
    totalDiscarded: 0,
    oneSiteDiscarded: 0,
    spectralWidth: 0,
    hasUnsaturatedBond: false,
  };
  const fullDims = fullDimsOf(sweeper);
  using noise = new Noise(workspace, settings.seed);
  if (fullDims.length === 1) {
    const { energy, spectralWidth } = await optimiseAlone(sweeper, settings, noise);
    onStep?.(1, energy);
    return { ...stats, spectralWidth };
  }
  // A pass begins with the centre anywhere in its first pair, whose bond is too small to need an expansion.
  const atEnd: SweepSettings = { ...settings, method: "two-site" };
  let [step, lastWeight] = [0, 0];
  const splitFrom =
    (end: End, first: number) =>
    async (site: number): Promise<Split> => {
      const update = await optimise(
        sweeper,
        end,
        site,
        site === first ? atEnd : settings,
        noise,
        lastWeight,
      );
      const { discardedWeight, singularValues } = update;
      lastWeight = discardedWeight;
      if (singularValues && discardedWeight <= 8 * epsilon) {
        const rank = singularValues.findLastIndex((value) => value > Math.sqrt(epsilon)) + 1;
        const full = fullDims[end === "left" ? site : site - 1];
        stats.hasUnsaturatedBond ||= rank < full && singularValues[rank - 1] > ABRUPT_END;
      }
      stats.discardedWeight = Math.max(stats.discardedWeight, discardedWeight);
      stats.totalDiscarded += end === "right" ? discardedWeight : 0;
      if (end === "right" && update.method === "one-site")
        stats.oneSiteDiscarded += discardedWeight;
      stats.spectralWidth = Math.max(stats.spectralWidth, update.spectralWidth);
      onStep?.(++step, update.energy);
      return update;
    };
  const last = fullDims.length - 1;
  await sweeper.pass("left", last - 1, { split: splitThere ?? splitFrom("left", 0) });
  await sweeper.pass("right", Math.max(1, last - 1), { split: splitFrom("right", last) });
  return stats;
}
