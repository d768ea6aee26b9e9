/** Thermal states by purification: exp(−βH/2), applied by TDVP to the physical sites of the state at infinite temperature. */

import { realOf } from "@unitensor/core-storage";
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { checkTruncation } from "../../linalg/truncation.js";
import type { MemoryOptions } from "../../runtime/budget.js";
import { overLimit } from "../../runtime/machine.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";
import { largestBond, tensorsOf } from "../site-tensors.js";
import type { QuantumNumbers } from "../states/sector.js";
import { readHamiltonian } from "../sweep/checks.js";
import { Evolution, type EvolutionSettings } from "../time/evolution.js";
import { tdvpIntegrator } from "../time/tdvp.js";
import { infiniteTemperature } from "./infinite-temperature.js";

export interface ThermalOptions {
  /** The inverse temperatures, in any order. */
  readonly betas: readonly number[];
  /** The trace goes over the states that have these totals, which may be those of only some quantities. Over all if left out. */
  readonly sector?: QuantumNumbers;
  /** An upper bound on the step in β. If left out, it follows from the size of the terms. */
  readonly step?: number;
  /** As for `tdvp`, but over all states `minSingularValue` is 1e-8 unless it is given. */
  readonly truncate?: Truncation;
  readonly memory?: MemoryOptions;
  /** Called after each step of cooling, with the `beta` that it has reached. A promise that it returns is awaited. */
  readonly onStep?: (progress: {
    readonly step: number;
    readonly steps: number;
    readonly beta: number;
  }) => unknown;
  readonly signal?: AbortSignal;
}

/** The thermodynamic quantities at one temperature. All are totals, with k = 1. */
export interface Thermodynamics {
  readonly beta: number;
  /** ln Tr exp(−βH) */
  readonly logZ: number;
  readonly energy: number;
  readonly thermalEntropy: number;
  /** β² (⟨H²⟩ − ⟨H⟩²) */
  readonly specificHeat: number;
  readonly maxDim: number;
  /** The sum over all steps from β = 0. */
  readonly discardedWeight: number;
}

export interface ThermalResult extends Thermodynamics {
  /** The normalised purification, whose chain has ancillas. Operators act on its physical sites. */
  readonly state: Mps;
}

const MIN_SINGULAR_VALUE = 1e-8;
/** The first step and the default for the largest, times the spread of the energy of one site at infinite temperature. */
const [FIRST_STEP, STEP] = [0.02, 0.6];
/** In the same units. TDVP takes each step backwards too, which past this magnifies rounding errors until they show. */
const MAX_STEP = 3;
export const MAX_COOLING_STEPS = 1_000_000;

/** A Hamiltonian on sites with ancillas, and the steps that cool them. */
export class Cooling {
  readonly hamiltonian: Mpo;
  /** The state at infinite temperature. */
  readonly start: Mps;
  /** The β after each step, with 0 first and all of `betas` among them. */
  readonly nodes: readonly number[];
  readonly settings: EvolutionSettings;

  /** The Hamiltonian is on the CPU. `ancillasEvolve` is for a state that will go on to evolve in time. */
  constructor(op: string, hamiltonian: Mpo, options: ThermalOptions, ancillasEvolve = false) {
    const { betas, sector = {}, truncate = {}, memory, signal } = options;
    this.start = infiniteTemperature(op, hamiltonian.chain, sector, {
      dtype: realOf(hamiltonian.dtype),
      ancillasEvolve,
    });
    this.hamiltonian = hamiltonian.onSubsystem(this.start.chain, "physical");
    const spread = Math.sqrt(this.start.variance(this.hamiltonian) / hamiltonian.length);
    this.nodes = nodesOf(op, betas, spread, options.step);
    // Cooling magnifies the rare charges on the bonds of a sector, and nothing brings back one that was dropped.
    const isOverAll = Object.keys(sector).length === 0;
    const rules = isOverAll ? { minSingularValue: MIN_SINGULAR_VALUE, ...truncate } : truncate;
    this.settings = {
      truncate: rules,
      memory,
      signal,
      integrator: tdvpIntegrator(),
      isImaginary: true,
    };
  }

  /** The exponent of the step that follows `done` others. */
  exponent(done: number): Complex {
    return { re: (this.nodes[done] - this.nodes[done + 1]) / 2, im: 0 };
  }

  /** `state` is on the CPU, and is the purification divided by exp(`logNorm`). */
  thermodynamics(
    beta: number,
    state: Mps,
    { logNorm, discardedWeight }: Pick<Evolution, "logNorm" | "discardedWeight">,
  ): Thermodynamics {
    const [logZ, energy] = [2 * logNorm, state.expect(this.hamiltonian).re];
    return {
      beta,
      logZ,
      energy,
      thermalEntropy: logZ + beta * energy,
      specificHeat: beta ** 2 * state.variance(this.hamiltonian),
      maxDim: largestBond(tensorsOf(state)),
      discardedWeight,
    };
  }
}

/**
 * Bare bonds make the first steps the least exact, so the steps double up to the largest, and none is longer than the way
 * so far. Without a `step`, they go on growing slowly, since a cold state changes little.
 */
function nodesOf(op: string, betas: readonly number[], spread: number, step?: number): number[] {
  const nodes = [0];
  for (const beta of betas.toSorted((a, b) => a - b))
    for (let last = nodes[nodes.length - 1]; last < beta; nodes.push(last)) {
      const largest = Math.min(step ?? Math.max(STEP / spread, last / 8), MAX_STEP / spread);
      const count = Math.ceil(
        (beta - last) / Math.min(largest, Math.max(last, FIRST_STEP / spread)) - 1e-9,
      );
      last = count > 1 ? last + (beta - last) / count : beta;
      if (nodes.length > MAX_COOLING_STEPS)
        throw overLimit(
          op,
          `cooling to β = ${beta} takes more than ${MAX_COOLING_STEPS} steps. For so low a temperature, find the ground state.`,
        );
    }
  return nodes;
}

/**
 * The thermal state exp(−βH) / Z at each of some inverse temperatures, in one run of cooling.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or no state is in the sector.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const [{ specificHeat, state }] = await thermal(h, { betas: [2], truncate: { maxDim: 64 } });
 */
export async function thermal(hamiltonian: Mpo, options: ThermalOptions): Promise<ThermalResult[]> {
  const op = "thermal";
  if (!(hamiltonian instanceof Mpo))
    throw invalidArgument(op, "the Hamiltonian", "an Mpo", hamiltonian);
  checkOptions(
    op,
    options,
    ["betas", "sector", "step", "truncate", "memory", "onStep", "signal"],
    KEY_SYNONYMS,
  );
  const { betas, step = 1, truncate = {}, onStep } = options;
  checkOptional(op, "onStep", onStep, "function");
  const isBeta = (beta: number): boolean => Number.isFinite(beta) && beta >= 0;
  if (!Array.isArray(betas) || betas.length === 0 || ![...betas].every(isBeta))
    throw invalidArgument(op, "betas", "a list of one or more finite numbers of at least 0", betas);
  if (!(Number.isFinite(step) && step > 0))
    throw invalidArgument(op, "step", "a positive number", step);
  checkTruncation(op, truncate);
  await readHamiltonian(op, hamiltonian);
  const cooling = new Cooling(op, await hamiltonian.read(), options);
  using start = cooling.start.to(hamiltonian.device);
  using evolution = await Evolution.of(op, cooling.hamiltonian, start, cooling.settings);
  const found = new Map<number, ThermalResult>();
  let discardedWeight = 0;
  for (const [done, beta] of cooling.nodes.entries()) {
    if (done > 0) {
      await evolution.step(cooling.exponent(done - 1));
      await onStep?.({ step: done, steps: cooling.nodes.length - 1, beta });
    }
    discardedWeight += evolution.discardedWeight;
    if (!betas.includes(beta)) continue;
    const [state, { logNorm }] = [await evolution.read(), evolution];
    found.set(beta, {
      ...cooling.thermodynamics(beta, state, { logNorm, discardedWeight }),
      state,
    });
  }
  return betas.map((beta) => {
    const result = found.get(beta) as ThermalResult;
    return { ...result, state: result.state.to(hamiltonian.device) };
  });
}
