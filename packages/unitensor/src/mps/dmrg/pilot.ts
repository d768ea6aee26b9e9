/** Decides from the sweeps so far what the next one does, and whether the energy has settled. */

import type { Truncation } from "../../linalg/truncation.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { SweepOptions, SweepRecord } from "./options.js";
import { truncationsOf } from "./schedule.js";
import type { Effort, Stage, Tally } from "./sweeper.js";

const FIRST_MAX_DIM = 16;
const DEFAULT_EXTRA_SWEEPS = 50;

const FIRST_MIXING = 1e-3;
const LEAST_MIXING = 1e-8;
const MIN_MIXING_SWEEPS = 2;
/** Once the bonds have their final size. */
const MAX_LATE_MIXING_SWEEPS = 8;

const ADAPTIVE_KRYLOV_DIM = 24;
/** An adaptive step ends when a product gains less than this share of all that the step has gained. */
const WORTHWHILE_GAIN = 0.02;

/** What the pilot must know of the problem. */
export interface Terrain {
  /** Whether any term reaches past a pair of neighbours. */
  readonly hasLongTerms: boolean;
  readonly epsilon: number;
  /** The default, for energies of 1 or more. */
  readonly tolerance: number;
  /** Sweeps are not worth a change in energy that is this small beside the error from truncation. */
  readonly shareOfTruncation: number;
}

export class Pilot {
  readonly sweeps: SweepRecord[];
  readonly maxSweeps: number;
  /** The width of the spectrum that a step meets, as far as it has been seen. */
  spread = 0;
  readonly #op: string;
  readonly #options: SweepOptions<never>;
  readonly #terrain: Terrain;
  readonly #truncations: readonly (Truncation & { readonly maxDim: number })[];
  /** Whether the last sweep had room for all that later ones may keep. */
  #isGrown = false;
  /** The passing limit on the bonds in the last sweep: Infinity for none, and 0 within a given schedule. */
  #limit = 0;
  #lateMixingSweeps = 0;
  /** The sweep after which the mixer last began. */
  #mixerStart = 0;
  #totalDiscarded = 0;

  constructor(op: string, options: SweepOptions<never>, terrain: Terrain) {
    this.#op = op;
    this.#options = options;
    this.#terrain = terrain;
    this.#truncations = truncationsOf(op, options.truncate ?? {});
    this.sweeps = [...(options.after ?? [])];
    this.maxSweeps =
      options.maxSweeps ??
      Math.max(this.sweeps.length, this.#truncations.length - 1) + DEFAULT_EXTRA_SWEEPS;
  }

  /** The next sweep, for a state whose largest bond has the dimension `dim`. */
  plan(dim: number): Stage {
    const { maxSweeps, truncate: given, seed = 0 } = this.#options;
    const { length } = this.sweeps;
    const truncate = this.#truncations[Math.min(length, this.#truncations.length - 1)];
    const doubles = maxSweeps === undefined && !Array.isArray(given?.maxDim);
    const reached = this.sweeps.reduce((most, record) => Math.max(most, record.maxDim), dim);
    const maxDim = doubles
      ? Math.min(truncate.maxDim, Math.max(FIRST_MAX_DIM, 2 * reached))
      : truncate.maxDim;
    const isScheduled = length + 1 >= this.#truncations.length;
    const isLate = isScheduled && (maxDim === truncate.maxDim || this.#isGrown);
    this.#limit = !isScheduled ? 0 : maxDim < truncate.maxDim ? maxDim : Infinity;
    const mixing = this.#nextMixing(isLate);
    if (mixing > 0 && isLate) this.#lateMixingSweeps++;
    return { truncate: { ...truncate, maxDim }, mixing, seed };
  }

  /** Notes the sweep that was planned last. */
  note(record: Omit<SweepRecord, "sweep">, { spread, totalDiscarded }: Tally): SweepRecord {
    this.sweeps.push({ sweep: this.sweeps.length + 1, ...record });
    this.spread = Math.max(this.spread, spread);
    this.#totalDiscarded = record.mixing > 0 ? 0 : totalDiscarded;
    // A bond may be full of rounding errors alone.
    const isFull =
      record.maxDim >= this.#limit && record.discardedWeight > this.#terrain.epsilon ** 1.5;
    this.#isGrown = this.#limit > 0 && !isFull;
    return this.sweeps[this.sweeps.length - 1];
  }

  /** Has the mixer begin again. False if it is not allowed. */
  restartMixer(): boolean {
    [this.#mixerStart, this.#lateMixingSweeps] = [this.sweeps.length, 0];
    return this.#options.mixer !== false;
  }

  toleranceAt(energy: number): number {
    const { epsilon, tolerance, shareOfTruncation } = this.#terrain;
    const scale = Math.max(Math.abs(energy), this.spread);
    return (
      this.#options.tolerance ??
      Math.max(
        tolerance * Math.min(1, scale),
        16 * epsilon * scale,
        shareOfTruncation * this.#totalDiscarded * this.spread,
      )
    );
  }

  /** Whether the last sweep was a final one, and neither it nor all that would follow it change the energy. */
  get hasSettled(): boolean {
    const [{ energy, energyChange, mixing }, before] = [
      this.sweeps[this.sweeps.length - 1],
      this.sweeps.at(-2),
    ];
    const tolerance = this.toleranceAt(energy);
    if (!this.#isGrown || mixing > 0 || Math.abs(energyChange) > tolerance) return false;
    // Falls that shrink by the factor `rate` add up to far more than the last of them.
    const rate = energyChange / (before?.energyChange ?? 0);
    const isCreeping =
      -energyChange > Math.max(tolerance / 100, 16 * this.#terrain.epsilon * Math.abs(energy)) &&
      before !== undefined &&
      rate > 0;
    return !isCreeping || -energyChange * rate <= 10 * tolerance * (1 - rate);
  }

  /** Makes the effort for each of the `steps` of a sweep. */
  effort(pacer: Pacer, energy: number, steps: number): () => Effort {
    const { krylovDim, restarts = 0 } = this.#options.eigensolver ?? {};
    const common = { op: this.#op, pacer, restarts };
    if (krylovDim !== undefined) return () => ({ ...common, krylovDim });
    const negligible = Math.max(
      (1e-3 * this.toleranceAt(energy)) / steps,
      this.#terrain.epsilon * Math.abs(energy),
    );
    return () => {
      const values: number[] = [];
      const isDone = (value: number): boolean => {
        const count = values.push(value);
        return (
          count >= 3 &&
          values[count - 2] - value <= Math.max(negligible, WORTHWHILE_GAIN * (values[0] - value))
        );
      };
      return { ...common, krylovDim: ADAPTIVE_KRYLOV_DIM, isDone };
    };
  }

  #nextMixing(isLate: boolean): number {
    const done = this.sweeps.length - this.#mixerStart;
    // The last of several sweeps never mixes, since mixing spends some of the bond dimension.
    const isLast = this.sweeps.length > 0 && this.sweeps.length + 1 >= this.maxSweeps;
    if (this.#options.mixer === false || isLast) return 0;
    if (done === 0) return FIRST_MIXING;
    const [last, before] = [this.sweeps[this.sweeps.length - 1], this.sweeps.at(-2)];
    // Bonds that grow again after a run has ended.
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
    // Neighbours need no help, and states that weigh less than the discarded ones would not be kept.
    const helps =
      this.#terrain.hasLongTerms &&
      this.#lateMixingSweeps < MAX_LATE_MIXING_SWEEPS &&
      weight > last.discardedWeight / 10 &&
      -last.energyChange > Math.max(100 * this.toleranceAt(last.energy), last.mixing * this.spread);
    return helps ? weight : 0;
  }
}
