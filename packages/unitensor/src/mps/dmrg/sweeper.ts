import { ruleOf } from "@unitensor/core-storage";
import { type Device, scope } from "@unitensor/core-tensor";
import { takeNumbers } from "../../krylov/basis.js";
import type { Truncation } from "../../linalg/truncation.js";
import { inner } from "../../tensor/contract.js";
import { UniTensor } from "../../tensor/unitensor.js";
import type { Edge } from "../effective/flank.js";
import type { Hamiltonian } from "../effective/hamiltonian.js";
import { joinSites } from "../effective/pair.js";
import { densityMatrix, type Split, splitByDensity, splitBySvd } from "../effective/split.js";
import { Surroundings } from "../effective/surroundings.js";
import type { End } from "../environments.js";
import { evaluate } from "../formula.js";
import { Sites, Slots } from "../ownership.js";
import { findLowest, type Search } from "./lowest.js";
import { Overlap } from "./overlap.js";

/** How hard a step looks for its lowest state. */
export type Effort = Omit<Search, "apply" | "orthogonalTo">;

/** What one sweep does. */
export interface Stage {
  readonly truncate: Truncation;
  /** The weight of the mixer's states beside the state's own; 0 if it is off. */
  readonly mixing: number;
  readonly seed: number;
}

/** What the steps of a sweep met. */
export interface Tally {
  /** The largest of any step. */
  readonly discardedWeight: number;
  /** The sum over the way back. */
  readonly totalDiscarded: number;
  /** The largest entry beside the diagonal of any Lanczos matrix. */
  readonly spread: number;
  /** Whether the Schmidt values of some bond end abruptly, though it could have more. */
  readonly hasBareBond: boolean;
}

/** Schmidt values that stop above this have not faded out. */
const ABRUPT_END = 1e-4;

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

/** The first site of each pair, there and back, and the end from which the sweep comes. */
function stepsOf(length: number): { site: number; behind: End }[] {
  if (length === 2) return [{ site: 0, behind: "right" }];
  const there = Array.from({ length: length - 2 }, (_, site) => ({
    site,
    behind: "left" as const,
  }));
  return [
    ...there,
    ...there.map(({ site }) => ({ site: length - 2 - site, behind: "right" as const })),
  ];
}

/** A state in mixed canonical form, with its environments, improved one pair of sites at a time. */
export class Sweeper {
  readonly #length: number;
  readonly #device: Device;
  readonly #sites: Sites;
  readonly #around: Surroundings;
  readonly #excluded: Overlap[] = [];

  constructor(hamiltonian: Hamiltonian) {
    this.#length = hamiltonian.sites.length;
    this.#device = hamiltonian.device;
    this.#sites = new Sites(hamiltonian.device);
    this.#around = new Surroundings(hamiltonian);
  }

  /**
   * Takes over a state, and states to stay orthogonal to. All are right-canonical, on any device. `ends`
   * are given where the sites lie within a longer chain.
   */
  start(
    state: readonly UniTensor[],
    excluded: readonly (readonly UniTensor[])[],
    ends?: Readonly<Record<End, Edge>>,
  ): void {
    this.#sites.place(0, state);
    this.#around.start(this.tensors, ends);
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
    return this.#sites.all;
  }

  /** The number of steps in a sweep. */
  get steps(): number {
    return Math.max(1, 2 * (this.#length - 2));
  }

  /** Goes there and back, and so ends with the centre in the first pair. `onStep` gets the energy before truncation. */
  async sweep(
    stage: Stage,
    effort: () => Effort,
    onStep?: (progress: { step: number; steps: number; energy: number }) => void,
  ): Promise<Tally> {
    const tally = { discardedWeight: 0, totalDiscarded: 0, spread: 0, hasBareBond: false };
    const fullDims = this.#fullDims();
    for (const [step, { site, behind }] of stepsOf(this.#length).entries()) {
      const { energy, spread, discardedWeight, singularValues } = await this.#optimise(
        site,
        behind,
        stage,
        effort(),
      );
      if (this.#length > 2) this.#advance(site, behind);
      const { epsilon } = ruleOf(this.#sites.get(site).dtype);
      const rank = singularValues.filter((value) => value > Math.sqrt(epsilon)).length;
      tally.hasBareBond ||=
        discardedWeight < epsilon && rank < fullDims[site] && singularValues[rank - 1] > ABRUPT_END;
      tally.discardedWeight = Math.max(tally.discardedWeight, discardedWeight);
      tally.totalDiscarded += behind === "right" ? discardedWeight : 0;
      tally.spread = Math.max(tally.spread, spread);
      onStep?.({ step: step + 1, steps: this.steps, energy });
    }
    return tally;
  }

  /** The energy of the whole state, while the pair is at `i`. */
  async energy(i = 0): Promise<number> {
    using hamiltonian = this.#around.pair(i);
    const mean = scope(() => {
      const theta = this.#pair(i);
      return inner(theta, hamiltonian.apply(theta));
    });
    return (await takeNumbers(mean))[0].re;
  }

  /** The largest squared overlap with an excluded state, between sweeps. */
  async squaredOverlap(): Promise<number> {
    let largest = 0;
    for (const overlap of this.#excluded) {
      const [{ re, im }] = await takeNumbers(
        scope(() => inner(overlap.projection(0), this.#pair(0))),
      );
      largest = Math.max(largest, re * re + im * im);
    }
    return largest;
  }

  [Symbol.dispose](): void {
    for (const holder of [this.#sites, this.#around, ...this.#excluded]) holder[Symbol.dispose]();
  }

  /** For the bond after each site, the states on its smaller side. */
  #fullDims(): number[] {
    const logs = this.tensors.map(({ shape }) => Math.log(shape[1]));
    const total = logs.reduce((sum, log) => sum + log);
    let left = 0;
    return logs.map((log) => {
      left += log;
      return Math.round(Math.exp(Math.min(left, total - left)));
    });
  }

  /** Replaces sites `i` and `i + 1`, leaving an isometry at the `behind` end. */
  async #optimise(
    i: number,
    behind: End,
    stage: Stage,
    effort: Effort,
  ): Promise<Omit<Split, "first" | "second"> & { energy: number; spread: number }> {
    using guess = scope(() => stirred(this.#pair(i), stage.mixing, stage.seed * 2 ** 17 + i));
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
    const { first, second, ...summary } = await this.#split(i, theta, behind, stage, orthogonalTo);
    this.#sites.place(i, [first, second]);
    return { ...summary, energy, spread: found?.spread ?? 0 };
  }

  /** Moves on from the pair at `i`, taking its isometry into the environments. */
  #advance(i: number, behind: End): void {
    const site = behind === "left" ? i : i + 1;
    this.#around.absorb(behind, site, this.#sites.get(site));
    for (const overlap of this.#excluded) overlap.absorb(behind, site);
  }

  #pair(i: number): UniTensor {
    return joinSites(this.#sites.get(i), this.#sites.get(i + 1));
  }

  /** The mixer also keeps the states of the `excluded` pairs, since an excited state often differs from one in few sites. */
  async #split(
    i: number,
    theta: UniTensor,
    behind: End,
    { truncate, mixing }: Stage,
    excluded: readonly UniTensor[],
  ): Promise<Split> {
    using onHost = await theta.read();
    if (mixing === 0) return splitBySvd(onHost, behind, truncate);
    using reached = evaluate(
      this.#around.flank(behind, behind === "left" ? i : i + 1).beyond(theta),
    );
    const isReached = reached !== undefined && (await takeNumbers(reached.norm()))[0].re > 0;
    const others = isReached ? [reached, ...excluded] : excluded;
    if (others.length === 0) return splitBySvd(onHost, behind, truncate);
    using density = scope(() =>
      others.reduce(
        (sum, other) => sum.add(densityMatrix(other.div(other.norm()), behind).scale(mixing)),
        densityMatrix(theta, behind),
      ),
    );
    using densityOnHost = await density.read();
    return splitByDensity(onHost, densityOnHost, behind, truncate);
  }
}
