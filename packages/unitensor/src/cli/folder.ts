/** The folder of `--out`: its checkpoints and results, and the record by which `--resume` knows them. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { isRecord } from "@unitensor/core-storage/validation";
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { FileError } from "@unitensor/interop";
import { readFile, utf8, writeFile } from "@unitensor/interop/formats";
import { readSaved, savedPieces } from "../io/saved.js";
import { digestOf } from "../runtime/digest.js";
import { csvTables, TABLE_NAMES } from "../study/csv.js";
import { type InputError, refusal } from "../study/errors.js";
import type { Model } from "../study/file/model.js";
import { hasConverged, type PointResult, type Results } from "../study/results.js";
import { type Identity, identityOf } from "../study/solve.js";
import type { Store } from "../study/task.js";
import { tasks } from "../study/tasks/index.js";
import { type Holder, type Job, keepAlive, takeLock } from "./lock.js";
import { within } from "./paths.js";
import { pointText, storedPoint } from "./point-file.js";
import { say, slowStep } from "./progress.js";

const OP = "run";
const RECORD = "run.json";
const POINT = "point.json";
const VERSION = 1;
const SUMMARIES = ["results.json", "report.html", ...TABLE_NAMES.map((name) => `${name}.csv`)];
const checkpointName = (stage: string): string => `${stage}.safetensors`;
const CHECKPOINTS = tasks.flatMap(({ stages }) => stages.map(checkpointName));
const UNFINISHED = /^\.unitensor-[0-9a-f]+\.tmp$/;
const MAX_NAME = 120;
const COPIED_BYTES = 2 ** 20;

/** What `run.json` holds. Folders in use depend on it. */
interface RunRecord {
  readonly version: number;
  /** Of the text of the last model. */
  readonly model: string;
  /** By the folder of each point that was ever asked for. */
  readonly points: Record<string, Identity>;
}

/** Such as `points/J=1,h=0.5`, or the folder itself without a scan. */
function placeOf(point: Readonly<Record<string, number>>): string {
  const name = Object.entries(point)
    .map((pair) => pair.join("="))
    .sort()
    .join();
  return name === "" ? "." : `points/${utf8(name).length > MAX_NAME ? digestOf(name) : name}`;
}

function readJson<Data>(path: string): Data | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

const copy = async (from: string, to: string): Promise<void> =>
  await readFile(OP, from, (reader) =>
    // This takes all pieces before it returns, and so while the reader is open.
    writeFile(OP, to, function* () {
      while (reader.remaining > 0) yield reader.bytes(Math.min(reader.remaining, COPIED_BYTES));
    }),
  );

const note = (line: string): void => say(process.stderr, line);

export class Folder {
  readonly #path: string;
  readonly #model: Model;
  readonly #budget: MemoryBudget | undefined;
  readonly #identities: Identity[] = [];
  /** The file of the lock that this process has taken, and of the one that it works under. */
  #taken: string | undefined;
  #held: { readonly file: string; readonly stop: () => void } | undefined;

  constructor(path: string, model: Model, budget: MemoryBudget | undefined) {
    this.#budget = budget;
    this.#path = path;
    this.#model = model;
  }

  /**
   * Makes the folder and takes its lock, which one process of a job does. Gives the lock's file, or
   * nothing if another process of the same `job` has it.
   *
   * @throws {InputError} If another run has it.
   */
  async lock(job?: Job): Promise<string | undefined> {
    const onWait = (): void =>
      note(`Waiting up to 30 seconds to see if a run on another machine still uses ${this.#path}.`);
    const found = await this.#onDisk(() => {
      mkdirSync(this.#path, { recursive: true });
      return takeLock(this.#path, job, onWait);
    });
    if (typeof found !== "string") {
      if (found.isSameJob) return undefined;
      throw this.#inUse(found);
    }
    this.#taken = found;
    this.hold(found);
    return found;
  }

  /** Works under the lock that a rank of this job has taken. */
  hold(file: string): void {
    this.#held ??= { file, stop: keepAlive(file) };
  }

  [Symbol.dispose](): void {
    this.#held?.stop();
    if (this.#taken) rmSync(this.#taken, { force: true });
  }

  /**
   * Makes the locked folder ready, and returns the result of each point that needs no more work.
   *
   * @throws {InputError} If the run would replace results, or mix with another model's.
   */
  open(resume: boolean): Promise<(PointResult | undefined)[]> {
    const { points, text } = this.#model;
    const onPoint = slowStep("Comparing with the folder");
    const identities = points.map((point, k) => {
      onPoint(k, points.length);
      return [placeOf(point), this.#identityOf(k)];
    });
    const record = {
      version: VERSION,
      model: digestOf(text),
      points: Object.fromEntries(identities),
    };
    return this.#onDisk(async () => {
      // On a full disk, the first release left an empty record.
      const hasRecord = Boolean(statSync(this.#at(RECORD), { throwIfNoEntry: false })?.size);
      if (resume && hasRecord) return this.#reopen(record);
      const taken = readdirSync(this.#path).find((name) =>
        name === RECORD
          ? hasRecord
          : [POINT, "points", ...SUMMARIES, ...CHECKPOINTS].includes(name),
      );
      if (taken !== undefined) {
        const remedy = hasRecord ? "Add --resume to go on from them, or choose" : "Choose";
        throw this.#refusal(
          `this folder has earlier results, such as ${taken}. ${remedy} another folder.`,
        );
      }
      this.#removeUnfinished(["."]);
      await this.#write(RECORD, JSON.stringify(record));
      if (resume) note("There is nothing to resume, so the run starts afresh.");
      return points.map(() => undefined);
    });
  }

  store(point: number): Store {
    const { system } = this.#identityOf(point);
    return {
      load: (stage) => this.#load(point, stage),
      save: async (stage, state, progress) => {
        using onHost = await state.read();
        const name = `${this.#placeOf(point)}/${checkpointName(stage)}`;
        await this.#write(name, () => savedPieces(OP, onHost, { ...progress, system }));
      },
    };
  }

  async finish(point: number, result: PointResult): Promise<void> {
    const { settings } = this.#identityOf(point);
    await this.#write(`${this.#placeOf(point)}/${POINT}`, pointText(settings, result));
  }

  /** `json` is what `--json` prints. */
  async summarise(results: Results, json: string): Promise<string> {
    await this.#write("results.json", json);
    for (const [name, text] of csvTables(results)) await this.#write(`${name}.csv`, text);
    const { reportPage } = await import("../study/report/page.js");
    await this.#write("report.html", reportPage(results));
    return this.#at("report.html");
  }

  async #load<State, Progress>(
    point: number,
    stage: string,
  ): Promise<{ state: State; progress: Progress } | undefined> {
    const file = this.#at(this.#placeOf(point), checkpointName(stage));
    if (!existsSync(file)) return undefined;
    const remedy = "Move it away to begin that stage again.";
    const { value, progress } = await readFile(OP, file, (reader) =>
      readSaved(OP, reader, undefined, this.#budget),
    ).catch((error) => {
      if (!(error instanceof FileError)) throw error;
      throw refusal(`${error.message.replace(/^run: /, "")} ${remedy}`);
    });
    if (!isRecord(progress) || progress.system !== this.#identityOf(point).system)
      throw refusal(`${file} is not a checkpoint of this model. ${remedy}`);
    // The same system, in the same stage, has saved the same kind of state.
    return { state: value as State, progress: progress as Progress };
  }

  /** The result of a point that needs no more work, and whose states are all whole. */
  async #finished(point: number): Promise<PointResult | undefined> {
    const file = this.#at(this.#placeOf(point), POINT);
    const { settings, result } = storedPoint(readJson(file)) ?? {};
    if (result === undefined) {
      if (existsSync(file)) note(`${file} has been edited or damaged, and is computed again.`);
      return undefined;
    }
    const stages = tasks.flatMap((task) => task.stagesOf(result));
    const isCurrent = settings === this.#identityOf(point).settings;
    const missing: string[] = [];
    for (const stage of stages) {
      const saved = await this.#load<Disposable, unknown>(point, stage);
      if (saved) saved.state[Symbol.dispose]();
      else missing.push(this.#at(this.#placeOf(point), checkpointName(stage)));
    }
    for (const name of isCurrent ? missing : []) note(`${name} is missing, and is computed again.`);
    return isCurrent && missing.length === 0 && hasConverged(result) ? result : undefined;
  }

  async #reopen(record: RunRecord): Promise<(PointResult | undefined)[]> {
    const old = readJson<RunRecord>(this.#at(RECORD));
    if (old?.version !== VERSION || !isRecord(old.points))
      throw this.#refusal(
        `its ${RECORD} is damaged, or from a newer release. Choose another folder.`,
      );
    const shared = Object.keys(record.points).filter((place) => Object.hasOwn(old.points, place));
    if (
      shared.length === 0 ||
      shared.some((place) => old.points[place]?.system !== record.points[place].system)
    )
      throw this.#refusal(
        "this folder belongs to another model: the sites, the start, the terms, the seed or the scan differ. Choose another folder.",
      );

    const { points } = this.#model;
    const [known, onPoint] = [[] as (PointResult | undefined)[], slowStep("Checking the states")];
    for (const point of points.keys()) {
      onPoint(point, points.length);
      known.push(await this.#finished(point));
    }
    this.#removeUnfinished([".", ...shared]);
    // Whatever the run is about to replace is kept.
    const changing = points.filter((_, point) => known[point] === undefined).map(placeOf);
    const replaced = changing
      .filter((place) => existsSync(this.#at(place, POINT)))
      .flatMap((place) => [...CHECKPOINTS, POINT].map((name) => `${place}/${name}`));
    const summaries = changing.length > 0 || old.model !== record.model ? SUMMARIES : [];
    await this.#setAside([...summaries, ...replaced].filter((file) => existsSync(this.#at(file))));
    const all = { ...old.points, ...record.points };
    await this.#write(RECORD, JSON.stringify({ ...record, points: all }));
    return known;
  }

  #removeUnfinished(places: readonly string[]): void {
    for (const place of new Set(places.filter((own) => existsSync(this.#at(own)))))
      for (const name of readdirSync(this.#at(place)).filter((own) => UNFINISHED.test(own)))
        rmSync(this.#at(place, name));
  }

  /** Moves files into a new folder `earlier-N`, once all have been copied. Checkpoints also stay, since the run resumes from them. */
  async #setAside(files: readonly string[]): Promise<void> {
    if (files.length === 0) return;
    let count = 1;
    while (existsSync(this.#at(`earlier-${count}`))) count++;
    const earlier = this.#at(`earlier-${count}`);
    try {
      for (const file of files) {
        mkdirSync(dirname(within(earlier, file)), { recursive: true });
        await copy(this.#at(file), within(earlier, file));
      }
    } catch (error) {
      rmSync(earlier, { recursive: true, force: true });
      throw error;
    }
    for (const file of files.filter((own) => !own.endsWith(".safetensors"))) rmSync(this.#at(file));
    note(`The earlier results are now in ${earlier}.`);
  }

  /** Computed once, since it takes writing out all the terms of the point. */
  #identityOf(point: number): Identity {
    this.#identities[point] ??= identityOf(this.#model, point);
    return this.#identities[point];
  }

  #placeOf(point: number): string {
    return placeOf(this.#model.points[point]);
  }

  #at(...names: string[]): string {
    return within(this.#path, ...names);
  }

  /** Every file of the run is written here: atomically, and only under the lock. */
  #write(name: string, contents: string | (() => Iterable<Uint8Array>)): Promise<void> {
    if (!existsSync(this.#held?.file ?? ""))
      throw this.#refusal(
        "the lock of this run is gone, so the folder was removed, or another run has taken it over. Nothing more is written.",
      );
    return this.#onDisk(() => {
      mkdirSync(dirname(this.#at(name)), { recursive: true });
      const encode = typeof contents === "string" ? (): Uint8Array[] => [utf8(contents)] : contents;
      return writeFile(OP, this.#at(name), encode);
    });
  }

  async #onDisk<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      const { syscall, message } = error as NodeJS.ErrnoException;
      if (syscall === undefined) throw error;
      throw this.#refusal(`this cannot be used as a folder for results: ${message}.`);
    }
  }

  #inUse({ pid, file }: Holder): InputError {
    const who = pid === undefined ? "on another machine" : `with the process number ${pid}`;
    return this.#refusal(
      `this folder is in use by another run, ${who}. Wait for it, or choose another folder. Its lock is ${file}.`,
    );
  }

  #refusal(cause: string): InputError {
    return refusal(`${this.#path}: ${cause}`);
  }
}
