import type { Pacer } from "../../runtime/pacer.js";
import type { EigensolverBudget } from "./lowest.js";
import type { SweepOptions, SweepRecord } from "./options.js";
import type { SweepStats } from "./sweep.js";

const ADAPTIVE_KRYLOV_DIM = 24;
const TIGHTENING = 100;
const LOOSENESS = 100;
/**
 * The `shareOfTruncation` of one-site sweeps. They pass the energy at which two-site sweeps come to rest, and then
 * creep on, or waver with their random samples, by small parts of the error from truncation.
 */
const ONE_SITE_SHARE = 0.02;

/** How well a solver can know its energy. */
export interface Precision {
  readonly epsilon: number;
  /** The default, for energies of 1 or more. */
  readonly tolerance: number;
  /** Sweeps are not worth a change in energy that is this small beside the error from truncation. */
  readonly shareOfTruncation: number;
  /** As in `EigensolverBudget`. */
  readonly shareOfGain: number;
}

/** Tells from the sweeps so far which change in energy counts as none. */
export class ConvergenceTest {
  readonly sweeps: SweepRecord[];
  readonly precision: Precision;
  /** The largest that any sweep has met. */
  spectralWidth = 0;
  /** Of the last sweep, if they are known. */
  stats: SweepStats | undefined;
  /** Whether steps without a method take two sites. Once it is set, it stays. */
  takesTwoSites = false;
  readonly #options: SweepOptions<never>;

  constructor(sweeps: SweepRecord[], options: SweepOptions<never>, precision: Precision) {
    this.sweeps = sweeps;
    this.precision = precision;
    this.#options = options;
  }

  /** The likely error in the last sweep's energy. */
  get truncationError(): number {
    return (this.stats?.totalDiscarded ?? 0) * this.spectralWidth;
  }

  toleranceAt(energy: number): number {
    return this.#options.tolerance ?? this.#defaultToleranceAt(energy);
  }

  /** Whether a tolerance was given that is far coarser than the solver's own. */
  get isLoose(): boolean {
    return (this.#options.tolerance ?? 0) >= LOOSENESS * this.precision.tolerance;
  }

  /** A tolerance that was given may be too fine to tell two states apart. */
  searchToleranceAt(energy: number): number {
    return Math.max(this.toleranceAt(energy), this.#defaultToleranceAt(energy));
  }

  /** How far below the last sweep's state another must lie to replace it. */
  marginAt(energy: number): number {
    return 10 * this.searchToleranceAt(energy) + this.truncationError;
  }

  #defaultToleranceAt(energy: number): number {
    const { epsilon, tolerance, shareOfTruncation } = this.precision;
    const scale = Math.max(Math.abs(energy), this.spectralWidth);
    const truncationError = this.sweeps.at(-1)?.mixing === 0 ? this.truncationError : 0;
    return Math.max(
      tolerance * Math.min(1, scale),
      16 * epsilon * scale,
      shareOfTruncation * truncationError + this.#oneSiteError,
    );
  }

  /** Whether one-site steps have stopped nearing a tolerance that was given, which is finer than they can resolve. */
  get needsTwoSites(): boolean {
    const [last, before] = [-1, -2].map((at) => Math.abs(this.sweeps.at(at)?.energyChange ?? 0));
    const { tolerance = 0 } = this.#options;
    return tolerance > 0 && last > Math.max(tolerance, before / 2) && last <= this.#oneSiteError;
  }

  get #oneSiteError(): number {
    const discarded = this.sweeps.at(-1)?.mixing === 0 ? (this.stats?.oneSiteDiscarded ?? 0) : 0;
    return ONE_SITE_SHARE * discarded * this.spectralWidth;
  }

  /** Whether neither the last sweep, which had no mixer, nor all that would follow it change the energy. */
  get energyHasSettled(): boolean {
    const [{ energy, energyChange, mixing, gradientNorm }, before] = [
      this.sweeps.at(-1) as SweepRecord,
      this.sweeps.at(-2),
    ];
    // A round of VUMPS is judged by its gradient, which says more, unless a fine tolerance was given.
    if (gradientNorm !== undefined && (this.#options.tolerance === undefined || this.isLoose))
      return true;
    const tolerance = this.toleranceAt(energy);
    if (mixing > 0 || Math.abs(energyChange) > tolerance) return false;
    // Falls that shrink by the factor `rate` add up to far more than the last of them.
    const rate = energyChange / (before?.energyChange ?? 0);
    const rounding = Math.max(tolerance / 100, 16 * this.precision.epsilon * Math.abs(energy));
    const isCreeping = -energyChange > rounding && before !== undefined && rate > 0;
    return !isCreeping || -energyChange * rate <= 10 * tolerance * (1 - rate);
  }

  /** The budget for each of the `steps` of a sweep, which together stay well within the tolerance. */
  budget(op: string, pacer: Pacer, energy: number, steps: number): EigensolverBudget {
    const { krylovDim, restarts = 0 } = this.#options.eigensolver ?? {};
    const { epsilon } = this.precision;
    // Steps that end early can leave the sweeps going round in a cycle, whose mark is a rise in energy.
    const rises = this.sweeps.filter(
      ({ mixing, energyChange }) => mixing === 0 && energyChange > 0,
    );
    const shareOfGain = this.precision.shareOfGain / TIGHTENING ** rises.length;
    if (krylovDim !== undefined) return { op, pacer, restarts, krylovDim, shareOfGain };
    const rounding = epsilon * Math.abs(energy);
    const negligible = Math.max((1e-3 * this.toleranceAt(energy)) / steps, rounding);
    return { op, pacer, restarts, krylovDim: ADAPTIVE_KRYLOV_DIM, negligible, shareOfGain };
  }
}
