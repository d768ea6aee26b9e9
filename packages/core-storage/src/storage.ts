import type { StorageImpl } from "./backend/storage-impl.js";
import { backendOf, type Device } from "./device.js";
import { checkDType, type DType, dtypes, type HostArray } from "./dtypes.js";
import { ArgumentError, DeviceError, DTypeError, LimitError } from "./errors.js";
import { heldValues, track } from "./scope.js";
import { checkInteger, checkOptions, describe } from "./validation.js";

// Some browsers lack the symbol, and compiled `using` declarations refuse to run without it.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** The most elements in one storage, so that kernels can index with 32-bit integers. */
export const MAX_LENGTH = 2 ** 31 - 1;

/** What all handles on one allocation share. */
interface Allocation {
  readonly impl: StorageImpl;
  handles: number;
}

/** The safety net for handles that were dropped without `dispose`. */
const lostAllocations = new FinalizationRegistry<StorageImpl>((impl) => impl.free());

/** Where a storage lives, and what it holds. */
export interface StorageOptions<D extends DType> {
  readonly device: Device;
  readonly dtype: D;
}

/**
 * A handle on a flat run of elements on some device. Handles are counted: `dispose` releases this
 * one alone, and the memory goes with the last.
 */
export class Storage<D extends DType = DType> {
  readonly device: Device;
  readonly dtype: D;
  /** The number of elements. A complex number is one. */
  readonly length: number;
  #allocation: Allocation | undefined;

  private constructor(device: Device, allocation: Allocation) {
    this.device = device;
    this.dtype = allocation.impl.dtype as D;
    this.length = allocation.impl.length;
    this.#allocation = allocation;
    allocation.handles++;
    track(this);
  }

  static #own<D extends DType>(device: Device, impl: StorageImpl): Storage<D> {
    const allocation = { impl, handles: 0 };
    if (!backendOf(device).garbageCollected) lostAllocations.register(allocation, impl, allocation);
    return new Storage(device, allocation);
  }

  /**
   * New storage of zeros. With `zeroed: false` its contents are unspecified.
   *
   * @throws {LimitError} Past 2³¹ − 1 elements, or if the device has no room.
   */
  static allocate<D extends DType>(
    length: number,
    options: StorageOptions<D> & { readonly zeroed?: boolean },
  ): Storage<D> {
    const op = "Storage.allocate";
    checkOptions(op, options, ["device", "dtype", "zeroed"]);
    const { device, dtype, zeroed = true } = options;
    checkLength(op, length);
    checkInteger(op, "length", length, 0);
    const impl = backendOf(device, op).allocate(checkDType(op, dtype), length, zeroed);
    return Storage.#own(device, impl);
  }

  /** Storage with the elements of `data`. The CPU shares that array; other devices copy it. */
  static from<D extends DType>(data: HostArray, options: StorageOptions<D>): Storage<D> {
    const op = "Storage.from";
    checkOptions(op, options, ["device", "dtype"]);
    const { device, dtype } = options;
    const { array, parts } = dtypes[checkDType(op, dtype)];
    if (data?.[Symbol.toStringTag] !== array.name || data.length % parts !== 0) {
      throw new DTypeError(
        "DTYPE_MISMATCH",
        `${op}: ${dtype} data must be a ${array.name}${parts > 1 ? " of (re, im) pairs" : ""}, ` +
          `but is ${describe(data)} of length ${data?.length}.`,
      );
    }
    checkLength(op, data.length / parts);
    const backend = backendOf(device, op);
    if (backend.adopt) return Storage.#own(device, backend.adopt(dtype, data));
    const storage = Storage.allocate(data.length / parts, { device, dtype, zeroed: false });
    storage.impl.write(data);
    return storage;
  }

  /** Whether this handle has been released. */
  get disposed(): boolean {
    return this.#allocation === undefined;
  }

  /** The back end's object, valid while this handle is. For back ends and the layer above them. */
  get impl(): StorageImpl {
    return this.#live().impl;
  }

  /** A new handle on the same memory. */
  share(): Storage<D> {
    return new Storage(this.device, this.#live());
  }

  /** All elements, from any device. On the CPU this is the memory itself. */
  async read(): Promise<HostArray> {
    const allocation = this.#live();
    allocation.handles++;
    try {
      return await allocation.impl.read();
    } finally {
      release(allocation);
    }
  }

  /**
   * As `read`, at once.
   *
   * @throws {DeviceError} If the device cannot be read synchronously.
   */
  readSync(): HostArray {
    const { impl } = this;
    if (impl.readSync) return impl.readSync();
    throw new DeviceError(
      "SYNC_READ_UNAVAILABLE",
      `This call needs values from the device ${describe(this.device.name)}, which cannot be read ` +
        `synchronously. Call "await t.read()" first, and go on with its result.`,
    );
  }

  /** Releases this handle. A second call does nothing. */
  dispose(): void {
    const allocation = this.#allocation;
    this.#allocation = undefined;
    if (allocation) release(allocation);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [];
  }

  #live(): Allocation {
    if (this.#allocation) return this.#allocation;
    throw new ArgumentError(
      "DISPOSED",
      `This ${this.dtype} data was released, by dispose(), using or the end of a scope, and cannot ` +
        "be used again. Return a tensor from its scope to keep it.",
    );
  }
}

function release(allocation: Allocation): void {
  if (--allocation.handles > 0) return;
  lostAllocations.unregister(allocation);
  allocation.impl.free();
}

/** Refuses a number of elements that no storage can hold. */
export function checkLength(op: string, length: number): void {
  if (length > MAX_LENGTH) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${op}: ${length} elements are needed, but one tensor holds at most ${MAX_LENGTH}. Split the ` +
        "work into smaller pieces.",
    );
  }
}
