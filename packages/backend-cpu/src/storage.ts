import { type DType, dtypes, type HostArray, LimitError } from "@unitensor/core-storage";
import { StorageImpl } from "@unitensor/core-storage/backend";
import { MIN_POOLED_BYTES, recycle, reuse } from "./buffer-pool.js";

/** Elements in an ordinary typed array, which the garbage collector frees. */
export class CpuStorage extends StorageImpl {
  data: HostArray;
  /** False for a small array, and once anyone outside the back end has seen it. */
  #reusable: boolean;

  private constructor(dtype: DType, data: HostArray, reusable: boolean) {
    super(dtype, data.length / dtypes[dtype].parts);
    this.data = data;
    this.#reusable = reusable;
  }

  static adopt(dtype: DType, data: HostArray): CpuStorage {
    return new CpuStorage(dtype, data, false);
  }

  static allocate(dtype: DType, length: number, zeroed: boolean): CpuStorage {
    const { array, parts, bytes } = dtypes[dtype];
    const buffer = reuse(length * bytes);
    try {
      const data = buffer ? new array(buffer, 0, length * parts) : new array(length * parts);
      return new CpuStorage(
        dtype,
        buffer && zeroed ? data.fill(0) : data,
        length * bytes >= MIN_POOLED_BYTES,
      );
    } catch (cause) {
      throw outOfMemory(length * bytes, cause);
    }
  }

  write(data: HostArray): void {
    this.data.set(data);
  }

  async read(): Promise<HostArray> {
    return this.readSync();
  }

  override readSync(): HostArray {
    const { data } = this;
    // Users take an array's buffer for the array, so they must not get one with spare room.
    if (this.#reusable && data.byteLength < data.buffer.byteLength) {
      this.data = data.slice();
      recycle(data.buffer as ArrayBuffer);
    }
    this.#reusable = false;
    return this.data;
  }

  free(): void {
    if (this.#reusable) recycle(this.data.buffer as ArrayBuffer);
  }
}

export function outOfMemory(bytes: number, cause: unknown): LimitError {
  return new LimitError(
    "OUT_OF_MEMORY",
    `The CPU could not allocate ${bytes} bytes. Use smaller tensors, or free memory.`,
    { cause },
  );
}
