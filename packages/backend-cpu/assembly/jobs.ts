// The steps that a team can share. Pointers to functions would need static data, so a number names each.
import { solvePart } from "./condensed";
import { BlockReflection } from "./householder";
import { ReductionStep } from "./reductions";

export enum Job {
  reflect,
  bidiagonalize,
  tridiagonalize,
  // Those of the condensed problem.
  solveHalves,
  findRoots,
  formVectors,
}

export function runPart(job: Job, args: usize, part: i32, work: usize): void {
  if (job === Job.reflect) changetype<BlockReflection>(args).apply(part, work);
  else if (job === Job.bidiagonalize) changetype<ReductionStep>(args).passOverRectangle(part);
  else if (job === Job.tridiagonalize) changetype<ReductionStep>(args).passOverTriangle(part);
  else solvePart(job, args, part, work);
}
