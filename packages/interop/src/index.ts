/**
 * Array files, and the forms in which other JavaScript libraries hold arrays.
 *
 * @module
 * @mergeModuleWith <project>
 */
export { alignedCopy, type NamedTensors } from "./arrays.js";
export type { ByteOrder, Bytes } from "./bytes/reader.js";
export * from "./codecs.js";
export { BridgeError, FileError } from "./errors.js";
export * from "./files/tensors.js";
export type { NpzReadOptions, NpzWriteOptions } from "./formats/npz.js";
export type { RawOptions } from "./formats/raw.js";
export type { Metadata } from "./formats/safetensors.js";
export type { TextOptions } from "./formats/text/read.js";
export type { TextWriteOptions } from "./formats/text/write.js";
export * from "./neighbours.js";
