/** Long contiguous runs of floats go through wasm in pieces: even with the copies, SIMD beats a JavaScript loop. */
import type { FloatArray } from "@unitensor/core-storage";
import type { BinaryOp } from "@unitensor/core-storage/backend";
import { scratchOf } from "../wasm/scratch.js";

/** In elements. A piece of each operand fits the L2 cache. */
const PIECE = 4096;
/** Not page-aligned, as large arrays nearly are: glibc copies far slower across such small shifts. */
const FIRST = 1024;
const SECOND = FIRST + 8 * PIECE + 1024;

/** Shorter work is not worth loading the kernels for. */
export const MIN_STREAMED: number = 4 * PIECE;
export const STREAMED_OPS: readonly BinaryOp[] = ["add", "sub", "mul", "div"];

/** Does the whole pieces of a line of `n` elements, and returns how many elements those were. */
export function streamBinary(
  op: BinaryOp,
  dtype: "float32" | "float64",
  n: number,
  [x, y, z]: readonly FloatArray[],
  at: readonly number[],
): number {
  if (n < PIECE) return 0;
  const scratch = scratchOf(0);
  const kernels = scratch.kernels(dtype);
  const [first, second] = [FIRST, SECOND].map((address) => scratch.array(dtype, address, PIECE));
  let done = 0;
  for (; done + PIECE <= n; done += PIECE) {
    first.set(x.subarray(at[0] + done, at[0] + done + PIECE));
    second.set(y.subarray(at[1] + done, at[1] + done + PIECE));
    kernels.combine(STREAMED_OPS.indexOf(op), first.byteLength, FIRST, SECOND);
    z.set(first, at[2] + done);
  }
  return done;
}

/** Fewer values with the same sum: one for each whole piece, and then the rest. */
export function partialSums(values: Float64Array): Float64Array {
  const pieces = Math.floor(values.length / PIECE);
  const scratch = scratchOf(0);
  const [kernels, piece] = [scratch.kernels("float64"), scratch.array("float64", FIRST, PIECE)];
  const sums = new Float64Array(pieces + (values.length % PIECE));
  for (let i = 0; i < pieces; i++) {
    piece.set(values.subarray(i * PIECE, (i + 1) * PIECE));
    sums[i] = kernels.sumDoubles(piece.byteLength, FIRST);
  }
  sums.set(values.subarray(pieces * PIECE), pieces);
  return sums;
}
