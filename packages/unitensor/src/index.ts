/**
 * Labelled and symmetric tensors, their factorisations, and networks of them.
 *
 * @module
 */
export {
  ArgumentError,
  DeviceError,
  DTypeError,
  LimitError,
  NumericalError,
  ShapeError,
  scope,
  UnitensorError,
} from "@unitensor/core-tensor";
export { type Bond, type BondOptions, bond, type Direction, type Sector } from "./bond.js";
export { contract, inner } from "./contract.js";
export { AbortError, LegError } from "./errors.js";
export type { FromDenseOptions, RandomUniTensorOptions, UniTensorOptions } from "./factories.js";
export {
  type QrOptions,
  type QrResult,
  qr,
  type SvdOptions,
  type SvdResult,
  svd,
} from "./factorizations.js";
export { type LanczosOptions, type LanczosResult, lanczos } from "./krylov/lanczos.js";
export { type Binding, type ContractionOrder, Network, type NetworkOptions } from "./network.js";
export { clearPlans } from "./plans/cache.js";
export { type Charge, type Symmetry, U1, Zn } from "./symmetry.js";
export type { Truncation } from "./truncation.js";
export { UniTensor } from "./unitensor.js";
