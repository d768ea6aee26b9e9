import { ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { AbortError } from "../../errors.js";
import { takeNumbers } from "../../krylov/basis.js";
import { Pacer } from "../../runtime/pacer.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { checkHermitian, checkProblem } from "../effective/checks.js";
import { Hamiltonian } from "../effective/hamiltonian.js";
import { squaredNormOfImage } from "../measure/expectation.js";
import type { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import { largestBond, readAll, tensorsOf } from "../site-tensors.js";
import { rightCanonical } from "../states/canonical.js";
import { type Extrapolation, extrapolate } from "./extrapolation.js";
import { checkDmrgOptions, type DmrgOptions, type SweepRecord } from "./options.js";
import { Pilot } from "./pilot.js";
import { Sweeper, type Tally } from "./sweeper.js";

/**
 * Why a run ended. With `"stuck"` the energy has settled, but the variance shows that the state is no
 * eigenstate, or it overlaps one that it was to avoid.
 */
export type DmrgStop = "converged" | "maxSweeps" | "stuck";

export interface DmrgResult {
  /** The expectation value of the Hamiltonian in `state`. */
  readonly energy: number;
  /** Normalised, and on the device of the inputs. */
  readonly state: Mps;
  /** Whether more sweeps would change nothing. The error from truncation remains: see `extrapolation`. */
  readonly converged: boolean;
  readonly stop: DmrgStop;
  /** The largest of the last sweep. */
  readonly discardedWeight: number;
  /** ⟨H²⟩ − ⟨H⟩², or null if it was not asked for. */
  readonly variance: number | null;
  /** The energy without truncation, or null if the run has not converged or gives no estimate. */
  readonly extrapolation: Extrapolation | null;
  readonly sweeps: readonly SweepRecord[];
}

const OP = "dmrg";
const PRECISION = { tolerance: 1e-10, shareOfTruncation: 1e-6 };
/** A state with more weight than this in an excluded one has not converged. */
const MAX_SQUARED_OVERLAP = 1e-4;

async function canonicalTensors(state: Mps): Promise<UniTensor[]> {
  return rightCanonical(OP, await readAll(state)).tensors;
}

async function varianceOf(hamiltonian: Mpo, { tensors }: Sweeper, energy: number): Promise<number> {
  const [square] = await takeNumbers(squaredNormOfImage(tensorsOf(hamiltonian), tensors));
  return Math.max(0, square.re - energy ** 2);
}

/**
 * The largest variance of a state that sweeps cannot improve. One that is stuck exceeds it by orders of
 * magnitude, so the factors are generous.
 */
function explainedVariance(
  pilot: Pilot,
  { totalDiscarded }: Tally,
  energy: number,
  epsilon: number,
): number {
  const { spread } = pilot;
  return (
    1e4 *
    (totalDiscarded * spread ** 2 + pilot.toleranceAt(energy) * spread + epsilon * energy ** 2)
  );
}

/**
 * Finds the lowest state of a Hamiltonian by two-site DMRG, among those with the charges of `start`.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or is on another chain than a state.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, state } = await dmrg(h, start, { truncate: { maxDim: 64 } });
 */
export async function dmrg(
  hamiltonian: Mpo,
  start: Mps,
  options: DmrgOptions = {},
): Promise<DmrgResult> {
  checkProblem(OP, hamiltonian, start, "the start");
  checkDmrgOptions(OP, options);
  const { orthogonalTo = [], after = [], onSweep, onCheckpoint, onProgress } = options;
  for (const state of orthogonalTo)
    checkProblem(OP, hamiltonian, state, "each state in orthogonalTo");
  if (start.length < 2)
    throw invalidArgument(OP, "the number of sites", "at least 2", start.length);
  const pacer = new Pacer(OP, options.signal);
  await pacer.pause();
  await checkHermitian(OP, hamiltonian);

  using blocks = new Hamiltonian(await readAll(hamiltonian), hamiltonian.device);
  using sweeper = new Sweeper(blocks);
  sweeper.start(
    await canonicalTensors(start),
    await Promise.all(orthogonalTo.map(canonicalTensors)),
  );
  const epsilon = Math.max(...[hamiltonian, start].map(({ dtype }) => ruleOf(dtype).epsilon));
  const pilot = new Pilot(OP, options, {
    hasLongTerms: blocks.hasLongTerms,
    epsilon,
    ...PRECISION,
  });
  const current = (): Mps => Mps.fromTensors(start.chain, sweeper.tensors);
  let energy = await sweeper.energy();
  pilot.recall(energy);
  let stop: DmrgStop = "maxSweeps";
  let variance: number | undefined;

  for (;;) {
    if (pilot.tally && pilot.hasSettled) {
      // Only a bond with room to spare can hide terms that the sweeps never see.
      if (pilot.tally.hasBareBond) variance = await varianceOf(hamiltonian, sweeper, energy);
      const isStuck =
        (variance ?? 0) > explainedVariance(pilot, pilot.tally, energy, epsilon) ||
        (await sweeper.squaredOverlap()) > MAX_SQUARED_OVERLAP;
      stop = isStuck ? "stuck" : "converged";
      if (!(options.tolerance === 0 || (isStuck && pilot.restartMixer()))) break;
    }
    if (pilot.sweeps.length >= pilot.maxSweeps) break;

    [stop, variance] = ["maxSweeps", undefined];
    const [began, sweep] = [performance.now(), pilot.sweeps.length + 1];
    const stage = pilot.plan(largestBond(sweeper.tensors));
    let tally: Tally;
    try {
      tally = await sweeper.sweep(stage, pilot.effort(pacer, energy, sweeper.steps), (progress) =>
        onProgress?.({ sweep, ...progress }),
      );
    } catch (error) {
      // A half-swept state is never saved, since a run would go on from it on another course.
      if (error instanceof AbortError && sweep === after.length + 1)
        await onCheckpoint?.({ state: start.to(start.device), sweeps: after });
      throw error;
    }
    const before = energy;
    energy = await sweeper.energy();
    const record = pilot.note(
      {
        energy,
        energyChange: energy - before,
        maxDim: largestBond(sweeper.tensors),
        discardedWeight: tally.discardedWeight,
        mixing: stage.mixing,
        seconds: (performance.now() - began) / 1000,
      },
      tally,
    );
    await onCheckpoint?.({ state: current(), sweeps: pilot.save() });
    await onSweep?.(record);
  }

  if (options.variance) variance ??= await varianceOf(hamiltonian, sweeper, energy);
  const { sweeps, tally } = pilot;
  const converged = stop === "converged";
  using state = current();
  const extrapolation =
    converged && tally && options.extrapolate !== false
      ? await extrapolate(
          sweeper,
          { energy, tally, error: pilot.toleranceAt(energy) },
          pilot.effort(pacer, energy, sweeper.steps),
        )
      : null;
  return {
    energy,
    state: state.to(state.device),
    converged,
    stop,
    discardedWeight: sweeps[sweeps.length - 1].discardedWeight,
    variance: options.variance ? (variance as number) : null,
    extrapolation,
    sweeps,
  };
}
