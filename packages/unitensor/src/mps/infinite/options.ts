import type { SweepOptions } from "../dmrg/options.js";
import type { InfiniteMps } from "./mps.js";

export type IdmrgOptions = SweepOptions<InfiniteMps>;

export interface IdmrgMethodOptions extends IdmrgOptions {
  /**
   * `"two-site"` is iDMRG alone. `"vumps"` goes over to VUMPS as soon as the mixer has ended. If left out, it does so once
   * iDMRG has slowed down, unless `eigensolver.krylovDim` is given.
   */
  readonly method?: "two-site" | "vumps";
}
