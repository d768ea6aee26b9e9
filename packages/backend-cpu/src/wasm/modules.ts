import type { FloatDType } from "@unitensor/core-storage";
import { platform } from "#platform";
import { wasmBase64 } from "../generated/wasm.js";
import { ACCUMULATE, type Kernels } from "./kernels.js";

const modules = new Map<string, WebAssembly.Module>();

function decode(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** The kernels of one dtype, working on `memory`. Each module is compiled at its first use. */
export function instantiate(dtype: FloatDType, fma: boolean, memory: WebAssembly.Memory): Kernels {
  const base64 = wasmBase64[dtype][fma ? "fma" : "simd"];
  const module = modules.get(base64) ?? new WebAssembly.Module(decode(base64));
  modules.set(base64, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}

/** Runs an FMA kernel on values whose result shows whether the product was rounded. */
function probeFma(): boolean {
  if (!WebAssembly.validate(decode(wasmBase64.float64.fma))) platform.enableRelaxedSimd();
  try {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const factor = 1 + 2 ** -30;
    const values = new Float64Array(memory.buffer, 0, 4).fill(factor, 0, 2).fill(-1, 2);
    instantiate("float64", true, memory).copyMatrix(1, 2, 0, 16, 8, 16, 16, 8, factor, ACCUMULATE);
    return values[2] === 2 ** -29 + 2 ** -60;
  } catch {
    return false;
  }
}

let probed: boolean | undefined;

/** Whether this engine and processor run the kernels that fuse multiply and add. */
export function fmaRuns(): boolean {
  probed ??= probeFma();
  return probed;
}
