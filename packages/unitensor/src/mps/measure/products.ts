/** The expectation values of products of operators, in a state that is in Schmidt form. Past its ends, that repeats. */

import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import type { Local } from "../../models/site.js";
import { isOddProduct, type Product, withStrings } from "../../models/terms.js";
import { conjugate, type LocalMatrix, plus, scaled, times, ZERO } from "../../runtime/complex.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import type { Field } from "./field.js";
import { productsAtOnce, type SchmidtForm } from "./schmidt-form.js";
import { expectationsOfSums } from "./sums.js";
import { type Extension, Walk } from "./walk.js";

/** Together they share the work on each site. */
const ROWS_PER_WALK = 50;

function expectationOfProduct(chain: Chain, form: SchmidtForm, term: Product): Complex {
  // The string of an odd product has no end on an infinite chain.
  if (form.diagonals[0] && isOddProduct(term)) return { ...ZERO };
  const factors = withStrings(chain, term);
  const last = factors.pop();
  if (last === undefined) return { ...term.coefficient };
  const matrices = term.factors.map(({ matrix }) => matrix);
  using walk = new Walk(chain, form, (factors[0] ?? last).site, matrices);
  const onSite = new Map(factors.map(({ site, matrix }) => [site, matrix]));
  while (walk.site < last.site)
    walk.pass([
      { from: 0, to: 0, matrix: onSite.get(walk.site) ?? chain.site(walk.site).identity },
    ]);
  return plus(ZERO, times(term.coefficient, walk.valuesWith(last)[0] ?? ZERO));
}

/** @throws {ModelError} If the total spin is conserved, and the sum is not invariant. */
export function expectationOfSum(
  op: string,
  chain: Chain,
  form: SchmidtForm,
  terms: readonly Product[],
): Complex {
  if (hasSpin(chain.symmetries)) return expectationsOfSums(op, chain, form, [terms])[0];
  return terms.map((term) => expectationOfProduct(chain, form, term)).reduce(plus, ZERO);
}

/** For each site i of `a`, and each later one j of `b`, the expectation value of a(i) b(j), with a string `between` them. */
function rightwards(
  chain: Chain,
  form: SchmidtForm,
  a: Field,
  b: Field,
  between: Field,
): Map<string, Complex> {
  const values = new Map<string, Complex>();
  const end = [...b.keys()].reduce((last, j) => Math.max(last, j), -Infinity);
  const starts = [...a.keys()].filter((i) => i < end).sort((i, j) => i - j);
  const matrices = [...a.values(), ...b.values(), ...between.values()].map(({ matrix }) => matrix);
  const count = productsAtOnce(form, ROWS_PER_WALK);
  for (let first = 0; first < starts.length; first += count) {
    // The product with the number k + 1 is that of row k.
    const rows = starts.slice(first, first + count);
    using walk = new Walk(chain, form, rows[0], matrices);
    const isOdd = a.get(rows[0])?.isOdd;
    for (let begun = 0; walk.site < end; ) {
      const [site, local] = [chain.site(walk.site), a.get(walk.site) as Local];
      const string = isOdd ? site.sign : site.identity;
      const extensions: Extension[] = [];
      const passing = site.product(between.get(walk.site)?.matrix ?? site.identity, string);
      for (let k = 1; k <= begun; k++) extensions.push({ from: k, to: k, matrix: passing });
      if (rows[begun] === walk.site) {
        const members = local.members?.map((member) => site.product(member, string));
        extensions.push({
          from: 0,
          to: ++begun,
          matrix: site.product(local.matrix, string),
          members,
          spin: members && members.length - 1,
        });
      }
      if (begun < rows.length) extensions.push({ from: 0, to: 0, matrix: site.identity });
      walk.pass(extensions);
      const last = b.get(walk.site);
      const found = last && walk.valuesWith(last);
      for (let k = 0; found && k < begun; k++)
        values.set(`${rows[k]} ${walk.site}`, found[k + 1] ?? { ...ZERO });
    }
  }
  return values;
}

/** The expectation value of a(i) b(j) for any two different sites of the fields, which are both fermionic or both not. Tensor operators are coupled to spin zero. */
export function correlator(
  chain: Chain,
  form: SchmidtForm,
  a: Field,
  b: Field,
  between: Field,
): (i: number, j: number) => Complex {
  const matches = (partnerOf: (site: number, matrix: LocalMatrix) => LocalMatrix): boolean =>
    a.size === b.size &&
    [...a].every(
      ([site, { matrix }]) =>
        JSON.stringify(partnerOf(site, matrix)) === JSON.stringify(b.get(site)?.matrix),
    );
  const areAdjoint =
    between.size === 0 &&
    !a.values().next().value?.members &&
    matches((site, matrix) => chain.site(site).adjoint(matrix));
  const forward = rightwards(chain, form, a, b, between);
  const backward =
    areAdjoint || matches((_, matrix) => matrix) ? forward : rightwards(chain, form, b, a, between);
  return (i, j) => {
    if (i < j) return forward.get(`${i} ${j}`) as Complex;
    const mirrored = backward.get(`${j} ${i}`) as Complex;
    const { isOdd, members = [0] } = a.get(i) as Local;
    // The singlet of two half-integer spins is antisymmetric.
    const sign = isOdd !== (members.length % 2 === 0) ? -1 : 1;
    return plus(ZERO, areAdjoint ? conjugate(mirrored) : scaled(mirrored, sign));
  };
}
