import { ruleOf } from "@unitensor/core-storage";
import { scope } from "@unitensor/core-tensor";
import { takeNumbers } from "../../krylov/numbers.js";
import { budgetFor } from "../../runtime/budget.js";
import { Pacer } from "../../runtime/pacer.js";
import { spinOf } from "../../symmetry/symmetry.js";
import { squaredNormOfImage } from "../measure/expectation.js";
import type { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import { searchFinite } from "../search/finite.js";
import { ResidentState, workspaceFor } from "../sectors/sites.js";
import { readAll } from "../site-tensors.js";
import { rightCanonical } from "../states/canonical.js";
import { checkProblem, readHamiltonian } from "../sweep/checks.js";
import type { ConvergenceTest } from "./convergence.js";
import { type DmrgStop, sweepUntilConverged } from "./driver.js";
import { type Extrapolation, extrapolate } from "./extrapolation.js";
import { OwnSweeps } from "./finite-sweeps.js";
import { checkDmrgOptions, type DmrgOptions, type SweepRecord } from "./options.js";
import type { Ranks } from "./shared/messages.js";
import { SharedSweeps } from "./shared/shared-sweeps.js";
import { type SweepStats, stepsOfSweep } from "./sweep.js";

export type { DmrgStop };

export interface DmrgResult {
  /** The expectation value of the Hamiltonian in `state`. */
  readonly energy: number;
  /** Normalised, and on the device of the inputs. */
  readonly state: Mps;
  /** Whether more sweeps would change nothing, and no lower state is known. The error from truncation remains: see `extrapolation`. */
  readonly converged: boolean;
  readonly stop: DmrgStop;
  /** Why the state may not be the lowest, in sentences. */
  readonly warnings: readonly string[];
  /** The largest of the last sweep. */
  readonly discardedWeight: number;
  /** ⟨H²⟩ − ⟨H⟩², or null if it was not asked for. */
  readonly variance: number | null;
  /** The energy without truncation, or null if the run has not converged, has warnings or gives no estimate. */
  readonly extrapolation: Extrapolation | null;
  readonly sweeps: readonly SweepRecord[];
}

const OP = "dmrg";
const PRECISION = { tolerance: 1e-10, shareOfTruncation: 1e-6, shareOfGain: 0.005 };

/**
 * The largest variance of a state that sweeps cannot improve. One that is stuck exceeds it by orders of
 * magnitude, so the factors are generous.
 */
function explainedVariance(
  test: ConvergenceTest,
  { totalDiscarded }: SweepStats,
  energy: number,
): number {
  const { spectralWidth: width, precision } = test;
  return (
    1e4 *
    (totalDiscarded * width ** 2 +
      test.toleranceAt(energy) * width +
      precision.epsilon * energy ** 2)
  );
}

/** Near the end of the chain, every multiplet on a bond is about as large as that of the whole state. */
function largeSpinWarnings(
  { chain, charge }: Mps,
  { maxDim, discardedWeight }: SweepRecord,
): string[] {
  const size = spinOf(chain.symmetries, charge) + 1;
  if (size < 5 || maxDim >= 16 * size || discardedWeight < 1e-9) return [];
  return [
    `A multiplet of this total spin has ${size} states, so the bonds have room for only a few. Raise maxDim to ${32 * size} or more, or conserve Sz.`,
  ];
}

/**
 * Finds the lowest state of a Hamiltonian by DMRG, among those with the charges of `start`.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or is on another chain than a state.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, state } = await dmrg(h, start, { truncate: { maxDim: 64 } });
 */
export function dmrg(hamiltonian: Mpo, start: Mps, options: DmrgOptions = {}): Promise<DmrgResult> {
  return dmrgOn(undefined, hamiltonian, start, options);
}

/** `dmrg` as the first of several `ranks`, whose others serve it. They take no state to avoid. */
export async function dmrgOn(
  ranks: Ranks | undefined,
  hamiltonian: Mpo,
  start: Mps,
  options: DmrgOptions,
): Promise<DmrgResult> {
  checkProblem(OP, hamiltonian, start, "the start");
  checkDmrgOptions(OP, options);
  const { orthogonalTo = [], onProgress } = options;
  for (const state of orthogonalTo)
    checkProblem(OP, hamiltonian, state, "each state in orthogonalTo");
  const pacer = new Pacer(OP, options.signal);
  await pacer.pause();
  const mpo = await readHamiltonian(OP, hamiltonian);

  using workspace = workspaceFor(
    OP,
    start.device,
    [hamiltonian, start, ...orthogonalTo].map(({ dtype }) => dtype),
    budgetFor(OP, start.device, options.memory),
  );
  const [tensors, ...others] = (await Promise.all([start, ...orthogonalTo].map(readAll))).map(
    (own) => rightCanonical(OP, own).tensors,
  );
  const avoided = others.map((own) => ResidentState.of(workspace, own));
  const chain = ranks
    ? new SharedSweeps(ranks, workspace, mpo, start.chain, options)
    : new OwnSweeps(workspace, mpo, avoided);
  let energy = await chain.begin(tensors);
  const epsilon = Math.max(...[hamiltonian, start].map(({ dtype }) => ruleOf(dtype).epsilon));
  const steps = stepsOfSweep(start.length);
  const current = async (): Promise<Mps> => {
    const { state } = await chain.whole();
    return scope(() => Mps.fromTensors(start.chain, state.tensors()));
  };
  let variance: number | undefined;
  const varianceNow = async (): Promise<number> => {
    const whole = await chain.whole();
    const [square] = await takeNumbers(
      scope(() => squaredNormOfImage(hamiltonian, whole.state.tensors())),
    );
    return Math.max(0, square.re - (await whole.energy()) ** 2);
  };

  const {
    stop,
    warnings,
    leastEnergy = Infinity,
    test,
  } = await sweepUntilConverged(
    {
      op: OP,
      pacer,
      precision: { epsilon, ...PRECISION },
      hamiltonian: mpo,
      method: options.method,
      steps,
      segments: chain.segments,
      energy: () => energy,
      maxDim: () => chain.maxDim,
      checkpoint: async () => ({ state: await current() }),
      start: () => start.to(start.device),
      async sweep(settings, known) {
        const sweep = known.sweeps.length + 1;
        const swept = await chain.sweep(settings, known, (step, local) =>
          onProgress?.({ sweep, step, steps: chain.steps, energy: local }),
        );
        [energy, variance] = [swept.energy, undefined];
        return swept.stats;
      },
      // A local minimum has more variance than truncation explains, or overlaps a state that was to be avoided.
      async judge(known, stats) {
        // The sweeps can miss a term only where a bond lacks the states that it leads to.
        if (stats.hasUnsaturatedBond) variance = await varianceNow();
        const isStuck = (variance ?? 0) > explainedVariance(known, stats, energy);
        return isStuck || (await chain.overlapsAvoided()) ? "stuck" : "converged";
      },
      hasCell: false,
      async search(settings) {
        const { state, energy: exactEnergy } = await chain.whole();
        const { finding, lower } = await searchFinite(
          { hamiltonian: mpo, state, avoided },
          start,
          await exactEnergy(),
          settings,
        );
        if (lower === undefined) return { finding };
        const adopt = async (): Promise<void> => void (await chain.begin(lower));
        return { finding, adopt };
      },
    },
    options,
  );

  if (options.variance) variance ??= await varianceNow();
  const { sweeps, stats } = test;
  const converged = stop === "converged";
  warnings.push(...largeSpinWarnings(start, sweeps[sweeps.length - 1]));
  using found = await current();
  energy = await (await chain.whole()).energy();
  const budget = test.budget(OP, pacer, energy, steps);
  const extrapolation =
    converged && warnings.length === 0 && stats && options.extrapolate !== false
      ? await extrapolate(chain, { energy, stats, error: test.toleranceAt(energy) }, budget)
      : null;
  return {
    energy,
    state: found.to(found.device),
    converged,
    stop,
    warnings,
    discardedWeight: sweeps[sweeps.length - 1].discardedWeight,
    variance: options.variance ? (variance as number) : null,
    extrapolation: extrapolation && {
      ...extrapolation,
      error: Math.max(extrapolation.error, extrapolation.energy - leastEnergy),
    },
    sweeps,
  };
}
