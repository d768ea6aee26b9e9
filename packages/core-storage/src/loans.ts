/** Host memory that belongs to someone else, who must be told once when it is no longer used. */
import type { StorageImpl } from "./backend/storage-impl.js";

const unreachable = new FinalizationRegistry<() => void>((release) => release());
/** The loans whose array only the core has seen, which can end with their last handle. */
const hidden = new WeakMap<StorageImpl, () => void>();

export function beginLoan(storage: StorageImpl, memory: ArrayBuffer, release: () => void): void {
  unreachable.register(memory, release, storage);
  hidden.set(storage, release);
}

/** A user has the array, so the loan must last until that is garbage. */
export function markExposed(storage: StorageImpl): void {
  hidden.delete(storage);
}

/** Called when the last handle has gone. */
export function endHiddenLoan(storage: StorageImpl): void {
  const release = hidden.get(storage);
  if (release && unreachable.unregister(storage)) release();
}
