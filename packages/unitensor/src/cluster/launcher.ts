/** Tells from the environment how this process was started. */
import { readFileSync, readlinkSync } from "node:fs";
import { basename, dirname } from "node:path";

/** Libraries of one family have the same binary interface. */
export type Family = "Open MPI" | "MPICH";

export interface Launch {
  /** The variables that show it. */
  readonly variables: readonly string[];
  /** If the launcher says. */
  readonly ranks: number | undefined;
  readonly rank: number | undefined;
  /** Those on this machine, if the launcher says. */
  readonly localRanks: number;
  /** The same for all ranks of one job, and different between jobs where the launcher names them. */
  readonly job: string;
  readonly likelyFamily: Family;
  /** Whether the launcher serves no other family. */
  readonly isCertain: boolean;
}

/** What a launcher sets for each process. Others, such as `PMIX_MCA_gds`, are settings that a login shell may have too. */
const OF_A_RANK =
  /^(?:(?:PMI|PMIX|PALS)_(?:RANK|RANKID|ID|SIZE|FD|PORT|NAMESPACE|APID|JOBID|NODEID|LOCAL_\w+|SERVER_URI\w*)|OMPI_COMM_WORLD_SIZE|SLURM_STEP_NUM_TASKS)$/;
const LAUNCHERS = /^(?:mpirun|mpiexec|orterun|orted|prte|(?:hydra_)?pmi_proxy)/;

/** Nothing if no launcher has started this process, or it is the only rank. */
export function detectLaunch(env: NodeJS.ProcessEnv): Launch | undefined {
  const variables = Object.keys(env).filter((name) => OF_A_RANK.test(name) && env[name]);
  const first = (...texts: (string | undefined)[]): number | undefined =>
    texts.map((text) => Number.parseInt(text ?? "", 10)).find(Number.isInteger);
  const isOpenMpi = env.OMPI_COMM_WORLD_SIZE !== undefined;
  const isHydra = env.MPI_LOCALNRANKS !== undefined || env.PMI_PORT !== undefined;
  // Within a step of SLURM, another launcher may have started any number of ranks.
  const ofSlurm = isHydra || env.PALS_APID ? undefined : env.SLURM_STEP_NUM_TASKS;
  const ranks = first(env.OMPI_COMM_WORLD_SIZE, env.PMI_SIZE, ofSlurm);
  if (variables.length === 0 || (ranks !== undefined && ranks <= 1)) return undefined;
  const speaksPmi = variables.some((name) => /^(?:PMI|PALS)_/.test(name));
  return {
    variables,
    ranks,
    rank: first(env.OMPI_COMM_WORLD_RANK, env.PMI_RANK, env.PMI_ID, env.PMIX_RANK, env.PALS_RANKID),
    localRanks:
      first(env.OMPI_COMM_WORLD_LOCAL_SIZE, env.MPI_LOCALNRANKS, env.PALS_LOCAL_SIZE) || 1,
    job: [env.PMIX_NAMESPACE, env.PALS_APID, env.SLURM_JOB_ID, env.SLURM_STEP_ID].join(),
    likelyFamily: speaksPmi && !isOpenMpi ? "MPICH" : "Open MPI",
    isCertain: isOpenMpi || isHydra,
  };
}

/** The launcher above this process, and the folder in which it is installed. Only Linux tells. */
export function findLauncher(): { pid: number; prefix: string } | undefined {
  try {
    for (let pid = process.ppid; pid > 1; ) {
      const program = readlinkSync(`/proc/${pid}/exe`);
      if (LAUNCHERS.test(basename(program))) return { pid, prefix: dirname(dirname(program)) };
      pid = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    }
  } catch {
    // A daemon of another user has started the ranks.
  }
  return undefined;
}
