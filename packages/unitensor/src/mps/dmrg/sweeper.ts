import { ruleOf } from "@unitensor/core-storage";
import { type Device, scope } from "@unitensor/core-tensor";
import { inner } from "../../contract.js";
import { takeNumbers } from "../../krylov/basis.js";
import { UniTensor } from "../../unitensor.js";
import type { Hamiltonian } from "../effective/hamiltonian.js";
import { joinSites } from "../effective/pair.js";
import { Surroundings } from "../effective/surroundings.js";
import type { End } from "../environments.js";
import { evaluate } from "../formula.js";
import { Slots } from "../holding.js";
import { findLowest, type Search } from "./lowest.js";
import type { Stage } from "./options.js";
import { Overlap } from "./overlap.js";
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
  readonly #length: number;
  readonly #device: Device;
  readonly #sites = new Slots();
  readonly #around: Surroundings;
  readonly #excluded: Overlap[] = [];

  constructor(hamiltonian: Hamiltonian) {
    this.#length = hamiltonian.sites.length;
    this.#device = hamiltonian.device;
    this.#around = new Surroundings(hamiltonian);
  }

  /** Begins with a state, and states to stay orthogonal to. All are right-canonical, on any device. */
  start(state: readonly UniTensor[], excluded: readonly (readonly UniTensor[])[]): void {
    for (const [i, tensor] of state.entries()) this.#sites.set(i, tensor.to(this.#device));
    this.#around.start(this.tensors);
    for (const tensors of excluded) {
      const overlap = new Overlap(
        tensors.map((tensor) => tensor.to(this.#device)),
        this.#sites,
      );
      this.#excluded.push(overlap);
      overlap.start();
    }
  }

  get tensors(): UniTensor[] {
    return Array.from({ length: this.#length }, (_, i) => this.#sites.get(i));
  }

  /** Replaces sites `i` and `i + 1`, leaving an isometry at the `behind` end. Returns the energy before truncation. */
  async optimise(
    i: number,
    behind: End,
    stage: Stage,
    effort: Effort,
  ): Promise<{ energy: number; discardedWeight: number }> {
    using guess = scope(() => stirred(this.#pair(i), stage.mixing, i));
    using projections = new Slots();
    const orthogonalTo: UniTensor[] = [];
    for (const [k, overlap] of this.#excluded.entries()) {
      projections.set(k, overlap.projection(i));
      // A projection that is only rounding error would forbid a direction at random.
      const [{ re: norm }] = await takeNumbers(projections.get(k).norm());
      if (norm > 1e3 * ruleOf(guess.dtype).epsilon) orthogonalTo.push(projections.get(k));
    }
    using hamiltonian = this.#around.pair(i);
    const found = await findLowest({ ...effort, apply: hamiltonian.apply, orthogonalTo }, guess);
    // Where the bonds are still too small to hold an orthogonal state, the pair stays as it is.
    using theta = found?.vector ?? guess.to(this.#device);
    const energy = found?.value ?? (await this.energy(i));
    const { first, second, discardedWeight } = await this.#split(i, theta, behind, stage);
    this.#sites.set(i, first.to(this.#device));
    this.#sites.set(i + 1, second.to(this.#device));
    first.dispose();
    second.dispose();
    return { energy, discardedWeight };
  }

  /** Moves on from the pair at `i`, taking its isometry into the environments. */
  advance(i: number, behind: End): void {
    const site = behind === "left" ? i : i + 1;
    this.#around.absorb(behind, site, this.#sites.get(site));
    for (const overlap of this.#excluded) overlap.absorb(behind, site);
  }

  /** The energy of the whole state, while the pair is at `i`. */
  async energy(i: number): Promise<number> {
    using hamiltonian = this.#around.pair(i);
    const mean = scope(() => {
      const theta = this.#pair(i);
      return inner(theta, hamiltonian.apply(theta));
    });
    return (await takeNumbers(mean))[0].re;
  }

  /** The largest squared overlap with an excluded state, while the pair is at `i`. */
  async squaredOverlap(i: number): Promise<number> {
    let largest = 0;
    for (const overlap of this.#excluded) {
      const [{ re, im }] = await takeNumbers(
        scope(() => inner(overlap.projection(i), this.#pair(i))),
      );
      largest = Math.max(largest, re * re + im * im);
    }
    return largest;
  }

  [Symbol.dispose](): void {
    for (const holder of [this.#sites, this.#around, ...this.#excluded]) holder[Symbol.dispose]();
  }

  #pair(i: number): UniTensor {
    return joinSites(this.#sites.get(i), this.#sites.get(i + 1));
  }

  async #split(
    i: number,
    theta: UniTensor,
    behind: End,
    { truncate, mixing }: Stage,
  ): Promise<Split> {
    using onHost = await theta.read();
    if (mixing === 0) return splitBySvd(onHost, behind, truncate);
    using reached = evaluate(
      this.#around.flank(behind, behind === "left" ? i : i + 1).beyond(theta),
    );
    if (reached === undefined) return splitBySvd(onHost, behind, truncate);
    const [{ re: norm }] = await takeNumbers(reached.norm());
    if (norm === 0) return splitBySvd(onHost, behind, truncate);
    using density = scope(() =>
      densityMatrix(theta, behind).add(densityMatrix(reached.div(norm), behind).scale(mixing)),
    );
    using densityOnHost = await density.read();
    return splitByDensity(onHost, densityOnHost, behind, truncate);
  }
}
