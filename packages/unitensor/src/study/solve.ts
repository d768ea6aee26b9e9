import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import { budgetFor } from "../runtime/budget.js";
import { digestOf } from "../runtime/digest.js";
import { cached, memoized } from "../runtime/memo.js";
import { digestOfTerms } from "./digest.js";
import { checkModel, type Model } from "./file/model.js";
import { PlaneCell } from "./file/plane.js";
import { checkRoom } from "./footprint.js";
import type { PointResult } from "./results.js";
import type { Problem, Run, RunOptions, SolveOptions } from "./task.js";
import { WarmStart } from "./warm-start.js";
import { withModelWarnings, withWarnings } from "./warnings.js";

const OP = "solve";
const warmStartOf = memoized((model: Model) => new WarmStart(model));

/** The digests by which a run folder recognises a point. Folders in use depend on them. */
export interface Identity {
  /** Of the sites, the start, the Hamiltonian, the seed, and with a warm start the points before. */
  readonly system: string;
  /** Of all else that shapes the results. */
  readonly settings: string;
}

export function identityOf(model: Model, point: number): Identity {
  const { file, chain, lattice, state, terms, measure, seed, parameters, jobs, saved } =
    model.problem(point);
  // The first three tasks have fixed places. Later ones count only where a file asks for them.
  const [ground, excited, quench, ...later] = jobs.map((job) => job.settings?.());
  const geometry = (measure.structureFactors ?? measure.pairCorrelations) && file.lattice;
  const asked = [...later, geometry].filter((settings) => settings !== undefined);
  const isPlane = lattice instanceof PlaneCell;
  // A state that follows a branch depends on the way to it.
  const way = file.warmStart && point > 0 ? [model.points.slice(0, point)] : [];
  return {
    system: digestOf([
      chain.description,
      lattice.infinite,
      state,
      digestOfTerms(terms),
      seed,
      ...way,
      ...(saved ? [{ saved: saved.checksum }] : []),
      ...(isPlane ? [lattice.size, file.lattice?.order] : []),
      ...(file.mpoTolerance ? [{ mpoTolerance: file.mpoTolerance }] : []),
    ]),
    settings: digestOf([ground, excited, measure, parameters, quench, ...asked]),
  };
}

/**
 * Does all that a model asks for, at one point of its scan. With `warmStart`, it first finds the levels of the
 * points before, unless the last call has left them.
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
    "memory",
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
  const [problem, warm] = [model.problem(point), warmStartOf(model)];
  const { device, memory, signal } = options;
  // Not every model takes a budget, but all refuse a bad one.
  if (memory !== undefined) budgetFor(OP, device ?? cpu, memory);
  for (const before of problem.file.warmStart ? warm.pointsBefore(point) : []) {
    const earlier = model.problem(before);
    await warm.follow(before, earlier, (warmStart) =>
      earlier.jobs[0].run(runOf(earlier, { device, memory, signal, warmStart })),
    );
  }
  const result = await warm.follow(point, problem, (warmStart) =>
    solveProblem(problem, { ...options, warmStart }),
  );
  return withModelWarnings(result, model, point);
}

function runOf(problem: Problem, options: RunOptions): Run {
  const shared = new Map<unknown, unknown>();
  const once: Run["once"] = (compute) =>
    cached(shared, compute, () => compute(run)) as ReturnType<typeof compute>;
  const run: Run = { ...options, ...problem, once };
  return run;
}

export async function solveProblem(problem: Problem, options: RunOptions): Promise<PointResult> {
  const [began, run] = [performance.now(), runOf(problem, options)];
  if (!problem.lattice.infinite) for (const load of problem.laterLoads) checkRoom(run, load);
  const result: Partial<PointResult> = {};
  for (const job of problem.jobs) Object.assign(result, await job.run(run));
  const seconds = (performance.now() - began) / 1000;
  return withWarnings({ ...(result as PointResult), seed: run.seed, seconds });
}
