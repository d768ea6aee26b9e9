/**
 * N-dimensional arrays with NumPy's semantics, and accurate real and complex linear algebra.
 *
 * @module
 */
export { type CpuInfo, type CpuOptions, configureCpu, cpu, cpuInfo } from "@unitensor/backend-cpu";
export {
  ArgumentError,
  type Complex,
  type Device,
  DeviceError,
  type DType,
  DTypeError,
  type ElementOf,
  type HostArray,
  LimitError,
  NumericalError,
  type Promote,
  type RealOf,
  ShapeError,
  Storage,
  scope,
  UnitensorError,
} from "@unitensor/core-storage";
export {
  eye,
  full,
  type NestedInput,
  ones,
  type TensorOptions,
  tensor,
  zeros,
} from "./creation.js";
export { type CreationOptions, type DefaultDType, withDefaults } from "./defaults.js";
export { abs, conj, exp, imag, log, negative, real, sqrt } from "./elementwise.js";
export type { Nested, Scalar } from "./impl/elements.js";
export * as linalg from "./linalg.js";
export { matmul, vecdot } from "./products.js";
export * as random from "./random/index.js";
export { max, mean, min, prod, type ReduceOptions, sum } from "./reductions.js";
export { type Combined, type Operand, Tensor } from "./tensor.js";
