/** The loop of sweeps that `dmrg` and `idmrg` share, with its checkpoints. */

import { AbortError } from "../../errors.js";
import { digestOf } from "../../runtime/digest.js";
import { memoized } from "../../runtime/memo.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Method } from "../sweep/sweeper.js";
import { ConvergenceTest, type Precision } from "./convergence.js";
import { MixerSchedule } from "./mixer.js";
import type { SweepOptions, SweepRecord } from "./options.js";
import { BondSchedule, noiseWeight } from "./schedule.js";
import { type Finding, type Searcher, SearchSchedule } from "./search-schedule.js";
import type { SweepStats } from "./sweep.js";
import type { SweepSettings } from "./update.js";

/**
 * Why a run ended. With `"stuck"` the energy has settled, but the variance shows that the state is no
 * eigenstate, or it overlaps one that it was to avoid. With `"notLowest"` a lower state is known, which the sweeps cannot reach.
 */
export type DmrgStop = "converged" | "maxSweeps" | "stuck" | "notLowest";

const DEFAULT_EXTRA_SWEEPS = 50;

/** What `dmrg` and `idmrg` each do in their own way. */
export interface SweepAlgorithm<State> {
  readonly op: string;
  readonly pacer: Pacer;
  readonly precision: Precision;
  readonly hamiltonian: JordanMpo;
  /** As the options give it. */
  readonly method: Method | undefined;
  /** How many steps of a sweep share the tolerance. */
  readonly steps: number;
  /** How many sweep at once, and so may take as many times the sweeps. 1 if left out. */
  readonly segments?: number;
  /** Each of these is that of the state as it is now. */
  energy(): number;
  maxDim(): number;
  /** A checkpoint's state, and as plain data what else the algorithm needs to go on from there. */
  checkpoint(): Promise<{ state: State; own?: object }>;
  /** Gets that data, if the run is to go on as it would have. */
  resume?(own: object): Promise<void>;
  /** The state for a checkpoint if the first sweep is stopped. */
  start(): State;
  sweep(
    settings: SweepSettings,
    test: ConvergenceTest,
  ): Promise<SweepStats & Pick<SweepRecord, "gradientNorm">>;
  /** Called before each sweep. True if it has begun again on a longer unit cell. */
  restart?(): Promise<boolean>;
  /** Judges a state whose energy has settled. With no verdict, the sweeps go on. */
  judge(test: ConvergenceTest, stats: SweepStats): Promise<"converged" | "stuck" | undefined>;
  /** A run that is part of a search has none. */
  readonly search: Searcher | undefined;
  /** Whether the search also tries other unit cells. */
  readonly hasCell: boolean;
}

/** What the schedules know that the records do not show. Files in use depend on these keys. */
interface Memory {
  readonly spread: number;
  readonly isGrown: boolean;
  readonly lateMixingSweeps: number;
  readonly mixerStart: number;
  readonly retries: number;
  readonly takesTwoSites?: boolean;
  /** Once the search has been made. */
  readonly finding?: Finding;
  /** That of the algorithm. */
  readonly own?: object;
  readonly tally: Pick<SweepStats, "discardedWeight" | "totalDiscarded"> & {
    /** Older checkpoints lack it, and `takesTwoSites` too. */
    oneSiteDiscarded?: number;
    spread: number;
    hasBareBond: boolean;
  };
}

/** The last record of a checkpoint also has the memory, and what that holds for. Older ones lack the `operator`. */
type SavedRecord = SweepRecord & {
  readonly saved?: { settings: string; operator?: string; memory: Memory };
};

/** What the algorithm has left in the last record of a checkpoint. */
export const ownMemoryIn = (after: readonly SavedRecord[] = []): object | undefined =>
  after.at(-1)?.saved?.memory.own;

const digestOfMpo = memoized(({ tensors }: JordanMpo) => digestOf(tensors));

interface Schedules {
  readonly bonds: BondSchedule;
  readonly mixer: MixerSchedule;
  readonly search: SearchSchedule;
  readonly test: ConvergenceTest;
}

function memoryOf({ bonds, mixer, search, test }: Schedules): Memory {
  const stats = test.stats as SweepStats;
  const { spectralWidth: spread, hasUnsaturatedBond: hasBareBond, ...weights } = stats;
  return {
    spread: test.spectralWidth,
    isGrown: bonds.isGrown,
    lateMixingSweeps: mixer.lateSweeps,
    mixerStart: mixer.start,
    retries: mixer.retries,
    takesTwoSites: test.takesTwoSites,
    finding: search.finding,
    tally: { ...weights, spread, hasBareBond },
  };
}

function restore(memory: Memory, { bonds, mixer, search, test }: Schedules): void {
  const { spread: spectralWidth, hasBareBond: hasUnsaturatedBond, ...weights } = memory.tally;
  test.takesTwoSites = memory.takesTwoSites ?? false;
  test.stats = { oneSiteDiscarded: 0, ...weights, spectralWidth, hasUnsaturatedBond };
  test.spectralWidth = memory.spread;
  bonds.isGrown = memory.isGrown;
  mixer.lateSweeps = memory.lateMixingSweeps;
  mixer.start = memory.mixerStart;
  mixer.retries = memory.retries;
  search.finding = memory.finding;
}

export async function sweepUntilConverged<State>(
  algorithm: SweepAlgorithm<State>,
  options: SweepOptions<State>,
): Promise<{ stop: DmrgStop; warnings: string[]; leastEnergy?: number; test: ConvergenceTest }> {
  const { op, pacer, precision } = algorithm;
  const { truncate = {}, tolerance, seed = 0, onSweep, onCheckpoint, signal } = options;
  const after: readonly SavedRecord[] = options.after ?? [];
  const sweeps: SweepRecord[] = after.map(({ saved: _, ...record }) => record);
  const test = new ConvergenceTest(sweeps, options as SweepOptions<never>, precision);
  const bonds = new BondSchedule(
    op,
    truncate,
    options.maxSweeps === undefined,
    algorithm.hamiltonian.tensors[0].spins !== undefined,
  );
  const mixer = new MixerSchedule(test, algorithm.hamiltonian.hasLongTerms);
  const maxSweeps =
    options.maxSweeps ??
    Math.max(after.length, bonds.truncations.length - 1) +
      DEFAULT_EXTRA_SWEEPS * (algorithm.segments ?? 1);
  const course = [bonds.truncations, options.maxSweeps, tolerance, options.eigensolver];
  const settings = JSON.stringify([
    ...course,
    options.mixer,
    ...(algorithm.method ? [algorithm.method] : []),
    ...(options.search === false ? ["no search"] : []),
  ]);
  // A fixed eigensolver asks for steps that can be compared with those of other programs.
  const isFixed = options.eigensolver?.krylovDim !== undefined;
  const dropsNoise =
    !isFixed && (truncate.minSingularValue ?? truncate.maxDiscardedWeight) === undefined;
  const floor = dropsNoise ? { maxDiscardedWeight: noiseWeight(precision.epsilon) } : {};
  const {
    maxDim: final,
    maxDiscardedWeight,
    minSingularValue,
  } = bonds.truncations[bonds.truncations.length - 1];
  const search = new SearchSchedule(
    (options.search ?? options.mixer !== false) ? algorithm.search : undefined,
    {
      op,
      pacer,
      signal,
      seed,
      test,
      truncate: { maxDim: final, maxDiscardedWeight, minSingularValue, ...floor },
    },
    bonds.truncations.length,
  );
  const schedules = { bonds, mixer, search, test };

  // On another course than the saved run's, truncation may keep other states, and settle at another energy.
  const last = after.at(-1);
  // Another Hamiltonian may give the state the same energy.
  const operator = (): string => digestOfMpo(algorithm.hamiltonian);
  if (last?.saved?.settings === settings && (last.saved.operator ?? operator()) === operator()) {
    const rounding =
      1e3 * precision.epsilon * Math.max(Math.abs(algorithm.energy()), last.saved.memory.spread);
    if (Math.abs(algorithm.energy() - last.energy) <= rounding) {
      restore(last.saved.memory, schedules);
      if (last.saved.memory.own) await algorithm.resume?.(last.saved.memory.own);
    }
  }

  for (;;) {
    const hasSettled = test.stats && bonds.isGrown && test.energyHasSettled;
    const verdict = hasSettled ? await algorithm.judge(test, test.stats as SweepStats) : undefined;
    const mixesAgain = verdict === "stuck" && options.mixer !== false && mixer.tryRestart();
    const isAtRest = verdict !== undefined && !mixesAgain;
    const mayEnd = test.stats !== undefined && tolerance !== 0;
    const [before, hasSweepsLeft] = [algorithm.energy(), sweeps.length < maxSweeps];
    const adopt = await search.searchIfDue(isAtRest, mayEnd);
    if (adopt && hasSweepsLeft) {
      await adopt();
      bonds.isGrown = false;
      mixer.restart();
    } else if (
      !hasSweepsLeft ||
      (mayEnd && (isAtRest || (algorithm.hasCell && (await search.isHopeless()))))
    ) {
      const lower = search.lowerThan(before);
      const ending = lower && (hasSweepsLeft || lower.isOnOtherCell ? "notLowest" : "maxSweeps");
      const { doubt, leastEnergy } = search.finding ?? {};
      const warning = lower?.warning ?? doubt;
      return {
        stop: ending ?? verdict ?? "maxSweeps",
        warnings: warning ? [warning] : [],
        leastEnergy,
        test,
      };
    }

    if (await algorithm.restart?.()) {
      bonds.isGrown = false;
      mixer.restart();
    }

    const began = performance.now();
    const reached = sweeps.reduce((most, { maxDim }) => Math.max(most, maxDim), algorithm.maxDim());
    const { truncate: rules, limit } = bonds.next(sweeps.length, reached);
    // The last of several sweeps never mixes, since mixing spends some of the bond dimension.
    const mixes = options.mixer !== false && (sweeps.length === 0 || sweeps.length + 1 < maxSweeps);
    const mixing = mixes ? mixer.next(limit === Infinity || (limit > 0 && bonds.isGrown)) : 0;
    test.takesTwoSites ||= isFixed || test.needsTwoSites;
    const method = algorithm.method ?? (test.takesTwoSites ? "two-site" : undefined);
    const budget = test.budget(op, pacer, before, algorithm.steps);
    // Noise too can lead out of a metastable state.
    const noiseNorm = options.search === false ? 0 : undefined;
    const lastWeight = sweeps.at(-1)?.discardedWeight;
    let gradientNorm: number | undefined;
    try {
      ({ gradientNorm, ...test.stats } = await algorithm.sweep(
        {
          truncate: { ...rules, ...floor },
          method,
          mixing,
          noiseNorm,
          seed,
          budget,
          lastWeight,
          isGrown: bonds.isGrown,
        },
        test,
      ));
    } catch (error) {
      // A half-swept state is never saved, since a run would go on from it on another course.
      if (error instanceof AbortError && sweeps.length === after.length)
        await onCheckpoint?.({ state: algorithm.start(), sweeps: after });
      throw error;
    }
    const { discardedWeight, spectralWidth } = test.stats as SweepStats;
    const [sweep, energy, maxDim] = [sweeps.length + 1, algorithm.energy(), algorithm.maxDim()];
    const [energyChange, seconds] = [energy - before, (performance.now() - began) / 1000];
    const record = {
      sweep,
      energy,
      energyChange,
      maxDim,
      discardedWeight,
      mixing,
      ...(gradientNorm !== undefined && { gradientNorm }),
      seconds,
    };
    test.spectralWidth = Math.max(test.spectralWidth, spectralWidth);
    // A bond at its limit may be full of rounding errors alone.
    bonds.isGrown =
      limit > 0 && !(bonds.isFull(maxDim, limit) && discardedWeight > precision.epsilon ** 1.5);
    if (onCheckpoint) {
      const { state, own } = await algorithm.checkpoint();
      const memory = { ...memoryOf(schedules), ...(own && { own }) };
      const saved: SavedRecord = { ...record, saved: { settings, operator: operator(), memory } };
      await onCheckpoint({ state, sweeps: [...sweeps, saved] });
    }
    sweeps.push(record);
    await onSweep?.(record);
  }
}
