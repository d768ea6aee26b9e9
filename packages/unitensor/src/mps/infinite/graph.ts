/** The automaton of a sum of terms that repeats with a unit cell. */

import { wrapped } from "../../models/chain.js";
import type { OperatorString, StringTable, Summand } from "../../models/strings.js";
import { ONE } from "../../runtime/complex.js";
import { addCharges, zeroCharge } from "../../symmetry/symmetry.js";
import {
  type Channel,
  idle,
  inOrder,
  type MpoGraphSite,
  stepOf,
  type Transition,
} from "../mpo/automaton.js";

/** The graph of one unit cell. A channel stands for what is left of a string, in whichever cell that began. */
export function unitCellGraph(table: StringTable, summands: readonly Summand[]): MpoGraphSite[] {
  const { length, symmetries } = table.chain;
  const zero = zeroCharge(symmetries);
  const [waiting, done]: Channel[] = [{ charge: zero }, { charge: zero }];
  const channels = Array.from({ length }, () => new Map<string, Channel>());
  const transitions = channels.map((_, site): Transition[] => [
    idle(table, site, waiting),
    idle(table, site, done),
  ]);
  const keyOf = (string: OperatorString | undefined, site: number): string =>
    string ? `${string.site - site} ${string.first.id},${keyOf(string.rest, site)}` : "";
  for (const summand of summands) {
    let [from, rest] = [waiting, summand];
    for (let site = summand.string.site; ; site++) {
      const { operator, coefficient, ending } = stepOf(table, site, rest);
      const [open, key] = [channels[wrapped(site + 1, length)], keyOf(ending, site + 1)];
      const known = ending ? open.get(key) : done;
      const to = known ?? { charge: addCharges(symmetries, from.charge, operator.charge) };
      transitions[wrapped(site, length)].push({ from, to, operator, coefficient });
      if (known || ending === undefined) break;
      open.set(key, to);
      [from, rest] = [to, { string: ending, coefficient: ONE }];
    }
  }
  const bonds = channels.map((open) => inOrder(waiting, open.values(), done));
  return bonds.map((left, site) => ({
    left,
    right: bonds[wrapped(site + 1, length)],
    transitions: transitions[site],
  }));
}
