import { dtypes, type FloatArray, type FloatDType, LimitError } from "@unitensor/core-storage";
import { settings } from "../settings.js";
import { outOfMemory } from "../storage.js";
import type { Kernels } from "./kernels.js";
import { instantiate } from "./modules.js";

const PAGE_BYTES = 65536;
/** All that 32-bit wasm can address, less a page so that no end address wraps round. */
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;
/** Pages that are never touched take no memory, so the first scratch can be generous. */
const MIN_BYTES = 64 * 2 ** 20;

/** The wasm memory in which kernels work. Nothing in it outlives a call. */
export class Scratch {
  readonly buffer: ArrayBuffer;
  readonly integers: Int32Array;
  readonly #memory: WebAssembly.Memory;
  readonly #kernels = { simd: new Map<FloatDType, Kernels>(), fma: new Map<FloatDType, Kernels>() };

  constructor(bytes: number) {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    try {
      this.#memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    } catch (cause) {
      throw outOfMemory(bytes, cause);
    }
    this.buffer = this.#memory.buffer;
    this.integers = new Int32Array(this.buffer);
  }

  kernels(dtype: FloatDType): Kernels {
    const { fma } = settings();
    const instances = fma ? this.#kernels.fma : this.#kernels.simd;
    let kernels = instances.get(dtype);
    if (kernels === undefined) {
      kernels = instantiate(dtype, fma, this.#memory);
      instances.set(dtype, kernels);
    }
    return kernels;
  }

  /** A view of `length` elements at `address`. */
  array(dtype: FloatDType | "int32", address: number, length: number): FloatArray {
    const { array, parts } = dtypes[dtype];
    return new array(this.buffer, address, length * parts) as FloatArray;
  }
}

let current: Scratch | undefined;

/** Refuses work that needs more scratch than wasm can address. */
export function checkScratchSize(op: string, bytes: number): void {
  if (bytes <= MAX_BYTES) return;
  throw new LimitError(
    "LIMIT_EXCEEDED",
    `${op}: operands and work space take ${(bytes / 2 ** 30).toFixed(1)} GiB, but the CPU kernels ` +
      "can address 4 GiB in one call. Split the work, or use a 32-bit dtype.",
  );
}

/** Scratch of at least `bytes`, which have passed `checkScratchSize`. */
export function scratchOf(bytes: number): Scratch {
  if (current === undefined || current.buffer.byteLength < bytes) {
    // Replaced, never grown: growing detaches a buffer, which slows every typed-array loop on Node 20.
    current = new Scratch(Math.min(Math.max(MIN_BYTES, 1.5 * bytes), MAX_BYTES));
  }
  return current;
}

/** Rounds up to whole cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}
