/**
 * What the other packages of the core need beyond the public interface.
 * It is not for users. Within a major version it may only grow, since an older release of those
 * packages can be installed with a newer one of this.
 *
 * @module
 * @hidden
 */
export { extentOf, MAX_RANK } from "./backend/strides.js";
export { stepsOfTasks, type TaskSteps } from "./backend/task-steps.js";
export * from "./backend/tasks.js";
export { toBytes } from "./bytes.js";
export { type Access, declareAccess, isWatched, watch } from "./checked-mode.js";
export { canHold, checkCast, checkElement } from "./dtypes/elements.js";
export { rewordingErrors } from "./errors.js";
export { beginLoan, markExposed } from "./loans.js";
export { accumulatorOf } from "./ops.js";
export { ownWorkers } from "./own-workers.js";
export { track, untracked } from "./scope.js";
export { allocateChecked, isShared, readNow } from "./storage.js";
export { beforeWrite, readOnlyStorages, type WriteGuard, writeGuards } from "./write-guards.js";
