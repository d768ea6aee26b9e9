import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { digestOf } from "../runtime/digest.js";
import { cached } from "../runtime/memo.js";
import { digestOfTerms } from "./digest.js";
import { checkModel, type Model } from "./file/model.js";
import type { PointResult } from "./results.js";
import type { Problem, Run, RunOptions, SolveOptions } from "./task.js";
import { withModelWarnings, withWarnings } from "./warnings.js";

const OP = "solve";

/** The digests by which a run folder recognises a point. Folders in use depend on them. */
export interface Identity {
  /** Of the sites, the start, the Hamiltonian and the seed. */
  readonly system: string;
  /** Of all else that shapes the results. */
  readonly settings: string;
}

export function identityOf(problem: Problem): Identity {
  const { chain, lattice, state, terms, measure, seed, parameters, jobs } = problem;
  // The first three tasks have fixed places. Later ones count only where a file asks for them.
  const [ground, excited, quench, ...later] = jobs.map((job) => job.settings?.());
  const asked = later.filter((settings) => settings !== undefined);
  return {
    system: digestOf([chain.description, lattice.infinite, state, digestOfTerms(terms), seed]),
    settings: digestOf([ground, excited, measure, parameters, quench, ...asked]),
  };
}

/**
 * Does all that a model asks for, at one point of its scan.
 *
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, local } = await solve(readModel(text));
 */
export async function solve(model: Model, options: SolveOptions = {}): Promise<PointResult> {
  checkModel(OP, model);
  checkOptions(OP, options, [
    "point",
    "device",
    "onStage",
    "onSweep",
    "onProgress",
    "onStep",
    "onFrame",
    "signal",
  ]);
  const { point = 0 } = options;
  if (checkInteger(OP, "point", point, 0) >= model.points.length)
    throw invalidArgument(OP, "point", `less than ${model.points.length}`, point);
  return withModelWarnings(await solveProblem(model.problem(point), options), model, point);
}

export async function solveProblem(problem: Problem, options: RunOptions): Promise<PointResult> {
  const began = performance.now();
  const shared = new Map<unknown, unknown>();
  const once: Run["once"] = (compute) =>
    cached(shared, compute, () => compute(run)) as ReturnType<typeof compute>;
  const run: Run = { ...options, ...problem, once };
  const result: Partial<PointResult> = {};
  for (const job of problem.jobs) Object.assign(result, await job.run(run));
  const seconds = (performance.now() - began) / 1000;
  return withWarnings({ ...(result as PointResult), seed: run.seed, seconds });
}
