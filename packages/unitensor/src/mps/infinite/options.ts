import type { SweepOptions } from "../dmrg/options.js";
import type { InfiniteMps } from "./mps.js";

export type IdmrgOptions = SweepOptions<InfiniteMps>;

export interface IdmrgMethodOptions extends IdmrgOptions {
  /**
   * `"two-site"` only grows the chain. `"vumps"` goes over to VUMPS as soon as the mixer has ended. If left out, it does so once the
   * growth has slowed down, unless the chain is nearly critical or `eigensolver.krylovDim` is given.
   */
  readonly method?: "two-site" | "vumps";
}
