/**
 * Infinite networks on the square lattice: CTMRG for partition functions and states, and variational ground states. It is written
 * with the same calls that any program has.
 *
 * @module
 */

export type { Position, Rows, Size } from "./cell.js";
export type { CtmrgStop } from "./convergence.js";
export { type CtmrgOptions, type CtmrgResult, ctmrg } from "./ctmrg.js";
export { type EnergyGradientResult, energyGradient } from "./energy.js";
export type { CtmEnvironment, PlaneCorrelationOptions } from "./environment.js";
export type { CtmrgStep } from "./fixed-point.js";
export {
  type IpepsOptions,
  type IpepsResult,
  type IpepsStop,
  ipeps,
} from "./ipeps.js";
export type { IpepsStep } from "./minimise.js";
export { Peps, type PepsOptions } from "./peps.js";
export { type Plane, plane } from "./plane.js";
export { type SimpleUpdateOptions, simpleUpdate } from "./simple-update.js";
export type { PlaneOperator, PlaneTerm } from "./terms.js";
