/**
 * Files of labelled tensors, states and operators: our own, and Cytnx's.
 *
 * @module
 */
export { FileError } from "@unitensor/interop";
export {
  type CytnxContents,
  type CytnxValue,
  loadCytnx,
  type SaveCytnxOptions,
  saveCytnx,
} from "./cytnx/files.js";
export { decode, encode, type LoadOptions, load, save } from "./files.js";
export type { Saved, SavedKind } from "./saved.js";
