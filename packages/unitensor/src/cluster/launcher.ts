/** Tells from the environment how this process was started. */

/** Libraries of one family have the same binary interface. */
export type Family = "Open MPI" | "MPICH";

export interface Launch {
  readonly ranks: number;
  /** Those on this machine, if the launcher says. */
  readonly localRanks: number;
  readonly likelyFamily: Family;
  /** Whether the launcher serves no other family. */
  readonly isCertain: boolean;
}

export function detectLaunch(env: NodeJS.ProcessEnv): Launch {
  const isOpenMpi = env.OMPI_COMM_WORLD_SIZE !== undefined;
  const count = (...texts: (string | undefined)[]): number => Number(texts.find(Boolean)) || 1;
  return {
    ranks: count(env.OMPI_COMM_WORLD_SIZE, env.PMI_SIZE, env.SLURM_STEP_NUM_TASKS),
    localRanks: count(env.OMPI_COMM_WORLD_LOCAL_SIZE, env.MPI_LOCALNRANKS),
    likelyFamily: isOpenMpi || env.PMI_SIZE === undefined ? "Open MPI" : "MPICH",
    isCertain: isOpenMpi || env.MPI_LOCALNRANKS !== undefined,
  };
}
