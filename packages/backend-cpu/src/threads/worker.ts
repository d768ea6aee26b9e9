/** A worker in Node. */
import { parentPort, workerData } from "node:worker_threads";
import type { Blas } from "../blas/library.js";
import { loadBlas } from "../blas/load.js";
import { serve } from "./serve.js";

/** A worker that cannot load the library does its share in wasm. */
function tryLoading(path: string): Blas | undefined {
  try {
    return loadBlas(path);
  } catch {
    return undefined;
  }
}

parentPort?.on("message", serve(workerData, tryLoading));
