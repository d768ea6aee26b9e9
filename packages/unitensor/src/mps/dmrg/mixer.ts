import type { ConvergenceTest } from "./convergence.js";

const FIRST_MIXING = 1e-3;
const LEAST_MIXING = 1e-8;
const MIN_MIXING_SWEEPS = 2;
/** Once the bonds have their final size. */
const MAX_LATE_MIXING_SWEEPS = 8;
/** How often the mixer begins again for a state that is stuck. */
const MAX_RETRIES = 2;

/** The weight of the mixer in each sweep. It falls, and ends once it no longer helps. */
export class MixerSchedule {
  /** The sweep after which the mixer last began. */
  start = 0;
  lateSweeps = 0;
  retries = 0;
  readonly #test: ConvergenceTest;
  readonly #hasLongTerms: boolean;

  constructor(test: ConvergenceTest, hasLongTerms: boolean) {
    this.#test = test;
    this.#hasLongTerms = hasLongTerms;
  }

  /** For the next sweep, which `isLate` if the bonds have their final size. */
  next(isLate: boolean): number {
    const weight = this.#weight(isLate);
    if (weight > 0 && isLate) this.lateSweeps++;
    return weight;
  }

  restart(): void {
    [this.start, this.lateSweeps] = [this.#test.sweeps.length, 0];
  }

  /** Has the mixer begin again, unless that has been tried enough. */
  tryRestart(): boolean {
    if (this.retries++ >= MAX_RETRIES) return false;
    this.restart();
    return true;
  }

  #weight(isLate: boolean): number {
    const { sweeps, spectralWidth } = this.#test;
    const done = sweeps.length - this.start;
    if (done === 0) return FIRST_MIXING;
    const [last, before] = [sweeps[sweeps.length - 1], sweeps.at(-2)];
    // A run that had ended mixes again only while its bonds grow.
    if (last.mixing === 0)
      return isLate || last.discardedWeight < LEAST_MIXING
        ? 0
        : Math.min(FIRST_MIXING, last.discardedWeight);
    const isSlow =
      before !== undefined &&
      last.energyChange < before.energyChange / 4 &&
      before.energyChange < 0;
    const weight = Math.max(LEAST_MIXING, last.mixing / (isSlow ? 2 : 10));
    if (done < MIN_MIXING_SWEEPS || !isLate) return weight;
    // Terms between neighbours need no mixer, and states that weigh less than the discarded ones would not be kept.
    const helps =
      this.#hasLongTerms &&
      this.lateSweeps < MAX_LATE_MIXING_SWEEPS &&
      weight > last.discardedWeight / 10 &&
      -last.energyChange >
        Math.max(100 * this.#test.toleranceAt(last.energy), last.mixing * spectralWidth);
    return helps ? weight : 0;
  }
}
