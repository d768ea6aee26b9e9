/** What a task of a model file provides, and what it is given. `tasks/index.ts` lists the tasks. */

import type { Device } from "@unitensor/core-tensor";
import type { SiteState } from "../models/site-state.js";
import type { Product } from "../models/terms.js";
import type { SweepProgress, SweepRecord } from "../mps/dmrg/options.js";
import type { Ranks } from "../mps/dmrg/shared/messages.js";
import type { InfiniteMps } from "../mps/infinite/mps.js";
import type { Mps } from "../mps/mps.js";
import type { Peps } from "../peps/peps.js";
import type { MemoryOptions } from "../runtime/budget.js";
import type { Field } from "./file/fields.js";
import type { SavedStart } from "./file/saved-start.js";
import type { ModelFile, Reading, Setting } from "./file/schema.js";
import type { Source } from "./file/source.js";
import type { MeasurePlan } from "./measure/plan.js";
import type { Measure } from "./measure/schema.js";
import type { Sections } from "./report/figures.js";
import type { Frame, Measurements, PointResult } from "./results.js";

export type Row = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** `Keys` are those that it reads at the top of a model file, besides the common ones. */
export interface Task<Keys = object> {
  /** The schema of its own keys. One that is added must have no default, or old run folders would not match. */
  readonly fields: Readonly<Record<string, Field<unknown>>>;
  /** If the file asks for the task: whether that needs a product state, or the ground state. */
  needsStart?(source: Source): boolean | undefined;
  /** The checks that need no sites, and so are made even if those have a mistake. */
  check(reading: Reading<Keys>): void;
  /** Makes the other checks. Tasks are planned from the last up, so `later` has the jobs that may build on this one. `sums` lacks any that has a mistake. */
  plan(
    setting: Setting<Keys>,
    later: readonly Job[],
    sums: Partial<Pick<Problem, "terms" | "observables">>,
  ): Job<Keys>;
  /** The names under which it can save checkpoints. */
  readonly stages: readonly string[];
  /** Those under which it has saved a state on the way to this result. */
  stagesOf(point: PointResult): string[];
  /** The rows of its CSV tables, by the name of each. */
  readonly tables?: Readonly<Record<string, (point: PointResult, about: Row) => Row[]>>;
  /** Its measured states, each with the columns that identify it in the tables of measurements. */
  states?(point: PointResult): [Row, Partial<Measurements>][];
  /** Its last state, if that is not the ground state. */
  final?(point: PointResult): FinalState | undefined;
  /** Lines for the terminal. */
  summary?(point: PointResult): string[];
  /** Why its results may be wrong, in sentences. */
  warnings?(point: PointResult): string[];
  /** The headline figures of the report, by their labels. Falsy ones are left out. */
  cards?(point: PointResult): Row;
  figures?(point: PointResult): Sections;
}

/** What the terminal and a scan's figures show in place of the ground state. */
export interface FinalState
  extends Measurements,
    Pick<Frame, "energy" | "maxDim" | "discardedWeight"> {
  /** Above the terminal's table. */
  readonly heading: string;
  /** For the end of a caption. */
  readonly when: string;
}

/** What one task has to do at one point of a scan. */
export interface Job<Keys = object> {
  /** Plain data that shapes its results, for the digest. Left out if the file does not ask for the task. */
  settings?(): unknown;
  /** Whether it begins from another state than the ground state, so that none is sought unless another job `needsGround`. */
  readonly skipsGround?: boolean;
  readonly needsGround?: boolean;
  /** Takes the place of the search for the ground state of a chain. */
  findGround?(run: Run<Keys>): Promise<Partial<PointResult>>;
  run(run: Run<Keys>): Promise<Partial<PointResult>>;
}

/** One point of a scan, all of which has been checked. */
export interface Problem<Keys = object>
  extends Pick<Setting, "chain" | "lattice" | "laterLoads">,
    Pick<PointResult, "parameters" | "seed">,
    MeasurePlan {
  /** The values of the keys of the model file. */
  readonly file: Partial<ModelFile & Keys>;
  /** Each site's state in the start, if the model has one. */
  readonly state: readonly SiteState[];
  /** If it is given, it is the start, and `state` only lies in its sector. */
  readonly saved?: SavedStart;
  readonly terms: readonly Product[];
  readonly measure: Measure;
  /** One for each task. */
  readonly jobs: readonly Job[];
}

export type StoredState = Mps | InfiniteMps | Peps;

/** Keeps, under the name of each stage, its latest state with some plain data. */
export interface Store {
  load<State, Progress>(stage: string): Promise<{ state: State; progress: Progress } | undefined>;
  save(stage: string, state: StoredState, progress: object): Promise<void>;
}

export interface SolveOptions {
  /** The position in `model.points`. 0 if left out. */
  readonly point?: number;
  /** The CPU if left out. Measurements are always made there. */
  readonly device?: Device;
  /** For the solvers of finite chains. */
  readonly memory?: MemoryOptions;
  /** Called as a stage begins: `ground`, `excited-1` and so on, `evolved`, `thermal`, `dynamics-thermal`, `dynamics`, `excitations` or `peps`. `done` sweeps, steps or momenta were made in an earlier run. */
  readonly onStage?: (stage: {
    readonly name: string;
    readonly done: number;
    readonly mpoDim: number;
    /** Whether its energies are per site. */
    readonly infinite?: boolean;
  }) => void;
  /** With `peps`, each iteration of the optimiser counts as a sweep. */
  readonly onSweep?: (record: SweepRecord) => void;
  readonly onProgress?: (progress: SweepProgress) => void;
  /** Called after each of the `steps` of a stage that evolves or cools, and after each momentum of the excitations. */
  readonly onStep?: (progress: { readonly step: number; readonly steps: number }) => void;
  /** Called with each measurement of a quench. */
  readonly onFrame?: (frame: Frame) => void;
  readonly signal?: AbortSignal;
}

export interface RunOptions extends Omit<SolveOptions, "point"> {
  readonly store?: Store;
  /** Given to the first of several ranks, of which `count` share the ground state of a finite chain. */
  readonly sharing?: { readonly ranks: Ranks; readonly count: number };
  /** Shows lines of progress to the user. */
  readonly print?: (...lines: string[]) => void;
  readonly warmStart?: {
    /** The level that a stage has found at the point before, if this one can begin from it. */
    previous(stage: string): Promise<StoredState | undefined>;
    keep(stage: string, state: StoredState): void;
  };
}

export interface Run<Keys = object> extends Problem<Keys>, RunOptions {
  /** Calls each function once in a run. So tasks share what they build on, such as the ground state. */
  once<Value>(compute: (run: Run<Keys>) => Value): Value;
}

export const skipsGround = (jobs: readonly Job[]): boolean =>
  jobs.some((job) => job.skipsGround) && !jobs.some((job) => job.needsGround);
