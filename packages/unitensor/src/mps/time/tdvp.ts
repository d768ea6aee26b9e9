/** The time-dependent variational principle, as in Haegeman et al., Phys. Rev. B 94, 165116 (2016). */

import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { exponentiate } from "../../krylov/exponential.js";
import { modulus, scaled } from "../../runtime/complex.js";
import { imagesOf, splitExpanded, weighted } from "../effective/expansion.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";
import { type End, OPPOSITE } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { type Split, splitByQr, splitBySvd } from "../sectors/split.js";
import { Sweeper } from "../sweep/sweeper.js";
import { type EvolutionState, evolve } from "./evolution.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";

export interface TdvpOptions extends EvolutionOptions {
  /** How many sites evolve together. One is cheaper where sites have many states. 2 if left out. */
  readonly sites?: 1 | 2;
  /**
   * Whether each step first adds to the bonds the states that the Hamiltonian leads to. If left out, it
   * does unless two sites evolve together under terms between neighbours. Without it, one site at a time
   * keeps the bonds as they are, and with them the energy.
   */
  readonly expand?: boolean;
}

const OP = "tdvp";
/** An expansion reaches only as far as H does once, so the first step from bare bonds is taken in these parts. */
const FIRST_SHARES = [1 / 32, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2];

class Tdvp {
  readonly #evolution: EvolutionState;
  readonly #sweeper: Sweeper;
  readonly #isPaired: boolean;
  readonly #expands: boolean;
  readonly #method: "lanczos" | "arnoldi";
  /** Where the centre is. */
  #end: End = "left";
  #hasBegun = false;

  constructor(
    evolution: EvolutionState,
    mpo: JordanMpo,
    { sites = 2, expand, hermitian = true }: TdvpOptions,
  ) {
    this.#evolution = evolution;
    this.#sweeper = new Sweeper(mpo, evolution.state);
    if (mpo.tensors.length > 1) this.#sweeper.environments.absorb("right", 1);
    this.#isPaired = sites === 2 && mpo.tensors.length > 1;
    this.#expands = expand ?? (!this.#isPaired || mpo.hasLongTerms);
    this.#method = hermitian ? "lanczos" : "arnoldi";
  }

  async step(exponent: Complex): Promise<void> {
    const shares = this.#expands && !this.#hasBegun ? FIRST_SHARES : [1];
    this.#hasBegun = true;
    for (const share of shares) {
      if (this.#expands) await this.#expand(modulus(exponent));
      for (let half = 0; half < 2; half++) await this.#pass(scaled(exponent, share / 2));
    }
  }

  /**
   * Takes the centre to the other end. One or two sites evolve forwards, θ ← exp(τH) θ, and what their split
   * leaves evolves backwards, C ← exp(−τK) C, since the next update holds it again.
   */
  async #pass(exponent: Complex): Promise<void> {
    const { state, truncate } = this.#evolution;
    const [end, count] = [this.#end, state.sites.length - 1];
    const last = end === "left" ? count : 0;
    await this.#sweeper.pass(end, count, {
      split: async (site) => {
        using theta = await this.#evolved(
          this.#isPaired ? state.pair(end, site) : state.get(end, site),
          site,
          exponent,
        );
        if (!this.#isPaired && !this.#expands) return await splitByQr(theta);
        const split = await splitBySvd(OP, theta, truncate);
        this.#evolution.discardedWeight += split.discardedWeight;
        return split;
      },
      evolve: async (site, rest) =>
        this.#isPaired && Math.abs(last - site) === 1
          ? rest
          : this.#evolved(rest, site, scaled(exponent, -1)),
    });
    if (!this.#isPaired) state.set(last, await this.#evolved(state.get(end, last), last, exponent));
    this.#end = OPPOSITE[end];
  }

  /** Takes the centre to the other end, and adds to each bond the states that a step of this `duration` leads to. */
  async #expand(duration: number): Promise<void> {
    const { state, truncate, pacer } = this.#evolution;
    const [end, { workspace, environments, hamiltonian }] = [this.#end, this.#sweeper];
    const split = async (site: number): Promise<Split> => {
      await pacer.pause();
      const [block, centre] = [environments.enlarged(end, site), state.get(end, site)];
      const { crossing, finished } = hamiltonian.channelsAfter(end, site);
      using across = workspace.allocate();
      using behind = workspace.allocate();
      const images = await weighted(imagesOf(block, crossing, centre, across), 1);
      for (const image of imagesOf(block, finished, centre, behind))
        images.push({ ...image, weight: duration ** 2 });
      return await splitExpanded(OP, centre, images, truncate);
    };
    await this.#sweeper.pass(end, state.sites.length - 1, { split });
    this.#end = OPPOSITE[end];
  }

  /** Takes over a matrix at the bond after `site`, and returns it evolved and normalised. */
  async #evolved<Matrix extends SectorMatrix>(
    matrix: Matrix,
    site: number,
    exponent: Complex,
  ): Promise<Matrix> {
    using hamiltonian = this.#sweeper.environments.effective(matrix, site);
    using basis = hamiltonian.krylovBasis(this.#method, this.#evolution.pacer);
    const { unit, logNorm } = await exponentiate(basis, matrix.buffer, exponent);
    this.#evolution.logNorm += logNorm;
    return new SectorMatrix(matrix, unit, 0) as Matrix;
  }
}

/**
 * Applies exp(−iHt) to a state by TDVP, for terms of any range. The error falls as the square of the step.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or is on another chain than the state.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { state } = await tdvp(h, start, { time: 1.5, steps: 75, truncate: { maxDim: 128 } });
 */
export async function tdvp(
  hamiltonian: Mpo,
  start: Mps,
  options: TdvpOptions,
): Promise<EvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "sites", "expand"]);
  if (![undefined, 1, 2].includes(options.sites))
    throw invalidArgument(OP, "sites", "1 or 2", options.sites);
  checkOptional(OP, "expand", options.expand, "boolean");
  return evolve(OP, hamiltonian, start, options, (evolution, mpo) => {
    const method = new Tdvp(evolution, mpo, options);
    return (exponent) => method.step(exponent);
  });
}
