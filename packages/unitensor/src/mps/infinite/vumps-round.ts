/** One round of VUMPS as a sweep of `idmrg`: it widens the bonds, truncates them by the rules, and then converges. */

import type { Device } from "@unitensor/core-tensor";
import { disposeAll } from "../../runtime/dispose.js";
import { integersFrom, repeatedTo } from "../../runtime/lists.js";
import type { ConvergenceTest } from "../dmrg/convergence.js";
import type { SweepRecord } from "../dmrg/options.js";
import type { SweepStats } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import { ResidentState, turned, workspaceFor } from "../sectors/sites.js";
import type { UnitCell } from "./cell.js";
import { copiedTo, readCell } from "./cell.js";
import { Descent } from "./descent.js";
import type { MeasuredCell } from "./expectation.js";
import { energyOf } from "./expectation.js";
import type { CellOperator } from "./mpo.js";
import { shortestCellOf } from "./period.js";
import { UniformState } from "./uniform.js";
import { ROUNDING, Vumps } from "./vumps.js";

/** A gradient that is this small beside the amplitude that truncation drops changes no result, and near a critical point a smaller one. */
const [SHARE_OF_TRUNCATION, CRITICAL_SHARE] = [0.03, 0.003];
/** The factor by which a loose tolerance on the energy relaxes the gradient. */
const LOOSE_FACTOR = 10;
/** Above this, a state may only be passing a saddle. */
const MAX_TOLERANCE = 2e-5;
/** The most iterations on the wider bonds. */
const WIDE_ITERATIONS = 6;
/** The most iterations of the first round on the truncated bonds. Each round may take half as many more, up to a limit. */
const [FIRST_ITERATIONS, MAX_ITERATIONS] = [24, 200];
/** A bond with this share of `maxDim` is full, but for a multiplet. */
const FULL_SHARE = 0.95;
/** The rounds within which a large gradient must halve. */
const PATIENCE = 4;
/** The share of the error from truncation, or of the tolerance, that a round must gain to be worth another. */
const FLAT_SHARE = 0.05;
/** In tolerances: the gradient for which the first environments are solved. Rougher ones would throw a critical state off. */
const FIRST_GRADIENT = 30;

/** The gradient that counts as none. Its square is about the error of the energy, which a tolerance that was given may leave large. */
function gradientTolerance(
  test: ConvergenceTest,
  discardedWeight: number,
  isCritical: boolean,
): number {
  const { energy = 0 } = test.sweeps.at(-1) ?? {};
  const ofEnergy = Math.sqrt(test.toleranceAt(energy) / (test.spectralWidth || 1)) / 10;
  const ofTruncation =
    (isCritical || isSlow(test.sweeps) ? CRITICAL_SHARE : SHARE_OF_TRUNCATION) *
    Math.sqrt(discardedWeight);
  const least = test.isLoose
    ? Math.min(ofEnergy, ofTruncation) * LOOSE_FACTOR
    : Math.min(ofEnergy, ofTruncation, MAX_TOLERANCE);
  return Math.max(least, 4 * ROUNDING * test.precision.epsilon);
}

/** Whether the bonds could hold a state whose energy is right to about the tolerance. Near a critical point, that one is far away. */
const hasSpareStates = (test: ConvergenceTest): boolean =>
  test.truncationError < 2 * test.toleranceAt((test.sweeps.at(-1) as SweepRecord).energy);

/** A bond counts as unsaturated while its states may still change. */
type RoundStats = SweepStats & { readonly gradientNorm: number };

/** Those of the rounds since the last one of iDMRG. */
const gradientsOf = (sweeps: readonly SweepRecord[]): number[] =>
  sweeps
    .slice(sweeps.findLastIndex(({ gradientNorm }) => gradientNorm === undefined) + 1)
    .map(({ gradientNorm }) => gradientNorm as number);

/** Whether a round has failed to halve the gradient. All later ones then take L-BFGS. */
const isSlow = (sweeps: readonly SweepRecord[]): boolean =>
  gradientsOf(sweeps).some((gradientNorm, k, all) => k > 1 && gradientNorm > all[k - 1] / 2);

/** Whether the gradient stays large, as it does on a state that is hardly injective. */
export function hasStalled({ sweeps }: ConvergenceTest): boolean {
  const [first, ...later] = gradientsOf(sweeps).slice(-PATIENCE - 1);
  return later.length === PATIENCE && Math.min(...later) > Math.max(first / 2, MAX_TOLERANCE);
}

/** Whether the last round, which is of VUMPS, has left a gradient that does not matter. */
export function isStationary(test: ConvergenceTest, isCritical: boolean): boolean {
  const {
    gradientNorm = Infinity,
    discardedWeight,
    energy,
    energyChange,
  } = test.sweeps[test.sweeps.length - 1];
  if (gradientNorm <= gradientTolerance(test, discardedWeight, isCritical)) return true;
  // At a critical point, a small gradient can still lead far along a valley, while its last digits hardly change the state.
  const tolerance = test.toleranceAt(energy);
  const leastGain = hasSpareStates(test)
    ? tolerance
    : FLAT_SHARE * Math.max(tolerance, test.truncationError);
  const isSmall =
    gradientNorm <=
    ((isCritical && hasSpareStates(test)) || isSlow(test.sweeps.slice(0, -1))
      ? MAX_TOLERANCE
      : Math.min(MAX_TOLERANCE, Math.sqrt(discardedWeight) / 10));
  return isSmall && -energyChange <= leastGain;
}

export interface RoundOptions {
  readonly device: Device;
  readonly signal: AbortSignal | undefined;
  /** The sites of the Hamiltonian's cell. */
  readonly unit: number;
  /** Whether iDMRG was slow, as near a critical point. */
  readonly isCritical: boolean;
  /** Whether iDMRG has gone on until it slowed down. */
  readonly hasSettled: boolean;
  /** Gets the count so far and its limit. */
  onIteration(step: number, steps: number): void;
}

/** VUMPS with new states on the bonds, VUMPS on the old bonds, or L-BFGS on those. */
type Method = "expanding" | "plain" | "descent";

/** Returns a cell in the workspace of the one that it gets. */
async function iterated(
  cell: UnitCell,
  operator: CellOperator,
  { truncate, budget: { op, pacer } }: SweepSettings,
  test: ConvergenceTest,
  { device, signal, isCritical, onIteration }: RoundOptions,
  method: Method,
): Promise<{ cell: UnitCell; stats: RoundStats }> {
  const { sweeps, spectralWidth } = test;
  const [done, expands] = [gradientsOf(sweeps).length, method === "expanding"];
  // L-BFGS takes long to learn the valley that it is to follow.
  const isLong = method === "descent" && !hasSpareStates(test);
  const most = isLong
    ? MAX_ITERATIONS
    : Math.min(MAX_ITERATIONS, Math.ceil(FIRST_ITERATIONS * 1.5 ** done));
  let step = 0;
  const count = (): void => onIteration(++step, WIDE_ITERATIONS + most);

  using workspace = workspaceFor(op, device, [cell.schmidt.workspace.dtype]);
  const start = await UniformState.fromCell(op, copiedTo(workspace, cell));
  const dims = start.bonds.map(({ rows }) => rows.dim);
  const {
    discardedWeight: before,
    gradientNorm = FIRST_GRADIENT * gradientTolerance(test, before, isCritical),
  } = sweeps[sweeps.length - 1];
  const vumps = new Vumps(op, operator, start, {
    gradientNorm,
    spectralWidth,
    pacer,
    isDamped: isCritical,
  });
  if (expands && (await vumps.expand(truncate)))
    await vumps.converge(gradientTolerance(test, before, isCritical), WIDE_ITERATIONS, count);
  const discarded = await vumps.truncate(truncate);
  // Bonds that have not grown do not show what they lack.
  const discardedWeight = Math.max(...discarded, expands ? 0 : before);
  const meanDiscarded = discarded.reduce((sum, own) => sum + own) / discarded.length;
  const target = gradientTolerance(test, discardedWeight, isCritical);
  const descent =
    method === "descent" ? new Descent(op, operator, spectralWidth, pacer) : undefined;
  await (descent
    ? descent.converge(vumps.state, gradientNorm, target, most, count)
    : vumps.converge(target, most, count));
  const found = descent ?? vumps;

  return {
    cell: await readCell(cell.schmidt.workspace, await found.state.cell(op, signal)),
    stats: {
      gradientNorm: found.gradientNorm,
      discardedWeight,
      totalDiscarded: Math.max(meanDiscarded, expands ? 0 : (test.stats?.totalDiscarded ?? 0)),
      oneSiteDiscarded: 0,
      spectralWidth: vumps.spectralWidth,
      hasUnsaturatedBond: found.state.bonds.some(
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
  // Full bonds have the states that iDMRG has chosen. Once bonds have found their size, to trade states again would only undo the last round.
  const { gradientNorm } = test.sweeps[test.sweeps.length - 1];
  const isFull =
    options.hasSettled &&
    before.state.sites.every(({ columns }) => columns.dim >= FULL_SHARE * settings.truncate.maxDim);
  const isSized =
    settings.isGrown &&
    (gradientNorm === undefined ? isFull : test.stats?.hasUnsaturatedBond === false);
  // Truncating wider bonds can lead to a worse state, and near a critical point so can VUMPS itself.
  const methods: Method[] = [
    ...(isSized ? [] : ["expanding" as const]),
    ...(isSlow(test.sweeps) ? [] : ["plain" as const]),
    ...(options.isCritical || isSlow(test.sweeps) ? ["descent" as const] : []),
  ];
  const attempts = [...new Set([shortest, before])].flatMap((start) =>
    methods.map((method) => ({ start, method })),
  );
  for (const { start, method } of attempts) {
    const own = { ...operator, tensors: operator.tensors.slice(0, start.state.sites.length) };
    const { cell, stats } = await iterated(start, own, settings, test, options, method);
    const energy = await energyOf(cell, own, settings.budget.pacer);
    const gain = before.energy - energy;
    using found = cell.state;
    if (gain < -tolerance) continue;
    disposeAll([before.state, before.schmidt]);
    // Bonds on which the energy still falls by more than truncation costs may have their states in the wrong sectors.
    const isFalling =
      method === "expanding" &&
      gain > 10 * (tolerance + stats.discardedWeight * stats.spectralWidth);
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
