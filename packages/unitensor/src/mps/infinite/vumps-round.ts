/** One round of VUMPS as a sweep of `idmrg`: it widens the bonds, truncates them by the rules, and then converges. */

import type { Device } from "@unitensor/core-tensor";
import { disposeAll } from "../../runtime/dispose.js";
import { integersFrom, repeatedTo } from "../../runtime/lists.js";
import type { ConvergenceTest } from "../dmrg/convergence.js";
import type { SweepStats } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import { ResidentState, turned, workspaceFor } from "../sectors/sites.js";
import type { MeasuredCell } from "./expectation.js";
import { energyOf } from "./expectation.js";
import type { CellOperator } from "./mpo.js";
import { shortestCellOf } from "./overlap.js";
import type { UnitCell } from "./transfer.js";
import { copiedTo, readCell } from "./transfer.js";
import { UniformState } from "./uniform.js";
import { ROUNDING, Vumps } from "./vumps.js";

/** A gradient that is this small beside the amplitude that truncation drops changes no result. */
const SHARE_OF_TRUNCATION = 0.03;
/** Above this, a state may only be passing a saddle. */
const MAX_TOLERANCE = 2e-5;
/** The most iterations on the wider bonds. */
const WIDE_ITERATIONS = 6;
/** The most iterations of the first round on the truncated bonds. Each round may take half as many more, up to a limit. */
const [FIRST_ITERATIONS, MAX_ITERATIONS] = [24, 200];
/** A bond with this share of `maxDim` is full, but for a multiplet. */
const FULL_SHARE = 0.95;
/** The rounds that must halve the gradient. */
const PATIENCE = 3;
/** Before any is known. */
const FIRST_GRADIENT = 1e-3;

/** The gradient that counts as none. The error of the energy is about its square, and stays well within the tolerance. */
export function gradientTolerance(test: ConvergenceTest, discardedWeight: number): number {
  const { energy = 0 } = test.sweeps.at(-1) ?? {};
  const ofEnergy = Math.sqrt(test.toleranceAt(energy) / (test.spectralWidth || 1)) / 10;
  const ofTruncation = SHARE_OF_TRUNCATION * Math.sqrt(discardedWeight);
  return Math.max(
    Math.min(ofEnergy, ofTruncation, MAX_TOLERANCE),
    4 * ROUNDING * test.precision.epsilon,
  );
}

/** A bond counts as unsaturated while its states may still change. */
type RoundStats = SweepStats & { readonly gradient: number };

/** Whether the last rounds of VUMPS have failed to halve a gradient that is too large, as they do on a state that is hardly injective. */
export function hasStalled(test: ConvergenceTest): boolean {
  const rounds = test.sweeps.slice(-PATIENCE - 1);
  const [first, ...later] = rounds.flatMap(({ gradient }) => gradient ?? []);
  if (later.length < PATIENCE) return false;
  return (
    Math.min(...later) >
    Math.max(first / 2, gradientTolerance(test, rounds[PATIENCE].discardedWeight))
  );
}

export interface RoundOptions {
  readonly device: Device;
  readonly signal: AbortSignal | undefined;
  /** The sites of the Hamiltonian's cell. */
  readonly unit: number;
  /** Gets the count so far and its limit. */
  onIteration(step: number, steps: number): void;
}

/** Returns a cell in the workspace of the one that it gets. The bonds get new states only if it `expands`. */
async function iterated(
  cell: UnitCell,
  operator: CellOperator,
  { truncate, budget: { op, pacer } }: SweepSettings,
  test: ConvergenceTest,
  { device, signal, onIteration }: RoundOptions,
  expands: boolean,
): Promise<{ cell: UnitCell; stats: RoundStats }> {
  const { sweeps, spectralWidth } = test;
  const done = sweeps.length - 1 - sweeps.findLastIndex(({ gradient }) => gradient === undefined);
  const most = Math.min(MAX_ITERATIONS, Math.ceil(FIRST_ITERATIONS * 1.5 ** done));
  let step = 0;
  const count = (): void => onIteration(++step, WIDE_ITERATIONS + most);

  using workspace = workspaceFor(op, device, [cell.schmidt.workspace.dtype]);
  const start = await UniformState.fromCell(op, copiedTo(workspace, cell));
  const dims = start.bonds.map(({ rows }) => rows.dim);
  const { gradient = FIRST_GRADIENT, discardedWeight: before = 0 } = sweeps.at(-1) ?? {};
  const vumps = new Vumps(op, operator, start, { gradient, spectralWidth, pacer });
  if (expands && (await vumps.expand(truncate)))
    await vumps.converge(gradientTolerance(test, before), WIDE_ITERATIONS, count);
  const discarded = await vumps.truncate(truncate);
  // Bonds that have not grown do not show what they lack.
  const discardedWeight = Math.max(...discarded, expands ? 0 : before);
  const meanDiscarded = discarded.reduce((sum, own) => sum + own) / discarded.length;
  await vumps.converge(gradientTolerance(test, discardedWeight), most, count);

  return {
    cell: await readCell(cell.schmidt.workspace, await vumps.state.cell(op, signal)),
    stats: {
      gradient: vumps.gradient,
      discardedWeight,
      totalDiscarded: Math.max(meanDiscarded, expands ? 0 : (test.stats?.totalDiscarded ?? 0)),
      oneSiteDiscarded: 0,
      spectralWidth: vumps.spectralWidth,
      hasUnsaturatedBond: vumps.state.bonds.some(
        ({ rows }, i) => rows.dim > dims[i] && rows.dim < FULL_SHARE * truncate.maxDim,
      ),
    },
  };
}

/** A cell on the CPU in place of the one `before`, unless that is lower. It works on the fewest sites with which the state repeats. */
export async function vumpsRound(
  before: MeasuredCell,
  operator: CellOperator,
  settings: SweepSettings,
  test: ConvergenceTest,
  options: RoundOptions,
): Promise<{ cell: MeasuredCell; stats: RoundStats } | undefined> {
  const [{ length }, tolerance] = [operator.tensors, test.searchToleranceAt(before.energy)];
  const periods = integersFrom(1, length / options.unit).map((copies) => copies * options.unit);
  const shortest = await shortestCellOf(settings.budget.op, before, periods, {
    signal: options.signal,
    keepsCharges: true,
  });
  // Once the bonds have found their size, to trade states again would only undo the last round.
  const isSized =
    test.sweeps.at(-1)?.gradient !== undefined &&
    settings.isGrown &&
    test.stats?.hasUnsaturatedBond === false;
  // Truncating wider bonds can lead to a worse state, which the old bonds then avoid.
  const attempts = [...new Set([shortest, before])].flatMap((start) =>
    (isSized ? [false] : [true, false]).map((expands) => ({ start, expands })),
  );
  for (const { start, expands } of attempts) {
    const own = { ...operator, tensors: operator.tensors.slice(0, start.state.sites.length) };
    const { cell, stats } = await iterated(start, own, settings, test, options, expands);
    const energy = energyOf(cell, own);
    const gain = before.energy - energy;
    using found = cell.state;
    if (gain < -tolerance) continue;
    disposeAll([before.state, before.schmidt]);
    // Bonds on which the energy still falls by more than truncation costs may have their states in the wrong sectors.
    const isFalling =
      expands && gain > 10 * (tolerance + stats.discardedWeight * stats.spectralWidth);
    return {
      cell: {
        ...cell,
        state: new ResidentState(repeatedTo(length, found.sites).map(turned)),
        energy,
      },
      stats: { ...stats, hasUnsaturatedBond: stats.hasUnsaturatedBond || isFalling },
    };
  }
  return undefined;
}
