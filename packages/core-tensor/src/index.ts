/**
 * N-dimensional arrays with NumPy's semantics, accurate real and complex linear algebra, and gradients.
 *
 * @module
 * @mergeModuleWith <project>
 */
export {
  type CpuInfo,
  type CpuOptions,
  configureCpu,
  cpu,
  cpuInfo,
} from "@unitensor/backend-cpu";
export {
  ArgumentError,
  type BuiltinDType,
  type Complex,
  type CustomDType,
  type Device,
  DeviceError,
  type DType,
  type DTypeDefinition,
  DTypeError,
  type DTypeKey,
  defineDType,
  type ElementLayout,
  type ElementOf,
  GradientError,
  type HostArray,
  type HostArrayOf,
  LimitError,
  NumericalError,
  type Profile,
  type Promote,
  type Promotions,
  profiled,
  type RealOf,
  type Scalar,
  ShapeError,
  type Simplified,
  Storage,
  scope,
  setCheckedMode,
  type TypedArray,
  UnitensorError,
  type Unordered,
  type WorkKind,
  type WorkTotals,
} from "@unitensor/core-storage";
export { type BackwardArguments, checkpoint, customGrad } from "./autodiff/custom.js";
export { type GradOptions, grad } from "./autodiff/grad.js";
export { noGrad } from "./autodiff/graph.js";
export { type CreationOptions, type DefaultDType, withDefaults } from "./defaults.js";
export { einsum } from "./einsum/index.js";
export * as fft from "./fft/index.js";
export * from "./functions/activations.js";
export {
  type AxesOptions,
  type AxisOptions,
  broadcastArrays,
  broadcastTo,
  type DiagonalOptions,
  diagonal,
  expandDims,
  flip,
  matrixTranspose,
  meshgrid,
  moveaxis,
  squeeze,
} from "./functions/axes.js";
export * from "./functions/closeness.js";
export {
  type DTypeOfArray,
  empty,
  emptyLike,
  fromBytes,
  fromStorage,
  full,
  fullLike,
  type LikeOptions,
  type NestedInput,
  ones,
  onesLike,
  type StorageViewOptions,
  type TensorOptions,
  tensor,
  zeros,
  zerosLike,
} from "./functions/creation.js";
export * from "./functions/dtypes.js";
export * from "./functions/elementwise.js";
export * from "./functions/histogram.js";
export * from "./functions/indexing.js";
export * from "./functions/joining.js";
export * from "./functions/layout.js";
export { diag, directSum, type OffsetOptions, trace, tril, triu } from "./functions/matrices.js";
export * from "./functions/pad.js";
export {
  add,
  atan2,
  bitwiseAnd,
  bitwiseLeftShift,
  bitwiseOr,
  bitwiseRightShift,
  bitwiseXor,
  clip,
  copysign,
  divide,
  equal,
  floorDivide,
  greater,
  greaterEqual,
  hypot,
  less,
  lessEqual,
  logaddexp,
  logicalAnd,
  logicalOr,
  logicalXor,
  maximum,
  minimum,
  multiply,
  nextafter,
  notEqual,
  pow,
  relu,
  remainder,
  subtract,
  where,
} from "./functions/pairwise.js";
export * from "./functions/products.js";
export * from "./functions/ranges.js";
export {
  all,
  any,
  argmax,
  argmin,
  countNonzero,
  max,
  mean,
  min,
  prod,
  type ReduceOptions,
  type SpreadOptions,
  std,
  sum,
  type TotalOptions,
  variance,
  variance as var,
} from "./functions/reductions.js";
export * from "./functions/sequences.js";
export * from "./functions/sets.js";
export * from "./functions/statistics.js";
export type { StridePolicy } from "./impl/copies.js";
export type { Nested } from "./impl/elements.js";
export * as linalg from "./linalg/index.js";
export { type LbfgsOptions, type LbfgsResult, type LbfgsStep, lbfgs } from "./optimize/lbfgs.js";
export type { CostModel } from "./order/cost-model.js";
export { findOrder, type Order, type OrderOptions, type OrderProblem } from "./order/index.js";
export * as random from "./random/index.js";
export type * from "./result-types.js";
export { type CopyOptions, type Index, type Operand, type SliceIndex, Tensor } from "./tensor.js";
