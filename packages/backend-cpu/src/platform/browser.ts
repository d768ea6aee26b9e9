import type { Platform } from "./types.js";

export const isNode: boolean = false;
export const mayHaveThreads: boolean = false;

export const platform: Platform = {
  environmentVariable: (): undefined => undefined,
  enableRelaxedSimd(): void {},
  enableWideSimd: (): boolean => false,
  holdHeap(): void {},
  startWorker: (): undefined => undefined,
  defaultThreads: (): number => 0,
  cores: (): number => 1,
  isOnlyThread: (): boolean => true,
};
