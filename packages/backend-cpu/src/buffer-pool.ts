/**
 * Buffers that were released, kept for the next allocations. V8 answers a stream of new buffers
 * with full garbage collections, which cost an iterative solver more than its arithmetic.
 */

import type { DType, TypedArray } from "@unitensor/core-storage";

/** A smaller array is kept whole, for one of the same dtype and length. */
export const MIN_POOLED_BYTES = 2 ** 12;
let maxTotalBytes = 2 ** 26;
/** A scope may release a hundred small buffers at once, which should not push out the large ones. */
const MAX_COUNT = 256;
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

/** Keeps no more than this from now on. */
export function limitPool(bytes: number): void {
  maxTotalBytes = Math.min(maxTotalBytes, bytes);
}

/** Takes a buffer to which nothing else refers. */
export function recycle(buffer: ArrayBuffer): void {
  if (buffer.byteLength > maxTotalBytes / 2) return;
  released.push(buffer);
  totalBytes += buffer.byteLength;
  while (totalBytes > maxTotalBytes || released.length > MAX_COUNT) remove(0);
}

const MAX_SMALL_COUNT = 256;
/** By dtype and length. */
const small = new Map<DType, Map<number, TypedArray[]>>();
let smallCount = 0;

/** A released array, cleared, if there is one. */
export function reuseSmall(dtype: DType, length: number): TypedArray | undefined {
  const data = small.get(dtype)?.get(length)?.pop();
  if (data === undefined) return undefined;
  smallCount--;
  return data.fill((dtype === "int64" || dtype === "uint64" ? 0n : 0) as never);
}

export function recycleSmall(dtype: DType, length: number, data: TypedArray): void {
  if (++smallCount > MAX_SMALL_COUNT) {
    small.clear();
    smallCount = 1;
  }
  const lists = small.get(dtype) ?? new Map<number, TypedArray[]>();
  const list = lists.get(length);
  if (list) list.push(data);
  else small.set(dtype, lists.set(length, [data]));
}
