/** The expectation values of products of operators, in a state that is in Schmidt form. Past its ends, that repeats. */
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import type { Local } from "../../models/site.js";
import { isOddProduct, type Product, withStrings } from "../../models/terms.js";
import { conjugate, type LocalMatrix, plus, scaled, times, ZERO } from "../../runtime/complex.js";
import type { SchmidtForm } from "./schmidt-form.js";
import { type Extension, Walk } from "./walk.js";

/** Stands for the expectation value of an operator on a site that does not have it. */
export const MISSING: Complex = Object.freeze({ re: Number.NaN, im: Number.NaN });

/** Each takes as much memory as a site's tensor, and together they share the work on each site. */
const ROWS_PER_WALK = 50;

export function expectationOfProduct(chain: Chain, form: SchmidtForm, term: Product): Complex {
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
  return plus(ZERO, times(term.coefficient, walk.valuesWith(last.matrix)[0] ?? ZERO));
}

/** An operator on each site that has it. All are fermionic, or none is. */
export type Field = ReadonlyMap<number, Local>;

/** For each site i of `a`, and each later one j of `b`, the expectation value of a(i) b(j). */
function rightwards(chain: Chain, form: SchmidtForm, a: Field, b: Field): Map<string, Complex> {
  const values = new Map<string, Complex>();
  const end = [...b.keys()].reduce((last, j) => Math.max(last, j), -Infinity);
  const starts = [...a.keys()].filter((i) => i < end).sort((i, j) => i - j);
  const matrices = [...a.values(), ...b.values()].map(({ matrix }) => matrix);
  for (let first = 0; first < starts.length; first += ROWS_PER_WALK) {
    // The product with the number k + 1 is that of row k.
    const rows = starts.slice(first, first + ROWS_PER_WALK);
    using walk = new Walk(chain, form, rows[0], matrices);
    const isOdd = a.get(rows[0])?.isOdd;
    for (let begun = 0; walk.site < end; ) {
      const [site, local] = [chain.site(walk.site), a.get(walk.site) as Local];
      const string = isOdd ? site.sign : site.identity;
      const extensions: Extension[] = [];
      for (let k = 1; k <= begun; k++) extensions.push({ from: k, to: k, matrix: string });
      if (rows[begun] === walk.site)
        extensions.push({ from: 0, to: ++begun, matrix: site.product(local.matrix, string) });
      if (begun < rows.length) extensions.push({ from: 0, to: 0, matrix: site.identity });
      walk.pass(extensions);
      const last = b.get(walk.site);
      const found = last && walk.valuesWith(last.matrix);
      for (let k = 0; found && k < begun; k++)
        values.set(`${rows[k]} ${walk.site}`, found[k + 1] ?? { ...ZERO });
    }
  }
  return values;
}

/** The expectation value of a(i) b(j) for any two different sites of the fields, which are both fermionic or both not. */
export function correlator(
  chain: Chain,
  form: SchmidtForm,
  a: Field,
  b: Field,
): (i: number, j: number) => Complex {
  const matches = (partnerOf: (site: number, matrix: LocalMatrix) => LocalMatrix): boolean =>
    a.size === b.size &&
    [...a].every(
      ([site, { matrix }]) =>
        JSON.stringify(partnerOf(site, matrix)) === JSON.stringify(b.get(site)?.matrix),
    );
  const areAdjoint = matches((site, matrix) => chain.site(site).adjoint(matrix));
  const forward = rightwards(chain, form, a, b);
  const backward =
    areAdjoint || matches((_, matrix) => matrix) ? forward : rightwards(chain, form, b, a);
  return (i, j) => {
    if (i < j) return forward.get(`${i} ${j}`) as Complex;
    const mirrored = backward.get(`${j} ${i}`) as Complex;
    const sign = a.get(i)?.isOdd ? -1 : 1;
    return plus(ZERO, areAdjoint ? conjugate(mirrored) : scaled(mirrored, sign));
  };
}
