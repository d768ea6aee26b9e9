import type { Platform } from "./types.js";

function noLibrary(): never {
  throw new Error("native libraries load only in Node");
}

export const platform: Platform = {
  environmentVariable: (): undefined => undefined,
  enableRelaxedSimd(): void {},
  enableWideSimd: (): boolean => false,
  startWorker: (): undefined => undefined,
  defaultThreads: (): number => 0,
  isMainThread: true,
  cores: (): number => 1,
  hasAvx512: (): boolean => false,
  isOnlyThread: (): boolean => true,
  findLibraries: (): string[] => [],
  loadLibrary: noLibrary,
  loadCopy: noLibrary,
  withEnvironment: (_, work) => work(),
};
