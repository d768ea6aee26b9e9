/**
 * Matrix product states and operators on chains of spins, and DMRG.
 *
 * @module
 */
export { type DmrgResult, dmrg } from "./dmrg/dmrg.js";
export type {
  DmrgOptions,
  SweepProgress,
  SweepRecord,
  TruncationSchedule,
} from "./dmrg/options.js";
export { ModelError, type ModelErrorCode } from "./errors.js";
export { type Chain, type SitesOptions, sites } from "./model/chain.js";
export type { SiteKind } from "./model/site-types.js";
export type { Term } from "./model/terms.js";
export { Mpo } from "./mpo.js";
export { Mps } from "./mps.js";
export type { SiteTensors } from "./site-tensors.js";
