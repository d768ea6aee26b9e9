/**
 * Buffers that were released, kept for the next allocations. V8 answers a stream of new buffers
 * with full garbage collections, which cost an iterative solver more than its arithmetic.
 */

/** Smaller buffers are cheap to make, and larger ones are not worth holding on to. */
export const MIN_POOLED_BYTES = 2 ** 12;
const MAX_TOTAL_BYTES = 2 ** 26;
const MAX_COUNT = 64;
/** A buffer is reused for data that leaves at most this share of it empty. */
const MAX_WASTE = 0.2;

/** The oldest first. */
const released: ArrayBuffer[] = [];
let totalBytes = 0;

function remove(position: number): ArrayBuffer {
  const [buffer] = released.splice(position, 1);
  totalBytes -= buffer.byteLength;
  return buffer;
}

/** A released buffer of at least `bytes`, with its old contents, if there is one. */
export function reuse(bytes: number): ArrayBuffer | undefined {
  if (bytes < MIN_POOLED_BYTES) return undefined;
  // The newest is the most likely to be in the processor's cache.
  const position = released.findLastIndex(
    ({ byteLength }) => byteLength >= bytes && byteLength * (1 - MAX_WASTE) <= bytes,
  );
  return position < 0 ? undefined : remove(position);
}

/** Takes a buffer to which nothing else refers. */
export function recycle(buffer: ArrayBuffer): void {
  if (buffer.byteLength > MAX_TOTAL_BYTES / 2) return;
  released.push(buffer);
  totalBytes += buffer.byteLength;
  while (totalBytes > MAX_TOTAL_BYTES || released.length > MAX_COUNT) remove(0);
}
