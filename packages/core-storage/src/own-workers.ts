/** Counts the workers that back ends have started, so that they can be told from the application's. None starts a process. */
export const ownWorkers: { started: number } = { started: 0 };
