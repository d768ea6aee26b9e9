/** A sum of networks as one block program, in which the last step of each term adds to the result. */
import { scope, type Tensor } from "@unitensor/core-tensor";
import { move, ProgramBuilder, ProgramPlan } from "../plans/builder.js";
import { plans } from "../plans/cache.js";
import { addContraction, wire } from "../plans/contraction.js";
import { axesOf } from "../structure/legs.js";
import { checkSameCharge } from "../structure/structure.js";
import { matchLegs, type Parts, permuted, transformed } from "../tensor/parts.js";
import { traced } from "./binding.js";
import type { Job } from "./job.js";
import type { SizedSchedule } from "./memo.js";

interface Term {
  readonly schedule: SizedSchedule;
  /** Without traces. A lone one has the legs of the result, in their order. */
  readonly factors: readonly Parts[];
}

function checkTerms(op: string, jobs: readonly Job[]): void {
  const [first, ...others] = jobs.map(({ wiring }) => ({
    labels: wiring.open,
    structure: wiring.result,
  }));
  for (const [i, other] of others.entries()) {
    const those = `${op}, the results of terms 0 and ${i + 1}`;
    matchLegs(those, first, other);
    checkSameCharge(those, first.structure, other.structure);
  }
}

function termOf(job: Job, open: readonly string[]): Term {
  const { op, bound } = job;
  const schedule = job.schedule({});
  job.checkFits(schedule);
  const factors = bound.map((parts) => traced(op, parts));
  if (factors.length > 1) return { schedule, factors };
  const [only] = factors;
  return { schedule, factors: [permuted(op, only, axesOf(op, "output", only.labels, open))] };
}

function planSum(
  op: string,
  terms: readonly Term[],
  inputs: ReadonlyMap<Tensor, number>,
  open: readonly string[],
): ProgramPlan {
  const wirings = terms.map(({ factors }) =>
    wire(
      op,
      factors.map(({ structure, labels }) => ({ name: "a tensor", structure, indices: labels })),
      open,
    ),
  );
  const [{ result }] = wirings;
  const builder = new ProgramBuilder();
  for (const { size } of inputs.keys()) builder.buffer("input", size);
  const target = builder.buffer("output", result.size);
  const whole = { offset: 0, strides: [1] };
  for (const [i, { schedule, factors }] of terms.entries()) {
    const sources = factors.map(({ data }) => inputs.get(data) as number);
    if (factors.length > 1)
      addContraction(op, builder, wirings[i], schedule.pairs, sources, target);
    else
      builder.copy(sources[0], target, result.size > 0 ? [move([result.size], whole, whole)] : []);
  }
  const first = builder.steps.findIndex((step) => step.target === target);
  for (const [i, step] of builder.steps.entries())
    if (i > first && step.target === target) builder.steps[i] = { ...step, accumulate: true };
  return new ProgramPlan(builder, [result]);
}

/** The result has the order of legs of the first. */
export function sumOfJobs(op: string, jobs: readonly Job[]): Parts {
  const open = jobs[0].description.output;
  return scope(() => {
    // A lone tensor is permuted at once, which needs the right labels. Legs are checked once for each plan.
    const hasLabels = ({ description: { output } }: Job): boolean =>
      output.length === open.length && output.every((label) => open.includes(label));
    if (!jobs.every(hasLabels)) checkTerms(op, jobs);
    const terms = jobs.map((job) => termOf(job, open));
    // A tensor that several terms have enters the program once.
    const inputs = new Map<Tensor, number>();
    const keys = terms.map(({ schedule, factors }) => {
      for (const { data } of factors) inputs.set(data, inputs.get(data) ?? inputs.size);
      return `${schedule.id}:${factors.map(({ data }) => inputs.get(data))}`;
    });
    const plan = plans.get(`sum ${keys.join(" ")}`, () => {
      checkTerms(op, jobs);
      return planSum(op, terms, inputs, open);
    });
    return transformed(op, plan, [...inputs.keys()], open);
  });
}
