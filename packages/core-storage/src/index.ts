/**
 * Dtypes, devices, storage and errors: what both the tensor layer and the back ends stand on.
 *
 * @module
 */
export type { Device } from "./device.js";
export {
  type Complex,
  checkDType,
  type DType,
  type DTypeKind,
  type DTypeRule,
  dtypes,
  type ElementOf,
  type HostArray,
  isComplex,
  type Promote,
  promote,
  type RealOf,
} from "./dtypes.js";
export {
  ArgumentError,
  DeviceError,
  DTypeError,
  LimitError,
  NumericalError,
  ShapeError,
  UnitensorError,
} from "./errors.js";
export { detachedScope, heldValues, scope } from "./scope.js";
export { checkLength, Storage, type StorageOptions } from "./storage.js";
