import {
  type DType,
  type HostArray,
  LimitError,
  type NumberArray,
  ruleOf,
  type TypedArray,
} from "@unitensor/core-storage";
import { hostArray, hostLength, StorageImpl } from "@unitensor/core-storage/backend";
import { MIN_POOLED_BYTES, recycle, recycleSmall, reuse, reuseSmall } from "./buffer-pool.js";
import { releaseSpan, type Span, takeSpan } from "./simd/heap.js";

/** V8 ends the process, instead of throwing, when an ordinary array outgrows its heap. */
const MAX_BOXED_LENGTH = 2 ** 25;

/** V8 keeps arrays up to this size in its own heap, where they are cheap to make. */
const MAX_INLINE_BYTES = 64;

/** V8 puts a resizable buffer on pages of its own, and an ordinary one on a boundary of 16 bytes. */
function alignedBuffer(bytes: number): ArrayBuffer {
  return Reflect.construct(ArrayBuffer, [bytes, { maxByteLength: bytes }]);
}

/** Elements in an ordinary typed array, which the garbage collector frees. */
export class CpuStorage extends StorageImpl {
  data: HostArray;
  /** The entries of `data` that one element takes. */
  readonly parts: number;
  /** False once anyone outside the back end has seen it. */
  #reusable: boolean;
  /** Where `data` lies, if that is the heap of the element-wise kernels. */
  #span: Span | undefined;

  private constructor(dtype: DType, data: HostArray, length: number, reusable: boolean) {
    super(dtype, length);
    this.data = data;
    this.parts = ruleOf(dtype).parts;
    this.#reusable = reusable;
  }

  static adopt(dtype: DType, data: HostArray, length: number): CpuStorage {
    return new CpuStorage(dtype, data, length, false);
  }

  static allocate(dtype: DType, length: number, zeroed: boolean, alignment?: number): CpuStorage {
    const { kind, array, bytes } = ruleOf(dtype);
    const size = Math.ceil(length * bytes);
    if (array === undefined && length > MAX_BOXED_LENGTH) {
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `A ${dtype} tensor needs ${length} elements, but holds at most ${MAX_BOXED_LENGTH}. Give the dtype a layout.`,
      );
    }
    const reusable = kind !== "custom" && bytes >= 1 && alignment === undefined;
    if (reusable && size < MIN_POOLED_BYTES)
      return new CpuStorage(
        dtype,
        reuseSmall(dtype, length) ?? hostArray(dtype, length),
        length,
        size > MAX_INLINE_BYTES,
      );
    try {
      const buffer = reusable
        ? reuse(size)
        : alignment === undefined
          ? undefined
          : alignedBuffer(size);
      if (buffer === undefined || array === undefined)
        return new CpuStorage(dtype, hostArray(dtype, length), length, reusable);
      const data = new array(buffer, 0, hostLength(dtype, length));
      const storage = new CpuStorage(dtype, data, length, reusable);
      if (kind === "custom") storage.write(hostArray(dtype, length));
      else if (reusable && zeroed) new Uint8Array(buffer, 0, size).fill(0);
      return storage;
    } catch (cause) {
      throw outOfMemory(size, cause);
    }
  }

  write(data: HostArray): void {
    const own = this.data;
    if (Array.isArray(own)) for (let i = 0; i < own.length; i++) own[i] = data[i];
    else (own as NumberArray).set(data as NumberArray);
  }

  async read(): Promise<HostArray> {
    return this.readSync();
  }

  override readSync(): HostArray {
    const data = this.data as TypedArray;
    // Users take an array's buffer for the array, so they must not get one with spare room.
    if (this.#reusable && data.byteLength < data.buffer.byteLength) {
      const own = data.slice();
      this.free();
      this.data = own;
    }
    this.#reusable = false;
    return this.data;
  }

  free(): void {
    if (!this.#reusable) return;
    const data = this.data as TypedArray;
    if (this.#span) releaseSpan(this.#span);
    else if (data.byteLength < MIN_POOLED_BYTES) recycleSmall(this.dtype, this.length, data);
    else recycle(data.buffer as ArrayBuffer);
    this.#span = undefined;
    this.#reusable = false;
  }

  /** The address of the first element in the memory of the element-wise kernels, if it lies there. */
  get address(): number | undefined {
    return this.#span?.start;
  }

  /** Moves into that memory, if it has room and nobody else has the array. It replaces `data`, so no caller may hold that. */
  moveToKernels(keepsValues: boolean): void {
    if (this.#span || !this.#reusable) return;
    const data = this.data as NumberArray;
    const span = takeSpan(data.byteLength, this);
    if (span === undefined) return;
    const moved = new (data.constructor as Float64ArrayConstructor)(
      span.buffer,
      span.start,
      data.length,
    );
    if (keepsValues) moved.set(data);
    recycle(data.buffer as ArrayBuffer);
    this.data = moved;
    this.#span = span;
  }
}

export function outOfMemory(bytes: number, cause: unknown): LimitError {
  return new LimitError(
    "OUT_OF_MEMORY",
    `The CPU could not allocate ${bytes} bytes. Use smaller tensors, or free memory.`,
    { cause },
  );
}
