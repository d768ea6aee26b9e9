import { Allocation, checkLength } from "./allocation.js";
import type { Backend } from "./backend/contract.js";
import type { StorageImpl } from "./backend/storage-impl.js";
import { fromBytes, toBytes } from "./bytes.js";
import { declareAccess } from "./checked-mode.js";
import { backendOf, type Device } from "./device.js";
import {
  castElement,
  checkCast,
  checkElement,
  hostArray,
  hostLength,
  isComplex,
  readElement,
  writeElement,
} from "./dtypes/elements.js";
import { checkDType, definitionOf, memberOf, ruleOf } from "./dtypes/registry.js";
import type { TypedArray } from "./dtypes/table.js";
import type { DType, ElementOf, HostArray, HostArrayOf, Scalar } from "./dtypes/types.js";
import { ArgumentError, DeviceError, DTypeError, ShapeError } from "./errors.js";
import { markExposed } from "./loans.js";
import { heldValues, track } from "./scope.js";
import {
  checkArray,
  checkInteger,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "./validation.js";
import { beforeWrite } from "./write-guards.js";

// Some browsers lack the symbol, and compiled `using` declarations refuse to run without it.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** Zeros of at least this many elements take no memory until they are needed. */
const MIN_LAZY_LENGTH = 2 ** 16;

/** Where a storage lives, and what it holds. */
export interface StorageOptions<D extends DType> {
  readonly device: Device;
  readonly dtype: D;
}

function backendFor(op: string, { device, dtype }: StorageOptions<DType>): Backend {
  const backend = backendOf(device, op);
  checkDType(op, dtype);
  if (backend.holdsCustomDTypes || ruleOf(dtype).kind !== "custom") return backend;
  throw new DeviceError(
    "DEVICE_MISMATCH",
    `${op}: the device ${describe(device.name)} cannot hold ${dtype}, as a custom dtype lives on the CPU.`,
  );
}

/** As `Storage.allocate` without zeros, for a caller that has checked the arguments. */
export let allocateChecked: (device: Device, dtype: DType, length: number) => Storage;

/** Whether another handle has the same memory. */
export let isShared: (storage: Storage) => boolean;

/**
 * A handle on a flat run of elements on some device. Handles are counted: `dispose` releases this
 * one alone, and the memory goes with the last. Its length is fixed, since tensors may be views of it.
 */
export class Storage<out D extends DType = DType> {
  readonly device: Device;
  readonly dtype: D;
  /** The number of elements. A complex number is one. */
  readonly length: number;
  #allocation: Allocation | undefined;

  private constructor(
    { device, dtype }: StorageOptions<D>,
    length: number,
    allocation: Allocation,
  ) {
    this.device = device;
    this.dtype = dtype;
    this.length = length;
    this.#allocation = allocation;
    allocation.retain();
    track(this);
  }

  static {
    isShared = (storage: Storage): boolean => storage.#allocation?.isShared === true;
    allocateChecked = (device: Device, dtype: DType, length: number): Storage => {
      const options = { device, dtype };
      const backend = backendFor("Storage.allocate", options);
      checkLength("Storage.allocate", length);
      return new Storage(
        options,
        length,
        new Allocation(backend, backend.allocate(dtype, length, false)),
      );
    };
  }

  /**
   * New storage of zeros. With `zeroed: false` its contents are unspecified. With `alignment: 64`,
   * host memory starts on such a boundary, which JAX needs in order to share it.
   *
   * @throws {LimitError} Past 2³¹ − 1 elements, or if the device has no room.
   */
  static allocate<D extends DType>(
    length: number,
    options: StorageOptions<D> & { readonly zeroed?: boolean; readonly alignment?: 64 },
  ): Storage<D> {
    const op = "Storage.allocate";
    checkOptions(op, options, ["device", "dtype", "zeroed", "alignment"]);
    const { dtype, zeroed = true, alignment } = options;
    checkLength(op, length);
    checkInteger(op, "length", length, 0);
    if (alignment !== undefined && alignment !== 64)
      throw invalidArgument(op, "alignment", "64", alignment);
    const backend = backendFor(op, options);
    const allocation = new Allocation(backend, () =>
      backend.allocate(dtype, length, zeroed, alignment),
    );
    const isRefused = length * ruleOf(dtype).bytes > (backend.maxBytes ?? Infinity);
    if (!zeroed || length < MIN_LAZY_LENGTH || isRefused) allocation.materialize();
    return new Storage(options, length, allocation);
  }

  /**
   * Storage with the elements of a host array, which the CPU shares and other devices copy.
   * `length` is needed only for an odd number of 4-bit elements.
   */
  static from<D extends DType>(
    data: HostArray,
    options: StorageOptions<D> & { readonly length?: number },
  ): Storage<D> {
    const op = "Storage.from";
    checkOptions(op, options, ["device", "dtype", "length"]);
    const backend = backendFor(op, options);
    const { device, dtype } = options;
    const { array, parts, bytes } = ruleOf(dtype);
    const { length = Math.floor(data?.length / Math.min(parts, bytes)) } = options;
    const fits = array
      ? (data as TypedArray)?.[Symbol.toStringTag] === array.name
      : Array.isArray(data);
    if (!fits || !Number.isInteger(length) || hostLength(dtype, length) !== data.length) {
      throw new DTypeError(
        "DTYPE_MISMATCH",
        `${op}: ${dtype} data must be a ${array?.name ?? "plain array"} of whole elements, but is ` +
          `${describe(data)} of length ${data?.length}.`,
      );
    }
    checkLength(op, length);
    const adopted = backend.adopt?.(dtype, data, length);
    if (adopted) return new Storage(options, length, new Allocation(backend, adopted));
    const storage = Storage.allocate(length, { device, dtype, zeroed: false });
    storage.impl.write(data);
    return storage;
  }

  /**
   * Storage with a copy of little-endian bytes.
   *
   * @throws {ShapeError} If they are not `length` elements, or without that, not whole ones.
   */
  static fromBytes<D extends DType>(
    bytes: ArrayBufferView | ArrayBuffer,
    options: StorageOptions<D> & { readonly length?: number },
  ): Storage<D> {
    const op = "fromBytes";
    checkOptions(op, options, ["device", "dtype", "length"]);
    if (options.length !== undefined) checkInteger(op, "length", options.length, 0);
    const { data, length } = fromBytes(op, checkDType(op, options.dtype), bytes, options.length);
    return Storage.from(data, { ...options, length });
  }

  /** Whether this handle has been released. */
  get disposed(): boolean {
    return this.#allocation === undefined;
  }

  /** The back end's object, valid while this handle is. For back ends and the layer above them. */
  get impl(): StorageImpl {
    return this.#live().materialize();
  }

  /** A new handle on the same memory. */
  share(): Storage<D> {
    checkNoOptions("share", arguments);
    return new Storage(this, this.length, this.#live());
  }

  /** All elements, from any device. On the CPU this is the memory itself. */
  async read(): Promise<HostArrayOf<D>> {
    checkNoOptions("read", arguments);
    const allocation = this.#live();
    declareAccess(this.impl, "read");
    markExposed(this.impl);
    allocation.retain();
    try {
      return (await allocation.materialize().read()) as HostArrayOf<D>;
    } finally {
      allocation.release();
    }
  }

  /**
   * As `read`, at once. The other methods that look at elements need it too.
   *
   * @throws {DeviceError} If the device cannot be read synchronously.
   */
  readSync(): HostArrayOf<D> {
    checkNoOptions("readSync", arguments);
    declareAccess(this.impl, "read");
    markExposed(this.impl);
    return readNow(this) as HostArrayOf<D>;
  }

  /** The element at `index`. A negative one counts from the end. */
  get(index: number): ElementOf<D> {
    checkNoOptions("get", arguments, 1);
    const offset = this.#checkIndex("get", index);
    declareAccess(this.impl, "read", { offset, shape: [], strides: [] });
    return readElement(this.dtype, readNow(this), offset) as ElementOf<D>;
  }

  set(index: number, value: ElementOf<D> | Scalar): void {
    checkNoOptions("set", arguments, 2);
    this.#fill("set", value, this.#checkIndex("set", index), 1);
  }

  fill(value: ElementOf<D> | Scalar): void {
    checkNoOptions("fill", arguments, 1);
    this.#fill("fill", value, 0, this.length);
  }

  /** A copy with `length` elements: cut short, or padded with zeros. */
  resize(length: number): Storage<D> {
    checkNoOptions("resize", arguments, 1);
    const result = Storage.allocate(length, { device: this.device, dtype: this.dtype });
    return this.#copyInto(result, Math.min(length, this.length));
  }

  /** A copy with more elements at its end. */
  append(values: readonly (ElementOf<D> | Scalar)[]): Storage<D> {
    checkNoOptions("append", arguments, 1);
    checkArray("append", "the values", values);
    const elements = Array.from(values, (value) => checkElement("append", this.dtype, value));
    const result = this.resize(this.length + elements.length);
    for (const [i, element] of elements.entries()) result.#write(element, this.length + i, 1);
    return result;
  }

  clone(): Storage<D> {
    checkNoOptions("clone", arguments);
    return this.astype(this.dtype);
  }

  /** A copy with another dtype, by the rules of `Tensor.astype`. */
  astype<E extends DType>(dtype: E): Storage<E> {
    checkNoOptions("astype", arguments, 1);
    checkCast("astype", this.dtype, checkDType("astype", dtype));
    return this.#copyInto(
      Storage.allocate(this.length, { device: this.device, dtype }),
      this.length,
    );
  }

  /** This storage on `device`. If it is there already, nothing is copied. */
  to(device: Device): Storage<D> {
    checkNoOptions("to", arguments, 1);
    if (device === this.device) return this.share();
    const data = this.readSync();
    const result = Storage.allocate(this.length, { device, dtype: this.dtype, zeroed: false });
    result.impl.write(data);
    return result;
  }

  /** Whether both have the same dtype and equal elements. NaN equals nothing. */
  equals(other: Storage): boolean {
    checkNoOptions("equals", arguments, 1);
    if (!(other instanceof Storage))
      throw invalidArgument("equals", "the argument", "a Storage", other);
    const { dtype, length } = this;
    if (other.dtype !== dtype || other.length !== length) return false;
    const compare = definitionOf(dtype) && memberOf("equals", dtype, "compare");
    const [mine, theirs] = [this.readSync(), other.readSync()];
    for (let i = 0; i < length; i++) {
      const [a, b] = [readElement(dtype, mine, i), readElement(dtype, theirs, i)];
      const equal = compare
        ? compare(a, b) === 0
        : isComplex(a) && isComplex(b)
          ? a.re === b.re && a.im === b.im
          : a === b;
      if (!equal) return false;
    }
    return true;
  }

  /** A copy of the elements as little-endian bytes. */
  toBytes(): Uint8Array {
    checkNoOptions("toBytes", arguments);
    return toBytes("toBytes", this.dtype, this.readSync());
  }

  /** Releases this handle. A second call does nothing. */
  dispose(): void {
    const allocation = this.#allocation;
    this.#allocation = undefined;
    allocation?.release();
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

  #checkIndex(op: string, index: number): number {
    if (checkInteger(op, "the index", index) >= -this.length && index < this.length)
      return index < 0 ? index + this.length : index;
    throw new ShapeError(
      "INDEX_OUT_OF_RANGE",
      `${op}: the index ${index} is outside a storage of ${this.length} elements.`,
    );
  }

  #fill(op: string, value: unknown, offset: number, count: number): void {
    const element = checkElement(op, this.dtype, value);
    beforeWrite(op, this.impl);
    this.#write(element, offset, count);
  }

  #write(element: unknown, offset: number, count: number): void {
    const { device, dtype } = this;
    const data = hostArray(dtype, 1);
    writeElement(dtype, data, 0, element);
    using source = Storage.from(data, { device, dtype, length: 1 });
    copyRun(source, 0, this, offset, count);
  }

  #copyInto<E extends DType>(target: Storage<E>, count: number): Storage<E> {
    try {
      copyRun(this, 1, target, 0, count);
      return target;
    } catch (error) {
      target.dispose();
      throw error;
    }
  }
}

/** As `readSync`, for a caller that declares which elements it reads. */
export function readNow({ impl, device }: Storage): HostArray {
  if (impl.readSync) return impl.readSync();
  throw new DeviceError(
    "SYNC_READ_UNAVAILABLE",
    `This call needs values from the device ${describe(device.name)}, which cannot be read ` +
      `synchronously. Call "await t.read()" first, and go on with its result.`,
  );
}

/** Copies `count` elements that lie `stride` apart, by the back end if it can. */
function copyRun(
  source: Storage,
  stride: number,
  target: Storage,
  offset: number,
  count: number,
): void {
  if (count === 0) return;
  const backend = backendOf(target.device);
  const from = { storage: source.impl, offset: 0, shape: [count], strides: [stride] };
  const to = { storage: target.impl, offset, shape: [count], strides: [1] };
  declareAccess(from.storage, "read", from);
  declareAccess(to.storage, "write", to);
  if (backend.supports("copy", source.dtype) && backend.supports("copy", target.dtype)) {
    backend.copy(from, to);
    return;
  }
  const [input, output] = [readNow(source), readNow(target)];
  for (let i = 0; i < count; i++) {
    const value = castElement(
      "astype",
      source.dtype,
      target.dtype,
      readElement(source.dtype, input, i * stride),
    );
    writeElement(target.dtype, output, offset + i, value);
  }
  to.storage.write(output);
}
