/** The memory budget of a solver, from its option `memory` or else from the machine. */
import {
  checkNumber,
  checkOptions,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { cpu, type Device } from "@unitensor/core-tensor";
import { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { LruCache } from "./lru-cache.js";
import { machineBytes } from "./machine.js";

export interface MemoryOptions {
  /**
   * The memory that a run may take, or `Infinity`. Past it, environments and site tensors go to the `folder`. If left out, 80% of what
   * the machine, its cgroup or SLURM allows this process.
   */
  readonly maxBytes?: number;
  /** The scratch folder, best on a local disk. The system's temporary folder if left out. */
  readonly folder?: string;
}

const SHARE_OF_MACHINE = 0.8;
/** The type of a file system that is itself in memory. */
const TMPFS = 0x01021994;

/** What this process may use, where the ranks of a job share their machine evenly. */
function ownBytes(env: NodeJS.ProcessEnv): number {
  const ofSlurm =
    2 ** 20 *
    (Number(env.SLURM_MEM_PER_NODE) ||
      Number(env.SLURM_MEM_PER_CPU) * Number(env.SLURM_CPUS_ON_NODE));
  const ranks = Number.parseInt(
    env.OMPI_COMM_WORLD_LOCAL_SIZE ??
      env.MPI_LOCALNRANKS ??
      env.PALS_LOCAL_SIZE ??
      env.SLURM_STEP_TASKS_PER_NODE ??
      "",
    10,
  );
  return Math.min(machineBytes(), ofSlurm || Infinity) / (ranks || 1);
}

function temporaryFolder(op: string): string {
  const folder = process.getBuiltinModule("node:os").tmpdir();
  const { existsSync, statfsSync } = process.getBuiltinModule("node:fs");
  if (!existsSync(folder))
    throw invalidArgument(
      op,
      "the scratch folder",
      `named, since the temporary folder ${folder} does not exist`,
      undefined,
    );
  const isInMemory = statfsSync(folder).type === TMPFS;
  return isInMemory && process.env.TMPDIR === undefined ? "/var/tmp" : folder;
}

/** The stages of a run, and the states that they leave, share one. */
const budgets = new LruCache<{ budget: MemoryBudget; weight: 1 }>(2);

/** Nothing without a limit, in a page, or on a GPU, which has limits of its own. */
export function budgetFor(
  op: string,
  device: Device,
  memory: MemoryOptions = {},
): MemoryBudget | undefined {
  if (typeof memory !== "object" || memory === null)
    throw invalidArgument(op, "memory", "an object such as { maxBytes: 4e9 }", memory);
  checkOptions(op, memory, ["maxBytes", "folder"]);
  if (memory.folder !== undefined && typeof memory.folder !== "string")
    throw invalidArgument(op, "memory.folder", "a path", memory.folder);
  const isAsked = (memory.maxBytes ?? memory.folder) !== undefined;
  if (memory.maxBytes === Infinity) return undefined;
  if (memory.maxBytes !== undefined) checkNumber(op, "memory.maxBytes", memory.maxBytes, 1);
  if (device !== cpu || machineBytes() === Infinity) {
    if (isAsked) throw invalidArgument(op, "memory", "left out, except on the CPU in Node", memory);
    return undefined;
  }
  try {
    const { maxBytes = SHARE_OF_MACHINE * ownBytes(process.env), folder = temporaryFolder(op) } =
      memory;
    const make = (): MemoryBudget => onBehalfOf(op, () => new MemoryBudget({ maxBytes, folder }));
    // Making one checks its folder, which may have changed since the last run.
    const fresh = isAsked ? make() : undefined;
    const key = `${maxBytes} ${fresh?.folder ?? folder}`;
    return budgets.get(key, () => ({ budget: fresh ?? make(), weight: 1 })).budget;
  } catch (error) {
    // A run that has asked for nothing does without a folder.
    if (isAsked) throw error;
    return undefined;
  }
}
