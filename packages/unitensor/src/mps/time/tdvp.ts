/** The time-dependent variational principle, as in Haegeman et al., Phys. Rev. B 94, 165116 (2016). */

import { ruleOf } from "@unitensor/core-storage";
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { exponentiate } from "../../krylov/exponential.js";
import type { MemoryOptions } from "../../runtime/budget.js";
import { modulus, scaled } from "../../runtime/complex.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { imagesOf, splitExpanded, weighted } from "../effective/expansion.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { Mps } from "../mps.js";
import { EnlargedBasis, OPPOSITE } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { Noise } from "../sectors/noise.js";
import { type Split, splitByQr } from "../sectors/split.js";
import { type Method, Sweeper } from "../sweep/sweeper.js";
import type { Stepper } from "./evolution.js";
import { type Evolution, evolve, type Integrator } from "./evolution.js";
import type { Drive } from "./options.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";

export interface TdvpOptions extends EvolutionOptions {
  /** How many sites evolve together. If left out, each update takes the cheaper. */
  readonly sites?: 1 | 2;
  /**
   * Whether each step first adds to the bonds the states that the Hamiltonian leads to. If left out, it does with
   * `sites: 1`, and under terms beyond neighbours. `false` with `sites: 1` keeps the bonds as they are, and with them the energy.
   */
  readonly expand?: boolean;
  /** A budget, past which environments and site tensors go to a scratch folder. */
  readonly memory?: MemoryOptions;
}

type TdvpChoices = Pick<TdvpOptions, "sites" | "expand">;

const OP = "tdvp";
/** An expansion reaches only as far as H does once, so the first step from bare bonds is taken in these parts. */
export const FIRST_SHARES = [1 / 32, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2];
/** The factors by which an expansion widens bare bonds, and by which a term that is switched on grows in one step. */
const [SUDDEN_GROWTH, SUDDEN_RISE] = [1.25, 8];

/** The error of each exponential stays this far below that of a typical truncation, and below the limit. */
const SHARE_OF_TRUNCATION = 0.1;
const MAX_TOLERANCE = 1e-8;
/** One site needs more products than two, and on spins of one half it gains nothing. */
const LEAST_SPEED_UP = 2;

/** Whether a Hamiltonian has an entry that the one `before` lacks, or has far smaller. */
export function jumps(before: Pick<JordanMpo, "tensors">, { tensors }: typeof before): boolean {
  const placeOf = ({ left, bra, ket, right }: Entry): string => `${left} ${bra} ${ket} ${right}`;
  return tensors.some((tensor, i) => {
    if (tensor === before.tensors[i]) return false;
    const sizes = new Map(
      before.tensors[i].entries.map((own) => [placeOf(own), modulus(own.value)]),
    );
    return tensor.entries.some(
      (own) => modulus(own.value) > SUDDEN_RISE * (sizes.get(placeOf(own)) ?? 0),
    );
  });
}

class Tdvp {
  readonly #evolution: Evolution;
  readonly #noise: Noise;
  /** Each update chooses if it is left out. */
  readonly #method: Method | undefined;
  /** Whether each step begins with a subspace expansion of all bonds. The terms decide if it is left out. */
  readonly #expands: boolean | undefined;
  readonly #keepsBonds: boolean;
  readonly #krylov: "lanczos" | "arnoldi";
  /** Of each exponential. */
  readonly #leastTolerance: number;
  /** Made by the first step, and again whenever the Hamiltonian changes. */
  #sweeper!: Sweeper;

  constructor(evolution: Evolution, { sites, expand }: TdvpChoices) {
    const { workspace } = evolution.state.sites[0];
    this.#evolution = evolution;
    this.#noise = new Noise(workspace, 0);
    this.#method =
      sites === 1 ? "one-site" : sites === 2 || expand === false ? "two-site" : undefined;
    this.#expands = expand ?? (sites === 1 || undefined);
    this.#keepsBonds = sites === 1 && expand === false;
    this.#krylov = evolution.hermitian ? "lanczos" : "arnoldi";
    this.#leastTolerance = ruleOf(workspace.dtype).epsilon ** 0.75;
  }

  async step(exponent: Complex, hamiltonianAt: Parameters<Stepper>[1]): Promise<void> {
    const { state, continuation } = this.#evolution;
    const [mpo, last] = [await hamiltonianAt(1 / 2), this.#sweeper?.hamiltonian];
    if (last !== mpo) this.#useHamiltonian(mpo);
    const expands = this.#expands ?? mpo.hasLongTerms;
    const dims = state.sites.map(({ rows, columns }) => rows.base.dim + columns.dim);
    if (expands) await this.#expand(modulus(exponent));
    const hasGrown = state.sites.some(
      ({ rows, columns }, i) => rows.base.dim + columns.dim > SUDDEN_GROWTH * dims[i],
    );
    // The bonds are bare also for terms that a drive has just switched on.
    const isBare =
      !continuation.hasBegun || (hasGrown && jumps(last ?? (await hamiltonianAt(-1 / 2)), mpo));
    const shares = expands && isBare ? FIRST_SHARES : [1];
    for (const [k, share] of shares.entries()) {
      if (k > 0) await this.#expand(modulus(exponent));
      for (let half = 0; half < 2; half++) await this.#pass(scaled(exponent, share / 2));
    }
    const { discardedWeight } = this.#evolution;
    const typical = Math.sqrt(discardedWeight / (2 * shares.length * state.sites.length));
    const allowed = Math.min(SHARE_OF_TRUNCATION * typical, MAX_TOLERANCE);
    continuation.tolerance = Math.max(continuation.tolerance, allowed);
  }

  #useHamiltonian(mpo: JordanMpo): void {
    const { state, continuation } = this.#evolution;
    const [{ end }, { length }] = [continuation, state.sites];
    this.#sweeper?.[Symbol.dispose]();
    this.#sweeper = new Sweeper(mpo, state, [], undefined, end);
    if (length > 1)
      this.#sweeper.environments.absorb(OPPOSITE[end], end === "left" ? 1 : length - 2);
  }

  /**
   * Takes the centre to the other end. One or two sites evolve forwards, θ ← exp(τH) θ, and what their split
   * leaves evolves backwards, C ← exp(−τK) C, since the next update holds it again.
   */
  async #pass(exponent: Complex): Promise<void> {
    const { state, continuation } = this.#evolution;
    const [end, count] = [continuation.end, state.sites.length - 1];
    const last = end === "left" ? count : 0;
    let isLastEvolved = false;
    await this.#sweeper.pass(end, count, {
      split: (site) => this.#forwards(site, exponent),
      evolve: async (site, rest) => {
        isLastEvolved = rest.columns instanceof EnlargedBasis && Math.abs(last - site) === 1;
        return isLastEvolved ? rest : await this.#evolved(rest, site, scaled(exponent, -1));
      },
    });
    if (!isLastEvolved) state.set(last, await this.#evolved(state.get(end, last), last, exponent));
    continuation.end = OPPOSITE[end];
  }

  /** Evolves the centre, alone or with the next site, and splits it. */
  async #forwards(site: number, exponent: Complex): Promise<Split> {
    const { state, truncate, continuation } = this.#evolution;
    const { end } = continuation;
    const expansion = {
      method: this.#method,
      maxDim: truncate.maxDim,
      noise: this.#noise,
      leastSpeedUp: LEAST_SPEED_UP,
    };
    const isAlone =
      this.#keepsBonds || (await this.#sweeper.prepareOneSite(end, site, expansion)) !== undefined;
    using theta = await this.#evolved(
      isAlone ? state.get(end, site) : state.pair(end, site),
      site,
      exponent,
    );
    return await (this.#keepsBonds ? splitByQr(theta) : this.#evolution.split(theta));
  }

  /** Takes the centre to the other end, and adds to each bond the states that a step of this `duration` leads to. */
  async #expand(duration: number): Promise<void> {
    const { op, state, truncate, pacer, continuation } = this.#evolution;
    const [{ end }, { workspace, environments, hamiltonian }] = [continuation, this.#sweeper];
    const split = async (site: number): Promise<Split> => {
      await pacer.pause();
      const [block, centre] = [environments.enlarged(end, site), state.get(end, site)];
      const { crossing, finished } = hamiltonian.channelsAfter(end, site);
      using across = workspace.allocate();
      using behind = workspace.allocate();
      const images = await weighted(imagesOf(block, crossing, centre, across), 1);
      for (const image of imagesOf(block, finished, centre, behind))
        images.push({ ...image, weight: duration ** 2 });
      return await splitExpanded(op, centre, images, truncate);
    };
    await this.#sweeper.pass(end, state.sites.length - 1, { split });
    continuation.end = OPPOSITE[end];
  }

  /** Takes over a matrix at the bond after `site`, and returns it evolved and normalised. */
  async #evolved<Matrix extends SectorMatrix>(
    matrix: Matrix,
    site: number,
    exponent: Complex,
  ): Promise<Matrix> {
    using hamiltonian = this.#sweeper.environments.effective(matrix, site);
    using basis = hamiltonian.krylovBasis(this.#krylov, this.#evolution.pacer);
    const { unit, logNorm } = await exponentiate(basis, matrix.buffer, exponent, {
      tolerance: Math.max(this.#leastTolerance, this.#evolution.continuation.tolerance),
      // Only the plain method keeps the energy to rounding.
      looksAhead: this.#krylov === "lanczos" && !this.#keepsBonds,
    });
    this.#evolution.logNorm += logNorm;
    return new SectorMatrix(matrix, unit, 0) as Matrix;
  }
}

export const tdvpIntegrator =
  (choices: TdvpChoices = {}): Integrator =>
  (evolution) => {
    const method = new Tdvp(evolution, choices);
    return (exponent, hamiltonianAt) => method.step(exponent, hamiltonianAt);
  };

/**
 * Applies exp(−iHt) to a state by TDVP, for terms of any range. The error falls as the square of the step.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or is on another chain than the state.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { state } = await tdvp(h, start, { time: 1.5, steps: 75, truncate: { maxDim: 128 } });
 */
export function tdvp(hamiltonian: Mpo, start: Mps, options: TdvpOptions): Promise<EvolutionResult>;
/** The same, where the Hamiltonian may depend on time. */
export function tdvp(
  hamiltonian: Mpo | Drive,
  start: Mps,
  options: TdvpOptions,
): Promise<EvolutionResult>;
export async function tdvp(
  hamiltonian: Mpo | Drive,
  start: Mps,
  options: TdvpOptions,
): Promise<EvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "sites", "expand", "memory"], KEY_SYNONYMS);
  if (![undefined, 1, 2].includes(options.sites))
    throw invalidArgument(OP, "sites", "1 or 2", options.sites);
  checkOptional(OP, "expand", options.expand, "boolean");
  return evolve(OP, hamiltonian, start, options, tdvpIntegrator(options));
}
