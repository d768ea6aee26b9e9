import {
  type DType,
  type HostArray,
  LimitError,
  type NumberArray,
  ruleOf,
  type TypedArray,
} from "@unitensor/core-storage";
import { hostArray, hostLength, StorageImpl } from "@unitensor/core-storage/backend";
import { MIN_POOLED_BYTES, recycle, reuse } from "./buffer-pool.js";

/** V8 ends the process, instead of throwing, when an ordinary array outgrows its heap. */
const MAX_BOXED_LENGTH = 2 ** 25;

/** V8 puts a resizable buffer on pages of its own, and an ordinary one on a boundary of 16 bytes. */
function alignedBuffer(bytes: number): ArrayBuffer {
  return Reflect.construct(ArrayBuffer, [bytes, { maxByteLength: bytes }]);
}

/** Elements in an ordinary typed array, which the garbage collector frees. */
export class CpuStorage extends StorageImpl {
  data: HostArray;
  /** False for a small array, and once anyone outside the back end has seen it. */
  #reusable: boolean;

  private constructor(dtype: DType, data: HostArray, length: number, reusable: boolean) {
    super(dtype, length);
    this.data = data;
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
    const reusable =
      kind !== "custom" && bytes >= 1 && size >= MIN_POOLED_BYTES && alignment === undefined;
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
      this.data = data.slice();
      recycle(data.buffer as ArrayBuffer);
    }
    this.#reusable = false;
    return this.data;
  }

  free(): void {
    if (this.#reusable) recycle((this.data as TypedArray).buffer as ArrayBuffer);
  }
}

export function outOfMemory(bytes: number, cause: unknown): LimitError {
  return new LimitError(
    "OUT_OF_MEMORY",
    `The CPU could not allocate ${bytes} bytes. Use smaller tensors, or free memory.`,
    { cause },
  );
}
