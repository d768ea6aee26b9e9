import { ruleOf } from "@unitensor/core-storage";
import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { checkSameDevice } from "../../errors.js";
import { checkOrigin } from "../../models/hermiticity.js";
import { Pacer } from "../../runtime/pacer.js";
import { type DmrgStop, sweepUntilConverged } from "../dmrg/driver.js";
import {
  checkSweepOptions,
  SWEEP_KEYS,
  type SweepOptions,
  type SweepRecord,
} from "../dmrg/options.js";
import type { SweepStats } from "../dmrg/sweep.js";
import { JordanTensor } from "../mpo/jordan.js";
import { workspaceFor } from "../sectors/sites.js";
import { largestBond, readAll } from "../site-tensors.js";
import { unmixed } from "./mixture.js";
import { InfiniteMpo } from "./mpo.js";
import { checkCell, InfiniteMps } from "./mps.js";
import { canonicalCell, type UnitCell } from "./transfer.js";
import { IdmrgWindow } from "./window.js";

export type IdmrgOptions = SweepOptions<InfiniteMps>;

export interface IdmrgResult {
  /** The expectation value of the Hamiltonian in `state`, per site. */
  readonly energy: number;
  /** On the device of the inputs. Its cell is the fewest copies of the start's that have an even length and hold every term. */
  readonly state: InfiniteMps;
  /** Whether the energy has settled, and the growing chain repeats with the cell. */
  readonly converged: boolean;
  readonly stop: Exclude<DmrgStop, "stuck">;
  /** The largest of the last step. */
  readonly discardedWeight: number;
  /** A sweep here is a round of growth, and its energy is per site. */
  readonly sweeps: readonly SweepRecord[];
}

const OP = "idmrg";
/** Looser than on a finite chain, since a critical one nears its limit only as a power of its length. */
const PRECISION = { tolerance: 1e-9, shareOfTruncation: 1e-2 };
/** The sites that the first round adds. Each later one adds a fixed share, so that a slow drift cannot pass for rest. */
const FIRST_ROUND = 16;
const ROUND_GROWTH = 1.25;
const LONGEST_ROUND = 2000;
/** The sites of an entangled start that stand on each side of the first window. */
const SURROUNDING_SITES = 400;
const MAX_MISMATCH = 1e-6;

const repeated = <Item>(items: readonly Item[], length: number): Item[] =>
  Array.from({ length }, (_, i) => items[i % items.length]);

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
  checkOptions(OP, options, SWEEP_KEYS);
  checkSweepOptions(OP, options);
  const { span, origin } = hamiltonian.terms;
  checkOrigin(OP, origin);
  const pacer = new Pacer(OP, options.signal);
  await pacer.pause();

  const unit = start.length % 2 === 0 ? start.length : 2 * start.length;
  const length = unit * Math.ceil(span / unit);
  const chain = start.chain.repeated(length / start.length);
  let state = await start.read();
  const operators = (await readAll(hamiltonian)).map(JordanTensor.of);
  using workspace = workspaceFor(OP, start.device, [hamiltonian.dtype, start.dtype]);
  const window = new IdmrgWindow(workspace, repeated(operators, length));
  const growFromState = (): Promise<void> => {
    const { tensors, diagonals } = state.schmidtForm(OP);
    const copies = 1 + (largestBond(tensors) > 1 ? Math.ceil(SURROUNDING_SITES / length) : 0);
    return window.begin({ tensors: repeated(tensors, length), diagonals }, copies, pacer);
  };
  await growFromState();
  const stateOf = ({ tensors, values }: UnitCell): InfiniteMps =>
    InfiniteMps.fromSchmidtForm(OP, chain, tensors, values);
  const energyOf = (cell: UnitCell): number => stateOf(cell).expect(hamiltonian).re;
  const epsilon = Math.max(...[hamiltonian, start].map(({ dtype }) => ruleOf(dtype).epsilon));
  let energy = state.expect(hamiltonian).re;
  let cell: UnitCell | undefined;
  const adopt = (found: UnitCell): void => {
    [cell, state, energy] = [found, stateOf(found), energyOf(found)];
  };
  /** Keeps one ground state of a mixture, and tells whether there were several. */
  const unmix = async (spectralWidth: number): Promise<boolean> => {
    const pure =
      cell && (await unmixed(cell, energyOf, Math.max(Math.abs(energy), spectralWidth), epsilon));
    if (pure) adopt(pure.cell);
    return pure?.wasMixed === true;
  };

  const { stop, test } = await sweepUntilConverged(
    {
      op: OP,
      pacer,
      precision: { epsilon, ...PRECISION },
      hamiltonian: window.hamiltonian,
      steps: length,
      energy: () => energy,
      maxDim: () => window.maxDim,
      state: () => state.to(start.device),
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
            mixing: step + 2 > steps ? 0 : settings.mixing,
          });
          options.onProgress?.({ sweep: before.length + 1, step, steps, energy });
        }
        const [centre, ...tensors] = await window.read();
        adopt(await canonicalCell(tensors, centre));
        return { ...stats, totalDiscarded: stats.totalDiscarded / Math.max(1, length - 2) };
      },
      async judge({ spectralWidth }, { discardedWeight }) {
        if (window.mismatch > Math.max(MAX_MISMATCH, 100 * epsilon) + 100 * discardedWeight)
          return undefined;
        if (!(await unmix(spectralWidth))) return "converged";
        // The state that remains had only its share of the bonds.
        await growFromState();
        return undefined;
      },
    },
    options,
  );
  const converged = stop === "converged";
  if (!converged) await unmix(test.spectralWidth);
  const { sweeps } = test;
  return {
    energy,
    state: state.to(start.device),
    converged,
    stop: converged ? "converged" : "maxSweeps",
    discardedWeight: sweeps[sweeps.length - 1].discardedWeight,
    sweeps,
  };
}
