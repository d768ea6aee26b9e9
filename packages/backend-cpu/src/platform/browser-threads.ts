/** A browser with threads. A bundler takes it under the condition `unitensor-threads`, since it adds a worker's file to the page. */
import { platform as browser } from "./browser.js";
import { MAX_DEFAULT_THREADS, type Platform, type WorkerHandle } from "./types.js";

export { isNode } from "./browser.js";
export const mayHaveThreads: boolean = true;

export const platform: Platform = {
  ...browser,
  startWorker(data: unknown): WorkerHandle {
    const worker = new Worker(new URL("../threads/browser-worker.js", import.meta.url), {
      type: "module",
    });
    // The caller does the work that a worker never takes.
    worker.addEventListener("error", (event) => event.preventDefault());
    worker.postMessage(data);
    return worker;
  },
  // Only an isolated page can share memory, and its own thread may not wait.
  defaultThreads: (): number =>
    globalThis.crossOriginIsolated && typeof document === "undefined"
      ? Math.min(navigator.hardwareConcurrency, MAX_DEFAULT_THREADS)
      : 0,
  cores: (): number => navigator.hardwareConcurrency,
};
