import type { Complex } from "@unitensor/core-tensor";
import { plus, scaled } from "./complex.js";

/** What rounding leaves of terms that cancel, beside their magnitudes. */
const ROUNDING = 1e-14;

/** Adds up the entries of a sparse array that have the same place, and drops those that cancel. */
export class SparseSum<Place extends object> {
  readonly #sums = new Map<number | string, { place: Place; value: Complex; magnitude: number }>();

  /** Equal places must have the same `key`. */
  add(key: number | string, place: Place, value: Complex, factor = 1): void {
    if (factor === 0) return;
    const [known, term] = [this.#sums.get(key), scaled(value, factor)];
    this.#sums.set(key, {
      place,
      value: known ? plus(known.value, term) : term,
      magnitude: (known?.magnitude ?? 0) + Math.abs(term.re) + Math.abs(term.im),
    });
  }

  get entries(): (Place & { readonly value: Complex })[] {
    const entries = [];
    for (const { place, value, magnitude } of this.#sums.values())
      if (Math.abs(value.re) + Math.abs(value.im) > ROUNDING * magnitude)
        entries.push({ ...place, value });
    return entries;
  }
}
