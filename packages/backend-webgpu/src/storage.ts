import {
  type DType,
  type HostArray,
  ruleOf,
  type TypedArray,
  type TypedArrayType,
} from "@unitensor/core-storage";
import { hostLength, StorageImpl, type View } from "@unitensor/core-storage/backend";
import type { Buffer, Queue } from "./queue/queue.js";

export type GpuView = View<GpuStorage>;

/** Elements in a buffer, with the same bytes as on the host. */
export class GpuStorage extends StorageImpl {
  readonly queue: Queue;
  readonly buffer: Buffer;
  readonly #bytes: number;

  constructor(queue: Queue, dtype: DType, length: number, zeroed = false) {
    super(dtype, length);
    this.queue = queue;
    this.#bytes = Math.ceil(length * ruleOf(dtype).bytes);
    // The spare half of the last byte of 4-bit elements must be zero, as it is on the CPU.
    this.buffer = queue.allocate(this.#bytes, zeroed || ruleOf(dtype).bytes < 1);
    if (queue.canBlock)
      this.readSync = () => this.#hostArray(queue.readSync(this.buffer, this.#bytes));
  }

  write(data: HostArray): void {
    const { buffer, byteOffset } = data as TypedArray;
    this.queue.write(this.buffer, new Uint8Array(buffer, byteOffset, this.#bytes));
  }

  async read(): Promise<HostArray> {
    return this.#hostArray(await this.queue.read(this.buffer, this.#bytes));
  }

  free(): void {
    this.buffer[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  #hostArray(bytes: ArrayBuffer): HostArray {
    const array = ruleOf(this.dtype).array as TypedArrayType;
    return new array(bytes, 0, hostLength(this.dtype, this.length));
  }
}
