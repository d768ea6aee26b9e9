/** Runs a program that is too large for scratch: its buffers stay outside, and pass through in pieces. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import {
  type BlockCopy,
  type BlockProduct,
  type CheckedProgram,
  type CopyStep,
  type GemmStep,
  type MatrixLayout,
  rowMajorStrides,
  sizeOf,
  sourcesOf,
  startClock,
} from "@unitensor/core-storage/backend";
import { asBlasProduct, multiplyWithBlas } from "../blas/gemm.js";
import type { CpuView } from "../elementwise/lines.js";
import { copy } from "../elementwise/ops.js";
import { blasThreads, type Settings } from "../settings.js";
import { CpuStorage, outOfMemory } from "../storage.js";
import { aligned } from "../wasm/memory.js";
import { type Scratch, scratchOf, withBlasThreads } from "../wasm/scratch.js";
import { placeBuffers } from "./placement.js";
import { compileStep } from "./steps.js";
import { accountForStep } from "./workload.js";

/** More than the table of one panel's pieces takes. */
const TABLE_BYTES = 4096;

/** Three places in scratch, each for a packed piece of `side` squared elements. */
class Panels {
  readonly #dtype: FloatDType;
  readonly #settings: Settings;
  readonly #side: number;
  readonly #scratch: Scratch;
  readonly #table: number;
  readonly #addresses: number[];
  readonly #places: CpuStorage[];

  constructor(dtype: FloatDType, settings: Settings, side: number) {
    this.#dtype = dtype;
    this.#settings = settings;
    this.#side = side;
    this.#table = aligned(settings.threads * scratchOf(0).kernels(dtype).GEMM_WORK_BYTES.value);
    const addresses = [0, 1, 2, 3].map(
      (i) => this.#table + TABLE_BYTES + i * aligned(side ** 2 * dtypes[dtype].bytes),
    );
    this.#scratch = scratchOf(addresses.pop() as number, settings.threads > 1);
    this.#addresses = addresses;
    this.#places = addresses.map((address) =>
      CpuStorage.adopt(dtype, this.#scratch.array(dtype, address, side ** 2), side ** 2),
    );
  }

  copy(step: CopyStep, block: BlockCopy, source: CpuStorage, target: CpuStorage): void {
    const { shape, sourceOffset, sourceStrides, targetOffset, targetStrides, scale = 1 } = block;
    const from = { storage: source, offset: sourceOffset, shape, strides: sourceStrides };
    const to = { storage: target, offset: targetOffset, shape, strides: targetStrides };
    const size = sizeOf(shape);
    if (scale === 1 && !step.accumulate && !step.conjugate) {
      copy(from, to);
    } else if (size > this.#side ** 2) {
      const axis = shape.findIndex((length) => length > 1);
      const half = shape[axis] >> 1;
      const rest = {
        sourceOffset: sourceOffset + half * sourceStrides[axis],
        targetOffset: targetOffset + half * targetStrides[axis],
      };
      this.copy(step, { ...block, shape: shape.with(axis, half) }, source, target);
      this.copy(
        step,
        { ...block, ...rest, shape: shape.with(axis, shape[axis] - half) },
        source,
        target,
      );
    } else {
      copy(from, this.#packed(0, shape));
      if (step.accumulate) copy(to, this.#packed(2, shape));
      const flat = {
        shape: [size],
        sourceOffset: 0,
        sourceStrides: [1],
        targetOffset: 0,
        targetStrides: [1],
        scale,
      };
      this.#run({ ...step, source: 0, target: 2, blocks: [flat] });
      copy(this.#packed(2, shape), to);
    }
  }

  multiply(
    step: GemmStep,
    product: BlockProduct,
    [left, right, target]: readonly CpuStorage[],
  ): void {
    const side = this.#side;
    const part = (
      storage: CpuStorage,
      { offset, rowStride, columnStride }: MatrixLayout,
      row: number,
      column: number,
      shape: number[],
    ): CpuView => ({
      storage,
      offset: offset + row * rowStride + column * columnStride,
      shape,
      strides: [rowStride, columnStride],
    });
    const rowsOf = (length: number): MatrixLayout => ({
      offset: 0,
      rowStride: length,
      columnStride: 1,
    });
    for (let i = 0; i < product.m; i += side) {
      for (let j = 0; j < product.n; j += side) {
        const [m, n] = [Math.min(side, product.m - i), Math.min(side, product.n - j)];
        const to = part(target, product.target, i, j, [m, n]);
        if (step.accumulate) copy(to, this.#packed(2, [m, n]));
        const depth = Math.floor(side ** 2 / Math.max(m, n));
        for (let p = 0; p < product.k; p += depth) {
          const k = Math.min(depth, product.k - p);
          copy(part(left, product.left, i, p, [m, k]), this.#packed(0, [m, k]));
          copy(part(right, product.right, p, j, [k, n]), this.#packed(1, [k, n]));
          const products = [{ m, n, k, left: rowsOf(k), right: rowsOf(n), target: rowsOf(n) }];
          this.#run({
            ...step,
            left: 0,
            right: 1,
            target: 2,
            products,
            accumulate: step.accumulate || p > 0,
          });
        }
        copy(this.#packed(2, [m, n]), to);
      }
    }
  }

  #packed(place: number, shape: readonly number[]): CpuView {
    return { storage: this.#places[place], offset: 0, shape, strides: rowMajorStrides(shape) };
  }

  #run(step: CopyStep | GemmStep): void {
    const compiled = compileStep(step, this.#dtype, this.#settings);
    const frame = { addresses: this.#addresses, table: this.#table };
    this.#scratch.integers.set(compiled.table, this.#table / 4);
    this.#scratch.run(
      this.#dtype,
      compiled.shares.map((share) => compiled.callOf(frame, share)),
    );
  }
}

/** Held weakly, so that calls in a row share it, and the collector frees it after them. */
let lastArena: WeakRef<ArrayBuffer> | undefined;

/** Memory for all temporaries of a program. One array for each would pile up until it was collected. */
function arenaOf(bytes: number): ArrayBuffer {
  const last = lastArena?.deref();
  if (last !== undefined && last.byteLength >= bytes) return last;
  try {
    const arena = new ArrayBuffer(bytes);
    lastArena = new WeakRef(arena);
    return arena;
  } catch (cause) {
    throw outOfMemory(bytes, cause);
  }
}

/** `data` has the inputs and outputs at the positions of their buffers. */
export function runInPanels(
  { buffers, steps, needsZeros }: CheckedProgram,
  dtype: FloatDType,
  settings: Settings,
  side: number,
  data: readonly FloatArray[],
): void {
  const { blas, threads } = settings;
  const panels = new Panels(dtype, settings, side);
  const { array, bytes, parts } = dtypes[dtype];
  const temporaries = buffers.map(({ role, length }) => ({
    role,
    length: role === "temporary" ? length : 0,
  }));
  const { addresses, opens, end } = placeBuffers({ buffers: temporaries, steps }, bytes, 0);
  const [arena, used] = [arenaOf(end), new Set(opens.flat())];
  const arrays = buffers.map(
    ({ role, length }, i): FloatArray =>
      role === "temporary"
        ? new array(arena, addresses[i], used.has(i) ? length * parts : 0)
        : needsZeros[i]
          ? data[i].fill(0)
          : data[i],
  );
  const open = (i: number): CpuStorage => CpuStorage.adopt(dtype, arrays[i], buffers[i].length);
  steps.forEach((step, index) => {
    const began = startClock();
    for (const i of opens[index])
      if (buffers[i].role === "temporary" && needsZeros[i]) arrays[i].fill(0);
    const operands = [...sourcesOf(step), step.target].map(open);
    if (step.kind === "copy")
      for (const block of step.blocks) panels.copy(step, block, operands[0], operands[1]);
    else
      for (const product of step.products) {
        const native = blas && asBlasProduct(product, step, dtype);
        const data = operands.map((storage) => storage.data as FloatArray);
        // Our threads reach only what lies in panels.
        if (blas && native && (threads === 1 || blasThreads() > 1))
          withBlasThreads(() =>
            multiplyWithBlas(blas, dtype, [native], data, step.accumulate === true),
          );
        else panels.multiply(step, product, operands);
      }
    if (began !== undefined) accountForStep(step, dtype, began);
  });
}
