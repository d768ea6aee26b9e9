/**
 * The back-end contract: subclass `StorageImpl`, implement `Backend`, and call `createDevice`.
 *
 * @module
 */
export { backendOf, createDevice } from "../device.js";
export {
  castElement,
  hostArray,
  hostLength,
  readElement,
  writeElement,
} from "../dtypes/elements.js";
export { decodeFloat, encodeFloat, roundToOdd } from "../dtypes/narrow-floats.js";
export {
  type AcceptedBy,
  type BinaryOp,
  binaryOps,
  type KernelTable,
  type OpRule,
  type ReduceOp,
  type ReduceRule,
  reduceOps,
  type UnaryOp,
  unaryOps,
} from "../ops.js";
export { account, startClock, type WorkKind } from "../profile.js";
export { type Axis, simplifyAxes } from "./axes.js";
export * from "./block-lists.js";
export type * from "./contract.js";
export { StorageImpl } from "./storage-impl.js";
export { positionsOf, rowMajorStrides, sizeOf } from "./strides.js";
