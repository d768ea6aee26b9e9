/** Looks for a state of a finite chain below the one at which the sweeps have come to rest. */
import { cpu } from "@unitensor/core-tensor";
import type { UniTensor } from "../../tensor/unitensor.js";
import type { Finding, SearchSettings } from "../dmrg/search-schedule.js";
import { stepsOfSweep } from "../dmrg/sweep.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mps } from "../mps.js";
import {
  matrixOf,
  ResidentState,
  type SiteMatrix,
  tensorOf,
  workspaceFor,
} from "../sectors/sites.js";
import { conducts } from "./conduction.js";
import { meanFieldBases } from "./mean-field.js";
import { Race } from "./race.js";

const MAX_ROUNDS = 6;
/** A trial's steps are cheap and many, so each may end early. */
const EIGENSOLVER = { krylovDim: 12, restarts: 0, shareOfGain: 0.01 };
const DISAGREEMENT =
  "Searches from different starts have ended in different states. This is the lowest of them, but a lower one may exist. Compare with other seeds.";

/**
 * Makes trials until one from an independent start has reached the best state so far, and one that avoids it has
 * ended no lower. Where such a start ends higher there are many minima, and two must reach it. Returns whether any has.
 */
async function confirmBest(race: Race): Promise<boolean> {
  const incumbent = race.best;
  const isAsLow = (await race.tryClassical()) !== "higher";
  let [confirmations, needed] = [Number(isAsLow && race.best === incumbent), isAsLow ? 1 : 2];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const outcome = await race.tryRandom();
    if (outcome === "higher") needed = 2;
    else confirmations = outcome === "level" ? confirmations + 1 : 0;
    if ((await race.tryOrthogonal()) === "lower") confirmations = 0;
    else if (race.isClassical || confirmations >= needed) return true;
  }
  return confirmations > 0;
}

/** The state has this `energy`, and the chain and the charge of `start`. The tensors of a `lower` one are on the CPU. */
export async function searchFinite(
  {
    hamiltonian,
    state: found,
    avoided: others,
  }: { hamiltonian: JordanMpo; state: ResidentState; avoided: readonly ResidentState[] },
  { chain, charge }: Mps,
  energy: number,
  { op, pacer, test, truncate, seed }: SearchSettings,
): Promise<{ finding: Finding; lower?: UniTensor[] }> {
  if (chain.length === 1 || (others.length === 0 && (await conducts(chain, found, pacer))))
    return { finding: {} };

  // Small tensors are quickest on the CPU.
  const { dtype, budget: memory } = found.sites[0].workspace;
  using workspace = workspaceFor(op, cpu, [dtype], memory);
  const copies: ResidentState[] = [];
  for (const { sites } of [found, ...others]) {
    const own: SiteMatrix[] = [];
    for (const site of sites) {
      using tensor = tensorOf(site);
      using onHost = await tensor.read();
      own.push(matrixOf(workspace, "right", onHost));
    }
    copies.push(new ResidentState(own));
  }
  const [state, ...avoided] = copies;
  const tolerance = test.searchToleranceAt(energy);
  const negligible = (1e-3 * tolerance) / stepsOfSweep(chain.length);
  const budget = { op, pacer, negligible, ...EIGENSOLVER };
  const { epsilon } = test.precision;
  let drawn = seed * 2 ** 16;
  const nextSeed = (): number => ++drawn;
  const problem = {
    workspace,
    chain,
    charge,
    hamiltonian,
    avoided,
    truncate,
    tolerance,
    budget,
    epsilon,
    nextSeed,
  };
  const incumbent = { state, energy, error: test.truncationError };
  const race = new Race(problem, incumbent, await meanFieldBases(problem, state));
  const isConfirmed = await confirmBest(race);
  const { best } = race;
  const leastEnergy = Math.min(energy, race.leastEnergy);
  const doubt = isConfirmed ? undefined : DISAGREEMENT;
  if (best === incumbent) return { finding: { doubt, leastEnergy } };
  const lowest = {
    energy: best.energy,
    warning: `The search has found a lower state, with the energy ${best.energy.toPrecision(10)}.`,
  };
  return { finding: { lowest, doubt, leastEnergy }, lower: best.state.tensors() };
}
