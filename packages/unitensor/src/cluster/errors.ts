import { UnitensorError } from "@unitensor/core-storage";

/** MPI cannot be started, or the ranks do not agree. */
export class ClusterError extends UnitensorError<
  "MPI_UNAVAILABLE" | "MPI_MISMATCH" | "RANK_FAILED" | "RANKS_DISAGREE"
> {}
