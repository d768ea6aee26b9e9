/** What `--share` can do for a problem. */
import type { Ranks } from "../mps/dmrg/shared/messages.js";
import { ranksFor } from "../mps/dmrg/shared/shared-sweeps.js";
import { type Problem, type RunOptions, skipsGround } from "../study/task.js";

/** The ranks, if they gain on a problem, with notes on what they cannot share. */
export function sharingOf(
  { chain, lattice, jobs }: Problem,
  ranks: Ranks,
): Pick<RunOptions, "sharing"> & { notes: string[] } {
  if (ranks.size === 1)
    return { notes: ["--share needs several ranks, as from mpirun. This run has one."] };
  if (lattice.infinite || skipsGround(jobs))
    return {
      notes: [
        "Only the ground state of a finite chain can be shared, so the first rank solves this model alone.",
      ],
    };
  const count = ranksFor(chain.length, ranks.size);
  const notes = [
    count === ranks.size
      ? `${count} ranks share the ground state.`
      : `${chain.length} sites are too few for ${ranks.size} ranks, so this run uses ${count}.`,
  ];
  if (count === 1) return { notes };
  // The job of a task that the file does not ask for has no settings, or a count of 0.
  if (jobs.slice(1).some((job) => job.settings?.()))
    notes.push("The first rank does the other tasks alone.");
  return { sharing: { ranks, count }, notes };
}
