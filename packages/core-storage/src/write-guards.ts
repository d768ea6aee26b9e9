/** Lets those who depend on a storage's values, as gradients do, refuse a write or learn of it. */
import type { StorageImpl } from "./backend/storage-impl.js";
import { ArgumentError } from "./errors.js";

/** Called before each write. It may throw. */
export interface WriteGuard {
  beforeWrite(op: string): void;
}

export const writeGuards: WeakMap<StorageImpl, WriteGuard> = new WeakMap();

export const readOnlyStorages: WeakSet<StorageImpl> = new WeakSet();

export function beforeWrite(op: string, storage: StorageImpl): void {
  if (readOnlyStorages.has(storage))
    throw new ArgumentError(
      "READ_ONLY",
      `${op}: this memory was lent for reading only. Write to a clone().`,
    );
  writeGuards.get(storage)?.beforeWrite(op);
}
