import type { Product } from "../models/terms.js";
import { digestOf } from "../runtime/digest.js";

/** A hash that ignores the order of the terms, and rounding errors in their coefficients. */
export function digestOfTerms(terms: readonly Product[]): string {
  const written = terms.map(({ coefficient: { re, im }, source }) =>
    JSON.stringify([
      Number(re.toPrecision(13)),
      Number(im.toPrecision(13)),
      source.slice(source.length % 2),
    ]),
  );
  return digestOf(written.sort());
}
