/**
 * Labelled, symmetric and fermionic tensors, their factorisations and gradients, Krylov solvers, and
 * networks.
 *
 * @module
 * @mergeModuleWith <project>
 */
export {
  ArgumentError,
  type BackwardArguments,
  type CostModel,
  DeviceError,
  DTypeError,
  findOrder,
  GradientError,
  type LbfgsOptions,
  type LbfgsResult,
  type LbfgsStep,
  LimitError,
  NumericalError,
  noGrad,
  type Order,
  type OrderOptions,
  type OrderProblem,
  ShapeError,
  scope,
  UnitensorError,
} from "@unitensor/core-tensor";
export { AbortError, LegError, ParseError } from "./errors.js";
export type { EigenStop } from "./krylov/eigensearch.js";
export {
  arnoldi,
  type EigensolverOptions,
  type EigensolverResult,
  lanczos,
} from "./krylov/eigensolvers.js";
export {
  type ExpmMultiplyOptions,
  type ExpmMultiplyResult,
  expmMultiply,
} from "./krylov/exponential.js";
export { type GmresOptions, type GmresResult, gmres } from "./krylov/gmres.js";
export {
  type HosvdOptions,
  type HosvdResult,
  hosvd,
  type PolarOptions,
  type PolarResult,
  polar,
} from "./linalg/composite.js";
export { type EigenOptions, type EigenResult, eig, eigh } from "./linalg/eigen.js";
export {
  type ExpmOptions,
  expm,
  inv,
  type MatrixPowerOptions,
  matrixPower,
} from "./linalg/functions.js";
export {
  type RandomizedSvdOptions,
  randomizedSvd,
  type SvdOptions,
  type SvdResult,
  svd,
} from "./linalg/svd.js";
export {
  type LqResult,
  lq,
  type QdrOptions,
  type QdrResult,
  type QrOptions,
  type QrResult,
  qdr,
  qr,
} from "./linalg/triangular.js";
export { type TruncatedSpectrum, truncateSpectrum } from "./linalg/truncate-spectrum.js";
export type { Truncation } from "./linalg/truncation.js";
export type { Binding, Bindings } from "./network/binding.js";
export { contract } from "./network/contract.js";
export type { NetworkOptions } from "./network/description.js";
export type { ContractionStep, Explanation } from "./network/explanation.js";
export { type NconOptions, ncon } from "./network/ncon.js";
export { type ContractAsyncOptions, Network, type NetworkTerm } from "./network/network.js";
export type { ContractionOrder } from "./network/orders.js";
export type { ContractOptions } from "./network/schedule.js";
export type { SliceProgress } from "./network/slices.js";
export { formatBlocks, toSvg } from "./pictures/index.js";
export { clearPlans, planInfo } from "./plans/cache.js";
export type { CacheInfo } from "./runtime/lru-cache.js";
export { type Bond, type BondOptions, bond, type Direction } from "./structure/bond.js";
export type { Sector } from "./structure/space.js";
export {
  type Charge,
  FermionNumber,
  FermionParity,
  SU2,
  type Symmetry,
  U1,
  Zn,
} from "./symmetry/symmetry.js";
export type { PictureOptions } from "./tensor/captions.js";
export type { ChargeBlock } from "./tensor/charge-blocks.js";
export { inner, outer } from "./tensor/contract.js";
export { checkpoint, customGrad, lbfgs } from "./tensor/differentiable.js";
export { type DirectSumOptions, directSum } from "./tensor/direct-sum.js";
export type { PowOptions } from "./tensor/entries.js";
export type {
  DiagonalOptions,
  FromDenseOptions,
  RandomUniTensorOptions,
  UniTensorOptions,
} from "./tensor/factories.js";
export { type GradOptions, grad } from "./tensor/grad.js";
export type { FromOperatorOptions, OperatorLegs } from "./tensor/operator-matrices.js";
export type { SplitOptions, StateChoice } from "./tensor/reshaping.js";
export { UniTensor } from "./tensor/unitensor.js";
