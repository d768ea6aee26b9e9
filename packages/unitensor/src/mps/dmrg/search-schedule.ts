/** When a run looks for a lower state, and what it makes of the answer. The searches themselves are in `../search`. */
import type { Pacer } from "../../runtime/pacer.js";
import type { ConvergenceTest } from "./convergence.js";
import type { SweepSettings } from "./update.js";

/** A run that has not settled so long after its schedule is creeping, and gets its search then. */
const SLOW_SWEEPS = 25;
/** On the wrong unit cell, a run never settles, and its bonds fill up. So another cell can end it from this sweep on. */
const FIRST_HOPELESS_SWEEP = 3;

/** What a search has found. Checkpoints keep it. */
export interface Finding {
  /** The lowest state that it knows. A result that ends above it gets the `warning`. */
  readonly lowest?: {
    readonly energy: number;
    readonly warning: string;
    /** Whether it has another unit cell than the sweeps, and so is out of their reach. */
    readonly isOnOtherCell?: boolean;
  };
  /** Of any state, also of one that was not low enough to count. An error bar must reach it. */
  readonly leastEnergy?: number;
  /** Why a result that is as low may still not be the lowest. */
  readonly doubt?: string;
}

/** What a search must know of the run. */
export interface SearchSettings {
  readonly op: string;
  readonly pacer: Pacer;
  readonly signal: AbortSignal | undefined;
  readonly seed: number;
  readonly test: ConvergenceTest;
  /** The rules by which the last sweeps drop states. */
  readonly truncate: Pick<
    SweepSettings["truncate"],
    "maxDim" | "maxDiscardedWeight" | "minSingularValue"
  >;
}

/** With `adopt`, there is a state that is lower beyond the tolerance or a better start, and that call has the sweeps go on from it. Only a caller that `mayAdopt` makes it. */
export type Searcher = (
  settings: SearchSettings,
  mayAdopt: boolean,
) => Promise<{ finding: Finding; adopt?(): Promise<void> }>;

export class SearchSchedule {
  /** Once the search has been made. */
  finding: Finding | undefined;
  readonly #search: Searcher | undefined;
  readonly #settings: SearchSettings;
  readonly #slowAfter: number;

  /** The bonds have their final rules after `scheduled` sweeps. */
  constructor(search: Searcher | undefined, settings: SearchSettings, scheduled: number) {
    this.#search = search;
    this.#settings = settings;
    this.#slowAfter = scheduled + SLOW_SWEEPS;
  }

  /** Makes the one search of the run, if that is due. Returns the call that adopts a lower state, if there is one. */
  async searchIfDue(
    isAtRest: boolean,
    mayBeSlow: boolean,
  ): Promise<(() => Promise<void>) | undefined> {
    const isSlow = mayBeSlow && this.#settings.test.sweeps.length >= this.#slowAfter;
    if (!this.#search || this.finding || !(isAtRest || isSlow)) return undefined;
    const { finding, adopt } = await this.#search(this.#settings, true);
    this.finding = finding;
    return adopt;
  }

  /** Whether another unit cell has done better than every sweep. */
  async isHopeless(): Promise<boolean> {
    const { sweeps } = this.#settings.test;
    if (!this.#search || sweeps.length < FIRST_HOPELESS_SWEEP) return false;
    const finding = this.finding ?? (await this.#search(this.#settings, false)).finding;
    const isBeaten = sweeps.every(({ energy }) => this.#liesAbove(finding, energy));
    if (!(isBeaten && finding.lowest?.isOnOtherCell)) return false;
    this.finding = finding;
    return true;
  }

  /** The lower state that is known, if a result has this energy. */
  lowerThan(energy: number): Finding["lowest"] {
    return this.finding && this.#liesAbove(this.finding, energy) ? this.finding.lowest : undefined;
  }

  #liesAbove({ lowest }: Finding, energy: number): boolean {
    const { test } = this.#settings;
    // The error from truncation is known only roughly.
    const margin = 10 * (test.searchToleranceAt(energy) + test.truncationError);
    return lowest !== undefined && energy > lowest.energy + margin;
  }
}
