import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { NativeLibrary, Platform } from "./types.js";

interface Koffi {
  config(settings: { sync_stack_size: number }): void;
  load(path: string): NativeLibrary;
}

const blasCandidates: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ["libopenblas.so.0", "libmkl_rt.so.2"],
  darwin: [
    "/opt/homebrew/opt/openblas/lib/libopenblas.dylib",
    "/usr/local/opt/openblas/lib/libopenblas.dylib",
    "/System/Library/Frameworks/Accelerate.framework/Accelerate",
  ],
  win32: ["libopenblas.dll", "openblas.dll", "mkl_rt.2.dll"],
};

function loadKoffi(): Koffi {
  let koffi: Koffi;
  try {
    koffi = createRequire(import.meta.url)("koffi");
  } catch (cause) {
    throw new Error('the optional package koffi did not load (run "npm install koffi")', { cause });
  }
  try {
    // Threaded OpenBLAS overflows the default 2 MiB stack in some routines.
    koffi.config({ sync_stack_size: 16 << 20 });
  } catch {
    // The size is fixed once any library has been loaded, by an earlier call or by the application.
  }
  return koffi;
}

export const platform: Platform = {
  environmentVariable: (name: string): string | undefined => process.env[name] || undefined,
  enableRelaxedSimd(): void {
    // Later versions have it on, and print an error for the flag.
    if (process.versions.node.startsWith("20."))
      setFlagsFromString("--experimental-wasm-relaxed-simd");
  },
  blasCandidates: blasCandidates[process.platform] ?? [],
  loadLibrary: (path: string): NativeLibrary => loadKoffi().load(path),
};
