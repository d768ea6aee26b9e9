/** A state with small bonds, which the search improves sweep by sweep. */
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Chain } from "../../models/chain.js";
import type { SiteVector } from "../../models/site-state.js";
import { modulus } from "../../runtime/complex.js";
import type { EigensolverBudget } from "../dmrg/lowest.js";
import { sweep } from "../dmrg/sweep.js";
import { bracketOf, energyOf, overlapsAvoided, type SweepSettings } from "../dmrg/update.js";
import { Environments } from "../effective/environments.js";
import { type JordanMpo, JordanTensor } from "../mpo/jordan.js";
import { ResidentState } from "../sectors/sites.js";
import { moveCentre, splitTruncated } from "../sectors/split.js";
import { productTensors } from "../states/product.js";
import { Sweeper } from "../sweep/sweeper.js";

/** What all trials of one search share. Its states lie in the workspace, which is on the CPU. */
export interface TrialProblem {
  readonly workspace: Workspace;
  readonly chain: Chain;
  readonly hamiltonian: JordanMpo;
  readonly avoided: readonly ResidentState[];
  readonly budget: EigensolverBudget;
  readonly epsilon: number;
  nextSeed(): number;
}

export class Trial {
  readonly state: ResidentState;
  /** Under the Hamiltonian that it is aimed at. */
  energy = Infinity;
  /** The likely error of that from truncation. */
  error = 0;
  readonly #problem: TrialProblem;
  #sweeper!: Sweeper;
  #discardedWeight = 1;

  private constructor(problem: TrialProblem, state: ResidentState) {
    this.#problem = problem;
    this.state = state;
  }

  static product(problem: TrialProblem, vectors: readonly SiteVector[]): Trial {
    const { workspace, chain, budget } = problem;
    const tensors = productTensors(budget.op, chain, vectors, "finite", workspace);
    return new Trial(problem, ResidentState.of(workspace, tensors));
  }

  /** A copy with smaller bonds of a state whose centre is in its first pair. */
  static async truncated(
    problem: TrialProblem,
    { sites }: ResidentState,
    maxDim: number,
  ): Promise<Trial> {
    const { op, pacer } = problem.budget;
    const state = new ResidentState([sites[0].scaled(1)]);
    for (let site = 0; site + 1 < sites.length; site++) {
      await pacer.pause();
      state.sites.push(sites[site + 1].scaled(1));
      using pair = site === 0 ? state.pair("left", 0) : undefined;
      const split = await splitTruncated(op, pair ?? state.get("left", site), { maxDim });
      state.set(site, split.isometry);
      state.carry(site, split.rest);
    }
    await moveCentre(state, sites.length - 1, Math.min(1, sites.length - 1));
    return new Trial(problem, state);
  }

  /** Has the sweeps from now on seek the lowest state of this Hamiltonian that is orthogonal to those. */
  async aim(hamiltonian: JordanMpo, avoided: readonly ResidentState[]): Promise<void> {
    this.#sweeper?.[Symbol.dispose]();
    this.#sweeper = new Sweeper(hamiltonian, this.state, avoided);
    this.energy = await energyOf(this.#sweeper);
  }

  /** Makes one sweep, and returns the fall in energy. */
  async sweep(truncate: SweepSettings["truncate"], mixing: number): Promise<number> {
    const { budget, nextSeed } = this.#problem;
    const [before, seed, lastWeight] = [this.energy, nextSeed(), this.#discardedWeight];
    const settings = { truncate, method: undefined, mixing, seed, budget, lastWeight };
    const stats = await sweep(this.#sweeper, settings);
    this.#discardedWeight = stats.discardedWeight;
    this.energy = await energyOf(this.#sweeper);
    this.error = stats.totalDiscarded * stats.spectralWidth;
    return before - this.energy;
  }

  overlapsAvoided(): Promise<boolean> {
    return overlapsAvoided(this.#sweeper);
  }

  /** The squared overlap with another state. Both are normalised. */
  async fidelity(other: ResidentState): Promise<number> {
    const { tensors } = this.#problem.hamiltonian;
    const identity = tensors.map(({ dims }) => JordanTensor.identity(dims.site));
    using overlap = new Environments(this.state, identity, other);
    return modulus(await bracketOf(overlap)) ** 2;
  }

  [Symbol.dispose](): void {
    this.#sweeper?.[Symbol.dispose]();
    this.state[Symbol.dispose]();
  }
}
