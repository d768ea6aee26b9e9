import type { FloatDType } from "@unitensor/core-storage";

/** The blocks of one tensor seldom keep more busy. */
export const MAX_DEFAULT_THREADS = 8;

export interface WorkerHandle {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

/** What differs between Node and browsers. The import `#platform` picks one. */
export interface Platform {
  environmentVariable(name: string): string | undefined;
  /** Asks the engine to turn relaxed SIMD on, where it is behind a flag. */
  enableRelaxedSimd(): void;
  /** Asks the engine to join pairs of vectors into 256-bit ones, and tells whether it may. */
  enableWideSimd(): boolean;
  /** The kernels for those, in slices of hex. A page would carry them in vain. */
  readonly wideModules?: Readonly<Record<FloatDType, string[][]>>;
  /** Asks the engine to let its young generation grow no further, and to collect the old one early. */
  holdHeap(): void;
  /** Starts a worker of `threads`, or gives nothing if it cannot. */
  startWorker(data: unknown): WorkerHandle | undefined;
  /** The threads to use unless the user chooses, or 0 where workers cannot share the work of a call. */
  defaultThreads(): number;
  cores(): number;
  /** Whether this is the main thread, and the application has never started a worker. */
  isOnlyThread(): boolean;
}
