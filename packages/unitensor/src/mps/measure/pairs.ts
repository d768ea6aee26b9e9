/** Correlations ⟨P†(p) P(q)⟩ of an operator P on pairs of sites. */

import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import {
  adjointOf,
  type Extent,
  type MatrixTerm,
  multiplied,
  type Product,
  parseTerm,
} from "../../models/terms.js";
import { conjugate } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import type { SchmidtForm } from "./schmidt-form.js";
import { expectationsOfSums } from "./sums.js";

export type Pair = readonly [number, number];

/** Terms on the sites 0 and 1, moved to the two sites of a pair. */
export function onPair(
  op: string,
  chain: Chain,
  terms: readonly MatrixTerm[],
  pair: Pair,
  extent: Extent,
): Product[] {
  return terms.flatMap((term, index) => {
    const isSite = (k: number): boolean => k > 0 && (term.length - k) % 2 === 1;
    if (Array.isArray(term) && term.some((item, k) => isSite(k) && item !== 0 && item !== 1))
      throw new ModelError(
        "INVALID_TERM",
        `${op}: the term ${describe(term)} must act on the sites 0 and 1, which stand for those of each pair.`,
        index,
      );
    const moved = Array.isArray(term)
      ? term.map((item, k) => (isSite(k) ? pair[item] : item))
      : term;
    return parseTerm(op, chain, moved, index, extent);
  });
}

/** The terms of P†(p) P(q). */
export const pairProducts = (
  chain: Chain,
  p: readonly Product[],
  q: readonly Product[],
): Product[] =>
  p.flatMap((first) => q.map((second) => multiplied(chain, adjointOf(chain, first), second)));

export function pairCorrelations(
  op: string,
  chain: Chain,
  form: SchmidtForm,
  termsOn: (pair: Pair) => Product[],
  rows: readonly Pair[],
  columns: readonly Pair[],
): Complex[][] {
  const [sums, known] = [[] as Product[][], new Map<string, number>()];
  const [firsts, seconds] = [rows.map(termsOn), columns.map(termsOn)];
  // The matrix is Hermitian.
  const places = rows.map((p, i) =>
    columns.map((q, j) => {
      const mirror = known.get(`${q} ${p}`);
      const add = (): number => sums.push(pairProducts(chain, firsts[i], seconds[j])) - 1;
      return { at: mirror ?? cached(known, `${p} ${q}`, add), isMirrored: mirror !== undefined };
    }),
  );
  const values = expectationsOfSums(op, chain, form, sums);
  return places.map((row) =>
    row.map(({ at, isMirrored }) => (isMirrored ? conjugate(values[at]) : values[at])),
  );
}
