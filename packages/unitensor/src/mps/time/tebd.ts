/** Time evolution by Trotter gates, in a staircase that goes there and back. */

import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { scaled } from "../../runtime/complex.js";
import { deduplicated } from "../../runtime/lists.js";
import { cached, memoized } from "../../runtime/memo.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { compareLists } from "../../symmetry/symmetry.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import type { GateEntry } from "../mpo/path-basis.js";
import type { Mps } from "../mps.js";
import { moveCentre } from "../sectors/split.js";
import { type Evolution, evolve, type Integrator } from "./evolution.js";
import { applyGate, exponentialOf, type Gate, gateOf } from "./gates.js";
import type { Drive } from "./options.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";
import type { PlannedGate } from "./trotter.js";
import { trotterSequence } from "./trotter.js";

export interface TebdOptions extends EvolutionOptions {
  /** The power of the step at which the error falls. The fourth takes five times the gates. 2 if left out. */
  readonly order?: 2 | 4;
}

const OP = "tebd";
/** Five steps of second order make one of fourth: Suzuki, Phys. Lett. A 146, 319 (1990). */
const OUTER = 1 / (4 - Math.cbrt(4));
const SHARES = { 2: [1], 4: [OUTER, OUTER, 1 - 4 * OUTER, OUTER, OUTER] };

/** A gate, and the position of its first site. */
type Circuit = readonly (readonly [Gate, number])[];

/** The shares of a step at which it takes a Hamiltonian that depends on time: the middle of each of its parts. */
export function midpointsOf(order: 2 | 4): number[] {
  const shares = SHARES[order];
  return shares.map((share, k) => shares.slice(0, k).reduce((sum, own) => sum + own, share / 2));
}

/** Whether two planned gates differ only in where they stand. */
function areAlike(chain: Chain, a: PlannedGate, b: PlannedGate): boolean {
  const [first = [], second = []] = [a.terms, b.terms];
  const isSame = ({ bra, ket, value }: GateEntry, k: number): boolean =>
    value.re === second[k].value.re &&
    value.im === second[k].value.im &&
    compareLists(bra, second[k].bra) === 0 &&
    compareLists(ket, second[k].ket) === 0;
  return (
    a.swaps === b.swaps &&
    a.sites.length === b.sites.length &&
    a.sites.every((i, k) => chain.site(i) === chain.site(b.sites[k])) &&
    first.length === second.length &&
    first.every(isSame)
  );
}

/** The two halves of a step of second order. */
function circuitsOf({ op, chain }: Evolution, mpo: JordanMpo, exponent: Complex): Circuit[] {
  const gatesOf = memoized(({ sites: numbers, terms = [], swaps }: PlannedGate): Gate[] => {
    const sites = numbers.map((i) => chain.site(i));
    const matrix = exponentialOf(sites, terms, scaled(exponent, 1 / 2));
    return swaps
      ? [gateOf(sites, matrix, "bra"), gateOf(sites, matrix, "ket")]
      : Array(2).fill(gateOf(sites, matrix));
  });
  const sequence = trotterSequence(op, chain, mpo);
  // Most chains have only a few different gates.
  const pairs = deduplicated(sequence, (a, b) => areAlike(chain, a, b)).map((planned, k) =>
    gatesOf(planned).map((gate) => [gate, sequence[k].position] as const),
  );
  return [pairs.map(([there]) => there), pairs.map(([, back]) => back).reverse()];
}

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
    const known = memoized((_: JordanMpo) => new Map<number, Circuit[]>());
    return async (exponent, hamiltonianAt) => {
      for (const [k, midpoint] of midpointsOf(order).entries()) {
        const [share, mpo] = [SHARES[order][k], await hamiltonianAt(midpoint)];
        const make = (): Circuit[] => circuitsOf(evolution, mpo, scaled(exponent, share));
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
  checkOptions(OP, options, [...EVOLUTION_KEYS, "order"], KEY_SYNONYMS);
  if (![undefined, 2, 4].includes(options.order))
    throw invalidArgument(OP, "order", "2 or 4", options.order);
  return evolve(OP, hamiltonian, start, options, tebdIntegrator(options.order ?? 2));
}
