/**
 * Block operations: the interface on which block-sparse libraries, `unitensor` among them, stand.
 *
 * @module
 */
export type {
  BlockCopy,
  BlockProduct,
  BlockStep,
  BufferSpec,
  CopyStep,
  FactorizationSpec,
  GemmStep,
  MatrixBlock,
  MatrixLayout,
  ProgramSpec,
} from "@unitensor/core-storage/backend";
export { BlockFactorization, BlockProgram } from "./operations.js";
export type { MatrixView, WorkBuffer } from "./workspace/buffer.js";
export { KrylovBasis, type KrylovBasisOptions } from "./workspace/krylov.js";
export { MemoryBudget, type StoredTensor } from "./workspace/memory-budget.js";
export type { TaskRecorder } from "./workspace/recorder.js";
export type { TaskList } from "./workspace/task-list.js";
export { Workspace } from "./workspace/workspace.js";
