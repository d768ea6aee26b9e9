import { scope, type Tensor } from "@unitensor/core-tensor";
import type { Truncation, UniTensor } from "../index.js";
import { startingBoundary } from "./beliefs.js";
import { type Boundary, heldBy, type Tiling } from "./boundary.js";
import { LEGS, type Rows } from "./cell.js";
import {
  abortSignal,
  callback,
  checkOptions,
  isRecord,
  nonNegative,
  type Rule,
  whole,
} from "./checks.js";
import { type CtmrgStop, isAlternatingSum } from "./convergence.js";
import { DoubleLayer, tracingBoundary } from "./double-layer.js";
import { type CtmEnvironment, NetworkEnvironment, StateEnvironment } from "./environment.js";
import {
  type CtmrgStep,
  converge,
  type Settings,
  truncationFor,
  warningsOf,
} from "./fixed-point.js";
import { checkExtent, extentOf } from "./limits.js";
import { logZOf } from "./patch.js";
import { Peps } from "./peps.js";
import { SingleLayer } from "./single-layer.js";
import { release } from "./tensors.js";

export interface CtmrgOptions {
  /** Of the bonds of the environment. It must have a `maxDim`. */
  readonly truncate: Truncation;
  /** The change of the corners' singular values in one iteration that counts as none. 1e-10 if left out. */
  readonly tolerance?: number;
  /** If left out, 1,000 for a state, and 50,000 for one layer, which may be critical. */
  readonly maxIterations?: number;
  /** A promise that it returns is awaited. */
  readonly onStep?: (step: CtmrgStep) => unknown;
  readonly signal?: AbortSignal;
}

export interface CtmrgResult {
  /** ln |Z| per site. For a state, Z is ⟨ψ|ψ⟩. */
  readonly logZ: number;
  readonly environment: CtmEnvironment;
  readonly converged: boolean;
  readonly stop: CtmrgStop;
  readonly iterations: number;
  /** The largest of the last iteration. */
  readonly discardedWeight: number;
  /** Why the results may be wrong, in sentences. */
  readonly warnings: readonly string[];
}

export const CTMRG_RULES: Readonly<Record<string, Rule>> = {
  truncate: [
    "an object with a maxDim of at least 1",
    (value) => isRecord(value) && whole(1)[1](value.maxDim),
  ],
  tolerance: nonNegative,
  maxIterations: whole(1),
  onStep: callback,
  signal: abortSignal,
};

export function settingsOf(options: CtmrgOptions, defaultIterations = 1000): Settings {
  const { truncate, tolerance = 1e-10, maxIterations = defaultIterations } = options;
  return { ...options, truncate: truncationFor(truncate), tolerance, maxIterations };
}

/** Takes over the tiling and the start. `logNorms` are those by which its tensors were divided. */
async function resultOf(
  op: string,
  tiling: Tiling,
  start: Boundary,
  settings: Settings,
  logNorms: readonly number[],
  environmentOf: (boundary: Boundary) => CtmEnvironment,
): Promise<CtmrgResult> {
  try {
    const fixedPoint = await converge(op, tiling, start, settings);
    const { boundary, iteration, discardedWeight } = fixedPoint;
    const alternates =
      fixedPoint.stop === "converged" &&
      isAlternatingSum(tiling, boundary, discardedWeight, settings.tolerance);
    const stop = alternates ? "oscillating" : fixedPoint.stop;
    return {
      logZ: logZOf(tiling, boundary) + logNorms.reduce((sum, own) => sum + own) / logNorms.length,
      environment: environmentOf(boundary),
      converged: stop === "converged",
      stop,
      iterations: iteration,
      discardedWeight,
      warnings: warningsOf({ ...fixedPoint, stop }),
    };
  } finally {
    release(heldBy(start));
  }
}

export async function contractState(
  op: string,
  state: Peps,
  settings: Settings,
): Promise<CtmrgResult> {
  checkExtent(op, extentOf(state, state.bondDim), settings.truncate.maxDim as number);
  const layer = new DoubleLayer(state);
  const logNorms = scope(() => state.tensors.map((own) => 2 * Math.log(own.norm().item())));
  const environmentOf = (boundary: Boundary): CtmEnvironment =>
    new StateEnvironment(state, layer, boundary);
  const start = tracingBoundary(layer, state.tensors);
  return await resultOf(op, layer, start, settings, logNorms, environmentOf);
}

/**
 * Contracts an infinite network on the square lattice by the corner transfer matrix renormalisation group. The network is one
 * tensor with the legs up, left, down and right, the rows of a unit cell of those, or ⟨ψ|ψ⟩ of a state.
 *
 * @throws {LegError} If the legs of two neighbours cannot be joined.
 * @throws {LimitError} If the environment would not fit in memory.
 * @example
 * const { logZ, environment } = await ctmrg(a, { truncate: { maxDim: 32 } });
 */
export async function ctmrg(
  network: Rows<UniTensor | Tensor> | Peps,
  options: CtmrgOptions,
): Promise<CtmrgResult> {
  const op = "ctmrg";
  checkOptions(op, options, CTMRG_RULES, ["truncate"]);
  if (network instanceof Peps) return await contractState(op, network, settingsOf(options));
  const layer = new SingleLayer(op, network);
  const dims = layer.tensors.flatMap((own) => LEGS.map((leg) => own.bond(leg).dim));
  const extent = {
    legDim: Math.max(...dims),
    siteDim: 1,
    sites: layer.tensors.length,
    corners: layer.places.length,
  };
  checkExtent(op, extent, options.truncate.maxDim as number);
  const environmentOf = (boundary: Boundary): CtmEnvironment =>
    new NetworkEnvironment(layer, boundary);
  const settings = settingsOf(options, 50_000);
  return await resultOf(
    op,
    layer,
    await startingBoundary(op, layer, settings),
    settings,
    layer.norms.map(Math.log),
    environmentOf,
  );
}
