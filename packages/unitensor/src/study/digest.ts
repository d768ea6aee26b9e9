import type { Product } from "../models/terms.js";
import { digestOf } from "../runtime/digest.js";

/** A hash that ignores the order of the terms, and rounding errors in their coefficients. */
export function digestOfTerms(terms: readonly Product[]): string {
  const rounded = (part: number): number => Number(part.toPrecision(13));
  const written = terms.map(({ coefficient: { re, im }, source }) =>
    JSON.stringify([rounded(re), rounded(im), source.slice(source.length % 2)]),
  );
  return digestOf(written.sort());
}
