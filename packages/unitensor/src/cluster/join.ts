import { availableParallelism, cpus } from "node:os";
import { configureCpu, cpuInfo } from "@unitensor/core-tensor";
import { detectLaunch, type Launch } from "./launcher.js";
import { Mpi } from "./mpi.js";
import { Team } from "./team.js";

/** Ranks on one machine share its cores. */
function limitThreads({ localRanks }: Launch): void {
  if (process.env.UNITENSOR_THREADS) return;
  const share = Math.max(
    1,
    Math.min(availableParallelism(), Math.floor(cpus().length / localRanks)),
  );
  const { threads, blas } = cpuInfo();
  if (Math.max(threads, blas?.threads ?? 1) > share) configureCpu({ threads: share });
}

let joined: Team | undefined;

/** The ranks that a launcher has started, or this process alone. */
export function joinTeam(): Team {
  if (joined) return joined;
  const launch = detectLaunch(process.env);
  const mpi = launch && new Mpi(launch);
  if (launch) limitThreads(launch);
  joined = new Team(mpi);
  return joined;
}
