import { type DType, dtypes, type HostArray, LimitError } from "@unitensor/core-storage";
import { StorageImpl } from "@unitensor/core-storage/backend";

/** Elements in an ordinary typed array, which the garbage collector frees. */
export class CpuStorage extends StorageImpl {
  readonly data: HostArray;

  constructor(dtype: DType, data: HostArray) {
    super(dtype, data.length / dtypes[dtype].parts);
    this.data = data;
  }

  static allocate(dtype: DType, length: number): CpuStorage {
    const { array, parts, bytes } = dtypes[dtype];
    try {
      return new CpuStorage(dtype, new array(length * parts));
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
    return this.data;
  }

  free(): void {}
}

export function outOfMemory(bytes: number, cause: unknown): LimitError {
  return new LimitError(
    "OUT_OF_MEMORY",
    `The CPU could not allocate ${bytes} bytes. Use smaller tensors, or free memory.`,
    { cause },
  );
}
