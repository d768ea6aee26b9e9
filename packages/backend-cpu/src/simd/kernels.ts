/** The wasm kernels of element-wise ops and reductions, and the places through which pieces of arrays pass. */
import { type DType, type NumberArray, ruleOf } from "@unitensor/core-storage";
import { exactModule } from "../generated/simd.js";
import { decodeHex } from "../wasm/memory.js";
import { kernelMemory } from "./heap.js";

/**
 * Computes `n` results, rounded up to at most a multiple of `GROUP`, from the sources at these addresses. `repeated` has a bit
 * for each source that is one value, of which there are `GROUP` copies. It returns 1 if some were beyond it,
 * and where the results are floats, it has left NaN in their place.
 */
export type MapKernel = (
  n: number,
  z: number,
  x: number,
  y: number,
  w: number,
  repeated: number,
) => number;

/**
 * Takes each column of a matrix at `x`, whose rows lie `stride` bytes apart, into its result at `z`. A float sum adds its rounding errors
 * to those at `lost`, and takes the last `single` rows one by one.
 */
export type FoldKernel = (
  rows: number,
  single: number,
  width: number,
  x: number,
  stride: number,
  z: number,
  lost: number,
) => void;

export type DotKernel = (n: number, x: number, y: number) => number;

export const GROUP = 64;
/** Four pieces of this size stay in the L2 cache. */
export const PIECE_BYTES: number = 2 ** 15;
/** Their addresses. Large arrays lie near the start of a page, and glibc copies far slower across small shifts within one. */
export const SLOTS: readonly number[] = [17408, 50688, 83968, 117248];

/** By op and dtype. A cast is the op that has its result's name. */
const kernels = new Map<string, Map<DType, unknown>>();
const views = new Map<DType, NumberArray>();

/** A module that is compiled at its first use. */
export class SimdModule {
  #hex: string | undefined;

  constructor(hex: string) {
    this.#hex = hex;
  }

  /** Nothing if there is no such kernel, or where wasm may not run. The JavaScript loops do all the same work. */
  kernel<Kernel extends MapKernel | FoldKernel | DotKernel>(
    op: string,
    dtype: DType,
  ): Kernel | undefined {
    if (this.#hex !== undefined) this.#compile(this.#hex);
    return kernels.get(op)?.get(dtype) as Kernel | undefined;
  }

  #compile(hex: string): void {
    this.#hex = undefined;
    let exports: WebAssembly.Exports;
    try {
      const imports = { env: { memory: kernelMemory() } } as WebAssembly.Imports;
      ({ exports } = new WebAssembly.Instance(new WebAssembly.Module(decodeHex(hex)), imports));
    } catch {
      return;
    }
    for (const [name, kernel] of Object.entries(exports)) {
      const [op, dtype] = name.split("_");
      kernels.set(op, (kernels.get(op) ?? new Map()).set(dtype, kernel));
    }
  }
}

/** The kernels that give the same bits as the JavaScript loops, and the reductions. */
export const exact: SimdModule = new SimdModule(exactModule);

/** The whole memory as elements of `dtype`, once a kernel has been found. */
export function memoryAs(dtype: DType): NumberArray {
  let view = views.get(dtype);
  if (view === undefined) {
    const { buffer } = kernelMemory() as WebAssembly.Memory;
    const { array, bytes } = ruleOf(dtype) as Required<ReturnType<typeof ruleOf>>;
    view = new array(buffer, 0, buffer.byteLength / bytes) as NumberArray;
    views.set(dtype, view);
  }
  return view;
}
