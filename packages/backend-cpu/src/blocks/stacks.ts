/** Products that take about as long as reading their operands: those of small matrices, and of vectors. They pass through the cache in pieces. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import { account, type StorageImpl, startClock, type View } from "@unitensor/core-storage/backend";
import type { CpuView } from "../elementwise/lines.js";
import { dotsOf } from "../simd/dots.js";
import type { CpuStorage } from "../storage.js";
import { ACCUMULATE, CONJUGATE, PRODUCT_BYTES } from "../wasm/kernels.js";
import { aligned } from "../wasm/memory.js";
import { scratchOf } from "../wasm/scratch.js";

/** Of each operand. */
const OPERAND_BYTES = 2 ** 15;
const MAX_PIECE_COUNT = 256;
/** A larger product of matrices gains from a BLAS and from threads. */
const MAX_SMALL_VOLUME = 16 ** 3;
/** The table, both operands and the result, after the kernel's work space. */
const [LEFT, RIGHT, TARGET] = [1, 2, 3].map((i) => i * (3 * OPERAND_BYTES + 1024));

/** Matrices that lie `step` apart. */
interface Stack {
  readonly data: FloatArray;
  readonly at: number;
  readonly step: number;
  readonly down: number;
  readonly across: number;
}

const stackOf = ({ storage, offset, strides }: View): Stack => ({
  data: (storage as CpuStorage).data as FloatArray,
  at: offset,
  step: strides[0],
  down: strides[1],
  across: strides[2],
});

const isNegative = (stride: number): boolean => stride < 0;

const spanOf = ({ down, across }: Stack, rows: number, columns: number): number =>
  (rows - 1) * down + (columns - 1) * across + 1;

function move(
  from: FloatArray,
  start: number,
  to: FloatArray,
  place: number,
  length: number,
): void {
  if (length > 32) to.set(from.subarray(start, start + length), place);
  else for (let i = 0; i < length; i++) to[place + i] = from[start + i];
}

/** Writes `count` products one after another, or with ACCUMULATE their sum. */
function multiply(
  dtype: FloatDType,
  [count, m, n, k]: readonly number[],
  left: Stack,
  right: Stack,
  target: FloatArray,
  first: number,
  flags: number,
): void {
  const { bytes, parts } = dtypes[dtype];
  const scratch = scratchOf(0);
  const kernels = scratch.kernels(dtype);
  const table = aligned(kernels.GEMM_WORK_BYTES.value);
  const unit = bytes / parts;
  const memory = unit === 8 ? scratch.numbers : scratch.singles;
  const step = flags & ACCUMULATE ? 0 : m * n;
  const fitting = Math.floor(OPERAND_BYTES / bytes / Math.max(left.step, right.step, step));
  const most = Math.max(1, Math.min(count, fitting, MAX_PIECE_COUNT));
  const { integers } = scratch;
  // The fields of `Product` in assembly/gemm.ts. Every piece has the same.
  for (let i = 0; i < most; i++)
    integers.set(
      [
        m,
        n,
        k,
        i * left.step,
        left.down,
        left.across,
        i * right.step,
        right.down,
        right.across,
        i * step,
        n,
      ],
      (table + i * PRODUCT_BYTES) / 4,
    );
  const results = (table + TARGET) / unit;
  if (step === 0) move(target, first * parts, memory, results, m * n * parts);
  for (let done = 0; done < count; done += most) {
    const own = Math.min(most, count - done);
    if (done === 0 || left.step > 0)
      move(
        left.data,
        (left.at + done * left.step) * parts,
        memory,
        (table + LEFT) / unit,
        ((own - 1) * left.step + spanOf(left, m, k)) * parts,
      );
    if (done === 0 || right.step > 0)
      move(
        right.data,
        (right.at + done * right.step) * parts,
        memory,
        (table + RIGHT) / unit,
        ((own - 1) * right.step + spanOf(right, k, n)) * parts,
      );
    kernels.multiplyBlocks(own, table, table + LEFT, table + RIGHT, table + TARGET, flags, 0);
    if (step > 0) move(memory, results, target, (first + done * step) * parts, own * step * parts);
  }
  if (step === 0) move(memory, results, target, first * parts, m * n * parts);
}

/** The same matrices, `skipped` steps on from the one at `index`, with another step. */
const cut = (stack: Stack, index: number, step: number, skipped = 0): Stack => ({
  ...stack,
  at: stack.at + index * stack.step + skipped * step,
  step,
});

/** How to multiply, if this way suits. A large operand is cut across its long stride: into entries of the result, or into terms of the sum. */
function methodFor(
  dtype: FloatDType,
  sizes: readonly number[],
  left: Stack,
  right: Stack,
  flags: number,
): ((target: FloatArray) => void) | undefined {
  const [count, m, n, k] = sizes;
  const room = (2 * OPERAND_BYTES) / dtypes[dtype].bytes;
  const fits = (rows: number, columns: number, depth: number): boolean =>
    Math.max(spanOf(left, rows, depth), spanOf(right, depth, columns), rows * columns) <= room;
  if (fits(m, n, k)) return (target) => multiply(dtype, sizes, left, right, target, 0, flags);
  if (m > 1 && n > 1) return undefined;

  if (m * n > 1 && fits(1, 1, k) && (n === 1 ? left.across : right.down) === 1)
    return (target) => {
      for (let i = 0; i < count; i++)
        multiply(
          dtype,
          [m * n, 1, 1, k],
          cut(left, i, n === 1 ? left.down : 0),
          cut(right, i, n === 1 ? 0 : right.across),
          target,
          i * m * n,
          flags,
        );
    };
  const depth = Math.min(k, Math.floor(room / 2 / Math.max(left.across, right.down, 1)) || 1);
  if (!fits(m, n, depth)) return undefined;
  const whole = Math.floor(k / depth);
  return (target) => {
    target.fill(0);
    for (let i = 0; i < count; i++)
      for (const [terms, length, skipped] of [
        [whole, depth, 0],
        [1, k % depth, whole],
      ])
        if (length > 0)
          multiply(
            dtype,
            [terms, m, n, length],
            cut(left, i, depth * left.across, skipped),
            cut(right, i, depth * right.down, skipped),
            target,
            i * m * n,
            flags | ACCUMULATE,
          );
  };
}

/**
 * For views of one float dtype and of the shapes [count, m, k] and [count, k, n], none of them empty:
 * what writes their products into a storage, if they are of this kind.
 */
export function stackProduct(
  a: View,
  b: View,
  conjugateLeft: boolean,
): ((target: StorageImpl) => void) | undefined {
  const dtype = a.storage.dtype as FloatDType;
  const [count, m, k] = a.shape;
  const n = b.shape[2];
  if (a.strides.some(isNegative) || b.strides.some(isNegative)) return undefined;
  const isThin = m === 1 || n === 1;
  if (!isThin && m * n * k > MAX_SMALL_VOLUME) return undefined;
  const method =
    (isThin ? dotsOf(a as CpuView, b as CpuView) : undefined) ??
    methodFor(dtype, [count, m, n, k], stackOf(a), stackOf(b), conjugateLeft ? CONJUGATE : 0);
  if (method === undefined) return undefined;
  return (target: StorageImpl): void => {
    const began = startClock();
    method((target as CpuStorage).data as FloatArray);
    if (began === undefined) return;
    const { bytes, parts } = dtypes[dtype];
    account(
      "gemm",
      began,
      2 * parts ** 2 * count * m * n * k,
      bytes * count * (m * k + k * n + m * n),
    );
  };
}
