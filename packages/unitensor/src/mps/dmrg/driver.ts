/** The loop of sweeps that `dmrg` and `idmrg` share, with its checkpoints. */
import { AbortError } from "../../errors.js";
import { digestOf } from "../../runtime/digest.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Method } from "../sweep/sweeper.js";
import { ConvergenceTest, type Precision } from "./convergence.js";
import { MixerSchedule } from "./mixer.js";
import type { SweepOptions, SweepRecord } from "./options.js";
import { BondSchedule, noiseWeight } from "./schedule.js";
import type { SweepStats } from "./sweep.js";
import type { SweepSettings } from "./update.js";

/**
 * Why a run ended. With `"stuck"` the energy has settled, but the variance shows that the state is no
 * eigenstate, or it overlaps one that it was to avoid.
 */
export type DmrgStop = "converged" | "maxSweeps" | "stuck";

const DEFAULT_EXTRA_SWEEPS = 50;

export interface GroundStateSearch<State> {
  readonly op: string;
  readonly pacer: Pacer;
  readonly precision: Precision;
  readonly hamiltonian: JordanMpo;
  /** As the options give it. */
  readonly method: Method | undefined;
  /** How many steps of a sweep share the tolerance. */
  readonly steps: number;
  /** Each of these is that of the state as it is now. */
  energy(): number;
  maxDim(): number;
  state(): State;
  /** The state for a checkpoint if the first sweep is stopped. */
  start(): State;
  sweep(settings: SweepSettings, before: readonly SweepRecord[]): Promise<SweepStats>;
  /** Judges a state whose energy has settled. With no verdict, the sweeps go on. */
  judge(test: ConvergenceTest, stats: SweepStats): Promise<"converged" | "stuck" | undefined>;
}

/** What the schedules know that the records do not show. Files in use depend on these keys. */
interface Memory {
  readonly spread: number;
  readonly isGrown: boolean;
  readonly lateMixingSweeps: number;
  readonly mixerStart: number;
  readonly retries: number;
  readonly takesTwoSites?: boolean;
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

function memoryOf(bonds: BondSchedule, mixer: MixerSchedule, test: ConvergenceTest): Memory {
  const stats = test.stats as SweepStats;
  const { spectralWidth: spread, hasUnsaturatedBond: hasBareBond, ...weights } = stats;
  return {
    spread: test.spectralWidth,
    isGrown: bonds.isGrown,
    lateMixingSweeps: mixer.lateSweeps,
    mixerStart: mixer.start,
    retries: mixer.retries,
    takesTwoSites: test.takesTwoSites,
    tally: { ...weights, spread, hasBareBond },
  };
}

function restore(
  memory: Memory,
  bonds: BondSchedule,
  mixer: MixerSchedule,
  test: ConvergenceTest,
): void {
  const { spread: spectralWidth, hasBareBond: hasUnsaturatedBond, ...weights } = memory.tally;
  test.takesTwoSites = memory.takesTwoSites ?? false;
  test.stats = { oneSiteDiscarded: 0, ...weights, spectralWidth, hasUnsaturatedBond };
  test.spectralWidth = memory.spread;
  bonds.isGrown = memory.isGrown;
  mixer.lateSweeps = memory.lateMixingSweeps;
  mixer.start = memory.mixerStart;
  mixer.retries = memory.retries;
}

export async function sweepUntilConverged<State>(
  search: GroundStateSearch<State>,
  options: SweepOptions<State>,
): Promise<{ stop: DmrgStop; test: ConvergenceTest }> {
  const { op, pacer, precision, steps } = search;
  const { truncate = {}, tolerance, seed = 0, onSweep, onCheckpoint } = options;
  const after: readonly SavedRecord[] = options.after ?? [];
  const sweeps: SweepRecord[] = after.map(({ saved: _, ...record }) => record);
  const test = new ConvergenceTest(sweeps, options as SweepOptions<never>, precision);
  const bonds = new BondSchedule(op, truncate, options.maxSweeps === undefined);
  const mixer = new MixerSchedule(test, search.hamiltonian.hasLongTerms);
  const maxSweeps =
    options.maxSweeps ??
    Math.max(after.length, bonds.truncations.length - 1) + DEFAULT_EXTRA_SWEEPS;
  const course = [bonds.truncations, options.maxSweeps, tolerance, options.eigensolver];
  const settings = JSON.stringify([
    ...course,
    options.mixer,
    ...(search.method ? [search.method] : []),
  ]);
  // A fixed eigensolver asks for steps that can be compared with those of other programs.
  const isFixed = options.eigensolver?.krylovDim !== undefined;
  const dropsNoise =
    !isFixed && (truncate.minSingularValue ?? truncate.maxDiscardedWeight) === undefined;
  const floor = dropsNoise ? { maxDiscardedWeight: noiseWeight(precision.epsilon) } : {};

  // On another course than the saved run's, truncation may keep other states, and settle at another energy.
  const last = after.at(-1);
  // Another Hamiltonian may give the state the same energy.
  const operator = (onCheckpoint || last) && digestOf(search.hamiltonian.tensors);
  if (last?.saved?.settings === settings && (last.saved.operator ?? operator) === operator) {
    const rounding =
      1e3 * precision.epsilon * Math.max(Math.abs(search.energy()), last.saved.memory.spread);
    if (Math.abs(search.energy() - last.energy) <= rounding)
      restore(last.saved.memory, bonds, mixer, test);
  }

  for (;;) {
    const hasSettled = test.stats && bonds.isGrown && test.energyHasSettled;
    const verdict = hasSettled ? await search.judge(test, test.stats as SweepStats) : undefined;
    const sweepsAgain =
      verdict === undefined ||
      tolerance === 0 ||
      (verdict === "stuck" && options.mixer !== false && mixer.tryRestart());
    if (!sweepsAgain || sweeps.length >= maxSweeps) return { stop: verdict ?? "maxSweeps", test };

    const [began, before] = [performance.now(), search.energy()];
    const reached = sweeps.reduce((most, { maxDim }) => Math.max(most, maxDim), search.maxDim());
    const { truncate: rules, limit } = bonds.next(sweeps.length, reached);
    // The last of several sweeps never mixes, since mixing spends some of the bond dimension.
    const mixes = options.mixer !== false && (sweeps.length === 0 || sweeps.length + 1 < maxSweeps);
    const mixing = mixes ? mixer.next(limit === Infinity || (limit > 0 && bonds.isGrown)) : 0;
    test.takesTwoSites ||= isFixed || test.needsTwoSites;
    const method = search.method ?? (test.takesTwoSites ? "two-site" : undefined);
    const budget = test.budget(op, pacer, before, steps);
    try {
      test.stats = await search.sweep(
        { truncate: { ...rules, ...floor }, method, mixing, seed, budget },
        sweeps,
      );
    } catch (error) {
      // A half-swept state is never saved, since a run would go on from it on another course.
      if (error instanceof AbortError && sweeps.length === after.length)
        await onCheckpoint?.({ state: search.start(), sweeps: after });
      throw error;
    }
    const { discardedWeight, spectralWidth } = test.stats;
    const [sweep, energy, maxDim] = [sweeps.length + 1, search.energy(), search.maxDim()];
    const [energyChange, seconds] = [energy - before, (performance.now() - began) / 1000];
    const record = { sweep, energy, energyChange, maxDim, discardedWeight, mixing, seconds };
    test.spectralWidth = Math.max(test.spectralWidth, spectralWidth);
    // A bond at its limit may be full of rounding errors alone.
    bonds.isGrown = limit > 0 && !(maxDim >= limit && discardedWeight > precision.epsilon ** 1.5);
    const memory = memoryOf(bonds, mixer, test);
    const saved: SavedRecord = { ...record, saved: { settings, operator, memory } };
    await onCheckpoint?.({ state: search.state(), sweeps: [...sweeps, saved] });
    sweeps.push(record);
    await onSweep?.(record);
  }
}
