import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { asComplex, conjugate, isFiniteScalar, ONE, scaled, times } from "../runtime/complex.js";
import { maxOf } from "../runtime/lists.js";
import { overLimit } from "../runtime/machine.js";
import { type Chain, MAX_SITES, wrapped } from "./chain.js";
import { ModelError } from "./errors.js";
import type { Local, SiteOperator } from "./site.js";
import { isSiteOperator } from "./site.js";

/**
 * A coefficient, then operators, each followed by its site: `[0.5, "S+", 0, "S-", 1]`. Operators
 * multiply in the order written. The coefficient may be left out where it is 1. Two `"S"` make a scalar
 * product, and `"Cdag"` with `"C"` a hop that is summed over spin. A name may be a product, such as `"Sz Sz"`.
 */
export type Term = readonly (number | Complex | string)[];

/** A term in which matrices may stand for operators. */
export type MatrixTerm = readonly (number | Complex | SiteOperator)[];

export interface Factor extends Local {
  readonly site: number;
}

/** A checked term, with one factor for each site that it acts on, multiplied in ascending order. */
export interface Product {
  readonly source: MatrixTerm;
  /** That of the source in its list, where a term may have become several products. */
  readonly index?: number;
  readonly coefficient: Complex;
  readonly factors: readonly Factor[];
  /** On an infinite chain, for a coupling that has no largest distance: what those beyond the last listed one are. */
  readonly tail?: "negligible" | "exponential";
}

/** On an infinite chain, the chain is a unit cell, and a term may act on any of its copies. */
export type Extent = "finite" | "infinite";

/** Each pair multiplies the products of a term by up to three. */
const MAX_SHORT_PAIRS = 6;

/** Checks a term, which is entry `index` of a list if that is given. It is one product, unless it has short forms. */
export function parseTerm(
  op: string,
  chain: Chain,
  term: MatrixTerm,
  index?: number,
  extent: Extent = "finite",
): Product[] {
  const refuse = (rule: string, example = '[0.5, "S+", 0, "S-", 1]'): ModelError =>
    new ModelError(
      "INVALID_TERM",
      `${op}: the term ${describe(term)} ${rule}, as in ${example}.`,
      index,
    );
  if (!Array.isArray(term) || term.length === 0)
    throw refuse("must be an array of a coefficient, operators and sites");
  let written = [{ term: term as MatrixTerm, weight: 1 }];
  for (let k = 0, pairs = 0; k < term.length; k++) {
    const name = written[0].term[k] as string;
    const form = chain.shortForm(name);
    if (form === undefined) continue;
    const partner = written[0].term.indexOf(form.partner, k + 1);
    if (partner < 0)
      throw refuse(
        `must pair ${describe(name)} with a later ${describe(form.partner)}`,
        `[1, "${name}", 0, "${form.partner}", 1]`,
      );
    if (++pairs > MAX_SHORT_PAIRS)
      throw overLimit(
        op,
        `the term ${describe(term)} has more than ${MAX_SHORT_PAIRS} pairs of short forms.`,
      );
    written = written.flatMap((before) =>
      form.products.map(([weight, first, second]) => ({
        term: before.term.with(k, first).with(partner, second),
        weight: weight * before.weight,
      })),
    );
  }
  return written.map(({ term: own, weight }) => {
    const { coefficient, factors } = productOf(op, chain, own, index, extent, refuse);
    return { source: term, index, coefficient: scaled(coefficient, weight), factors };
  });
}

function productOf(
  op: string,
  chain: Chain,
  term: MatrixTerm,
  index: number | undefined,
  extent: Extent,
  refuse: (rule: string) => ModelError,
): Omit<Product, "source"> {
  const [head, ...rest] = isSiteOperator(term[0]) ? [ONE, ...term] : term;
  if (!isFiniteScalar(head)) throw refuse("must start with a finite number or { re, im }");
  const written: Factor[] = [];
  for (let i = 0; i < rest.length; i += 2) {
    const [name, site] = rest.slice(i, i + 2);
    if (!isSiteOperator(name) || typeof site !== "number")
      throw refuse("must have a site after each operator");
    if (extent === "finite") chain.checkSite(op, site, index);
    else if (!Number.isInteger(site) || Math.abs(site) > MAX_SITES)
      throw refuse(`must have integers from -${MAX_SITES} to ${MAX_SITES} as its sites`);
    const { matrix, isOdd } = chain.site(site).operator(op, name, index);
    written.push({ site, matrix, isOdd });
  }
  return inSiteOrder(chain, asComplex(head), written);
}

/** A product of operators in the order `written`, as one factor for each site in ascending order, with the sign of fermions. */
function inSiteOrder(
  chain: Chain,
  coefficient: Complex,
  written: readonly Factor[],
): Omit<Product, "source"> {
  const factors = new Map<number, Factor>();
  const oddSites: number[] = [];
  let swaps = 0;
  for (const factor of written) {
    const { site, matrix, isOdd } = factor;
    const earlier = factors.get(site);
    factors.set(
      site,
      earlier
        ? {
            site,
            matrix: chain.site(site).product(earlier.matrix, matrix),
            isOdd: isOdd !== earlier.isOdd,
          }
        : factor,
    );
    if (!isOdd) continue;
    swaps += oddSites.filter((passed) => passed > site).length;
    oddSites.push(site);
  }
  return {
    coefficient: scaled(coefficient, swaps % 2 === 0 ? 1 : -1),
    factors: [...factors.values()].sort((a, b) => a.site - b.site),
  };
}

const oddCount = ({ factors }: Product): number => factors.filter(({ isOdd }) => isOdd).length;

export const isOddProduct = (term: Product): boolean => oddCount(term) % 2 === 1;

export function adjointOf(chain: Chain, term: Product): Product {
  // Reversing n odd factors takes n (n − 1) / 2 swaps.
  const sign = oddCount(term) % 4 < 2 ? 1 : -1;
  return {
    source: term.source,
    coefficient: scaled(conjugate(term.coefficient), sign),
    factors: term.factors.map((factor) => ({
      ...factor,
      matrix: chain.site(factor.site).adjoint(factor.matrix),
    })),
  };
}

/** The product of two terms, of which `b` acts first. */
export function multiplied(chain: Chain, a: Product, b: Product): Product {
  const coefficient = times(a.coefficient, b.coefficient);
  return { source: b.source, ...inSiteOrder(chain, coefficient, [...a.factors, ...b.factors]) };
}

/** The same term, this many sites further along. */
export function translated(term: Product, shift: number): Product {
  return { ...term, factors: term.factors.map((own) => ({ ...own, site: own.site + shift })) };
}

/** The sites from its first factor to its last. */
export const spanOf = ({ factors }: Product): number =>
  (factors.at(-1)?.site ?? 0) - (factors[0]?.site ?? 0) + 1;

export const longestSpanOf = (terms: readonly Product[]): number =>
  Math.max(1, maxOf(terms.map(spanOf)));

/** The terms that go on as exponentials past the last of them, and the others. */
export const splitByTail = (terms: readonly Product[]): Product[][] =>
  [true, false].map((wanted) => terms.filter(({ tail }) => (tail === "exponential") === wanted));

/** The copy of a term that begins in the first unit cell. */
export function inFirstCell({ length }: Chain, term: Product): Product {
  const first = term.factors[0]?.site ?? 0;
  return translated(term, wrapped(first, length) - first);
}

/** The same terms on other sites: with ancillas, or with other conserved quantities. */
export function embeddedIn(chain: Chain, terms: readonly Product[]): Product[] {
  return terms.map((term) => ({
    ...term,
    factors: term.factors.map((own) => ({
      ...own,
      matrix: chain.site(own.site).embedded(own.matrix),
    })),
  }));
}

/** The factors as commuting matrices, with their Jordan-Wigner strings written out from site 0. */
export function withStrings(chain: Chain, { factors }: Product): Omit<Factor, "isOdd">[] {
  const written: Omit<Factor, "isOdd">[] = [];
  let inString = false;
  for (let k = factors.length - 1; k >= 0; k--) {
    const { site, matrix, isOdd } = factors[k];
    const type = chain.site(site);
    written.push({ site, matrix: inString ? type.product(matrix, type.sign) : matrix });
    inString = inString !== isOdd;
    for (let i = site - 1; inString && i > (factors[k - 1]?.site ?? -1); i--)
      written.push({ site: i, matrix: chain.site(i).sign });
  }
  return written.reverse();
}
