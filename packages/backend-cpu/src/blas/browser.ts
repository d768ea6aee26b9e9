import { unavailable } from "./errors.js";
import type { Libraries } from "./types.js";

export const libraries: Libraries = {
  requireBlas(path) {
    throw unavailable(path, new Error("native libraries load only in Node"));
  },
  likelyBlas: () => undefined,
  measuredChoice: () => ({ blas: undefined, anyBlas: undefined, reason: "not available here" }),
  adviceOn: () => undefined,
};
