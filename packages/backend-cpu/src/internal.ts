/**
 * What `@unitensor/core-tensor` needs beyond the public interface. It is not for users, and within a major version it may only grow.
 * Its `cpu` is the public device, but brings no set of kernels into a page.
 *
 * @module
 * @hidden
 */
export { device as cpu } from "./backend.js";
export { stackProduct } from "./blocks/stacks.js";
export { factorizeStack, isSmallFactorization } from "./factorizations/stacks.js";
export {
  useAllKernels,
  useElementaryKernels,
  useFactorizationKernels,
  useFourierKernels,
  useProductKernels,
} from "./kernel-sets.js";
export type { CpuStorage } from "./storage.js";
export { CpuBudget } from "./workspace/budget.js";
export type { Extent } from "./workspace/scratch-file.js";
