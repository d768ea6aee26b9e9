import { isComplex } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { ModelError } from "../errors.js";
import type { Chain } from "./chain.js";
import { type LocalMatrix, ONE, product } from "./complex.js";

/**
 * A coefficient, then operators, each followed by its site: `[0.5, "S+", 0, "S-", 1]`. Operators
 * multiply in the order written. The coefficient may be left out where it is 1.
 */
export type Term = readonly (number | Complex | string)[];

/** A checked term, with one factor for each site that it acts on, in ascending order. */
export interface Product {
  readonly source: Term;
  readonly coefficient: Complex;
  readonly factors: readonly { readonly site: number; readonly matrix: LocalMatrix }[];
}

/** Checks a term, which is entry `index` of a list if that is given. */
export function parseTerm(op: string, chain: Chain, term: Term, index?: number): Product {
  const refuse = (rule: string): ModelError =>
    new ModelError(
      "INVALID_TERM",
      `${op}: the term ${describe(term)} ${rule}, as in [0.5, "S+", 0, "S-", 1].`,
      index,
    );
  if (!Array.isArray(term) || term.length === 0)
    throw refuse("must be an array of a coefficient, operators and sites");
  const [head, ...rest] = typeof term[0] === "string" ? [ONE, ...term] : term;
  const coefficient = typeof head === "number" ? { re: head, im: 0 } : head;
  if (
    !isComplex(coefficient) ||
    !Number.isFinite(coefficient.re) ||
    !Number.isFinite(coefficient.im)
  ) {
    throw refuse("must start with a finite number or { re, im }");
  }
  const matrices = new Map<number, LocalMatrix>();
  for (let i = 0; i < rest.length; i += 2) {
    const [name, site] = rest.slice(i, i + 2);
    if (typeof name !== "string" || typeof site !== "number")
      throw refuse("must have a site after each operator's name");
    const matrix = chain.matrix(op, name, index);
    chain.checkSite(op, site, index);
    const earlier = matrices.get(site);
    matrices.set(site, earlier ? product(earlier, matrix) : matrix);
  }
  const factors = Array.from(matrices, ([site, matrix]) => ({ site, matrix })).sort(
    (a, b) => a.site - b.site,
  );
  return { source: term, coefficient, factors };
}
