import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { tensorOperatorOf } from "../../models/short-forms.js";
import type { Local, Site, SiteOperator } from "../../models/site.js";
import { integersFrom } from "../../runtime/lists.js";
import { memoized } from "../../runtime/memo.js";

/** An operator on each site that has it. All are fermionic, or none is. */
export type Field = ReadonlyMap<number, Local>;

/** Stands for the expectation value of an operator on a site that does not have it. */
export const MISSING: Complex = Object.freeze({ re: Number.NaN, im: Number.NaN });

/** A short form gives a tensor operator. The sites are all those of the chain if they are left out. */
export function fieldOf(
  op: string,
  chain: Chain,
  name: SiteOperator,
  sites: readonly number[] = Array.from({ length: chain.length }, (_, i) => i),
): Field {
  const form = chain.shortForm(name);
  const localOf = memoized((site: Site) =>
    form ? tensorOperatorOf(op, site, form) : site.operator(op, name),
  );
  const having = sites.filter((site) => chain.hasOperator(name, site));
  return new Map(having.map((site) => [site, localOf(chain.site(site))]));
}

/** The operator of a string, from the first of some sites to the last. */
export function stringOf(
  op: string,
  chain: Chain,
  name: SiteOperator | undefined,
  ends: readonly number[],
): Field {
  if (name === undefined || ends.length === 0) return new Map();
  chain.checkMeasurable(op, [name]);
  const [first, last] = [Math.min, Math.max].map((pick) => ends.reduce((a, b) => pick(a, b)));
  const field = fieldOf(op, chain, name, integersFrom(first, last));
  if (![...field.values()].some(({ isOdd }) => isOdd)) return field;
  throw new ModelError(
    "INVALID_TERM",
    `${op}: the string ${describe(name)} is fermionic, and must not be. The Jordan-Wigner string is supplied.`,
  );
}
