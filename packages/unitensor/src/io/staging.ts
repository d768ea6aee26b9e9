import { dtypes, type FloatDType } from "@unitensor/core-storage";
import { cpu, fromStorage, Storage, type Tensor } from "@unitensor/core-tensor";
import { bytesOf, type Pieces } from "@unitensor/interop/formats";

/**
 * One buffer through which many tensors pass on their way to a file. Memory that has been handed out as bytes is freed only by the
 * garbage collector, which lets a hundred megabytes pile up.
 */
export class Staging {
  #buffer = new ArrayBuffer(0);

  /** Those of arrays of one real dtype, end to end, until the next call. It belongs in a scope. */
  bytesOf(arrays: readonly Tensor[]): Pieces {
    if (arrays.length === 0) return [];
    const dtype = arrays[0].dtype as FloatDType;
    const { array, bytes } = dtypes[dtype];
    const length = arrays.reduce((sum, { size }) => sum + size, 0);
    if (this.#buffer.byteLength < length * bytes)
      this.#buffer = new ArrayBuffer(2 * length * bytes);
    const all = fromStorage(
      Storage.from(new array(this.#buffer, 0, length), { device: cpu, dtype }),
    );
    let end = 0;
    for (const own of arrays) {
      all.slice(`${end}:${end + own.size}`).assign(own.reshape([own.size]));
      end += own.size;
    }
    return bytesOf(all);
  }
}
