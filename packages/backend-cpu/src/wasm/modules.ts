/** Compiles the embedded modules, and finds out which variant suits this engine. */
import type { FloatDType } from "@unitensor/core-storage";
import { isNode, platform } from "#platform";
import { portable } from "../generated/wasm-portable.js";
import { products } from "../generated/wasm-products.js";
import { link } from "./calls.js";
import { ACCUMULATE, type Kernels } from "./kernels.js";
import { decodeHex, trialMemory } from "./memory.js";

export type Variant = "simd" | "fma" | "wide";

/** A page whose code factorises nothing carries only the kernels of products. */
let embedded = isNode ? portable : products;

export function useSolverModules(): void {
  embedded = portable;
}

export const hasSolverModules = (): boolean => embedded !== products;

function hexOf(dtype: FloatDType, variant: Variant): string {
  const wide = variant === "wide" ? platform.wideModules : undefined;
  const position = wide || variant === "simd" ? 0 : 1;
  return (wide ?? embedded)[dtype].map((slices) => slices[position]).join("");
}

const modules = new Map<string, WebAssembly.Module>();

/** The name of the imported memory, "memory", the kind of import, and the flags of its limits. */
const MEMORY_IMPORT = "6d656d6f72790201";
const SHARED_IMPORT = "6d656d6f72790203";

/** A module takes either shared or private memory, by one flag, so that one binary serves for both. */
export function moduleOf(dtype: FloatDType, variant: Variant, shared: boolean): WebAssembly.Module {
  const key = `${dtype} ${variant} ${shared} ${hasSolverModules()}`;
  let module = modules.get(key);
  if (module === undefined) {
    const hex = hexOf(dtype, variant);
    module = new WebAssembly.Module(
      decodeHex(shared ? hex.replace(MEMORY_IMPORT, SHARED_IMPORT) : hex),
    );
    modules.set(key, module);
  }
  return module;
}

const kernelsOn = (memory: WebAssembly.Memory, variant: Variant): Kernels =>
  link(moduleOf("float64", variant, false), memory, undefined);

/** Runs an FMA kernel on values whose result shows whether the product was rounded. */
function probeFma(): boolean {
  if (!WebAssembly.validate(decodeHex(hexOf("float64", "fma")))) platform.enableRelaxedSimd();
  const memory = trialMemory(1);
  if (memory === undefined) return false;
  try {
    const kernels = kernelsOn(memory, "fma");
    const factor = 1 + 2 ** -30;
    const values = new Float64Array(memory.buffer, 0, 4).fill(factor, 0, 2).fill(-1, 2);
    kernels.copyMatrix(1, 2, 0, 16, 8, 16, 16, 8, factor, ACCUMULATE);
    return values[2] === 2 ** -29 + 2 ** -60;
  } catch {
    return false;
  }
}

let hasFma: boolean | undefined;

/** Whether this engine and processor run the kernels that fuse multiply and add. */
export function fmaRuns(): boolean {
  hasFma ??= probeFma();
  return hasFma;
}

const PROBE_SIZE = 96;
/** The engine optimises in the background, so the times count only once they have stopped falling. */
const SETTLED_ROUNDS = 40;
const MAX_PROBE_MILLISECONDS = 250;
/** Where the engine does not join its vectors, the wide tile is several times slower. */
const WORTHWHILE = 0.85;

/** For each variant, gives the milliseconds of one product of two matrices of `n` rows of zeros. Nothing without room for a memory. */
export function wasmTimers(variants: readonly Variant[], n: number): (() => number)[] | undefined {
  const memory = trialMemory(32);
  if (memory === undefined) return undefined;
  new Int32Array(memory.buffer).set([n, n, n, 0, n, 1, 0, n, 1, n * n, n]);
  const [data, work] = [64, 64 + 16 * n * n];
  return variants.map((variant) => {
    const kernels = kernelsOn(memory, variant);
    return (): number => {
      const began = performance.now();
      kernels.multiplyBlocks(1, 0, data, data, data, 0, work);
      return performance.now() - began;
    };
  });
}

function probeWide(): boolean {
  const timers = platform.enableWideSimd() && wasmTimers(["fma", "wide"], PROBE_SIZE);
  if (!timers) return false;
  const best = [Infinity, Infinity];
  const end = performance.now() + MAX_PROBE_MILLISECONDS;
  // No optimised kernel takes as long as the first call, which the baseline compiler serves.
  const first = timers.map((timer) => timer());
  for (let settled = 0; settled < SETTLED_ROUNDS && performance.now() < end; settled++) {
    timers.forEach((timer, i) => {
      const time = timer();
      if (time < 0.9 * best[i]) settled = 0;
      best[i] = Math.min(best[i], time);
    });
    if (best[1] >= WORTHWHILE * best[0] && best[1] > first[1] / 8) settled = 0;
  }
  return best[1] < WORTHWHILE * best[0];
}

let isWideFaster: boolean | undefined;

/** Whether the tile for 256-bit registers is the faster. It gives the same bits as the other fused one. */
export function wideGains(): boolean {
  isWideFaster ??= probeWide();
  return isWideFaster;
}
