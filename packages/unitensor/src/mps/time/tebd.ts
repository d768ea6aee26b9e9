/** Time evolution by Trotter gates, in a staircase that goes there and back. */

import { checkOptions } from "@unitensor/core-storage/validation";
import type { MemoryOptions } from "../../runtime/budget.js";
import { scaled } from "../../runtime/complex.js";
import { cached, memoized } from "../../runtime/memo.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";
import { moveCentre } from "../sectors/split.js";
import type { Circuit } from "./circuits.js";
import { checkOrder, circuitsOf, midpointsOf, SHARES } from "./circuits.js";
import { type Evolution, evolve, type Integrator } from "./evolution.js";
import { applyGate } from "./gates.js";
import type { Drive } from "./options.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";
import { trotterSequence } from "./trotter.js";

export interface TebdOptions extends EvolutionOptions {
  /** The power of the step at which the error falls. The fourth takes five times the gates. 2 if left out. */
  readonly order?: 2 | 4;
  /** A budget, past which site tensors go to a scratch folder. */
  readonly memory?: MemoryOptions;
}

const OP = "tebd";

/** The centre begins and ends on the first site. */
async function run(evolution: Evolution, halves: readonly Circuit[]): Promise<void> {
  let centre = 0;
  for (const [half, circuit] of halves.entries())
    for (const [k, [gate, position]] of circuit.entries()) {
      const nearest = Math.max(position, Math.min(centre, position + gate.size - 1));
      await moveCentre(evolution.state, centre, nearest);
      const heading = (circuit[k + 1]?.[1] ?? position) - position || 1 / 2 - half;
      centre = await applyGate(evolution, gate, position, heading > 0 ? "left" : "right");
    }
  await moveCentre(evolution.state, centre, 0);
}

/** All its steps must have the same length. */
export const tebdIntegrator =
  (order: 2 | 4): Integrator =>
  (evolution) => {
    const { op, chain } = evolution;
    const known = memoized((_: JordanMpo) => new Map<number, Circuit[]>());
    return async (exponent, hamiltonianAt) => {
      for (const [k, midpoint] of midpointsOf(order).entries()) {
        const [share, mpo] = [SHARES[order][k], await hamiltonianAt(midpoint)];
        const make = (): Circuit[] =>
          circuitsOf(chain, trotterSequence(op, chain, mpo), scaled(exponent, share));
        await run(evolution, cached(known(mpo), share, make));
      }
    };
  };

/**
 * Applies exp(−iHt) to a state by TEBD, for a sum of terms. Sites that are not neighbours
 * are swapped until they are.
 *
 * @throws {ModelError} If a term acts on too many sites for a gate, or as `tdvp` does.
 * @example
 * const { state } = await tebd(h, start, { time: 1.5, steps: 15, order: 4 });
 */
export function tebd(hamiltonian: Mpo, start: Mps, options: TebdOptions): Promise<EvolutionResult>;
/** The same, where the Hamiltonian may depend on time. */
export function tebd(
  hamiltonian: Mpo | Drive,
  start: Mps,
  options: TebdOptions,
): Promise<EvolutionResult>;
export async function tebd(
  hamiltonian: Mpo | Drive,
  start: Mps,
  options: TebdOptions,
): Promise<EvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "order", "memory"], KEY_SYNONYMS);
  return evolve(OP, hamiltonian, start, options, tebdIntegrator(checkOrder(OP, options.order)));
}
