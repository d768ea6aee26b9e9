/** The lowest state of an infinite chain that short runs with small bonds find, on its own unit cell and on others. */

import { cpu } from "@unitensor/core-tensor";
import { basisVector } from "../../models/site-state.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import type { SweepOptions } from "../dmrg/options.js";
import type { Finding, SearchSettings } from "../dmrg/search-schedule.js";
import type { InfiniteMpo } from "../infinite/mpo.js";
import { InfiniteMps } from "../infinite/mps.js";
import { JordanTensor } from "../mpo/jordan.js";
import { tensorsOf } from "../site-tensors.js";
import { totalCharge } from "../states/canonical.js";
import { type Start, shortestCell, startsToTry } from "./cells.js";

/** The bond dimension and the rounds of each first run, and of the second runs that settle a close case. */
const FIRST = { maxDim: 8, maxSweeps: 2 };
const WIDER = { maxDim: 32, maxSweeps: 3 };
const LONGER = { maxDim: 8, maxSweeps: 10 };

interface Run {
  readonly energy: number;
  readonly state: InfiniteMps;
  readonly discardedWeight: number;
}
export type Solver = (
  h: InfiniteMpo,
  start: InfiniteMps,
  options: SweepOptions<InfiniteMps>,
) => Promise<Run>;

export type LowestCell = NonNullable<Finding["lowest"]> & { readonly state: InfiniteMps };

/** A cell that is too short can reach the right energy too, with a sum of the shifted copies of a state. Its correlations never decay. */
async function isSuperposition(
  own: Run,
  rival: Run,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const [long, short] = await Promise.all(
    [own, rival].map(({ state }) => state.correlationLength({ signal })),
  );
  return long > 20 * Math.max(1, short);
}

/** The sweeps have a cell of `length` sites, and the densities of `start`. The state is on the CPU. */
export async function lowestCell(
  solve: Solver,
  given: InfiniteMpo,
  start: InfiniteMps,
  length: number,
  { op, pacer, test, truncate, seed, signal }: SearchSettings,
): Promise<LowestCell | undefined> {
  using hamiltonian = await given.read();
  const operators = tensorsOf(hamiltonian).map(JordanTensor.of);
  const copies = start.length / hamiltonian.length;
  const { cell, charge } = shortestCell(hamiltonian.chain, copies, totalCharge(tensorsOf(start)));
  const productOf = (states: readonly number[]): InfiniteMps => {
    const chain = cell.repeated(states.length / cell.length);
    const target = { dtype: start.dtype, device: cpu };
    return InfiniteMps.fromPath(op, chain, states.map(basisVector), target);
  };
  const runFrom = (state: InfiniteMps, { maxDim, maxSweeps }: typeof FIRST): Promise<Run> => {
    const rules = { ...truncate, maxDim: Math.min(maxDim, truncate.maxDim) };
    return solve(hamiltonian, state, { truncate: rules, maxSweeps, seed, signal });
  };
  const swept = test.sweeps.reduce((least, { energy }) => Math.min(least, energy), Infinity);
  // The tails of a compressed operator are summed to slightly different lengths on different cells.
  const slack = (hamiltonian.terms.tolerance ?? 0) * Math.abs(swept);
  const margin = test.marginAt(swept) + slack;
  const errorOf = (run: Run): number => run.discardedWeight * test.spectralWidth;
  const beats = (run: Run, other: Run): boolean =>
    run.energy < other.energy - errorOf(other) - margin;

  /** Of runs that do as well, it keeps the first, which has the shortest cell. */
  const lowestFrom = async (
    starts: readonly Start[],
  ): Promise<(Run & { sites: number }) | undefined> => {
    let lowest: (Run & { sites: number }) | undefined;
    for (const { states, energy } of starts) {
      const product = { state: productOf(states), energy, discardedWeight: 0 };
      const improved = await runFrom(product.state, FIRST);
      // A growing chain can leave its start for a worse state. A fusion path has another energy than its product state.
      const run = improved.energy < energy || hasSpin(cell.symmetries) ? improved : product;
      if (!lowest || beats(run, lowest)) lowest = { ...run, sites: states.length };
    }
    return lowest;
  };

  const starts = await startsToTry({
    cell,
    charge,
    operators,
    length,
    reach: hamiltonian.terms.reach,
    seed,
    pacer,
  });
  let own: Run | undefined = await lowestFrom(starts.own);
  if (own === undefined) return undefined;
  let rival = await lowestFrom(starts.others);
  if (rival && beats(rival, own)) {
    // The sweeps' cell may only be slower.
    const longer = await runFrom(own.state, LONGER);
    if (longer.energy < own.energy) own = longer;
  }
  if (
    rival &&
    !beats(rival, own) &&
    (beats(own, rival) || !(await isSuperposition(own, rival, signal)))
  )
    rival = undefined;
  if (rival && errorOf(rival) > margin && Math.abs(rival.energy - swept) < 10 * errorOf(rival)) {
    const wider = await runFrom(rival.state, WIDER);
    if (wider.energy < rival.energy) rival = { ...wider, sites: rival.sites };
  }

  const best = rival ?? own;
  const found = `the energy ${best.energy.toPrecision(10)} per site`;
  const warning = rival
    ? `A unit cell of ${rival.sites} sites holds a lower state, with ${found}. Run again with a cell of that length.`
    : `The search has found a lower state, with ${found}.`;
  return {
    energy: best.energy + slack,
    warning,
    isOnOtherCell: rival !== undefined,
    state: best.state,
  };
}
