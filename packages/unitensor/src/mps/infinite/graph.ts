/** The automaton of a sum of terms that repeats with a unit cell. */

import type { Chain } from "../../models/chain.js";
import { wrapped } from "../../models/chain.js";
import { MAX_EXPONENTIALS } from "../../models/exponentials.js";
import { periodOfTerms, termsOfPeriod } from "../../models/period.js";
import type { Use } from "../../models/strings.js";
import { type OperatorString, StringTable, type Summand } from "../../models/strings.js";
import type { Product } from "../../models/terms.js";
import { longestSpanOf, splitByTail } from "../../models/terms.js";
import { ONE } from "../../runtime/complex.js";
import { repeatedTo } from "../../runtime/lists.js";
import { overLimit } from "../../runtime/machine.js";
import { addCharges, zeroCharge } from "../../symmetry/symmetry.js";
import {
  type Channel,
  idle,
  inOrder,
  type MpoGraphSite,
  stepOf,
  type Transition,
} from "../mpo/automaton.js";
import { compressed } from "./compression.js";
import { withExponentials } from "./exponential-graph.js";

/** Terms of more sites take long to compress, which is then done only once for each period of the cell. */
const SLOW_TO_COMPRESS = 100;

/** The graph of one unit cell. A channel stands for what is left of a string, in whichever cell that began. */
function unitCellGraph(table: StringTable, summands: readonly Summand[]): MpoGraphSite[] {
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

/** The strings of some terms on the first `period` sites, with which they repeat. */
function stringsOn(
  op: string,
  cell: Chain,
  terms: readonly Product[],
  period: number,
  use: Use,
): [StringTable, Summand[]] {
  const table = new StringTable(period === cell.length ? cell : cell.resized(period), "infinite");
  return [
    table,
    table.sum(op, termsOfPeriod(cell, terms, period), zeroCharge(cell.symmetries), use),
  ];
}

/** The graph of some terms that begin in a cell, and the sites within which they end, or fall below rounding. */
export function compressedGraph(
  op: string,
  cell: Chain,
  products: readonly Product[],
  tolerance: number | "none",
  use: Use,
): { graph: MpoGraphSite[]; reach: number; isCompressed: boolean } {
  const [exponential, listed] = splitByTail(products);
  const span = longestSpanOf(listed);
  const exact = unitCellGraph(
    ...stringsOn(
      op,
      cell,
      listed,
      span > SLOW_TO_COMPRESS ? periodOfTerms(cell, listed) : cell.length,
      use,
    ),
  );
  const smaller = tolerance !== "none" && compressed(exact, tolerance);
  // Channels that lead back to themselves go on past the last term, from about the tolerance down.
  const beyond = smaller ? Math.log(Number.EPSILON) / Math.log(Math.min(tolerance, 0.1)) : 1;
  const found = {
    graph: repeatedTo(cell.length, smaller || exact),
    reach: Math.ceil(span * Math.max(1, beyond)),
    isCompressed: Boolean(smaller),
  };
  if (exponential.length === 0) return found;
  const whole = withExponentials(
    found.graph,
    ...stringsOn(op, cell, exponential, periodOfTerms(cell, exponential), use),
  );
  if (whole) return { ...found, graph: whole.graph, reach: Math.max(found.reach, whole.reach) };
  throw overLimit(
    op,
    `the couplings without a largest distance have more than ${MAX_EXPONENTIALS} exponentials for one pair of operators, or act on one site alone. Give within.`,
  );
}
