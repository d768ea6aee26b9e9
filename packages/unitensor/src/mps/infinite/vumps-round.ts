/** One round of VUMPS as a sweep of `idmrg`: it widens the bonds, truncates them by the rules, and then converges. */

import type { Device } from "@unitensor/core-tensor";
import type { UniTensor } from "../../tensor/unitensor.js";
import type { ConvergenceTest } from "../dmrg/convergence.js";
import type { SweepStats } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import { matrixOf, ResidentState, readMatrices, tensorOf, workspaceFor } from "../sectors/sites.js";
import type { CellOperator } from "./mpo.js";
import type { UnitCell } from "./transfer.js";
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

export interface Round {
  /** The Schmidt values, and then the unit cell, on the CPU. */
  readonly tensors: UniTensor[];
  /** A bond counts as unsaturated if it has grown. */
  readonly stats: SweepStats & { readonly gradient: number };
}

export interface RoundOptions {
  readonly device: Device;
  readonly signal: AbortSignal | undefined;
  /** Whether the bonds may get new states. */
  readonly expands: boolean;
  /** Gets the count so far and its limit. */
  onIteration(step: number, steps: number): void;
}

export async function vumpsRound(
  cell: UnitCell,
  operator: CellOperator,
  { truncate, budget: { op, pacer } }: SweepSettings,
  test: ConvergenceTest,
  { device, signal, expands, onIteration }: RoundOptions,
): Promise<Round> {
  const { sweeps, spectralWidth } = test;
  const done = sweeps.length - 1 - sweeps.findLastIndex(({ gradient }) => gradient === undefined);
  const most = Math.min(MAX_ITERATIONS, Math.ceil(FIRST_ITERATIONS * 1.5 ** done));
  let step = 0;
  const count = (): void => onIteration(++step, WIDE_ITERATIONS + most);

  using workspace = workspaceFor(op, device, [cell.schmidt.workspace.dtype]);
  const start = await UniformState.fromCell(op, {
    state: ResidentState.of(workspace, cell.state.tensors()),
    schmidt: matrixOf(workspace, "left", tensorOf(cell.schmidt)),
  });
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

  const { state, schmidt } = await vumps.state.cell(op, signal);
  return {
    tensors: await readMatrices([schmidt, ...state.sites]),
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
