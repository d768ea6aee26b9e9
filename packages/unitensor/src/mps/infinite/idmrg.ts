import { ruleOf } from "@unitensor/core-storage";
import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import { checkSameDevice } from "../../errors.js";
import { numbersOf } from "../../krylov/numbers.js";
import { checkOrigin } from "../../models/hermiticity.js";
import { Pacer } from "../../runtime/pacer.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { countMultiplets } from "../../structure/space.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { type DmrgStop, sweepUntilConverged } from "../dmrg/driver.js";
import {
  checkSweepOptions,
  SWEEP_KEYS,
  type SweepOptions,
  type SweepRecord,
} from "../dmrg/options.js";
import { truncationsOf } from "../dmrg/schedule.js";
import type { Finding, Searcher } from "../dmrg/search-schedule.js";
import type { SweepStats } from "../dmrg/sweep.js";
import { JordanTensor } from "../mpo/jordan.js";
import { type LowestCell, lowestCell } from "../search/infinite.js";
import { matrixOf, ResidentState, tensorOf, workspaceFor } from "../sectors/sites.js";
import { readAll, tensorsOf } from "../site-tensors.js";
import { bestPath, hasSpareSpin, spinWarnings } from "./bond-spins.js";
import { canonicalCell, energyOf } from "./canonical.js";
import { unmixed } from "./mixture.js";
import { InfiniteMpo } from "./mpo.js";
import { checkCell, InfiniteMps } from "./mps.js";
import type { UnitCell } from "./transfer.js";
import { IdmrgWindow } from "./window.js";

export type IdmrgOptions = SweepOptions<InfiniteMps>;

export interface IdmrgResult {
  /** The expectation value of the Hamiltonian in `state`, per site. */
  readonly energy: number;
  /** On the device of the inputs. Its cell is the fewest copies of the start's that have an even length and hold every term. */
  readonly state: InfiniteMps;
  /** Whether the energy has settled, the growing chain repeats with the cell, and no lower state is known. */
  readonly converged: boolean;
  readonly stop: Exclude<DmrgStop, "stuck">;
  /** Why the state is not the lowest, in sentences. One may name a unit cell that does better. */
  readonly warnings: readonly string[];
  /** The largest of the last step. */
  readonly discardedWeight: number;
  /** A sweep here is a round of growth, and its energy is per site. */
  readonly sweeps: readonly SweepRecord[];
}

const OP = "idmrg";
/** Looser than on a finite chain, since a critical one nears its limit only as a power of its length. */
const PRECISION = { tolerance: 1e-9, shareOfTruncation: 1e-2, shareOfGain: 0.05 };
/** The sites that the first round adds. Each later one adds a fixed share, so that a slow drift cannot pass for rest. */
const FIRST_ROUND = 16;
const ROUND_GROWTH = 1.25;
const LONGEST_ROUND = 2000;
/** The sites of an entangled start that stand on each side of the first window. */
const SURROUNDING_SITES = 400;
const MAX_MISMATCH = 1e-6;
/** The runs that choose the spins on the bonds of a start. */
const TRIAL = { maxDim: 64, maxSweeps: 3 };

/**
 * Finds the ground state of an infinite chain by iDMRG, among those with the densities of `start`.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or the start's cell is not some copies of its own.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, state } = await idmrg(h, InfiniteMps.product(cell, ["up", "down"]), { truncate: { maxDim: 64 } });
 */
export async function idmrg(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options: IdmrgOptions = {},
): Promise<IdmrgResult> {
  if (!(hamiltonian instanceof InfiniteMpo))
    throw invalidArgument(OP, "the Hamiltonian", "an InfiniteMpo", hamiltonian);
  if (!(start instanceof InfiniteMps))
    throw invalidArgument(OP, "the start", "an InfiniteMps", start);
  checkCell(OP, hamiltonian, start);
  checkSameDevice(OP, hamiltonian.device, start.device, ["the Hamiltonian", "the start"]);
  checkOptions(OP, options, SWEEP_KEYS, KEY_SYNONYMS);
  checkSweepOptions(OP, options);
  checkOrigin(OP, hamiltonian.terms.origin);
  const isProduct = tensorsOf(start).every(({ bonds }) => countMultiplets(bonds[0].space) === 1);
  const isFree = options.search !== false && !options.after?.length;
  const path =
    hasSpin(start.chain.symmetries) && isProduct && isFree
      ? await pathFor(hamiltonian, start, options)
      : undefined;
  using chosen = (path ?? start).to(start.device);
  return await grow(hamiltonian, chosen, options, true);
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

/** A run that `searches` makes short ones that do not. */
async function grow(
  hamiltonian: InfiniteMpo,
  start: InfiniteMps,
  options: IdmrgOptions,
  searches = false,
): Promise<IdmrgResult> {
  const { span } = hamiltonian.terms;
  const pacer = new Pacer(OP, options.signal);
  await pacer.pause();

  const unit = start.length % 2 === 0 ? start.length : 2 * start.length;
  const length = unit * Math.ceil(span / unit);
  const chain = start.chain.repeated(length / start.length);
  const given = (await readAll(hamiltonian)).map(JordanTensor.of);
  const operators = Array.from({ length }, (_, i) => given[i % given.length]);
  const dtypes = [hamiltonian.dtype, start.dtype];
  const epsilon = Math.max(...dtypes.map((dtype) => ruleOf(dtype).epsilon));
  using workspace = workspaceFor(OP, start.device, dtypes);
  // It holds the unit cell of the last round.
  using host = workspaceFor(OP, cpu, dtypes);
  const withEnergy = async (found: UnitCell): Promise<UnitCell & { energy: number }> => ({
    ...found,
    energy: await energyOf(found, operators),
  });
  let cell = await withEnergy(await start.cellIn(host, length / start.length));
  const current = (): InfiniteMps => {
    const values = numbersOf(tensorOf(cell.schmidt).diagonal()).map(({ re }) => re);
    return InfiniteMps.fromSchmidtForm(OP, chain, cell.state.tensors(), values).to(start.device);
  };
  const window = new IdmrgWindow(workspace, operators);
  const growFromCell = (): Promise<void> =>
    window.begin(
      cell,
      1 + (cell.state.maxDim > 1 ? Math.ceil(SURROUNDING_SITES / length) : 0),
      pacer,
    );
  await growFromCell();
  /** Keeps one ground state of a mixture, and tells whether there were several. */
  const unmix = async (width: number): Promise<boolean> => {
    const pure = await unmixed(cell, operators, Math.max(Math.abs(cell.energy), width), epsilon);
    cell = pure.cell;
    return pure.wasMixed;
  };
  let trials: Promise<LowestCell | undefined> | undefined;
  const search: Searcher = async (settings, mayAdopt) => {
    trials ??= lowestCell(grow, hamiltonian, start, length, settings);
    const found = await trials;
    const { state, ...lowest } = found ?? {};
    const isLower =
      found &&
      !found.isOnOtherCell &&
      found.energy < cell.energy - settings.test.marginAt(cell.energy);
    const next = isLower
      ? state
      : mayAdopt && (await hasSpareSpin(cell)) && (await pathFor(hamiltonian, start, options));
    const finding = found ? { lowest: lowest as Finding["lowest"] } : {};
    if (!next) return { finding };
    const adopt = async (): Promise<void> => {
      cell = await withEnergy(await next.cellIn(host, isLower ? 1 : length / next.length));
      await growFromCell();
    };
    return { finding, adopt };
  };

  const { stop, warnings, test } = await sweepUntilConverged(
    {
      op: OP,
      pacer,
      precision: { epsilon, ...PRECISION },
      hamiltonian: window.hamiltonian,
      method: undefined,
      steps: length,
      energy: () => cell.energy,
      maxDim: () => window.maxDim,
      state: current,
      start: () => start.to(start.device),
      async sweep(settings, before) {
        const plainRounds = before.length - 1 - before.findLastIndex(({ mixing }) => mixing > 0);
        const sites = FIRST_ROUND * ROUND_GROWTH ** (settings.mixing > 0 ? 0 : plainRounds);
        const steps = 2 * Math.max(2, Math.ceil(Math.min(LONGEST_ROUND, sites) / (2 * length)));
        let stats!: SweepStats;
        for (let step = 1; step <= steps; step++) {
          // The last steps never mix, so that the unit cell that they leave has no noise.
          stats = await window.step({
            ...settings,
            method: "two-site",
            mixing: step + 2 > steps ? 0 : settings.mixing,
          });
          options.onProgress?.({ sweep: before.length + 1, step, steps, energy: cell.energy });
        }
        const [centre, ...tensors] = await window.read();
        host.dispose();
        const grown = ResidentState.of(host, tensors);
        cell = await withEnergy(await canonicalCell(grown, matrixOf(host, "left", centre)));
        return { ...stats, totalDiscarded: stats.totalDiscarded / Math.max(1, length - 2) };
      },
      hasCell: true,
      search: searches ? search : undefined,
      async judge({ spectralWidth }, { discardedWeight }) {
        if (window.mismatch > Math.max(MAX_MISMATCH, 100 * epsilon) + 100 * discardedWeight)
          return undefined;
        if (!(await unmix(spectralWidth))) return "converged";
        // The state that remains had only its share of the bonds.
        await growFromCell();
        return undefined;
      },
    },
    options,
  );
  const converged = stop === "converged";
  if (!converged) await unmix(test.spectralWidth);
  const { sweeps } = test;
  const state = current();
  if (searches && hasSpin(chain.symmetries)) {
    using onHost = await state.read();
    warnings.push(...(await spinWarnings(onHost, cell)));
  }
  return {
    energy: cell.energy,
    state,
    converged,
    stop: stop as IdmrgResult["stop"],
    warnings,
    discardedWeight: sweeps[sweeps.length - 1].discardedWeight,
    sweeps,
  };
}
