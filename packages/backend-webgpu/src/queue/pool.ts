/** Released buffers, kept for reuse. Commands run in order, so one may be reused while work on it is pending. */

const MIN_BYTES = 256;
const MAX_POOLED_BYTES = 2 ** 28;
const MAX_POOLED_BUFFERS = 1024;

/** Rounds up to one of eight sizes for each power of two, so that a buffer suits similar requests. */
export function sizeClassOf(bytes: number): number {
  const step = Math.max(MIN_BYTES, 2 ** (Math.floor(Math.log2(bytes)) - 3));
  return Math.max(1, Math.ceil(bytes / step)) * step;
}

export class Pool<Buffer extends { readonly size: number }> {
  bytes = 0;
  readonly #destroy: (buffer: Buffer) => void;
  readonly #oldestFirst = new Set<Buffer>();
  readonly #bySize = new Map<number, Buffer[]>();

  constructor(destroy: (buffer: Buffer) => void) {
    this.#destroy = destroy;
  }

  take(size: number): Buffer | undefined {
    const buffer = this.#bySize.get(size)?.pop();
    if (buffer) this.#forget(buffer);
    return buffer;
  }

  give(buffer: Buffer): void {
    const alike = this.#bySize.get(buffer.size) ?? [];
    this.#bySize.set(buffer.size, alike);
    alike.push(buffer);
    this.#oldestFirst.add(buffer);
    this.bytes += buffer.size;
    this.trim(MAX_POOLED_BYTES);
  }

  trim(maxBytes: number): void {
    for (const oldest of this.#oldestFirst) {
      if (this.bytes <= maxBytes && this.#oldestFirst.size <= MAX_POOLED_BUFFERS) return;
      this.#bySize.get(oldest.size)?.shift();
      this.#forget(oldest);
      this.#destroy(oldest);
    }
  }

  #forget(buffer: Buffer): void {
    this.#oldestFirst.delete(buffer);
    this.bytes -= buffer.size;
  }
}
