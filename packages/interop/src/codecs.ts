/** Each format on bytes in memory. Decoded tensors are on the CPU, and share nothing with the bytes. */
import { checkNoOptions, checkOptions } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { checkTensor, entriesOf, type NamedTensors } from "./arrays.js";
import { joined, type Pieces, utf8 } from "./bytes/pieces.js";
import { type Bytes, Reader } from "./bytes/reader.js";
import { concerning } from "./errors.js";
import { cytnxStoragePieces, cytnxTensorPieces, readCytnxArray } from "./formats/cytnx.js";
import { npyPieces, readNpy } from "./formats/npy.js";
import { type NpzReadOptions, type NpzWriteOptions, npzPieces, readNpz } from "./formats/npz.js";
import { RAW_KEYS, type RawOptions, readRaw } from "./formats/raw.js";
import { type Metadata, openSafetensors, safetensorsPieces } from "./formats/safetensors.js";
import { readText, TEXT_KEYS, type TextOptions } from "./formats/text/read.js";
import { type TextWriteOptions, textPieces } from "./formats/text/write.js";

export interface SafetensorsOptions {
  readonly metadata?: Metadata;
}

const decoded = <T>(op: string, bytes: Bytes, read: (reader: Reader) => T): T =>
  concerning(op, () => read(Reader.of(bytes)));
const encoded = (op: string, write: () => Pieces): Uint8Array =>
  concerning(op, () => joined(write()));

/** An array in Fortran order comes back as a view with those strides. */
export function decodeNpy(bytes: Bytes): Tensor {
  checkNoOptions("decodeNpy", arguments, 1);
  return decoded("decodeNpy", bytes, readNpy);
}

export function encodeNpy(tensor: Tensor): Uint8Array {
  checkNoOptions("encodeNpy", arguments, 1);
  checkTensor("encodeNpy", tensor);
  return encoded("encodeNpy", () => npyPieces(tensor));
}

export function decodeNpz(bytes: Bytes, options: NpzReadOptions = {}): Map<string, Tensor> {
  checkOptions("decodeNpz", options, ["maxInflatedBytes"]);
  return decoded("decodeNpz", bytes, (reader) => readNpz(reader, options));
}

export function encodeNpz(tensors: NamedTensors, options: NpzWriteOptions = {}): Uint8Array {
  checkOptions("encodeNpz", options, ["compress"]);
  const entries = entriesOf("encodeNpz", tensors);
  return encoded("encodeNpz", () => npzPieces(entries, options));
}

export function decodeSafetensors(bytes: Bytes): Map<string, Tensor> {
  checkNoOptions("decodeSafetensors", arguments, 1);
  return decoded("decodeSafetensors", bytes, (reader) => openSafetensors(reader).load());
}

/** The strings that a .safetensors file holds beside its arrays. */
export function decodeSafetensorsMetadata(bytes: Bytes): Metadata {
  checkNoOptions("decodeSafetensorsMetadata", arguments, 1);
  return decoded("decodeSafetensorsMetadata", bytes, (reader) => openSafetensors(reader).metadata);
}

export function encodeSafetensors(
  tensors: NamedTensors,
  options: SafetensorsOptions = {},
): Uint8Array {
  checkOptions("encodeSafetensors", options, ["metadata"]);
  const entries = entriesOf("encodeSafetensors", tensors);
  return encoded("encodeSafetensors", () => safetensorsPieces(entries, options.metadata));
}

/** Bare elements in row-major order, which `Tensor.toBytes` writes. */
export function decodeRaw(bytes: Bytes, options: RawOptions): Tensor {
  checkOptions("decodeRaw", options, RAW_KEYS);
  return decoded("decodeRaw", bytes, (reader) => readRaw(reader, options));
}

/** A table of numbers, always as a matrix. */
export function decodeText(text: string | Bytes, options: TextOptions = {}): Tensor {
  checkOptions("decodeText", options, TEXT_KEYS);
  return decoded("decodeText", typeof text === "string" ? utf8(text) : text, (reader) =>
    readText(reader, options),
  );
}

/** UTF-8 text, with a vector as a column. */
export function encodeText(tensor: Tensor, options: TextWriteOptions = {}): Uint8Array {
  checkOptions("encodeText", options, ["delimiter"]);
  checkTensor("encodeText", tensor);
  return encoded("encodeText", () => textPieces(tensor, options));
}

/** Cytnx's Tensor, or its Storage as a flat tensor. */
export function decodeCytnxTensor(bytes: Bytes): Tensor {
  checkNoOptions("decodeCytnxTensor", arguments, 1);
  return decoded("decodeCytnxTensor", bytes, readCytnxArray);
}

export function encodeCytnxTensor(tensor: Tensor): Uint8Array {
  checkNoOptions("encodeCytnxTensor", arguments, 1);
  checkTensor("encodeCytnxTensor", tensor);
  return encoded("encodeCytnxTensor", () => cytnxTensorPieces(tensor));
}

/** The elements in row-major order, without the shape. */
export function encodeCytnxStorage(tensor: Tensor): Uint8Array {
  checkNoOptions("encodeCytnxStorage", arguments, 1);
  checkTensor("encodeCytnxStorage", tensor);
  return encoded("encodeCytnxStorage", () => cytnxStoragePieces(tensor));
}
