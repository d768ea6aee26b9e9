/** Twisted boundary conditions: a particle that is created beyond the periodic boundary takes the phase exp(−iφ). */

import { describe, suggest } from "@unitensor/core-storage/validation";
import { type LocalMatrix, localMatrix, nonZeroEntries, ZERO } from "../runtime/complex.js";
import { integersFrom } from "../runtime/lists.js";
import { cached, memoized } from "../runtime/memo.js";
import type { Chain } from "./chain.js";
import { ModelError } from "./errors.js";
import type { Site, SiteOperator } from "./site.js";
import type { Product } from "./terms.js";

/** The quantity to which a flux couples: the one that is `given`, or else N if the sites have particles, and Sz if not. */
export function fluxQuantity(op: string, chain: Chain, given?: string): string {
  const sites = new Set(Array.from({ length: chain.length }, (_, i) => chain.site(i)));
  const known = [...sites].flatMap(({ quantities }) =>
    [...quantities].flatMap(([name, { symmetry }]) => (symmetry.modulus === 0 ? name : [])),
  );
  const name = given ?? (known.includes("N") ? "N" : "Sz");
  if (known.includes(name)) return name;
  throw new ModelError(
    "UNKNOWN_QUANTITY",
    `${op}: a flux couples to ${describe(name)}, which these sites do not count. ${suggest(name, known)}`,
  );
}

const partsOf = memoized((_: LocalMatrix) => new Map<string, Map<number, LocalMatrix>>());

/** The parts of an operator, by what they add to a quantity. The charges of Sz are twice that. */
function partsByChange(site: Site, matrix: LocalMatrix, name: string): Map<number, LocalMatrix> {
  return cached(partsOf(matrix), name, () => {
    const charges = site.quantities.get(name)?.charges ?? site.states.map(() => 0);
    const change = (bra: number, ket: number): number =>
      (charges[bra] - charges[ket]) / (name === "Sz" ? 2 : 1);
    const changes = new Set(nonZeroEntries(matrix).map(({ bra, ket }) => change(bra, ket)));
    const part = (own: number): LocalMatrix =>
      changes.size === 1
        ? matrix
        : localMatrix(matrix.length, (bra, ket) =>
            change(bra, ket) === own ? matrix[bra][ket] : ZERO,
          );
    return new Map(Array.from(changes, (own) => [own, part(own)]));
  });
}

/** A term as products whose operator on `site` adds a definite `change` to a quantity. */
export function splitByChange(
  chain: Chain,
  term: Product,
  site: number,
  quantity: string,
): { product: Product; change: number }[] {
  const k = term.factors.findIndex((factor) => factor.site === site);
  const parts = partsByChange(chain.site(site), term.factors[k].matrix, quantity);
  return Array.from(parts, ([change, matrix]) => ({
    product: { ...term, factors: term.factors.with(k, { ...term.factors[k], matrix }) },
    change,
  }));
}

/** What an operator adds to a quantity, if that is the same on all sites that have it. */
export function changeBy(
  op: string,
  chain: Chain,
  name: SiteOperator,
  quantity: string,
): number | undefined {
  const sites = new Set(
    integersFrom(0, chain.length - 1).flatMap((i) =>
      chain.hasOperator(name, i) ? chain.site(i) : [],
    ),
  );
  const members = chain.shortForm(name)?.products.map(([, first]) => first) ?? [name];
  const changes = new Set(
    [...sites].flatMap((site) =>
      members.flatMap((member) => [
        ...partsByChange(site, site.operator(op, member).matrix, quantity).keys(),
      ]),
    ),
  );
  return changes.size === 1 ? [...changes][0] : undefined;
}
