import { ansatzWarnings } from "./ansatz.js";
import { alongZ } from "./axis.js";
import {
  abortSignal,
  callback,
  checkOptions,
  invalid,
  nonNegative,
  type Rule,
  whole,
} from "./checks.js";
import { contractState, settingsOf } from "./ctmrg.js";
import type { CtmEnvironment } from "./environment.js";
import { hamiltonianOf } from "./hamiltonian.js";
import { checkExtent, extentOf, largestEnvironment } from "./limits.js";
import { meanFieldEnergy } from "./mean-field.js";
import { type IpepsStep, type Minimum, minimise } from "./minimise.js";
import { Objective } from "./objective.js";
import { checkPeps, type Peps } from "./peps.js";
import { startOf, unchanged } from "./start.js";
import type { PlaneTerm } from "./terms.js";

export interface IpepsOptions {
  /** If it is left out, the run goes on from the start as that is, and adds noise only if it cannot take a step. */
  readonly bondDim?: number;
  /** During the optimisation. If left out, 3 `bondDim`², and at least 16. */
  readonly environmentDim?: number;
  /** For the energy and the environment of the result. If left out, twice `environmentDim` and at least its default, as far as memory allows. */
  readonly finalEnvironmentDim?: number;
  /** The fall of the energy per site over ten iterations that counts as none. If left out, a millionth of the strength of the terms. */
  readonly tolerance?: number;
  /** 1,000 if left out. */
  readonly maxIterations?: number;
  /** For the noise in the start. 0 if left out. */
  readonly seed?: number;
  /** A promise that it returns is awaited. The state is the caller's, and a run that begins from it goes on from there. */
  readonly onStep?: (step: IpepsStep & { readonly state: Peps }) => unknown;
  readonly signal?: AbortSignal;
}

/** With `"stagnated"`, no step lowers the energy though the gradient is large. With `"environment"`, CTMRG has not converged for the last state. */
export type IpepsStop = "converged" | "maxIterations" | "stagnated" | "environment";

export interface IpepsResult {
  /** Per site, in the final environment. */
  readonly energy: number;
  readonly state: Peps;
  readonly environment: CtmEnvironment;
  /** Whether the optimiser and the final environment both have. */
  readonly converged: boolean;
  readonly stop: IpepsStop;
  /** That of the final environment. */
  readonly discardedWeight: number;
  readonly steps: readonly IpepsStep[];
  /** Why the results may be wrong, in sentences. */
  readonly warnings: readonly string[];
}

export type Dimensions = Required<
  Pick<IpepsOptions, "bondDim" | "environmentDim" | "finalEnvironmentDim">
>;

const OP = "ipeps";
export const DEFAULT_ITERATIONS = 1000;
/** These two are relative to the scale of the energy. */
const DEFAULT_TOLERANCE = 1e-6;
const WORRYING_SHIFT = 5e-4;
/** In sites: a correlation length that no state with one order has. */
const ENDLESS = 1e3;

const RULES: Readonly<Record<string, Rule>> = {
  bondDim: whole(1),
  environmentDim: whole(1),
  finalEnvironmentDim: whole(1),
  tolerance: nonNegative,
  maxIterations: whole(0),
  seed: [
    "an integer from 0 to 2^32 - 1",
    (value) => whole(0)[1](value) && (value as number) < 2 ** 32,
  ],
  onStep: callback,
  signal: abortSignal,
};

/** With their defaults. It refuses those that cannot fit in memory. */
export function dimensionsOf(op: string, start: Peps, options: IpepsOptions): Dimensions {
  const { bondDim = start.bondDim } = options;
  const extent = extentOf(start, bondDim);
  const most = largestEnvironment(extent);
  const usual = Math.max(16, 3 * bondDim ** 2);
  const { environmentDim = usual } = options;
  const {
    finalEnvironmentDim = Math.max(
      environmentDim,
      Math.min(Math.max(2 * environmentDim, usual), most),
    ),
  } = options;
  if (bondDim < start.bondDim)
    throw invalid(
      op,
      `bondDim is ${bondDim}, but the start already has ${start.bondDim}. Begin from a smaller state.`,
    );
  if (finalEnvironmentDim < environmentDim)
    throw invalid(
      op,
      `finalEnvironmentDim is ${finalEnvironmentDim}, but must be at least environmentDim, which is ${environmentDim}.`,
    );
  checkExtent(op, extent, finalEnvironmentDim);
  return { bondDim, environmentDim, finalEnvironmentDim };
}

const ADVICE: Partial<Record<IpepsStop, string>> = {
  maxIterations:
    "The iterations ran out while the energy was still falling. Raise maxIterations, or go on from this state.",
  stagnated:
    "The energy has stopped falling, though its gradient is not small. Raise environmentDim, or take a larger unit cell.",
  environment:
    "The environment has not converged, so no result can be relied on. Try another environmentDim, or take a unit cell that can hold the order.",
};
const SUM_OF_STATES =
  "The correlations never die out, so the state is a sum of ordered states, and its energy may be far above the lowest. Take a unit cell that can hold the order, or rotateSublattice, or conserve less.";

/**
 * The ground state of the infinite plane, under the terms of one cell. A product state first gets the simple update. L-BFGS then
 * minimises the energy, with the gradient of the fixed point of CTMRG, and a larger environment measures the result.
 *
 * @throws {ModelError} If a term reaches beyond second neighbours, or the terms are not Hermitian or change what is conserved.
 * @throws {LimitError} If the dimensions cannot fit in memory.
 * @example
 * const cell = plane("spin-1/2", [1, 1]);
 * const terms = cell.neighbours().map(([a, b]) => ["S", a, "S", b]);
 * const start = Peps.product(cell, "up", { symmetry: "C4v", rotateSublattice: true });
 * const { energy, environment } = await ipeps(terms, start, { bondDim: 2 });
 */
export async function ipeps(
  terms: readonly PlaneTerm[],
  start: Peps,
  options: IpepsOptions = {},
): Promise<IpepsResult> {
  checkPeps(OP, start);
  checkOptions(OP, options, RULES);
  const { seed = 0, signal } = options;
  const { bondDim, environmentDim, finalEnvironmentDim } = dimensionsOf(OP, start, options);
  const hamiltonian = hamiltonianOf(OP, start, terms);
  const { scale } = hamiltonian;
  const {
    tolerance = DEFAULT_TOLERANCE * scale,
    maxIterations = DEFAULT_ITERATIONS,
    onStep,
  } = options;
  const settings = { scale, tolerance: tolerance / scale, maxIterations, onStep };
  const descend = async (given: Peps): Promise<Minimum & { readonly isSound: boolean }> => {
    using near = given;
    using objective = new Objective(OP, hamiltonian, environmentDim, signal);
    const found = await minimise(objective, near, settings);
    using lowest = found.state;
    const { boundary, stop } = objective.fixedPoint;
    return {
      ...found,
      state: alongZ(OP, hamiltonian, lowest, boundary),
      isSound: stop === "converged",
    };
  };
  let found =
    options.bondDim === undefined ? await descend(unchanged(hamiltonian, start)) : undefined;
  // A start that does not move may be a saddle point, as every eigenstate is.
  if (!found || (found.steps.length === 0 && maxIterations > 0))
    found = await descend(await startOf(OP, hamiltonian, start, { bondDim, seed, signal }));
  const { state, steps } = found;
  const final = await contractState(
    OP,
    state,
    settingsOf({ truncate: { maxDim: finalEnvironmentDim }, signal }),
  );
  const { environment, discardedWeight } = final;
  const energy = environment.expectPerSite(terms).re;
  const shift = Math.abs(energy - found.energy);
  const stop = final.converged && found.isSound ? found.stop : "environment";
  const isSum = final.converged && (await environment.correlationLength({ signal })) > ENDLESS;
  // With charges, the lowest product state may lie in another sector.
  const isFree = state.plane.chain.conserve.length === 0 && stop === "converged";
  const bound = isFree ? await meanFieldEnergy(OP, state.plane, hamiltonian, signal) : Infinity;
  const warnings = [
    ...ansatzWarnings(OP, state, hamiltonian),
    ADVICE[stop] ?? [],
    energy - bound > WORRYING_SHIFT * scale
      ? `This is not the ground state, since a product state has the lower energy ${bound.toPrecision(6)}. Take a cell with even sides, without symmetry or rotateSublattice, or another start.`
      : [],
    isSum ? SUM_OF_STATES : [],
    shift > WORRYING_SHIFT * scale
      ? `The energy changes by ${shift.toExponential(1)} when the environment grows from ${environmentDim} to ${finalEnvironmentDim}, so the state was optimised in too small a one. Raise environmentDim.`
      : [],
  ].flat();
  return {
    energy,
    state,
    environment,
    converged: stop === "converged",
    stop,
    discardedWeight,
    steps,
    warnings,
  };
}
