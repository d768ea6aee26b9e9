import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { MemoryOptions } from "../../runtime/budget.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import type { Mps } from "../mps.js";
import { type TruncationSchedule, truncationsOf } from "./schedule.js";

/** What one sweep achieved. */
export interface SweepRecord {
  /** Counted from 1. */
  readonly sweep: number;
  /** Of the state as the sweep left it, after truncation. */
  readonly energy: number;
  /** From the sweep before, or for the first sweep from the start. */
  readonly energyChange: number;
  /** The largest bond dimension of that state. */
  readonly maxDim: number;
  /** The largest of any step. */
  readonly discardedWeight: number;
  /** The weight of the mixer, or 0 if it was off. */
  readonly mixing: number;
  /** Given where the sweep was a round of VUMPS: the norm of the energy's gradient at its end, over the width of the local spectrum. */
  readonly gradientNorm?: number;
  readonly seconds: number;
}

/** Where the current sweep stands. */
export interface SweepProgress {
  readonly sweep: number;
  /** How many of its `steps` are done. */
  readonly step: number;
  readonly steps: number;
  /** Of the last step, before truncation. */
  readonly energy: number;
}

/** All that a run needs to go on: pass `state` as the start, and `sweeps` as `after`. */
export interface Checkpoint<State = Mps> {
  /** Yours to keep or dispose of. */
  readonly state: State;
  /** Plain data, to be kept whole: the last record also holds what the solver has learnt. */
  readonly sweeps: readonly SweepRecord[];
}

/** What `dmrg` and `idmrg` both take. */
export interface SweepOptions<State> {
  /**
   * `maxDim` is 256 if left out, or has no limit where `maxDiscardedWeight` is given. Without that or `minSingularValue`,
   * a weight as small as the rounding error is dropped. Without `maxSweeps`, the bonds double each sweep up to a single `maxDim`.
   */
  readonly truncate?: TruncationSchedule;
  /** A sweep goes there and back. If left out, 50 more than the schedule takes to reach its end. */
  readonly maxSweeps?: number;
  /**
   * The change in energy, over a sweep, that counts as none. 0 runs every sweep. If left out, 1e-10 (1e-9 in `idmrg`), less
   * for small energies, and more where that is far below the error from truncation.
   */
  readonly tolerance?: number;
  /**
   * With `krylovDim`, each step takes that many Lanczos iterations, `restarts + 1` times. Without it,
   * Lanczos runs until the energy stops falling.
   */
  readonly eigensolver?: { readonly krylovDim?: number; readonly restarts?: number };
  /**
   * While it helps, adds to each bond the states that the Hamiltonian leads to, without which
   * terms between distant sites can go unseen, and a little noise, without which the state
   * can keep symmetries that are not in `conserve`. On if left out.
   */
  readonly mixer?: boolean;
  /**
   * Once the sweeps have come to rest, looks for a lower state from other starts, and goes on from it. On if
   * left out, unless the mixer is off. With `false` the mixer also adds no noise, so that a metastable start stays.
   */
  readonly search?: boolean;
  /** Of the mixer's noise and of the search. 0 if left out. */
  readonly seed?: number;
  /** The sweeps that led to the start. The schedule, the mixer and the count of sweeps go on from them. */
  readonly after?: readonly SweepRecord[];
  /** Gets each record of `sweeps` as it is made. A promise that it returns is awaited. */
  readonly onSweep?: (record: SweepRecord) => unknown;
  /** Called after each sweep, before `onSweep`, and with the start if the signal stops the first. A promise that it returns is awaited. */
  readonly onCheckpoint?: (checkpoint: Checkpoint<State>) => unknown;
  /** Called after every step. */
  readonly onProgress?: (progress: SweepProgress) => void;
  readonly signal?: AbortSignal;
}

export interface DmrgOptions extends SweepOptions<Mps> {
  /**
   * How many sites a step optimises together. One site comes with an expansion of its bond. If left out, each step
   * takes the cheaper, or two sites where `eigensolver.krylovDim` is given.
   */
  readonly method?: "one-site" | "two-site";
  /** Finds the lowest state that is orthogonal to these. */
  readonly orthogonalTo?: readonly Mps[];
  /** Whether the result has the variance of the energy. Not if left out. */
  readonly variance?: boolean;
  /** Whether a converged result has an `extrapolation`, which takes half a sweep with half the bond dimension. Yes if left out. */
  readonly extrapolate?: boolean;
  /** A budget, past which environments and site tensors go to a scratch folder. */
  readonly memory?: MemoryOptions;
}

export const SWEEP_KEYS = [
  "truncate",
  "maxSweeps",
  "tolerance",
  "eigensolver",
  "mixer",
  "search",
  "seed",
  "after",
  "onSweep",
  "onCheckpoint",
  "onProgress",
  "signal",
] as const;

export function checkSweepOptions<State>(op: string, options: SweepOptions<State>): void {
  const { truncate = {}, maxSweeps = 1, tolerance = 0, eigensolver = {} } = options;
  truncationsOf(op, truncate);
  checkInteger(op, "maxSweeps", maxSweeps, 1);
  checkNumber(op, "tolerance", tolerance, 0);
  checkOptions(op, eigensolver, ["krylovDim", "restarts"], KEY_SYNONYMS);
  const { krylovDim = 2, restarts = 0 } = eigensolver;
  checkInteger(op, "eigensolver.krylovDim", krylovDim, 2);
  checkInteger(op, "eigensolver.restarts", restarts, 0);
  for (const key of ["mixer", "search"] as const) checkOptional(op, key, options[key], "boolean");
  const { seed = 0, after = [] } = options;
  if (checkInteger(op, "seed", seed, 0) >= 2 ** 32)
    throw invalidArgument(op, "seed", "less than 2^32", seed);
  checkArray(op, "after", after);
  const isRecord = (record: SweepRecord, i: number): boolean =>
    record?.sweep === i + 1 &&
    [record.energy, record.energyChange, record.discardedWeight, record.mixing].every(
      Number.isFinite,
    );
  if (![...after].every(isRecord))
    throw invalidArgument(op, "after", "the sweeps of an earlier run", after);
  for (const key of ["onSweep", "onCheckpoint", "onProgress"] as const)
    checkOptional(op, key, options[key], "function");
}

export function checkDmrgOptions(op: string, options: DmrgOptions): void {
  checkOptions(
    op,
    options,
    [...SWEEP_KEYS, "method", "orthogonalTo", "variance", "extrapolate", "memory"],
    KEY_SYNONYMS,
  );
  checkSweepOptions(op, options);
  const { method, orthogonalTo = [] } = options;
  if (![undefined, "one-site", "two-site"].includes(method))
    throw invalidArgument(op, "method", '"one-site" or "two-site"', method);
  checkArray(op, "orthogonalTo", orthogonalTo);
  for (const key of ["variance", "extrapolate"] as const)
    checkOptional(op, key, options[key], "boolean");
}
