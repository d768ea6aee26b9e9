import { ruleOf } from "@unitensor/core-storage";
import { type Device, scope } from "@unitensor/core-tensor";
import { inner } from "../../contract.js";
import { takeNumbers } from "../../krylov/basis.js";
import { UniTensor } from "../../unitensor.js";
import type { End } from "../environments.js";
import type { Crossings } from "../model/automaton.js";
import { applyHalf, joinSites, projectState, type Window } from "./effective.js";
import { findLowest, type Search } from "./lowest.js";
import type { Stage } from "./options.js";
import { PairOperator } from "./pair-operator.js";
import { Sandwich, Slots } from "./sandwich.js";
import { densityMatrix, type Split, splitByDensity, splitBySvd } from "./split.js";

/** How hard each step looks for its lowest state. */
export type Effort = Omit<Search, "apply" | "orthogonalTo">;

/**
 * Adds noise of norm `amount`. Without it, a state would keep every symmetry that it shares with
 * the Hamiltonian, also those that are not declared, and that the lowest state may lack.
 */
function stirred(pair: UniTensor, amount: number, seed: number): UniTensor {
  if (amount === 0) return pair;
  const { labels, bonds, charge, dtype, device } = pair;
  const noise = UniTensor.random({ labels, bonds, charge, dtype, device, seed });
  return pair.add(noise.scale(amount).div(noise.norm()));
}

/** A state in mixed canonical form, with its environments, improved one pair of sites at a time. */
export class Sweeper {
  readonly #operators: readonly UniTensor[];
  readonly #crossings: readonly Crossings[] | undefined;
  readonly #pairOperators: PairOperator[] = [];
  readonly #device: Device;
  readonly #sites = new Slots();
  readonly #energy: Sandwich;
  readonly #excluded: { readonly sites: Slots; readonly overlap: Sandwich }[] = [];

  constructor(operators: readonly UniTensor[], crossings: readonly Crossings[] | undefined) {
    this.#crossings = crossings;
    this.#operators = operators;
    this.#device = operators[0].device;
    this.#energy = new Sandwich(operators.length, (i) => ({
      bra: this.#sites.get(i),
      operator: operators[i],
      ket: this.#sites.get(i),
    }));
  }

  /** Begins with a state, and states to stay orthogonal to. All are right-canonical, on any device. */
  start(state: readonly UniTensor[], excluded: readonly (readonly UniTensor[])[]): void {
    for (const [i, tensor] of state.entries()) this.#sites.set(i, tensor.to(this.#device));
    for (let i = 0; i + 1 < state.length; i++)
      this.#pairOperators.push(
        new PairOperator(this.#operators[i], this.#operators[i + 1], this.#crossings?.[i]),
      );
    this.#energy.start();
    for (const tensors of excluded) {
      const sites = new Slots();
      const overlap = new Sandwich(state.length, (i) => ({
        bra: this.#sites.get(i),
        ket: sites.get(i),
      }));
      this.#excluded.push({ sites, overlap });
      for (const [i, tensor] of tensors.entries()) sites.set(i, tensor.to(this.#device));
      overlap.start();
    }
  }

  get tensors(): UniTensor[] {
    return this.#operators.map((_, i) => this.#sites.get(i));
  }

  /** Replaces sites `i` and `i + 1`, leaving an isometry at the `behind` end. Returns the energy before truncation. */
  async optimise(
    i: number,
    behind: End,
    stage: Stage,
    effort: Effort,
  ): Promise<{ energy: number; discardedWeight: number }> {
    const window = this.#window(i);
    using guess = scope(() => stirred(this.#pair(i), stage.mixing, i));
    using projections = new Slots();
    const orthogonalTo: UniTensor[] = [];
    for (const k of this.#excluded.keys()) {
      projections.set(k, this.#projection(k, i));
      // A projection that is only rounding error would forbid a direction at random.
      const [{ re: norm }] = await takeNumbers(projections.get(k).norm());
      if (norm > 1e3 * ruleOf(guess.dtype).epsilon) orthogonalTo.push(projections.get(k));
    }
    using hamiltonian = this.#pairOperators[i].between(window);
    const found = await findLowest({ ...effort, apply: hamiltonian.apply, orthogonalTo }, guess);
    // Where the bonds are still too small to hold an orthogonal state, the pair stays as it is.
    using theta = found?.vector ?? guess.to(this.#device);
    const energy = found?.value ?? (await this.energy(i));
    const { first, second, discardedWeight } = await this.#split(window, theta, behind, stage);
    this.#sites.set(i, first.to(this.#device));
    this.#sites.set(i + 1, second.to(this.#device));
    first.dispose();
    second.dispose();
    return { energy, discardedWeight };
  }

  /** Moves on from the pair at `i`, taking its isometry into the environments. */
  advance(i: number, behind: End): void {
    for (const sandwich of [this.#energy, ...this.#excluded.map(({ overlap }) => overlap)]) {
      sandwich.absorb(behind, behind === "left" ? i : i + 1);
    }
  }

  /** The energy of the whole state, while the pair is at `i`. */
  async energy(i: number): Promise<number> {
    const mean = scope(() => {
      const theta = this.#pair(i);
      return inner(theta, this.#pairOperators[i].between(this.#window(i)).apply(theta));
    });
    return (await takeNumbers(mean))[0].re;
  }

  /** The largest squared overlap with an excluded state, while the pair is at `i`. */
  async squaredOverlap(i: number): Promise<number> {
    let largest = 0;
    for (const k of this.#excluded.keys()) {
      const [{ re, im }] = await takeNumbers(
        scope(() => inner(this.#projection(k, i), this.#pair(i))),
      );
      largest = Math.max(largest, re * re + im * im);
    }
    return largest;
  }

  [Symbol.dispose](): void {
    const owned = [
      this.#sites,
      this.#energy,
      ...this.#pairOperators,
      ...this.#excluded.flatMap(({ sites, overlap }) => [sites, overlap]),
    ];
    for (const holder of owned) holder[Symbol.dispose]();
  }

  #pair(i: number): UniTensor {
    return joinSites(this.#sites.get(i), this.#sites.get(i + 1));
  }

  #window(i: number): Window {
    const { left, right } = this.#energy;
    return {
      left: left.get(i),
      first: this.#operators[i],
      second: this.#operators[i + 1],
      right: right.get(i + 2),
    };
  }

  #projection(k: number, i: number): UniTensor {
    const { sites, overlap } = this.#excluded[k];
    return projectState({
      left: overlap.left.get(i),
      first: sites.get(i),
      second: sites.get(i + 1),
      right: overlap.right.get(i + 2),
    });
  }

  async #split(
    window: Window,
    theta: UniTensor,
    behind: End,
    { truncate, mixing }: Stage,
  ): Promise<Split> {
    using onHost = await theta.read();
    if (mixing === 0) return splitBySvd(onHost, behind, truncate);
    using reached = scope(() => applyHalf(window, behind, theta));
    const [{ re: norm }] = await takeNumbers(reached.norm());
    if (norm === 0) return splitBySvd(onHost, behind, truncate);
    using density = scope(() =>
      densityMatrix(theta, behind).add(densityMatrix(reached.div(norm), behind).scale(mixing)),
    );
    using densityOnHost = await density.read();
    return splitByDensity(onHost, densityOnHost, behind, truncate);
  }
}
