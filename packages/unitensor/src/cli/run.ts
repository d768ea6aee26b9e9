import { basename } from "node:path";
import { ArgumentError, cpu, type Profile, profiled } from "@unitensor/core-tensor";
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { joinCluster } from "../cluster/index.js";
import { joinTeam } from "../cluster/join.js";
import { detectLaunch, findLauncher } from "../cluster/launcher.js";
import { AbortError } from "../errors.js";
import type { Ranks } from "../mps/dmrg/shared/messages.js";
import { dismiss, serve } from "../mps/dmrg/shared/serve.js";
import { budgetFor, type MemoryOptions } from "../runtime/budget.js";
import { digestOf } from "../runtime/digest.js";
import { InputError } from "../study/errors.js";
import type { Model } from "../study/file/model.js";
import { formatEnergy, pointName } from "../study/format.js";
import { hasConverged, levelsOf, type PointResult, type Results } from "../study/results.js";
import { centralChargeOf } from "../study/scaling.js";
import { solveProblem } from "../study/solve.js";
import { spinHint } from "../study/spin-hint.js";
import type { RunOptions } from "../study/task.js";
import { WarmStart } from "../study/warm-start.js";
import { warningsOf, withModelWarnings } from "../study/warnings.js";
import { compileLess } from "./compiler.js";
import { Folder } from "./folder.js";
import { openGpu } from "./gpu.js";
import { modelAt } from "./model.js";
import { progressOnStderr, say } from "./progress.js";
import { sharingOf } from "./sharing.js";
import { profileTable, scanTable, summaryOf } from "./tables.js";
import { alone, onTeam, type Team } from "./team.js";
import { versions } from "./versions.js";

interface RunFlags {
  readonly json?: boolean;
  readonly out?: string;
  readonly resume?: boolean;
  readonly profile?: boolean;
  readonly maxMemory?: number;
  readonly scratch?: string;
  readonly share?: boolean;
  readonly device: "cpu" | "webgpu";
}

/** False if another rank of this job has the folder, which happens only where the ranks have no scan to share. */
async function lock(folder: Folder, model: Model, team: Team): Promise<boolean> {
  const launch = team === alone ? detectLaunch(process.env) : undefined;
  const job = launch && {
    name: digestOf([launch.job, model.text]),
    launcher: findLauncher()?.pid ?? 0,
  };
  const [file] = await onTeam(team, [folder], () => folder.lock(job));
  if (file !== undefined) folder.hold(file);
  return file !== undefined;
}

function checkedBudget(flags: RunFlags): MemoryBudget | undefined {
  if (flags.device !== "cpu" && (flags.maxMemory ?? flags.scratch) !== undefined)
    throw new InputError("--max-memory and --scratch apply only on the CPU. Leave them out.");
  try {
    return flags.device === "cpu" ? budgetFor("--scratch", cpu, memoryOf(flags)) : undefined;
  } catch (error) {
    throw error instanceof ArgumentError ? new InputError(error.message) : error;
  }
}

/** The first Ctrl-C or SIGTERM aborts it, and a second Ctrl-C ends the process at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once("SIGINT", () => controller.abort());
  process.on("SIGTERM", () => controller.abort());
  return controller.signal;
}

async function solveAll(
  model: Model,
  team: Team,
  folder: Folder | undefined,
  resume: boolean,
  { ranks, ...options }: RunOptions & { ranks?: Ranks },
): Promise<PointResult[]> {
  const [known] = await onTeam(
    team,
    [model],
    async () => (await folder?.open(resume)) ?? model.points.map(() => undefined),
  );
  const pending = [...known.keys()].filter((point) => known[point] === undefined);
  const finished = known.length - pending.length;
  if (finished > 0)
    say(process.stderr, `${finished} of ${known.length} points are finished already.`);
  const warm = new WarmStart(model);
  const found = await onTeam(team, pending, async (point) => {
    if (options.signal?.aborted) throw new AbortError("ABORTED", "stopped");
    const name = pointName(model.points[point]);
    const problem = model.problem(point);
    // The tables of several ranks would run into each other.
    const progress = team.size > 1 ? undefined : progressOnStderr();
    if (progress && name)
      say(process.stderr, ["", `Point ${point + 1} of ${known.length}: ${name}`]);
    if (progress) say(process.stderr, String(problem.chain));
    const hint = point === pending[0] && spinHint(problem);
    if (hint) say(process.stderr, hint);
    const { sharing, notes = [] } = ranks ? sharingOf(problem, ranks) : {};
    say(process.stderr, notes);
    const own = { ...options, ...progress?.callbacks, sharing, store: folder?.store(point) };
    const before = point > 0 ? folder?.store(point - 1) : undefined;
    const result = await warm
      .follow(point, problem, (warmStart) => solveProblem(problem, { ...own, warmStart }), before)
      .finally(progress?.stop);
    await folder?.finish(point, result);
    if (!progress)
      say(process.stderr, `Rank ${team.rank} has finished ${name}: ${formatEnergy(result.energy)}`);
    return result;
  });
  const byPoint = new Map(pending.map((point, k) => [point, found[k]]));
  return known.map((result, point) =>
    withModelWarnings(result ?? (byPoint.get(point) as PointResult), model, point),
  );
}

/** A single point's keys are at the top level. A scan lists its points, with their lowest energy and largest bond at the top level. */
function jsonOf(results: Results, seconds: number, profile: Profile | undefined): string {
  const { points, scanned, ...about } = results;
  const most = (read: (point: PointResult) => number): number =>
    points.reduce((largest, point) => Math.max(largest, read(point)), -Infinity);
  const extremes = { energy: -most(({ energy }) => -energy), maxDim: most(({ maxDim }) => maxDim) };
  const top =
    scanned.length === 0
      ? points[0]
      : { ...extremes, centralCharge: centralChargeOf(results), scanned, points };
  return `${JSON.stringify({ ...top, converged: points.every(hasConverged), warnings: warningsOf(results), seconds, ...about, profile })}\n`;
}

/** `unitensor run`. Progress goes to stderr, and with `json` so does all else that is for people. */
export async function run(path: string, flags: RunFlags): Promise<void> {
  const began = performance.now();
  if (flags.resume && flags.out === undefined)
    throw new InputError("--resume needs --out, with the folder of the earlier run.");
  if (flags.share && flags.device !== "cpu")
    throw new InputError("--share applies only on the CPU. Leave out one of the two.");
  if (flags.share) compileLess();
  const ranks = flags.share ? joinTeam() : undefined;
  if (ranks && ranks.rank > 0) {
    // The first rank stops them all, once it has its checkpoint.
    interruption();
    return serve(ranks, checkedBudget(flags));
  }
  try {
    await solveFile(path, flags, ranks, began);
  } finally {
    if (ranks) dismiss(ranks);
  }
}

const memoryOf = (flags: RunFlags): MemoryOptions => ({
  maxBytes: flags.maxMemory,
  folder: flags.scratch,
});

async function solveFile(
  path: string,
  flags: RunFlags,
  ranks: Ranks | undefined,
  began: number,
): Promise<void> {
  const { json = false, out, resume = false } = flags;
  // Before the model, since a tight budget also keeps the engine's heap small.
  const [memory, budget] = [memoryOf(flags), checkedBudget(flags)];
  const model = await modelAt(path, budget);
  const scanned = Object.keys(model.points[0]);
  const team =
    !ranks && scanned.length > 0 && !model.problem(0).file.warmStart ? joinCluster() : alone;
  const gpu = flags.device === "webgpu" ? await openGpu() : undefined;
  if (gpu) say(process.stderr, `On ${gpu.description}`);
  const device = gpu?.device ?? cpu;
  using folder = out === undefined ? undefined : new Folder(out, model, budget);
  if (folder && !(await lock(folder, model, team)))
    return say(
      process.stderr,
      `Another rank solves this model in ${out}, as it has no scan to share.`,
    );
  // These also stand with the results, but a run may take hours.
  if (team.rank === 0)
    say(
      process.stderr,
      [...new Set(model.warnings.flat())].map((text) => `Note: ${text}`),
    );
  const work = (): Promise<PointResult[]> =>
    solveAll(model, team, folder, resume, {
      device,
      memory,
      ranks,
      signal: folder && interruption(),
    }).catch((error) => {
      if (!(error instanceof AbortError)) throw error;
      throw new AbortError(
        "ABORTED",
        `Stopped, with a checkpoint in ${out}. To go on, add --resume to the same command.`,
      );
    });
  const { result: points, profile } = flags.profile
    ? await profiled(work)
    : { result: await work(), profile: undefined };
  if (team.rank > 0) return;

  const title = model.title === path ? basename(path) : model.title;
  const results = { title, model: model.text, versions, scanned, points };
  const text = jsonOf(results, (performance.now() - began) / 1000, profile);
  const people = json ? process.stderr : process.stdout;
  say(process.stderr, "");
  say(people, scanned.length > 0 ? scanTable(results) : summaryOf(results));
  if (profile) say(people, ["", ...profileTable(profile)]);
  if (json) process.stdout.write(text);
  if (!folder) return;
  say(people, ["", `Report: ${await folder.summarise(results, text)}`]);
  if (points.flatMap(levelsOf).some(({ stop }) => stop === "maxSweeps"))
    say(
      people,
      `For more ${points[0].peps ? "iterations" : "sweeps"}, add --resume to the same command.`,
    );
}
