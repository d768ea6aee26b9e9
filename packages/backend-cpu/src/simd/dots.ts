/** Long real dot products, which read their operands in place where those lie in the kernels' memory. */
import type { FloatArray } from "@unitensor/core-storage";
import type { CpuView } from "../elementwise/lines.js";
import type { CpuStorage } from "../storage.js";
import { type DotKernel, exact, memoryAs, PIECE_BYTES, SLOTS } from "./kernels.js";
import { settle } from "./maps.js";

const MIN_LENGTH = 256;

/** Gives the address of `length` elements, which it copies to its slot unless they are there or in place already. */
function readerOf(
  { address, data, dtype }: CpuStorage,
  slot: number,
): (at: number, length: number) => number {
  const memory = memoryAs(dtype);
  const bytes = memory.BYTES_PER_ELEMENT;
  let [start, end] = [0, 0];
  return (at: number, length: number): number => {
    if (address !== undefined) return address + at * bytes;
    if (at !== start || at + length !== end)
      memory.set((data as FloatArray).subarray(at, at + length), slot / bytes);
    start = at;
    end = at + length;
    return slot;
  };
}

/** For views of the shapes [count, m, k] and [count, k, n]: what writes their products, if each entry is such a dot product. */
export function dotsOf(a: CpuView, b: CpuView): ((target: FloatArray) => void) | undefined {
  const [count, m, k] = a.shape;
  const n = b.shape[2];
  if (k < MIN_LENGTH || a.strides[2] !== 1 || b.strides[1] !== 1) return undefined;
  const dot = exact.kernel<DotKernel>("dot", a.storage.dtype);
  if (dot === undefined) return undefined;
  return (target: FloatArray): void => {
    for (const view of [a, b]) settle(view, true);
    const [left, right] = [a, b].map(({ storage }, i) => readerOf(storage, SLOTS[i]));
    const piece = PIECE_BYTES / target.BYTES_PER_ELEMENT;
    for (let entry = 0; entry < count * m * n; entry++) {
      const matrix = Math.floor(entry / (m * n));
      const row = a.offset + matrix * a.strides[0] + (Math.floor(entry / n) % m) * a.strides[1];
      const column = b.offset + matrix * b.strides[0] + (entry % n) * b.strides[2];
      let sum = 0;
      for (let done = 0; done < k; done += piece) {
        const length = Math.min(piece, k - done);
        sum += dot(length, left(row + done, length), right(column + done, length));
      }
      target[entry] = sum;
    }
  };
}
