import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { isMainThread, Worker } from "node:worker_threads";
import { wide } from "../generated/wasm-wide.js";
import type { NativeLibrary, Platform, WorkerHandle } from "./types.js";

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

/** The versions of Node whose engine can join vectors. */
const WIDE_VERSIONS = [22, 23, 24, 25, 26];
/** The blocks of one tensor seldom keep more busy. */
const MAX_DEFAULT_THREADS = 8;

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
  enableWideSimd(): boolean {
    // Any build without the flag would print an error for it.
    const hasFlag =
      Boolean(Reflect.get(process.config.variables, "v8_enable_wasm_simd256_revec")) &&
      process.arch === "x64" &&
      WIDE_VERSIONS.includes(Number.parseInt(process.versions.node, 10));
    if (hasFlag) setFlagsFromString("--experimental-wasm-revectorize");
    return hasFlag;
  },
  wideModules: wide,
  startWorker(workerData: unknown): WorkerHandle | undefined {
    try {
      // Options such as --input-type or a loader are the application's, and would not suit this file.
      const worker = new Worker(new URL("../threads/worker.js", import.meta.url), {
        workerData,
        execArgv: [],
        env: {},
      });
      // The caller does the work that a worker never takes.
      worker.on("error", () => {}).unref();
      return worker;
    } catch {
      return undefined;
    }
  },
  // An application that has workers of its own has shared out the cores already.
  defaultThreads: (): number =>
    isMainThread ? Math.min(availableParallelism(), MAX_DEFAULT_THREADS) : 1,
  blasCandidates: blasCandidates[process.platform] ?? [],
  loadLibrary: (path: string): NativeLibrary => loadKoffi().load(path),
};
