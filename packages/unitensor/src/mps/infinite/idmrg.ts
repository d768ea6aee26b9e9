import { promote, ruleOf } from "@unitensor/core-storage";
import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { checkSameDevice } from "../../errors.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { countMultiplets } from "../../structure/space.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { type DmrgStop, sweepUntilConverged } from "../dmrg/driver.js";
import { checkSweepOptions, SWEEP_KEYS, type SweepRecord } from "../dmrg/options.js";
import { truncationsOf } from "../dmrg/schedule.js";
import type { Solver } from "../search/infinite.js";
import { tensorsOf } from "../site-tensors.js";
import { bestPath, spinWarnings } from "./bond-spins.js";
import { injectivityWarnings } from "./injectivity.js";
import type { InfiniteMpo } from "./mpo.js";
import { checkInfiniteProblem, InfiniteMps } from "./mps.js";
import type { IdmrgMethodOptions, IdmrgOptions } from "./options.js";
import type { TrialRuns } from "./rounds.js";
import { InfiniteRounds } from "./rounds.js";

export interface IdmrgResult {
  /** The expectation value of the Hamiltonian in `state`, per site. */
  readonly energy: number;
  /** On the device of the inputs. Its cell is the fewest copies of the start's that have an even length and hold every term. */
  readonly state: InfiniteMps;
  /** Whether the energy has settled, the gradient is small or else the growing chain repeats with the cell, and no lower state is known. */
  readonly converged: boolean;
  readonly stop: Exclude<DmrgStop, "stuck">;
  /** Why the state is not the lowest, in sentences. One may name a unit cell that does better. */
  readonly warnings: readonly string[];
  /** The largest of the last step. */
  readonly discardedWeight: number;
  /** A sweep here is a round of iDMRG or of VUMPS, and its energy is per site. */
  readonly sweeps: readonly SweepRecord[];
}

/** In errors from truncation: what a part of a mixture may lose with the others. */
const JOINED = 10;
const OP = "idmrg";
/** The runs that choose the spins on the bonds of a start. */
const TRIAL = { maxDim: 64, maxSweeps: 3 };

/**
 * Finds the ground state of an infinite chain by iDMRG and then VUMPS, among those with the densities of `start`.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or the start's cell is not some copies of its own.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, state } = await idmrg(h, InfiniteMps.product(cell, ["up", "down"]), { truncate: { maxDim: 64 } });
 */
export function idmrg(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options?: IdmrgOptions,
): Promise<IdmrgResult>;
/** The same, with a choice of the method. */
export function idmrg(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options?: IdmrgMethodOptions,
): Promise<IdmrgResult>;
export async function idmrg(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options: IdmrgMethodOptions = {},
): Promise<IdmrgResult> {
  checkInfiniteProblem(OP, hamiltonian, start, "the start");
  checkSameDevice(OP, hamiltonian.device, start.device, ["the Hamiltonian", "the start"]);
  checkOptions(OP, options, [...SWEEP_KEYS, "method"], KEY_SYNONYMS);
  if (![undefined, "two-site", "vumps"].includes(options.method))
    throw invalidArgument(OP, "method", '"two-site" or "vumps"', options.method);
  checkSweepOptions(OP, options);
  hamiltonian.checkHermitian(OP);
  const isProduct = tensorsOf(start).every(({ bonds }) => countMultiplets(bonds[0].space) === 1);
  const isFree = options.search !== false && !options.after?.length;
  const path =
    hasSpin(start.chain.symmetries) && isProduct && isFree
      ? await pathFor(hamiltonian, start, options)
      : undefined;
  using chosen = (path ?? start).to(start.device);
  return await solve(hamiltonian, chosen, options, {
    grow,
    path: () => pathFor(hamiltonian, chosen, options),
  });
}

async function pathFor(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  { truncate = {}, seed, signal }: IdmrgOptions,
): Promise<InfiniteMps | undefined> {
  const [{ maxDim }] = truncationsOf(OP, truncate).slice(-1);
  const settings = {
    truncate: { maxDim: Math.min(TRIAL.maxDim, maxDim) },
    maxSweeps: TRIAL.maxSweeps,
  };
  using onHost = await hamiltonian.read();
  return await bestPath(OP, start, (path) => grow(onHost, path, { ...settings, seed, signal }));
}

/** A short run, of iDMRG alone and on the shortest cell. */
const grow: Solver = (hamiltonian, start, options) =>
  solve(hamiltonian, start, { ...options, method: "two-site" });

/** A user's run has `trialRuns`, with which it makes short ones. */
async function solve(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options: IdmrgMethodOptions,
  trialRuns?: TrialRuns,
): Promise<IdmrgResult> {
  using rounds = await InfiniteRounds.of(OP, hamiltonian, start, options, trialRuns);
  const { result, spectralWidth } = await runRounds(rounds, options);
  if (!trialRuns) return result;
  using onHost = await result.state.read();
  const doubts = [
    ...result.warnings,
    ...(hasSpin(start.chain.symmetries) ? await spinWarnings(onHost, rounds.cell) : []),
  ];
  if (doubts.length > 0) return { ...result, warnings: doubts };
  const warnings = await injectivityWarnings(OP, onHost, options.signal);
  const hasSweepsLeft = result.sweeps.length < (options.maxSweeps ?? Infinity);
  if (warnings.length === 0 || !hasSweepsLeft || ruleOf(onHost.dtype).kind === "complex")
    return { ...result, warnings };
  // Some phases that time reversal protects have no real tensors, but for those of a state beside its conjugate.
  using pure = await unmixedInComplex(
    hamiltonian,
    { ...result, state: onHost },
    spectralWidth,
    options,
  );
  if (pure === undefined) return { ...result, warnings };
  result.state.dispose();
  return await solve(hamiltonian, pure, { ...options, after: result.sweeps }, trialRuns);
}

async function runRounds(
  rounds: InfiniteRounds,
  options: IdmrgMethodOptions,
): Promise<{ result: IdmrgResult; spectralWidth: number }> {
  const {
    stop,
    warnings,
    test: { sweeps, spectralWidth },
  } = await sweepUntilConverged(rounds, options);
  const converged = stop === "converged";
  if (!converged) await rounds.unmix(spectralWidth);
  const result = {
    energy: rounds.energy(),
    state: rounds.state(),
    converged,
    stop: stop as IdmrgResult["stop"],
    warnings,
    discardedWeight: sweeps[sweeps.length - 1].discardedWeight,
    sweeps,
  };
  return { result, spectralWidth };
}

/** One complex ground state out of a real one on the CPU, if that is a mixture of such. It is on the Hamiltonian's device. */
async function unmixedInComplex(
  hamiltonian: InfiniteMpo,
  { state, discardedWeight }: IdmrgResult,
  spectralWidth: number,
  { signal }: IdmrgOptions,
): Promise<InfiniteMps | undefined> {
  const dtype = promote(state.dtype, "complex64");
  const tensors = tensorsOf(state).map((tensor) => tensor.astype(dtype));
  const complex = InfiniteMps.fromSchmidtForm(OP, state.chain, tensors, state.schmidtValues);
  using rounds = await InfiniteRounds.of(OP, hamiltonian, complex, { signal });
  // Truncation joins the parts a little, and the one that remains has room to make up for that.
  if (!(await rounds.unmix(spectralWidth, JOINED * discardedWeight * spectralWidth)))
    return undefined;
  return rounds
    .state()
    .repeated(state.length / rounds.steps)
    .to(hamiltonian.device);
}
