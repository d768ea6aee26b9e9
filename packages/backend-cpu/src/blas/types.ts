import type { Variant } from "../wasm/modules.js";
import type { Blas } from "./library.js";

export interface Choice {
  readonly blas: Blas | undefined;
  /** For a factorisation that is too large for wasm, even a library that was too slow to be chosen. */
  readonly anyBlas: Blas | undefined;
  readonly reason: string;
  /** How to get a library, where none could be loaded. */
  readonly remedy?: string;
}

/** Finds and loads libraries. The import `#blas` spares a page that code. */
export interface Libraries {
  requireBlas(path: string): Blas;
  likelyBlas(): Blas | undefined;
  measuredChoice(variant: () => Variant): Choice;
  adviceOn(blas: Blas): string | undefined;
}
