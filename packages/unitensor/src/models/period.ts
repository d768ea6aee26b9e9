import type { Complex } from "@unitensor/core-tensor";
import { minus, modulus, plus, scaled, times, ZERO } from "../runtime/complex.js";
import { cached } from "../runtime/memo.js";
import type { Chain } from "./chain.js";
import { randomExpectation } from "./hermiticity.js";
import type { Product } from "./terms.js";

/** Coefficients that should be equal may differ by this share. */
const TOLERANCE = 1e-12;

/**
 * The fewest sites with which the terms of a unit cell repeat, apart from constants. The terms that begin on each site are
 * compared by their mean in a random product state, so that it does not matter how they are written.
 */
export function periodOfTerms(cell: Chain, terms: readonly Product[]): number {
  const probes = new Map<string, ReturnType<typeof randomExpectation>>();
  const sums = Array.from(
    { length: cell.length },
    () => new Map<string, { mean: Complex; size: number }>(),
  );
  for (const { coefficient, factors } of terms.filter((term) => term.factors.length > 0)) {
    const [{ site: first }] = factors;
    const mean = factors
      .map(({ site, matrix }) =>
        cached(probes, `${site - first} ${matrix.length}`, () =>
          randomExpectation(site - first, matrix.length),
        )(matrix),
      )
      .reduce(times, coefficient);
    const own = cached(sums[first], String(factors.map(({ site }) => site - first)), () => ({
      mean: ZERO,
      size: 0,
    }));
    Object.assign(own, { mean: plus(own.mean, mean), size: own.size + modulus(mean) });
  }
  const recursAfter = (period: number, site: number): boolean =>
    [...sums[site]].every(([offsets, { mean, size }]) => {
      const later = sums[(site + period) % cell.length].get(offsets);
      return modulus(minus(mean, later?.mean ?? ZERO)) <= TOLERANCE * size;
    });
  return cell.periods.find((period) =>
    sums.every((_, site) => recursAfter(period, site)),
  ) as number;
}

/** The terms that begin within the first `period` sites of a cell, with its share of the constants. */
export const termsOfPeriod = (cell: Chain, terms: readonly Product[], period: number): Product[] =>
  terms.flatMap((term) => {
    if (term.factors.length > 0) return term.factors[0].site < period ? term : [];
    return { ...term, coefficient: scaled(term.coefficient, period / cell.length) };
  });
