// What a thread does while it helps a team.
import { solvePart } from "./condensed";
import { BlockReflection } from "./householder";
import { ReductionStep } from "./reductions";
import { argumentsOf, awaitPart, finishPart, Job, jobOf } from "./team";

/** Takes parts until the team is disbanded. `work` is this thread's space for products. */
export function help(team: usize, work: usize): void {
  for (let part = awaitPart(team); part >= 0; part = awaitPart(team)) {
    const job = jobOf(team);
    const step = argumentsOf(team);
    if (job === Job.reflect) changetype<BlockReflection>(step).runPart(job, part, work);
    else if (job <= Job.tridiagonalize) changetype<ReductionStep>(step).runPart(job, part, work);
    else solvePart(job, step, part, work);
    finishPart(team);
  }
}
