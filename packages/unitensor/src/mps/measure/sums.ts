/** The expectation values of many sums of terms at once. Operator strings that begin alike share their environments. */

import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import {
  type LocalOperator,
  type OperatorString,
  StringTable,
  type Summand,
  type Use,
} from "../../models/strings.js";
import type { Product } from "../../models/terms.js";
import { type LocalMatrix, ONE, plus, times, ZERO } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { spinOf, zeroCharge } from "../../symmetry/symmetry.js";
import { stepOf } from "../mpo/automaton.js";
import { productsAtOnce, type SchmidtForm } from "./schmidt-form.js";
import { type Extension, Walk } from "./walk.js";

/** Strings that would need more wait for another walk. */
const MAX_BEGINNINGS = 96;

/** A whole string, and what is left of it. */
interface Pending extends Summand {
  readonly whole: OperatorString;
}

/** The strings that have had the same operators so far, which have this doubled spin together. */
interface Beginning {
  readonly spin: number;
  readonly pending: Pending[];
}

/** Its Jordan-Wigner string reaches back to the first site. */
const startOf = ({ site, isOdd }: OperatorString): number => (isOdd ? 0 : site);

/** Finds the `values` of some strings, which ascend by their start, as far as one walk gets. It returns the others. */
function walkOnce(
  table: StringTable,
  form: SchmidtForm,
  strings: readonly OperatorString[],
  values: Map<OperatorString, Complex>,
): OperatorString[] {
  const { chain } = table;
  const matrices = new Set<LocalMatrix>();
  for (const string of strings)
    for (let own: OperatorString | undefined = string; own; own = own.rest)
      matrices.add(own.first.matrix);
  using walk = new Walk(chain, form, startOf(strings[0]), matrices);
  const postponed: OperatorString[] = [];
  const most = productsAtOnce(form, MAX_BEGINNINGS);
  let next = 0;
  // The first beginning is the empty one.
  for (let open: Beginning[] = [{ spin: 0, pending: [] }]; ; ) {
    for (; next < strings.length && startOf(strings[next]) === walk.site; next++)
      open[0].pending.push({ whole: strings[next], string: strings[next], coefficient: ONE });
    const longer: Beginning[] = [{ spin: 0, pending: [] }];
    const extensions: Extension[] = [];
    const closed = new Map<LocalOperator, Complex[]>();
    for (const [from, { spin: before, pending }] of open.entries()) {
      const children = new Map<LocalOperator, Beginning>();
      for (const own of pending) {
        const { operator, coefficient, ending } = stepOf(table, walk.site, own);
        if (ending === undefined) {
          const all = cached(closed, operator, () => walk.valuesWith(operator));
          values.set(own.whole, times(coefficient, all[from] ?? ZERO));
        } else if (children.has(operator) || longer.length <= most)
          cached(children, operator, () => {
            const spin = before + spinOf(chain.symmetries, operator.charge);
            extensions.push({ ...operator, from, to: longer.length, spin });
            return longer[longer.push({ spin, pending: [] }) - 1];
          }).pending.push({ whole: own.whole, string: ending, coefficient });
        else postponed.push(own.whole);
      }
    }
    const isWaiting = next < strings.length;
    if (extensions.length === 0 && !(isWaiting && startOf(strings[next]) === walk.site + 1)) break;
    if (isWaiting) extensions.push({ from: 0, to: 0, matrix: chain.site(walk.site).identity });
    walk.pass(extensions);
    open = longer;
  }
  return postponed.concat(strings.slice(next));
}

/** @throws {ModelError} If the total spin is conserved, and a sum that is not to be averaged is not invariant. */
export function expectationsOfSums(
  op: string,
  chain: Chain,
  form: SchmidtForm,
  sums: readonly (readonly Product[])[],
  use: Exclude<Use, "operator" | "drive"> = "expectation",
): Complex[] {
  const isInfinite = form.diagonals[0] !== undefined;
  const table = new StringTable(chain, isInfinite ? "infinite" : "finite");
  const lists = sums.map((terms) => table.sum(op, terms, zeroCharge(chain.symmetries), use));
  const values = new Map<OperatorString, Complex>();
  // The string of an odd product has no end on an infinite chain.
  let strings = [...new Set(lists.flat().map(({ string }) => string))].filter(
    ({ isOdd }) => !(isInfinite && isOdd),
  );
  while (strings.length > 0)
    strings = walkOnce(
      table,
      form,
      strings.sort((a, b) => startOf(a) - startOf(b)),
      values,
    );
  return lists.map((summands) =>
    summands
      .map(({ string, coefficient }) => times(coefficient, values.get(string) ?? ZERO))
      .reduce(plus, { ...ZERO }),
  );
}
