/**
 * Dtypes, devices, storage and errors: what both the tensor layer and the back ends stand on.
 *
 * @module
 * @mergeModuleWith <project>
 */
export { checkLength } from "./allocation.js";
export { setCheckedMode } from "./checked-mode.js";
export type { Device } from "./device.js";
export { isComplex, isScalar } from "./dtypes/elements.js";
export { promote } from "./dtypes/promotion.js";
export {
  checkDType,
  type DTypeDefinition,
  defineDType,
  definitionOf,
  type ElementLayout,
  isFloatDType,
  isIntegral,
  memberOf,
  realOf,
  ruleOf,
} from "./dtypes/registry.js";
export * from "./dtypes/table.js";
export type * from "./dtypes/types.js";
export {
  ArgumentError,
  DeviceError,
  DTypeError,
  GradientError,
  LimitError,
  NumericalError,
  ShapeError,
  UnitensorError,
} from "./errors.js";
export { type Profile, profiled, type WorkKind, type WorkTotals } from "./profile.js";
export { detachedScope, heldValues, scope } from "./scope.js";
export { Storage, type StorageOptions } from "./storage.js";
