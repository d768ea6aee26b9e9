import { closeSync, openSync, readSync } from "node:fs";
import { decoderFor } from "@unitensor/interop/formats";
import { refusal } from "../study/errors.js";

const MAX_BYTES = 16 * 2 ** 20;

/** Reads one byte past the limit at most, since a pipe does not tell its size. */
function readBytes(file: string): Uint8Array {
  const bytes = new Uint8Array(MAX_BYTES + 1);
  const descriptor = openSync(file, "r");
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, null);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

const readFailures: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder",
  EACCES: "you may not read this file",
};

export function readModelText(file: string): string {
  let bytes: Uint8Array;
  try {
    bytes = readBytes(file);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw refusal(
      `${file}: ${readFailures[code] ?? message}. Give the path of a YAML or JSON model.`,
    );
  }
  if (bytes.length > MAX_BYTES)
    throw refusal(
      `${file}: a model has at most ${MAX_BYTES / 2 ** 20} MiB. Build a larger one with the library.`,
    );
  return decoderFor(bytes).decode(bytes);
}
