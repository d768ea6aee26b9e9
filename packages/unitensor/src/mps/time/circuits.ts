/** The gates of one step of TEBD, on a finite chain or an infinite one. */

import { invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { scaled } from "../../runtime/complex.js";
import { deduplicated } from "../../runtime/lists.js";
import { memoized } from "../../runtime/memo.js";
import { compareLists } from "../../symmetry/symmetry.js";
import type { GateEntry } from "../mpo/path-basis.js";
import type { Gate } from "./gates.js";
import { exponentialOf, gateOf } from "./gates.js";
import type { PlannedGate } from "./trotter.js";

/** Five steps of second order make one of fourth: Suzuki, Phys. Lett. A 146, 319 (1990). */
const OUTER = 1 / (4 - Math.cbrt(4));
export const SHARES = { 2: [1], 4: [OUTER, OUTER, 1 - 4 * OUTER, OUTER, OUTER] };

/** A gate, and the position of its first site. */
export type Circuit = readonly (readonly [Gate, number])[];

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
export function circuitsOf(
  chain: Chain,
  sequence: readonly PlannedGate[],
  exponent: Complex,
): Circuit[] {
  const gatesOf = memoized(({ sites: numbers, terms = [], swaps }: PlannedGate): Gate[] => {
    const sites = numbers.map((i) => chain.site(i));
    const matrix = exponentialOf(sites, terms, scaled(exponent, 1 / 2));
    return swaps
      ? [gateOf(sites, matrix, "bra"), gateOf(sites, matrix, "ket")]
      : Array(2).fill(gateOf(sites, matrix));
  });
  // Most chains have only a few different gates.
  const pairs = deduplicated(sequence, (a, b) => areAlike(chain, a, b)).map((planned, k) =>
    gatesOf(planned).map((gate) => [gate, sequence[k].position] as const),
  );
  return [pairs.map(([there]) => there), pairs.map(([, back]) => back).reverse()];
}

export function checkOrder(op: string, order: 2 | 4 = 2): 2 | 4 {
  if (order === 2 || order === 4) return order;
  throw invalidArgument(op, "order", "2 or 4", order);
}
