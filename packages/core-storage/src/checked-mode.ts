/** Finds reads of memory that was never written. Only storage made while it is on pays for that. */
import type { StorageImpl } from "./backend/storage-impl.js";
import { ArgumentError } from "./errors.js";
import { checkNoOptions, checkOptional } from "./validation.js";

/** What an op does with an operand. */
export type Access = "read" | "write" | "update";

interface Elements {
  readonly offset: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
}

let enabled = false;

/** For each watched storage, 1 for every element that has been written. */
let watched: WeakMap<StorageImpl, Uint8Array> | undefined;

/** While on, reading an element of an `empty` tensor that was never written throws. Off at first. */
export function setCheckedMode(on: boolean): void {
  checkNoOptions("setCheckedMode", arguments, 1);
  checkOptional("setCheckedMode", "the argument", on ?? null, "boolean");
  enabled = on;
  if (!on) watched = undefined;
}

/** Marks all of a storage as unwritten, if checked mode is on. */
export function watch(storage: StorageImpl): void {
  if (!enabled) return;
  watched ??= new WeakMap();
  watched.set(storage, new Uint8Array(storage.length));
}

export function isWatched(storage: StorageImpl): boolean {
  return watched?.has(storage) === true;
}

/** Declares an access to some elements of a storage, or to all. */
export function declareAccess(storage: StorageImpl, access: Access, elements?: Elements): void {
  const written = watched?.get(storage);
  if (written === undefined) return;
  const { offset, shape, strides } = elements ?? {
    offset: 0,
    shape: [storage.length],
    strides: [1],
  };
  const visit = (axis: number, position: number): void => {
    if (axis < shape.length) {
      for (let i = 0; i < shape[axis]; i++) visit(axis + 1, position + i * strides[axis]);
    } else if (access === "write") {
      written[position] = 1;
    } else if (written[position] === 0) {
      throw new ArgumentError(
        "UNINITIALIZED",
        `Element ${position} of the storage of an empty() tensor is read, but was never written. ` +
          "Write it first, or start from zeros().",
      );
    }
  };
  visit(0, offset);
}
