/** The time-dependent variational principle, as in Haegeman et al., Phys. Rev. B 94, 165116 (2016). */
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, scope } from "@unitensor/core-tensor";
import { exponentiate } from "../../krylov/exponential.js";
import { KrylovSpace } from "../../krylov/space.js";
import { modulus, scaled } from "../../runtime/complex.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { timesBond, timesSite } from "../effective/centre.js";
import { Hamiltonian } from "../effective/hamiltonian.js";
import { joinSites } from "../effective/pair.js";
import { splitBySvd } from "../effective/split.js";
import { Surroundings } from "../effective/surroundings.js";
import { type End, OPPOSITE } from "../environments.js";
import { evaluate } from "../formula.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";
import { orthogonalize, orthogonalizeBySvd, timesMatrix } from "../states/canonical.js";
import { type EvolutionState, evolve, type Stepper } from "./evolution.js";
import { expanded } from "./expansion.js";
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

class Tdvp implements Stepper {
  readonly #flow: EvolutionState;
  readonly #hamiltonian: Hamiltonian;
  readonly #around: Surroundings;
  readonly #isPaired: boolean;
  readonly #expands: boolean;
  /** Where the centre is. */
  #end: End = "left";
  #hasBegun = false;

  constructor(
    flow: EvolutionState,
    operators: readonly UniTensor[],
    { sites = 2, expand }: TdvpOptions,
  ) {
    this.#flow = flow;
    this.#hamiltonian = new Hamiltonian(operators, flow.sites.device);
    this.#around = new Surroundings(this.#hamiltonian);
    this.#around.start(flow.sites.all);
    this.#isPaired = sites === 2 && operators.length > 1;
    this.#expands = expand ?? (!this.#isPaired || this.#hamiltonian.hasLongTerms);
  }

  async step(exponent: Complex): Promise<void> {
    const shares = this.#expands && !this.#hasBegun ? FIRST_SHARES : [1];
    this.#hasBegun = true;
    for (const share of shares) {
      const half = scaled(exponent, share / 2);
      if (this.#expands)
        await this.#pass((site, next) => this.#expand(site, next, modulus(exponent)));
      for (let i = 0; i < 2; i++)
        await (this.#isPaired ? this.#passInPairs(half) : this.#passSingly(half));
    }
  }

  [Symbol.dispose](): void {
    this.#around[Symbol.dispose]();
    this.#hamiltonian[Symbol.dispose]();
  }

  /** Takes the centre to the other end. `move` takes it from one site to the next. */
  async #pass(move: (site: number, next: number, isLast: boolean) => Promise<void>): Promise<void> {
    const last = this.#flow.sites.length - 1;
    for (let i = 0; i < last; i++) {
      const [site, next] = this.#end === "left" ? [i, i + 1] : [last - i, last - i - 1];
      await move(site, next, i === last - 1);
    }
    this.#end = OPPOSITE[this.#end];
  }

  #passInPairs(exponent: Complex): Promise<void> {
    const flow = this.#flow;
    return this.#pass(async (site, next, isLast) => {
      const i = Math.min(site, next);
      using theta = joinSites(flow.sites.get(i), flow.sites.get(i + 1));
      using pair = this.#around.pair(i);
      using evolved = await this.#evolved(pair.apply, theta, exponent);
      using onHost = await evolved.read();
      const { first, second, discardedWeight } = splitBySvd(onHost, this.#end, flow.truncate);
      flow.discardedWeight += discardedWeight;
      flow.sites.place(i, [first, second]);
      this.#around.absorb(this.#end, site, flow.sites.get(site));
      if (!isLast) await this.#evolveSite(next, scaled(exponent, -1));
    });
  }

  async #passSingly(exponent: Complex): Promise<void> {
    const flow = this.#flow;
    const end = this.#end;
    await this.#pass(async (site, next) => {
      await this.#evolveSite(site, exponent);
      using onHost = await flow.sites.get(site).read();
      const { isometry, matrix } = scope(() => {
        if (!this.#expands) return orthogonalize(end, onHost);
        const cut = orthogonalizeBySvd(end, onHost, flow.truncate);
        flow.discardedWeight += cut.discardedWeight;
        return { isometry: cut.isometry, matrix: cut.matrix };
      });
      using bond = this.#leave(site, isometry, matrix);
      const [near, far] = [this.#around.edge(end, next), this.#around.edge(OPPOSITE[end], site)];
      const edges = end === "left" ? { left: near, right: far } : { left: far, right: near };
      using evolved = await this.#evolved(
        (state) => timesBond(edges, state),
        bond,
        scaled(exponent, -1),
      );
      flow.sites.set(next, timesMatrix(end, evolved, flow.sites.get(next)));
    });
    await this.#evolveSite(end === "left" ? flow.sites.length - 1 : 0, exponent, end);
  }

  async #expand(site: number, next: number, duration: number): Promise<void> {
    const { sites, truncate, pacer } = this.#flow;
    await pacer.pause();
    const flank = this.#around.flank(this.#end, site);
    using beyond = evaluate(flank.beyond(sites.get(site)));
    using within = evaluate(flank.within(sites.get(site)));
    using centre = await sites.get(site).read();
    using open = await beyond?.read();
    using whole = await within?.read();
    const { isometry, matrix } = scope(() => {
      const size = open?.norm().item();
      const images = [open && size ? open.div(size) : [], whole?.scale(duration) ?? []].flat();
      return expanded(this.#end, centre, images, truncate);
    });
    using bond = this.#leave(site, isometry, matrix);
    sites.set(next, timesMatrix(this.#end, bond, sites.get(next)));
  }

  /** Takes over the two parts of a site, and returns the matrix on the state's device. */
  #leave(site: number, isometry: UniTensor, matrix: UniTensor): UniTensor {
    const { sites } = this.#flow;
    using given = matrix;
    sites.place(site, [isometry]);
    this.#around.absorb(this.#end, site, sites.get(site));
    return given.to(sites.device);
  }

  async #evolveSite(site: number, exponent: Complex, end = this.#end): Promise<void> {
    const { sites } = this.#flow;
    const [flank, far] = [this.#around.flank(end, site), this.#around.edge(OPPOSITE[end], site)];
    sites.set(
      site,
      await this.#evolved((state) => timesSite(end, flank, far, state), sites.get(site), exponent),
    );
  }

  async #evolved(
    apply: (state: UniTensor) => UniTensor,
    state: UniTensor,
    exponent: Complex,
  ): Promise<UniTensor> {
    using space = new KrylovSpace(OP, apply, state, this.#flow.pacer);
    const result = await exponentiate(space, state, exponent);
    using unit = result.unit;
    this.#flow.logNorm += result.logNorm;
    return space.form.restore(unit);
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
  return evolve(
    OP,
    hamiltonian,
    start,
    options,
    (flow, operators) => new Tdvp(flow, operators, options),
  );
}
