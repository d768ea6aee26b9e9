import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { checkTruncation, type Truncation, truncationKeys } from "../../truncation.js";
import type { Mps } from "../mps.js";

/** The rules of `Truncation`. An array gives a value for each sweep, and its last entry stays. */
export type TruncationSchedule = {
  readonly [Rule in keyof Truncation]?: number | readonly number[];
};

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

export interface DmrgOptions {
  /**
   * Unless they are given, `minSingularValue` is 1e-14, and `maxDim` is `[16, 32, 64, 128, 256]`.
   * Where `maxDiscardedWeight` is given, `maxDim` has no default.
   */
  readonly truncate?: TruncationSchedule;
  /** A sweep goes there and back. If left out, 30 more than the schedule takes to reach its end. */
  readonly maxSweeps?: number;
  /**
   * Stops when a sweep changes the energy by at most this much, once the schedule and the mixer
   * have ended. 0 runs every sweep. If left out, 1e-10, or the rounding error of the energy.
   */
  readonly tolerance?: number;
  /**
   * With `krylovDim`, each step takes that many products, `restarts + 1` times. Without it, a step
   * goes on while its energy still falls.
   */
  readonly eigensolver?: { readonly krylovDim?: number; readonly restarts?: number };
  /**
   * In the first sweeps, adds to each bond the states that the Hamiltonian leads to, without which
   * terms between distant sites can go unseen, and a little seeded noise, without which the state
   * can keep symmetries that are not in `conserve`. On if left out.
   */
  readonly mixer?: boolean;
  /** Finds the lowest state that is orthogonal to these. */
  readonly orthogonalTo?: readonly Mps[];
  /** Gets each record of `sweeps` as it is made. A promise that it returns is awaited. */
  readonly onSweep?: (record: SweepRecord) => unknown;
  /** Called after every step. */
  readonly onProgress?: (progress: SweepProgress) => void;
  readonly signal?: AbortSignal;
}

const DEFAULT_MAX_DIMS = [16, 32, 64, 128, 256];
const DEFAULT_MIN_SINGULAR_VALUE = 1e-14;
const DEFAULT_EXTRA_SWEEPS = 30;
const MIN_MIXING_SWEEPS = 2;

/** What one sweep does. */
export interface Stage {
  readonly truncate: Truncation;
  /** The weight of the mixer's states beside the state's own; 0 if it is off. */
  readonly mixing: number;
  /** Whether later sweeps will do the same, so that this one may end the run. */
  readonly isFinal: boolean;
}

/** The truncation of each sweep, up to the first that all later ones repeat. */
function truncationsOf(op: string, schedule: TruncationSchedule): Truncation[] {
  checkOptions(op, schedule, truncationKeys);
  const {
    maxDim = schedule.maxDiscardedWeight === undefined ? DEFAULT_MAX_DIMS : undefined,
    minSingularValue = DEFAULT_MIN_SINGULAR_VALUE,
  } = schedule;
  const lists = Object.entries({ ...schedule, maxDim, minSingularValue }).map(([rule, value]) => {
    const list: readonly unknown[] = Array.isArray(value) ? [...value] : [value];
    if (list.length === 0 || (Array.isArray(value) && list.includes(undefined))) {
      throw invalidArgument(op, `truncate.${rule}`, "a number, or a list of at least one", value);
    }
    return { rule, list };
  });
  const truncations = Array.from(
    { length: Math.max(...lists.map(({ list }) => list.length)) },
    (_, sweep) => {
      const rules = Object.fromEntries(
        lists.map(({ rule, list }) => [rule, list[Math.min(sweep, list.length - 1)]]),
      );
      checkTruncation(op, rules);
      checkInteger(op, "truncate.minDim", rules.minDim ?? 1, 1);
      return rules;
    },
  );
  const last = JSON.stringify(truncations.at(-1));
  return truncations.slice(
    0,
    truncations.findLastIndex((rules) => JSON.stringify(rules) !== last) + 2,
  );
}

/** Checks the options, and returns the number of sweeps and what each does. */
export function planSweeps(
  op: string,
  options: DmrgOptions,
): { maxSweeps: number; stageOf(sweep: number): Stage } {
  checkOptions(op, options, [
    "truncate",
    "maxSweeps",
    "tolerance",
    "eigensolver",
    "mixer",
    "orthogonalTo",
    "onSweep",
    "onProgress",
    "signal",
  ]);
  const {
    truncate = {},
    tolerance = 0,
    eigensolver = {},
    mixer = true,
    orthogonalTo = [],
  } = options;
  const truncations = truncationsOf(op, truncate);
  const { maxSweeps = truncations.length - 1 + DEFAULT_EXTRA_SWEEPS } = options;
  checkInteger(op, "maxSweeps", maxSweeps, 1);
  checkNumber(op, "tolerance", tolerance, 0);
  checkOptions(op, eigensolver, ["krylovDim", "restarts"]);
  const { krylovDim = 2, restarts = 0 } = eigensolver;
  checkInteger(op, "eigensolver.krylovDim", krylovDim, 2);
  checkInteger(op, "eigensolver.restarts", restarts, 0);
  checkOptional(op, "mixer", mixer, "boolean");
  checkArray(op, "orthogonalTo", orthogonalTo);
  checkOptional(op, "onSweep", options.onSweep, "function");
  checkOptional(op, "onProgress", options.onProgress, "function");

  // The last of several sweeps never mixes, since mixing spends some of the bond dimension.
  const mixingSweeps = mixer
    ? Math.min(Math.max(MIN_MIXING_SWEEPS, truncations.length - 1), Math.max(maxSweeps - 1, 1))
    : 0;
  return {
    maxSweeps,
    stageOf: (sweep: number): Stage => ({
      truncate: truncations[Math.min(sweep, truncations.length) - 1],
      mixing: sweep <= mixingSweeps ? Math.max(1e-2 * 0.1 ** sweep, 1e-7) : 0,
      isFinal: sweep >= truncations.length && sweep > mixingSweeps,
    }),
  };
}
