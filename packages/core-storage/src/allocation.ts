import type { Backend } from "./backend/contract.js";
import type { StorageImpl } from "./backend/storage-impl.js";
import { LimitError } from "./errors.js";
import { endHiddenLoan } from "./loans.js";

/** The most elements in one storage, so that kernels can index with 32-bit integers. */
const MAX_LENGTH = 2 ** 31 - 1;

/** The safety net for handles that were dropped without `dispose`. */
const lostAllocations = new FinalizationRegistry<StorageImpl>((impl) => impl.free());

/** What all handles on some memory share. Memory that comes as a function is made when it is first needed. */
export class Allocation {
  readonly #backend: Backend;
  readonly #make: (() => StorageImpl) | undefined;
  #impl: StorageImpl | undefined;
  #handles = 0;

  constructor(backend: Backend, memory: StorageImpl | (() => StorageImpl)) {
    this.#backend = backend;
    if (typeof memory === "function") this.#make = memory;
    else this.#take(memory);
  }

  materialize(): StorageImpl {
    return this.#impl ?? this.#take((this.#make as () => StorageImpl)());
  }

  #take(impl: StorageImpl): StorageImpl {
    this.#impl = impl;
    if (!this.#backend.garbageCollected) lostAllocations.register(this, impl, this);
    return impl;
  }

  get isShared(): boolean {
    return this.#handles > 1;
  }

  retain(): void {
    this.#handles++;
  }

  release(): void {
    if (--this.#handles > 0) return;
    if (!this.#backend.garbageCollected) lostAllocations.unregister(this);
    if (this.#impl === undefined) return;
    this.#impl.free();
    endHiddenLoan(this.#impl);
  }
}

/** Refuses a number of elements that no storage can hold. */
export function checkLength(op: string, length: number): void {
  if (typeof length === "number" && length > MAX_LENGTH) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${op}: ${length} elements are needed, but one tensor holds at most ${MAX_LENGTH}. Split the ` +
        "work into smaller pieces.",
    );
  }
}
