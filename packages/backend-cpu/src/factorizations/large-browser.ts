/** A page has no LAPACK, so it refuses every matrix that is too large for wasm memory. */
import { beyondWasm, subjectOf } from "./errors.js";
import type * as large from "./large.js";

export const checkLarge: typeof large.checkLarge = (kind, _, rows, columns, bytes) => {
  throw beyondWasm(subjectOf(kind, rows, columns), bytes, "Split the work");
};

export const factorizeLarge: typeof large.factorizeLarge = () => {
  throw new Error("No matrix passes checkLarge in a page.");
};
