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

/** How often the mixer begins again for a state that is stuck. */
const MAX_RETRIES = 2;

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

/** What a pilot has learnt that the records do not show. Files in use depend on it. */
interface Memory {
  /** The width of the spectrum that a step meets, as far as it has been seen. */
  spread: number;
  /** Whether the last sweep had room for all that later ones may keep. */
  isGrown: boolean;
  lateMixingSweeps: number;
  /** The sweep after which the mixer last began. */
  mixerStart: number;
  retries: number;
  /** Of the last sweep. */
  tally?: Tally;
}

/** The last record of a checkpoint also has the memory, and the settings under which that holds. */
type SavedRecord = SweepRecord & { readonly saved?: { settings: string; memory: Memory } };

const withoutMemory = ({ saved: _, ...record }: SavedRecord): SweepRecord => record;

export class Pilot {
  readonly sweeps: SweepRecord[];
  readonly maxSweeps: number;
  readonly #op: string;
  readonly #options: SweepOptions<never>;
  readonly #terrain: Terrain;
  readonly #truncations: readonly (Truncation & { readonly maxDim: number })[];
  /** The passing limit on the bonds in the last sweep: Infinity for none, and 0 within a given schedule. */
  #limit = 0;
  #memory: Memory = { spread: 0, isGrown: false, lateMixingSweeps: 0, mixerStart: 0, retries: 0 };

  constructor(op: string, options: SweepOptions<never>, terrain: Terrain) {
    this.#op = op;
    this.#options = options;
    this.#terrain = terrain;
    this.#truncations = truncationsOf(op, options.truncate ?? {});
    this.sweeps = (options.after ?? []).map(withoutMemory);
    this.maxSweeps =
      options.maxSweeps ??
      Math.max(this.sweeps.length, this.#truncations.length - 1) + DEFAULT_EXTRA_SWEEPS;
  }

  get spread(): number {
    return this.#memory.spread;
  }

  /** Of the last sweep, if this pilot has seen it. */
  get tally(): Tally | undefined {
    return this.#memory.tally;
  }

  /** The records so far, with all that `recall` needs. */
  save(): SavedRecord[] {
    const saved = { settings: this.#settings, memory: { ...this.#memory } };
    return this.sweeps.map((record, i, all) =>
      i + 1 < all.length ? record : { ...record, saved },
    );
  }

  /**
   * Goes on as the run that saved `after` would have, if it had these settings and left this `energy`.
   * On any other course, truncation may keep other states, and settle at another energy.
   */
  recall(energy: number): void {
    const last: SavedRecord | undefined = this.#options.after?.at(-1);
    if (last?.saved?.settings !== this.#settings) return;
    const { memory } = last.saved;
    const rounding = 1e3 * this.#terrain.epsilon * Math.max(Math.abs(energy), memory.spread);
    if (Math.abs(energy - last.energy) <= rounding) this.#memory = { ...memory };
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
    const isLate = isScheduled && (maxDim === truncate.maxDim || this.#memory.isGrown);
    this.#limit = !isScheduled ? 0 : maxDim < truncate.maxDim ? maxDim : Infinity;
    const mixing = this.#nextMixing(isLate);
    if (mixing > 0 && isLate) this.#memory.lateMixingSweeps++;
    return { truncate: { ...truncate, maxDim }, mixing, seed };
  }

  /** Notes the sweep that was planned last. */
  note(record: Omit<SweepRecord, "sweep">, tally: Tally): SweepRecord {
    this.sweeps.push({ sweep: this.sweeps.length + 1, ...record });
    this.#memory.spread = Math.max(this.spread, tally.spread);
    this.#memory.tally = tally;
    // A bond may be full of rounding errors alone.
    const isFull =
      record.maxDim >= this.#limit && record.discardedWeight > this.#terrain.epsilon ** 1.5;
    this.#memory.isGrown = this.#limit > 0 && !isFull;
    return this.sweeps[this.sweeps.length - 1];
  }

  /** Has the mixer begin again. False if it is not allowed, or has been tried enough. */
  restartMixer(): boolean {
    if (this.#memory.retries++ >= MAX_RETRIES) return false;
    this.#memory.mixerStart = this.sweeps.length;
    this.#memory.lateMixingSweeps = 0;
    return this.#options.mixer !== false;
  }

  toleranceAt(energy: number): number {
    const { epsilon, tolerance, shareOfTruncation } = this.#terrain;
    const scale = Math.max(Math.abs(energy), this.spread);
    const discarded = this.sweeps.at(-1)?.mixing === 0 ? (this.tally?.totalDiscarded ?? 0) : 0;
    return (
      this.#options.tolerance ??
      Math.max(
        tolerance * Math.min(1, scale),
        16 * epsilon * scale,
        shareOfTruncation * discarded * this.spread,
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
    if (!this.#memory.isGrown || mixing > 0 || Math.abs(energyChange) > tolerance) return false;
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

  get #settings(): string {
    const { maxSweeps, tolerance, eigensolver, mixer } = this.#options;
    return JSON.stringify([this.#truncations, maxSweeps, tolerance, eigensolver, mixer]);
  }

  #nextMixing(isLate: boolean): number {
    const done = this.sweeps.length - this.#memory.mixerStart;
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
      this.#memory.lateMixingSweeps < MAX_LATE_MIXING_SWEEPS &&
      weight > last.discardedWeight / 10 &&
      -last.energyChange > Math.max(100 * this.toleranceAt(last.energy), last.mixing * this.spread);
    return helps ? weight : 0;
  }
}
