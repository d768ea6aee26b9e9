import type { DType, HostArray } from "../dtypes/types.js";

/**
 * A flat run of elements in a device's memory. A back end subclasses it once, for all dtypes. The
 * core counts the references, and calls `free` once, after the last.
 */
export abstract class StorageImpl {
  readonly dtype: DType;
  /** The number of elements. A complex number is one. */
  readonly length: number;

  constructor(dtype: DType, length: number) {
    this.dtype = dtype;
    this.length = length;
  }

  /** Replaces all elements. The caller may change `data` afterwards. */
  abstract write(data: HostArray): void;

  /**
   * All elements, as they are after the ops issued so far. The core waits for it before `free`, but
   * may keep the array after that.
   */
  abstract read(): Promise<HostArray>;

  /** As `read`, at once. A device that cannot wait for its results leaves this out. */
  readSync?(): HostArray;

  abstract free(): void;
}
