/** The energy as the optimiser sees it: in units of its scale, and with each environment found from the last. */
import { NumericalError, scope } from "@unitensor/core-tensor";
import type { UniTensor } from "../index.js";
import { heldBy } from "./boundary.js";
import { settingsOf } from "./ctmrg.js";
import { fixedPointOf, gradientOf } from "./energy.js";
import type { FixedPoint } from "./fixed-point.js";
import type { Hamiltonian } from "./hamiltonian.js";
import type { Peps } from "./peps.js";
import { release } from "./tensors.js";

export interface Evaluation {
  readonly value: number;
  readonly gradients: readonly UniTensor[];
}

/** A trial whose environment takes more iterations is too far. */
const MAX_ITERATIONS = 200;
/** The error of a gradient, relative to its norm, and that of the environment, relative to the square of that norm. */
const SHARE = 1e-2;
const [FINEST, ROUGHEST] = [1e-11, 1e-6];

export const normOfAll = (tensors: readonly UniTensor[]): number =>
  scope(() => Math.hypot(...tensors.map((own) => own.norm().item())));

export class Objective {
  readonly #op: string;
  readonly #hamiltonian: Hamiltonian;
  readonly #maxDim: number;
  readonly #signal: AbortSignal | undefined;
  #last: FixedPoint | undefined;

  constructor(op: string, hamiltonian: Hamiltonian, maxDim: number, signal?: AbortSignal) {
    this.#op = op;
    this.#hamiltonian = hamiltonian;
    this.#maxDim = maxDim;
    this.#signal = signal;
  }

  /** That of the last state that was not too far. */
  get fixedPoint(): FixedPoint {
    return this.#last as FixedPoint;
  }

  /** Nothing if the state is too far from the last. Where the gradient is expected to be large, rough values do. */
  async at(state: Peps, expectedGradient: number): Promise<Evaluation | undefined> {
    const { scale } = this.#hamiltonian;
    const settings = settingsOf({
      truncate: { maxDim: this.#maxDim },
      tolerance: Math.min(Math.max(SHARE * expectedGradient ** 2, FINEST), ROUGHEST),
      maxIterations: MAX_ITERATIONS,
      signal: this.#signal,
    });
    const isFirst = this.#last === undefined;
    try {
      const found = await fixedPointOf(this.#op, state, settings, this.#last?.boundary);
      // An environment that has not converged can give any energy, and the optimiser would seek it out.
      const isWorse = found.stop !== "converged" && this.#last?.stop === "converged";
      const dropped = isWorse ? found : this.#last;
      if (dropped) release(heldBy(dropped.boundary));
      if (isWorse) return undefined;
      this.#last = found;
      const accuracy = SHARE * expectedGradient * scale;
      const { value, gradients } = await gradientOf(this.#hamiltonian, state, found.boundary, {
        ...settings,
        accuracy,
      });
      const scaled = gradients.map((own) => own.div(scale));
      release(gradients);
      return { value: value / scale, gradients: scaled };
    } catch (error) {
      if (error instanceof NumericalError && !isFirst) return undefined;
      throw error;
    }
  }

  [Symbol.dispose](): void {
    if (this.#last) release(heldBy(this.#last.boundary));
  }
}
