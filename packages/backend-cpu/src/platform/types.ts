import type { FloatArray, FloatDType } from "@unitensor/core-storage";

export type NativeArgument = number | FloatArray | Int32Array | Uint8Array;
export type NativeFunction = (...args: NativeArgument[]) => unknown;

/** A shared library. Types are C's, by name. */
export interface NativeLibrary {
  /** Throws if the library lacks the symbol. */
  func(name: string, result: string, parameters: string[]): NativeFunction;
}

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
  /** The kernels for those, in base64. A page would carry them in vain. */
  readonly wideModules?: Readonly<Record<FloatDType, string>>;
  /** Starts `threads/worker.js`, or gives nothing if it cannot. */
  startWorker(data: unknown): WorkerHandle | undefined;
  /** The threads to use unless the user chooses, or 0 where workers cannot share the work of a call. */
  defaultThreads(): number;
  readonly isMainThread: boolean;
  cores(): number;
  /** False where the system does not tell. */
  hasAvx512(): boolean;
  /** Whether this is the main thread, and the application has never started a worker. */
  isOnlyThread(): boolean;
  /** The libraries that may have a BLAS with LAPACK, in the order of preference. */
  findLibraries(): string[];
  /** Throws an error that says why, if the library cannot be loaded. */
  loadLibrary(path: string): NativeLibrary;
  /** The same for a copy, which shares no state with the library. */
  loadCopy(path: string): NativeLibrary;
  /** Runs `work` while native code sees these variables. */
  withEnvironment<Result>(variables: Readonly<Record<string, string>>, work: () => Result): Result;
}
