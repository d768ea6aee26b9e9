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
export function fullDimsOf(siteDims: readonly number[]): number[] {
  const logs = siteDims.map(Math.log);
  const total = logs.reduce((sum, log) => sum + log);
  let left = 0;
  return logs.map((log) => {
    left += log;
    return Math.round(Math.exp(Math.min(left, total - left)));
  });
}

export const stepsOfSweep = (length: number): number => Math.max(1, 2 * (length - 2));

export const noStats = (): SweepStats => ({
  discardedWeight: 0,
  totalDiscarded: 0,
  oneSiteDiscarded: 0,
  spectralWidth: 0,
  hasUnsaturatedBond: false,
});

/** The steps of one sweep, and what they have met. */
export class Steps {
  readonly stats: SweepStats = noStats();
  readonly #sweeper: Sweeper;
  readonly #settings: SweepSettings;
  readonly #fullDims: readonly number[];
  readonly #onStep: ((step: number, energy: number) => void) | undefined;
  readonly #noise: Noise;
  #count = 0;
  #lastWeight = 0;

  /** `fullDims` are those of `fullDimsOf`, for the sweeper's sites. `onStep` gets the energy before truncation. */
  constructor(
    sweeper: Sweeper,
    settings: SweepSettings,
    fullDims: readonly number[],
    onStep?: (step: number, energy: number) => void,
  ) {
    this.#sweeper = sweeper;
    this.#settings = settings;
    this.#fullDims = fullDims;
    this.#onStep = onStep;
    this.#noise = new Noise(sweeper.workspace, settings.seed);
  }

  /** The weight that it discards `counts` towards the total on one of the two ways. The other options replace the sweep's settings. */
  async make(
    end: End,
    site: number,
    {
      counts,
      method,
      budget,
    }: { counts: boolean } & Partial<Pick<SweepSettings, "method" | "budget">>,
  ): Promise<Split> {
    const { stats } = this;
    const { epsilon } = ruleOf(this.#sweeper.workspace.dtype);
    const settings = { ...this.#settings, ...(method && { method }), ...(budget && { budget }) };
    const update = await optimise(
      this.#sweeper,
      end,
      site,
      settings,
      this.#noise,
      this.#lastWeight,
    );
    const { discardedWeight, singularValues } = update;
    this.#lastWeight = discardedWeight;
    if (singularValues && discardedWeight <= 8 * epsilon) {
      const rank = singularValues.findLastIndex((value) => value > Math.sqrt(epsilon)) + 1;
      const full = this.#fullDims[end === "left" ? site : site - 1];
      stats.hasUnsaturatedBond ||= rank < full && singularValues[rank - 1] > ABRUPT_END;
    }
    stats.discardedWeight = Math.max(stats.discardedWeight, discardedWeight);
    if (counts) stats.totalDiscarded += discardedWeight;
    if (counts && update.method === "one-site") stats.oneSiteDiscarded += discardedWeight;
    stats.spectralWidth = Math.max(stats.spectralWidth, update.spectralWidth);
    this.#onStep?.(++this.#count, update.energy);
    return update;
  }

  [Symbol.dispose](): void {
    this.#noise[Symbol.dispose]();
  }
}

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
  const fullDims = fullDimsOf(sweeper.hamiltonian.tensors.map(({ dims }) => dims.site));
  if (fullDims.length === 1) {
    using noise = new Noise(sweeper.workspace, settings.seed);
    const { energy, spectralWidth } = await optimiseAlone(sweeper, settings, noise);
    onStep?.(1, energy);
    return { ...noStats(), spectralWidth };
  }
  using steps = new Steps(sweeper, settings, fullDims, onStep);
  // A pass begins with the centre anywhere in its first pair, whose bond is too small to need an expansion.
  const splitFrom =
    (end: End, first: number) =>
    (site: number): Promise<Split> =>
      steps.make(end, site, {
        counts: end === "right",
        method: site === first ? "two-site" : undefined,
      });
  const last = fullDims.length - 1;
  await sweeper.pass("left", last - 1, { split: splitThere ?? splitFrom("left", 0) });
  await sweeper.pass("right", Math.max(1, last - 1), { split: splitFrom("right", last) });
  return steps.stats;
}
