import {
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import type { Bytes } from "@unitensor/interop";
import { concerning, joined, Reader, readFile, writeFile } from "@unitensor/interop/formats";
import type { Peps } from "../peps/peps.js";
import { budgetFor, type MemoryOptions } from "../runtime/budget.js";
import { budgetOf } from "../tensor/scratch.js";
import {
  KINDS,
  type Kind,
  kindOf,
  readSaved,
  type Savable,
  type Saved,
  type SavedKind,
  savedPieces,
  tensorsIn,
} from "./saved.js";

export interface LoadOptions<K extends SavedKind = SavedKind> {
  /** Refuses a file of any other kind. */
  readonly kind?: K;
}

function checkKind(
  op: string,
  options: { readonly kind?: Kind },
  more: readonly string[] = [],
): Kind | undefined {
  checkOptions(op, options, ["kind", ...more] as "kind"[]);
  if (options.kind === undefined || KINDS.includes(options.kind)) return options.kind;
  throw invalidArgument(op, "kind", `one of ${describe(KINDS)}`, options.kind);
}

/**
 * Writes a safetensors file with versioned metadata and a checksum, atomically, from any device.
 *
 * @example
 * await save("ground.safetensors", state);
 */
export function save(path: string | URL, value: Saved[SavedKind]): Promise<void>;
/** A state of the plane. */
export function save(path: string | URL, value: Peps): Promise<void>;
export async function save(path: string | URL, value: Savable): Promise<void> {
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
export function load<K extends SavedKind = SavedKind>(
  path: string | URL,
  options?: LoadOptions<K>,
): Promise<Saved[K]>;
/** A finite state that has no room in a budget goes to its scratch folder, as one that `dmrg` returns does. */
export function load(
  path: string | URL,
  options: { readonly kind: "mps"; readonly memory: MemoryOptions },
): Promise<Saved["mps"]>;
/** A state of the plane. */
export function load(path: string | URL, options: { readonly kind: "peps" }): Promise<Peps>;
export async function load(
  path: string | URL,
  options: { readonly kind?: Kind; readonly memory?: MemoryOptions } = {},
): Promise<Savable> {
  const kind = checkKind("load", options, ["memory"]);
  const budget = budgetFor("load", cpu, options.memory);
  return readFile("load", path, (reader) => readSaved("load", reader, kind, budget).value);
}

/** The bytes that `save` would write. */
export function encode(value: Saved[SavedKind]): Uint8Array;
/** A state of the plane. */
export function encode(value: Peps): Uint8Array;
export function encode(value: Savable): Uint8Array {
  checkNoOptions("encode", arguments, 1);
  kindOf("encode", value);
  using onHost = value.to(cpu);
  const isStored = budgetOf(tensorsIn(onHost)) !== undefined;
  return concerning("encode", () =>
    joined(
      Array.from(
        savedPieces("encode", onHost),
        isStored ? (piece) => piece.slice() : (piece) => piece,
      ),
    ),
  );
}

/** As `load`, from bytes. */
export function decode<K extends SavedKind = SavedKind>(
  bytes: Bytes,
  options?: LoadOptions<K>,
): Saved[K];
/** A state of the plane. */
export function decode(bytes: Bytes, options: { readonly kind: "peps" }): Peps;
export function decode(bytes: Bytes, options: { readonly kind?: Kind } = {}): Savable {
  const kind = checkKind("decode", options);
  return concerning("decode", () => readSaved("decode", Reader.of(bytes), kind).value);
}
