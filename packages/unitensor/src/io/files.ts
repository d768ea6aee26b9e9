import {
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import type { Bytes } from "@unitensor/interop";
import { concerning, joined, Reader, readFile, writeFile } from "@unitensor/interop/formats";
import { KINDS, kindOf, readSaved, type Saved, type SavedKind, savedPieces } from "./saved.js";

export interface LoadOptions<K extends SavedKind = SavedKind> {
  /** Refuses a file of any other kind. */
  readonly kind?: K;
}

function checkKind<K extends SavedKind>(op: string, options: LoadOptions<K>): K | undefined {
  checkOptions(op, options, ["kind"]);
  if (options.kind === undefined || KINDS.includes(options.kind)) return options.kind;
  throw invalidArgument(op, "kind", `one of ${describe(KINDS)}`, options.kind);
}

/**
 * Writes a safetensors file with versioned metadata and a checksum, atomically, from any device.
 *
 * @example
 * await save("ground.safetensors", state);
 */
export async function save(path: string | URL, value: Saved[SavedKind]): Promise<void> {
  checkNoOptions("save", arguments, 2);
  kindOf("save", value);
  using onHost = await value.read();
  await writeFile("save", path, () => savedPieces("save", onHost));
}

/**
 * Reads what `save` wrote, to the CPU.
 *
 * @throws {FileError} If the file is missing, corrupt, newer than this release, or of another kind.
 * @example
 * const state = await load("ground.safetensors", { kind: "mps" });
 */
export async function load<K extends SavedKind = SavedKind>(
  path: string | URL,
  options: LoadOptions<K> = {},
): Promise<Saved[K]> {
  const kind = checkKind("load", options);
  return readFile("load", path, (reader) => readSaved("load", reader, kind).value as Saved[K]);
}

/** The bytes that `save` would write. */
export function encode(value: Saved[SavedKind]): Uint8Array {
  checkNoOptions("encode", arguments, 1);
  kindOf("encode", value);
  using onHost = value.to(cpu);
  return concerning("encode", () => joined(savedPieces("encode", onHost)));
}

/** As `load`, from bytes. */
export function decode<K extends SavedKind = SavedKind>(
  bytes: Bytes,
  options: LoadOptions<K> = {},
): Saved[K] {
  const kind = checkKind("decode", options);
  return concerning("decode", () => readSaved("decode", Reader.of(bytes), kind).value as Saved[K]);
}
