/** Trials with small bonds, each of which is raced against the lowest state so far. */
import type { Charge } from "../../symmetry/symmetry.js";
import { noiseWeight } from "../dmrg/schedule.js";
import type { SweepSettings } from "../dmrg/update.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { ResidentState } from "../sectors/sites.js";
import { type Fillings, nearlyEvenFillings, randomPath } from "../states/fillings.js";
import { lowestProduct } from "./classical.js";
import type { SiteBasis } from "./mean-field.js";
import { Trial, type TrialProblem } from "./trial.js";
import { withTunnelling } from "./tunnelling.js";

const FIRST_MAX_DIM = 16;
/** A gain that is smaller, as a share of a site's energy, leaves the sweeps unable to tell two members of a set from their mixtures. */
const LEAST_GAIN = 1e-7;
/** The strength of tunnelling, in units of a site's energy: at a random start, at a low state, and at the end. */
const [HOT, WARM, COLD] = [3, 0.3, 0.003];
const COOLING = 4;
const MAX_SWEEPS_AT_STRENGTH = 3;
const ANNEALING_MIXING = 1e-4;
const MAX_RELAXING_SWEEPS = 20;
/** A trial with this squared overlap has reached the same minimum. */
const SAME_STATE = 0.5;

export interface RaceProblem extends TrialProblem {
  readonly charge: Charge;
  readonly tolerance: number;
  /** That of the last sweeps of the run. A trial is compared without the states that they would drop. */
  readonly truncate: SweepSettings["truncate"];
}

type Best = Pick<Trial, "state" | "energy" | "error">;

/** A trial that has reached the same state as the best, or one whose energy cannot be told from it, is level. */
export type Outcome = "lower" | "level" | "higher";

/** At infinite temperature. */
function meanEnergy({ tensors }: JordanMpo): number {
  let values = [1];
  for (const { entries, dims } of tensors) {
    const next = Array(dims.right).fill(0);
    for (const { left, bra, ket, right, value } of entries)
      if (bra === ket) next[right] += (values[left] * value.re) / dims.site;
    values = next;
  }
  return values[0];
}

/** Beside a state's own entanglement, its bonds need room for the charges that tunnel across them. */
function annealingDim({ chain, truncate }: RaceProblem, state: ResidentState): number {
  if (chain.symmetries.length === 0) return FIRST_MAX_DIM / 2;
  return Math.max(FIRST_MAX_DIM, Math.min(1.5 * FIRST_MAX_DIM, 2 * state.maxDim, truncate.maxDim));
}

export class Race {
  /** The least energy of any trial. It may lie a little below the best. */
  leastEnergy = Infinity;
  best: Best;
  /** Whether the best is a product state, and the lowest of them all. */
  isClassical = false;
  readonly #problem: RaceProblem;
  readonly #bases: readonly SiteBasis[];
  readonly #fillings: Fillings | undefined;
  /** A typical energy of one site. */
  readonly #scale: number;

  constructor(problem: RaceProblem, incumbent: Best, bases: readonly SiteBasis[]) {
    const { chain, hamiltonian, charge } = problem;
    this.best = incumbent;
    this.#problem = problem;
    this.#bases = bases;
    this.#fillings = nearlyEvenFillings(chain, charge);
    this.#scale = Math.abs(meanEnergy(hamiltonian) - incumbent.energy) / chain.length || 1;
  }

  /** From the product state of least energy. */
  async tryClassical(): Promise<Outcome> {
    const { hamiltonian, budget } = this.#problem;
    if (this.#fillings === undefined) return "higher";
    const found = await lowestProduct(
      hamiltonian.tensors,
      this.#bases,
      this.#fillings,
      budget.pacer,
    );
    const outcome = await this.#enter(this.#product(found.states));
    this.isClassical = outcome !== "higher" && found.isExact && this.best.state.maxDim === 1;
    return outcome;
  }

  /** From a random product state, by annealing. */
  async tryRandom(): Promise<Outcome> {
    const { avoided, nextSeed } = this.#problem;
    if (this.#fillings === undefined) return "higher";
    const trial = this.#product(randomPath(this.#fillings, nextSeed()));
    await this.#anneal(trial, HOT, avoided);
    return this.#enter(trial);
  }

  /** From the best, by annealing while it is avoided. That gives the next level, which may lie lower. */
  async tryOrthogonal(): Promise<Outcome> {
    const { state } = this.best;
    const trial = await Trial.truncated(this.#problem, state, annealingDim(this.#problem, state));
    await this.#anneal(trial, WARM, [...this.#problem.avoided, state]);
    return this.#enter(trial);
  }

  #product(states: readonly number[]): Trial {
    const vectors = states.map((state, i) => this.#bases[i][state]);
    return Trial.product(this.#problem, vectors);
  }

  async #anneal(trial: Trial, strongest: number, avoided: readonly ResidentState[]): Promise<void> {
    const { hamiltonian, chain, nextSeed, epsilon } = this.#problem;
    const withStrength = withTunnelling(hamiltonian, chain, this.#bases, nextSeed());
    const maxDim = annealingDim(this.#problem, this.best.state);
    const truncate = { maxDim, maxDiscardedWeight: noiseWeight(epsilon) };
    for (let share = strongest; share >= COLD; share /= COOLING) {
      const strength = share * this.#scale;
      await trial.aim(withStrength(strength), avoided);
      for (let k = 0; k < MAX_SWEEPS_AT_STRENGTH; k++)
        if ((await trial.sweep(truncate, ANNEALING_MIXING)) < strength) break;
    }
  }

  /** Takes over the trial, which becomes the best if it is lower. */
  async #enter(trial: Trial): Promise<Outcome> {
    const { hamiltonian, avoided } = this.#problem;
    await trial.aim(hamiltonian, avoided);
    const outcome = await this.#compare(trial);
    if (outcome === "lower") [this.best, this.isClassical] = [trial, false];
    else trial[Symbol.dispose]();
    return outcome;
  }

  /** Sweeps, and then doubles the bonds, only until it is clear how the trial compares. */
  async #compare(trial: Trial): Promise<Outcome> {
    const { best } = this;
    const { tolerance, truncate } = this.#problem;
    const margin = 10 * tolerance + best.error + LEAST_GAIN * Math.min(1, this.#scale);
    // Half of the run's own bonds cost an eighth of its sweeps.
    const affordable = Math.max(2 * FIRST_MAX_DIM, Math.floor(best.state.maxDim / 2));
    const largest = Math.min(truncate.maxDim, affordable);
    for (let count = 0, maxDim = Math.min(largest, FIRST_MAX_DIM); ; count++) {
      const fall = await trial.sweep({ ...truncate, maxDim }, 0);
      const excess = trial.energy - best.energy;
      const isBelow = excess < 0 && !(await trial.overlapsAvoided());
      if (isBelow) this.leastEnergy = Math.min(this.leastEnergy, trial.energy);
      const isLower = isBelow && excess < -margin;
      if (!isLower && (await trial.fidelity(best.state)) > SAME_STATE) return "level";
      // A trial above the best goes on while it would close the gap within the sweeps that it has.
      const worthwhile = isLower ? 1e-6 * this.#scale : excess / MAX_RELAXING_SWEEPS;
      const isFalling = fall > Math.max(tolerance, trial.error / 10, worthwhile);
      if (isFalling && count < MAX_RELAXING_SWEEPS) continue;
      if (excess > 10 * trial.error + 100 * margin) return "higher";
      if (trial.error <= margin || maxDim >= largest) return isLower ? "lower" : "level";
      maxDim = Math.min(largest, 2 * maxDim);
    }
  }
}
