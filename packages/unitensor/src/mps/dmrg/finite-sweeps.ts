/** The state of a finite DMRG run, with the sweeps that change it. */

import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { UniTensor } from "../../tensor/unitensor.js";
import type { JordanMpo } from "../mpo/jordan.js";
import { ResidentState } from "../sectors/sites.js";
import { type Split, splitTruncated } from "../sectors/split.js";
import { Sweeper } from "../sweep/sweeper.js";
import type { ConvergenceTest } from "./convergence.js";
import { type SweepStats, stepsOfSweep, sweep } from "./sweep.js";
import { energyOf, overlapsAvoided, type SweepSettings } from "./update.js";

/** What `dmrg` needs of its sweeps, whether one process makes them or several ranks. */
export interface FiniteSweeps {
  readonly maxDim: number;
  /** How many sweep at once. */
  readonly segments: number;
  /** The calls of `onStep` in a sweep. */
  readonly steps: number;
  /** Goes on from other tensors, which are right-canonical. It takes them over, and gives their energy. */
  begin(tensors: readonly UniTensor[]): Promise<number>;
  sweep(
    settings: SweepSettings,
    test: ConvergenceTest,
    onStep: (step: number, energy: number) => void,
  ): Promise<Swept>;
  /** A sweep that only truncates on the way there. */
  shrink(settings: SweepSettings): Promise<Swept>;
  overlapsAvoided(): Promise<boolean>;
  /** The whole state with its centre in the first pair, until the next sweep, and its energy. */
  whole(): Promise<{ state: ResidentState; energy: () => Promise<number> }>;
}

export interface Swept {
  readonly stats: SweepStats;
  /** Only an estimate, and no upper bound, where several ranks have changed the state at once. `whole` has the true one. */
  readonly energy: number;
}

export class OwnSweeps implements FiniteSweeps {
  readonly segments = 1;
  readonly #workspace: Workspace;
  readonly #hamiltonian: JordanMpo;
  readonly #avoided: readonly ResidentState[];
  #sweeper!: Sweeper;

  constructor(workspace: Workspace, hamiltonian: JordanMpo, avoided: readonly ResidentState[]) {
    this.#workspace = workspace;
    this.#hamiltonian = hamiltonian;
    this.#avoided = avoided;
  }

  get maxDim(): number {
    return this.#sweeper.state.maxDim;
  }

  get steps(): number {
    return stepsOfSweep(this.#hamiltonian.tensors.length);
  }

  begin(tensors: readonly UniTensor[]): Promise<number> {
    this.#sweeper?.[Symbol.dispose]();
    this.#sweeper?.state[Symbol.dispose]();
    this.#sweeper = new Sweeper(
      this.#hamiltonian,
      ResidentState.of(this.#workspace, tensors),
      this.#avoided,
    );
    return energyOf(this.#sweeper);
  }

  async sweep(
    settings: SweepSettings,
    _test: ConvergenceTest,
    onStep: (step: number, energy: number) => void,
  ): Promise<Swept> {
    return {
      stats: await sweep(this.#sweeper, settings, { onStep }),
      energy: await energyOf(this.#sweeper),
    };
  }

  async shrink(settings: SweepSettings): Promise<Swept> {
    const [{ state }, { budget, truncate }] = [this.#sweeper, settings];
    const splitThere = async (site: number): Promise<Split> => {
      await budget.pacer.pause();
      using pair = site === 0 ? state.pair("left", site) : undefined;
      return await splitTruncated(budget.op, pair ?? state.get("left", site), truncate);
    };
    return {
      stats: await sweep(this.#sweeper, settings, { splitThere }),
      energy: await energyOf(this.#sweeper),
    };
  }

  overlapsAvoided(): Promise<boolean> {
    return overlapsAvoided(this.#sweeper);
  }

  async whole(): Promise<{ state: ResidentState; energy: () => Promise<number> }> {
    return { state: this.#sweeper.state, energy: () => energyOf(this.#sweeper) };
  }
}
