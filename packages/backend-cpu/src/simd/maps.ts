/** Runs element-wise kernels on lines of host arrays, a piece at a time. */
import { type BuiltinDType, type DType, type NumberArray, ruleOf } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { type CpuView, forEachLine, type Loop, loopVisitor } from "../elementwise/lines.js";
import { castLoops, elementaryOps, wholeArrayLoops } from "../generated/loops.js";
import {
  exact,
  GROUP,
  type MapKernel,
  memoryAs,
  PIECE_BYTES,
  type SimdModule,
  SLOTS,
} from "./kernels.js";

/** A shorter line is done in JavaScript before it has been copied. */
const MIN_KERNEL_LINE = 128;
/** From this length on, `TypedArray.set` makes up for the cost of a subarray. */
export const MIN_BULK_COPY = 64;

/** In elements. Shorter arrays are copied within the cache, and longer ones would crowd out all others. */
const [MIN_RESIDENT, MAX_RESIDENT] = [2 ** 14, 2 ** 22];

/** Operands that lie in place need no pieces, but an element that is beyond a kernel has its whole run looked at again. */
const MAX_RUN = 2 ** 16;

let elementary: SimdModule | undefined;

export function useModuleOfElementaryOps(module: SimdModule): void {
  elementary ??= module;
}

export function copyLine(
  dtype: DType,
  n: number,
  x: NumberArray,
  xAt: number,
  xStep: number,
  z: NumberArray,
  zAt: number,
  zStep: number,
): void {
  if (n < MIN_BULK_COPY || xStep > 1 || xStep < 0 || zStep !== 1) {
    const loop = castLoops[dtype as BuiltinDType][dtype as BuiltinDType] as (
      ...args: unknown[]
    ) => void;
    loop(n, x, xAt, xStep, z, zAt, zStep);
  } else if (xStep === 0) z.fill(x[xAt], zAt, zAt + n);
  else z.set(x.subarray(xAt, xAt + n), zAt);
}

/** Moves a storage to the kernels if an op takes all of it, and it is of a size that gains. */
export function settle({ storage, shape, strides }: CpuView, isRead: boolean): void {
  const { length } = storage;
  if (length < MIN_RESIDENT || length > MAX_RESIDENT) return;
  if (sizeOf(shape.filter((_, axis) => strides[axis] !== 0)) === length)
    storage.moveToKernels(isRead);
}

/** The last of the views is the target. */
function runPieces(kernel: MapKernel, loop: Loop, views: readonly CpuView[], op: string): void {
  const isExact = !elementaryOps.has(op);
  const last = views.length - 1;
  const inJavaScript = loopVisitor(loop, views);
  const target = views[last].storage;
  const { dtype } = target;
  const results = memoryAs(dtype);
  const bytes = results.BYTES_PER_ELEMENT;
  const piece = PIECE_BYTES / Math.max(bytes, ruleOf(views[last - 1].storage.dtype).bytes);

  /** The kernel's results stand in its memory from `place` on. */
  function redo(
    count: number,
    at: readonly number[],
    steps: readonly number[],
    done: number,
    place: number,
  ): void {
    const { kind, format } = ruleOf(dtype);
    const from = (i: number): number[] => at.map((start, k) => start + (done + i) * steps[k]);
    if (kind !== "real" || format) inJavaScript(count, from(0), steps);
    else
      for (let i = 0, end = 0; i < count; i = ++end) {
        while (end < count && Number.isNaN(results[place + end])) end++;
        if (end > i) inJavaScript(end - i, from(i), steps);
      }
  }

  // Copying two arrays of doubles takes longer than their arithmetic in JavaScript.
  const areOutside =
    views[0].storage.address === undefined && views[1].storage.address === undefined;
  const whole = areOutside && dtype === "float64" ? wholeArrayLoops[op] : undefined;
  const addresses = [0, 0, 0];
  const loaded = [-1, -1, -1];
  const lengths = [0, 0, 0];
  forEachLine(views[last].shape, views, (n, at, steps) => {
    if (isExact && (n < MIN_KERNEL_LINE || steps.some((step) => step < 0 || step > 1))) {
      inJavaScript(n, at, steps);
      return;
    }
    if (whole && n >= MIN_RESIDENT && steps.every((step) => step === 1)) {
      whole(
        ...views.map(({ storage }, i) => (storage.data as Float64Array).subarray(at[i], at[i] + n)),
      );
      return;
    }
    let repeated = 0;
    let most = MAX_RUN;
    for (let i = 0; i <= last; i++) {
      if (steps[i] === 0 && i < last) repeated |= 1 << i;
      else if (steps[i] !== 1 || views[i].storage.address === undefined) most = piece;
    }
    // The kernel writes whole groups, which only the end of a storage has room for. A last, smaller one goes through the slot.
    const isTargetInPlace = target.address !== undefined && steps[last] === 1;
    const inPlace = !isTargetInPlace ? 0 : at[last] + n === target.length ? n : n - (n % GROUP);
    for (let done = 0, count = 0; done < n; done += count) {
      count = Math.min(most, (done < inPlace ? inPlace : n) - done);
      for (let i = 0; i < last; i++) {
        const { storage } = views[i];
        const slot = memoryAs(storage.dtype);
        const start = at[i] + done * steps[i];
        const isInPlace = storage.address !== undefined && steps[i] === 1;
        addresses[i] = isInPlace ? storage.address + start * slot.BYTES_PER_ELEMENT : SLOTS[i];
        // A repeated value, or a repeated row, is still in its slot.
        if (isInPlace || (start === loaded[i] && count <= lengths[i])) continue;
        loaded[i] = start;
        lengths[i] = count;
        const length = steps[i] === 0 ? Math.min(GROUP, count) : count;
        copyLine(
          storage.dtype,
          length,
          storage.data as NumberArray,
          start,
          steps[i],
          slot,
          SLOTS[i] / slot.BYTES_PER_ELEMENT,
          1,
        );
      }
      const start = at[last] + done * steps[last];
      const address = done < inPlace ? (target.address as number) + start * bytes : SLOTS[3];
      const isIncomplete = kernel(
        count,
        address,
        addresses[0],
        addresses[1],
        addresses[2],
        repeated,
      );
      if (done >= inPlace)
        copyLine(
          dtype,
          count,
          results,
          address / bytes,
          1,
          target.data as NumberArray,
          start,
          steps[last],
        );
      if (isIncomplete) redo(count, at, steps, done, address / bytes);
    }
  });
}

/**
 * Does the work of `loop` in wasm, if there is a kernel and it pays. An elementary function always takes its
 * kernel, so that a value does not depend on the length or the layout of its array. The storages may get new arrays.
 */
export function tryKernel(op: string, loop: Loop, views: readonly CpuView[]): boolean {
  const isExact = !elementaryOps.has(op);
  if (isExact && sizeOf(views[0].shape) < MIN_KERNEL_LINE) return false;
  const kernel = (isExact ? exact : elementary)?.kernel<MapKernel>(
    op,
    views[views.length - 2].storage.dtype,
  );
  if (kernel === undefined) return false;
  for (const [i, view] of views.entries()) settle(view, i < views.length - 1);
  runPieces(kernel, loop, views, op);
  return true;
}
