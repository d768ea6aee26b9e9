import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fromPrograms } from "./programs.ts";

/** Each starts its ranks on this machine alone, over shared memory and loopback. */
const all = {
  MPICH: {
    command: ["/usr/bin/mpirun.mpich", "-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo"],
    env: { UCX_TLS: "self,sm" },
    library: "libmpich.so.12",
  },
  "Open MPI": {
    command: ["/usr/bin/mpirun.openmpi", "--oversubscribe", "--bind-to", "none"],
    env: {
      OMPI_MCA_pml: "ob1",
      OMPI_MCA_btl: "self,vader",
      OMPI_MCA_oob_tcp_if_include: "lo",
      OMPI_ALLOW_RUN_AS_ROOT: "1",
      OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1",
    },
    library: "libmpi.so.40",
  },
};

/** Debian's launchers, of which CI must have both. */
export const launchers = Object.entries(all)
  .map(([name, launcher]) => ({ name, ...launcher }))
  .filter(({ command }) => existsSync(command[0]) || process.env.CI === "true");

const [mpich, openMpi] = ["MPICH", "Open MPI"].map((own) =>
  launchers.find(({ name }) => name === own),
);
const openMpi5 = fromPrograms("bin/mpirun");

/** Other ways to start ranks, each with the version of the library that it must lead to. */
export const otherLaunchers = [
  openMpi5 && {
    name: "Open MPI 5",
    version: "Open MPI v5",
    command: [openMpi5, ...all["Open MPI"].command.slice(1)],
    env: { ...all["Open MPI"].env, OMPI_MCA_btl: "self,sm", PRTE_MCA_if_include: "lo" },
  },
  mpich && {
    ...mpich,
    name: "MPICH with a port",
    version: "MPICH",
    command: [...mpich.command, "-pmi-port"],
  },
  openMpi && {
    ...openMpi,
    name: "PMIx alone",
    version: "Open MPI v4",
    wrapper: ["env", "-u", "OMPI_COMM_WORLD_SIZE", "-u", "OMPI_COMM_WORLD_RANK"],
  },
].filter(Boolean);

/** Runs Node on several ranks. A job that hangs ends with the status null. */
export function launch(
  { command: [program, ...options], env, wrapper = [] },
  ranks,
  args,
  more = {},
) {
  const { status, error, stdout, stderr } = spawnSync(
    program,
    [...options, "-n", `${ranks}`, ...wrapper, process.execPath, ...args],
    {
      encoding: "utf8",
      env: { ...process.env, ...env, ...more },
      timeout: 100_000,
    },
  );
  return { status: error ? null : status, stdout, stderr };
}
