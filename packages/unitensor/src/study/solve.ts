import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { InfiniteMpo } from "../mps/infinite/mpo.js";
import { InfiniteMps } from "../mps/infinite/mps.js";
import { Mpo } from "../mps/mpo/mpo.js";
import { Mps } from "../mps/mps.js";
import { checkModel, type Model } from "./file/model.js";
import type { Problem } from "./file/point.js";
import { measureAll } from "./measure.js";
import { runQuench, settingsOf } from "./quench.js";
import type { PointResult } from "./results.js";
import { type Found, findLevel } from "./search.js";
import { digestOf, digestOfTerms, type SolveOptions, type StageOptions } from "./stages.js";

const OP = "solve";

/** The digests by which a run folder recognises a point. Folders in use depend on them. */
export interface Identity {
  /** Of the sites, the start, the Hamiltonian and the seed. */
  readonly system: string;
  /** Of all else that shapes the results. */
  readonly settings: string;
}

export function identityOf({
  chain,
  lattice,
  state,
  terms,
  quench,
  dmrg,
  excited,
  measure,
  seed,
  parameters,
}: Problem): Identity {
  return {
    system: digestOf([chain.description, lattice.infinite, state, digestOfTerms(terms), seed]),
    settings: digestOf([
      dmrg,
      excited,
      measure,
      parameters,
      quench && [settingsOf(quench), quench.steps],
    ]),
  };
}

/** A product state, which takes the place of the ground state. */
function unsearched(hamiltonian: Mpo, state: Mps, wantsVariance: boolean): Found {
  const variance = wantsVariance ? state.variance(hamiltonian) : null;
  const energy = state.expect(hamiltonian).re;
  return {
    state,
    search: {
      energy,
      converged: true,
      stop: "converged",
      maxDim: 1,
      discardedWeight: 0,
      variance,
      extrapolation: null,
      sweeps: [],
    },
  };
}

/**
 * Does all that a model asks for, at one point of its scan.
 *
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, local } = await solve(readModel(text));
 */
export async function solve(model: Model, options: SolveOptions = {}): Promise<PointResult> {
  checkModel(OP, model);
  checkOptions(OP, options, [
    "point",
    "device",
    "onStage",
    "onSweep",
    "onProgress",
    "onFrame",
    "signal",
  ]);
  const { point = 0 } = options;
  if (checkInteger(OP, "point", point, 0) >= model.points.length)
    throw invalidArgument(OP, "point", `less than ${model.points.length}`, point);
  return solveProblem(model.problem(point), options);
}

export async function solveProblem(problem: Problem, options: StageOptions): Promise<PointResult> {
  const began = performance.now();
  const { signal } = options;
  const { chain, lattice, terms, state: names, quench, measure, parameters, seed } = problem;
  const [hamiltonian, product] = lattice.infinite
    ? [InfiniteMpo.fromProducts(OP, chain, terms), InfiniteMps.product(chain, names)]
    : [Mpo.fromProducts(OP, chain, terms), Mps.product(chain, names)];

  const found: Found[] =
    quench?.from === "state"
      ? [unsearched(hamiltonian as Mpo, product as Mps, measure.variance)]
      : [];
  while (found.length <= problem.excited)
    found.push(await findLevel(problem, hamiltonian, product, found, options));
  const [ground, ...excited] = found.map(({ search, state }) => ({
    ...search,
    ...measureAll(state, measure),
  }));
  const [{ state }] = found;
  return {
    ...ground,
    parameters,
    sites: lattice.infinite ? `An infinite chain with a cell of ${chain}` : String(chain),
    positions: Array.from({ length: state.length }, (_, i) => lattice.site(i).position),
    infinite: lattice.infinite,
    correlationLength:
      state instanceof InfiniteMps ? await state.correlationLength({ signal }) : null,
    excited,
    quench: quench ? await runQuench(problem, quench, state as Mps, ground.energy, options) : null,
    seed,
    seconds: (performance.now() - began) / 1000,
  };
}
