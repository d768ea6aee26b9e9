/** Lets those who depend on a storage's values, as gradients do, refuse a write or learn of it. */
import type { StorageImpl } from "./backend/storage-impl.js";

/** Called before each write. It may throw. */
export interface WriteGuard {
  beforeWrite(op: string): void;
}

export const writeGuards: WeakMap<StorageImpl, WriteGuard> = new WeakMap();

export function beforeWrite(op: string, storage: StorageImpl): void {
  writeGuards.get(storage)?.beforeWrite(op);
}
