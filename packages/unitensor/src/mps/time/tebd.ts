/** Time evolution by gates on neighbours, in a staircase that goes there and back. */
import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, scope } from "@unitensor/core-tensor";
import { expm } from "../../linalg/functions.js";
import { ModelError } from "../../models/errors.js";
import { scaled, simplest } from "../../runtime/complex.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { applyLocal, joinSites, localTerms } from "../effective/pair.js";
import { blocksOf, isSumOfTerms } from "../effective/site-operator.js";
import { splitBySvd } from "../effective/split.js";
import type { End } from "../environments.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";
import { disposeAll } from "../ownership.js";
import { type EvolutionState, evolve, type Stepper } from "./evolution.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";

export interface TebdOptions extends EvolutionOptions {
  /** The power of the step at which the error falls. The fourth takes five times the gates. 2 if left out. */
  readonly order?: 2 | 4;
}

const OP = "tebd";
/** Five steps of second order make one of fourth: Suzuki, Phys. Lett. A 146, 319 (1990). */
const OUTER = 1 / (4 - Math.cbrt(4));
const SHARES = { 2: [1], 4: [OUTER, OUTER, 1 - 4 * OUTER, OUTER, OUTER] };

/** For each pair of neighbours, its terms, or nothing for zero. The tensors are on the CPU. */
export function bondTerms(op: string, operators: readonly UniTensor[]): (UniTensor | undefined)[] {
  if (operators.length < 2)
    throw invalidArgument(op, "the number of sites", "at least 2", operators.length);
  return scope(() => {
    const blocks = isSumOfTerms(operators) ? operators.map(blocksOf) : undefined;
    if (blocks === undefined || blocks.some(({ passing }) => passing)) {
      throw new ModelError(
        "NOT_NEIGHBOURS",
        `${op}: the Hamiltonian must be a sum of terms on single sites and on neighbours in the chain. Use tdvp for any other.`,
      );
    }
    // A site inside the chain gives half of its own terms to each of its pairs.
    const shared = blocks.map((block, i) => ({
      ...block,
      onSite: i > 0 && i + 1 < blocks.length ? block.onSite?.div(2) : block.onSite,
    }));
    return shared
      .slice(1)
      .map((_, i) => localTerms(shared.slice(i, i + 2), operators.slice(i, i + 2)));
  });
}

class Tebd implements Stepper {
  readonly #flow: EvolutionState;
  readonly #terms: readonly (UniTensor | undefined)[];
  readonly #shares: readonly number[];
  /** By share of the step, which never changes, and by pair. */
  readonly #gates = new Map<number, (UniTensor | undefined)[]>();

  constructor(flow: EvolutionState, operators: readonly UniTensor[], { order = 2 }: TebdOptions) {
    this.#flow = flow;
    this.#terms = bondTerms(OP, operators);
    this.#shares = SHARES[order];
  }

  async step(exponent: Complex): Promise<void> {
    for (const share of this.#shares) {
      const gates = this.#gates.get(share) ?? this.#gatesFor(scaled(exponent, share / 2));
      this.#gates.set(share, gates);
      for (let i = 0; i < gates.length; i++) await this.#apply(gates[i], i, "left");
      for (let i = gates.length - 1; i >= 0; i--) await this.#apply(gates[i], i, "right");
    }
  }

  [Symbol.dispose](): void {
    disposeAll([this.#terms, [...this.#gates.values()]]);
  }

  #gatesFor(exponent: Complex): (UniTensor | undefined)[] {
    const legs = { left: ["site", "next"], right: ["s", "t"], scale: simplest(exponent) };
    return scope(() =>
      this.#terms.map((terms) => terms && expm(terms, legs).to(this.#flow.sites.device)),
    );
  }

  async #apply(gate: UniTensor | undefined, i: number, behind: End): Promise<void> {
    const flow = this.#flow;
    await flow.pacer.pause();
    using theta = scope(() => {
      const state = joinSites(flow.sites.get(i), flow.sites.get(i + 1));
      return gate ? applyLocal.contract({ operator: gate, state }) : state;
    });
    using onHost = await theta.read();
    const { first, second, discardedWeight } = scope(() => {
      const norm = onHost.norm().item();
      flow.logNorm += Math.log(norm);
      return splitBySvd(onHost.div(norm), behind, flow.truncate);
    });
    flow.discardedWeight += discardedWeight;
    flow.sites.place(i, [first, second]);
  }
}

/**
 * Applies exp(−iHt) to a state by TEBD, for terms on single sites and on neighbours.
 *
 * @throws {ModelError} If a term reaches further, or as `tdvp` does.
 * @example
 * const { state } = await tebd(h, start, { time: 1.5, steps: 15, order: 4 });
 */
export async function tebd(
  hamiltonian: Mpo,
  start: Mps,
  options: TebdOptions,
): Promise<EvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "order"]);
  if (![undefined, 2, 4].includes(options.order))
    throw invalidArgument(OP, "order", "2 or 4", options.order);
  return evolve(
    OP,
    hamiltonian,
    start,
    options,
    (flow, operators) => new Tebd(flow, operators, options),
  );
}
