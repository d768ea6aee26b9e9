import type { Platform } from "./types.js";

export const platform: Platform = {
  environmentVariable: (): undefined => undefined,
  enableRelaxedSimd(): void {},
  blasCandidates: [],
  loadLibrary(): never {
    throw new Error("native libraries load only in Node");
  },
};
