import { subscribe } from "node:diagnostics_channel";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { isMainThread, Worker } from "node:worker_threads";
import { ownWorkers } from "@unitensor/core-storage/internal";
import { wide } from "../generated/wasm-wide.js";
import { MAX_DEFAULT_THREADS, type Platform, type WorkerHandle } from "./types.js";

/** The versions of Node whose engine can join vectors. */
const WIDE_VERSIONS = [22, 23, 24, 25, 26];
/** Those in which it is known to take the flags for the growth of its heap. */
const HEAP_VERSIONS = [20, 22, 24];
/** Deno and Bun have Node's modules, but their workers cannot be sent our kernels. */
const hasWorkers = !("deno" in process.versions || "bun" in process.versions);

function start(source: URL | string, workerData?: unknown): Worker | undefined {
  try {
    // Options such as --input-type or a loader are the application's, and would not suit this file.
    const worker = new Worker(source, {
      eval: typeof source === "string",
      workerData,
      execArgv: [],
      env: {},
    });
    ownWorkers.started++;
    // The caller does the work that a worker never takes.
    worker.on("error", () => {}).unref();
    return worker;
  } catch {
    return undefined;
  }
}

/** Node numbers the workers of a process from 1. */
let lastThreadId: number | undefined;

function isOnlyThread(): boolean {
  if (!isMainThread || !hasWorkers) return false;
  if (lastThreadId === undefined) {
    lastThreadId = 0;
    subscribe("worker_threads", (message) => {
      lastThreadId = (message as { worker: Worker }).worker.threadId;
    });
    // Node lists no workers, so only the number of a new one tells of those that came before.
    start("")?.terminate();
  }
  return lastThreadId <= ownWorkers.started;
}

/** Constants, so that a bundler drops from a page the code for a BLAS and for threads. */
export const isNode: boolean = true;
export const mayHaveThreads: boolean = true;

export const platform: Platform = {
  environmentVariable: (name: string): string | undefined => process.env[name] || undefined,
  enableRelaxedSimd(): void {
    // Later versions have it on, and print an error for the flag.
    if (process.versions.node.startsWith("20."))
      setFlagsFromString("--experimental-wasm-relaxed-simd");
  },
  holdHeap(): void {
    if (hasWorkers && HEAP_VERSIONS.includes(Number.parseInt(process.versions.node, 10)))
      setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=25");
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
  startWorker: (workerData: unknown): WorkerHandle | undefined =>
    start(new URL("../threads/worker.js", import.meta.url), workerData),
  // An application that has workers of its own has shared out the cores already.
  defaultThreads(): number {
    if (!hasWorkers) return 0;
    return isMainThread ? Math.min(availableParallelism(), MAX_DEFAULT_THREADS) : 1;
  },
  cores: availableParallelism,
  isOnlyThread,
};
