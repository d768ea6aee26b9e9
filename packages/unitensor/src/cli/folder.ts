/** The folder of `--out`: its checkpoints and results, and the record by which `--resume` knows them. */
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isRecord } from "@unitensor/core-storage/validation";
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
import { upgraded } from "../study/warnings.js";

const OP = "run";
const RECORD = "run.json";
const POINT = "point.json";
const VERSION = 1;
const SUMMARIES = ["results.json", "report.html", ...TABLE_NAMES.map((name) => `${name}.csv`)];
const checkpointName = (stage: string): string => `${stage}.safetensors`;
const CHECKPOINTS = tasks.flatMap(({ stages }) => stages.map(checkpointName));
const UNFINISHED = /^\.unitensor-[0-9a-f]+\.tmp$/;
const MAX_NAME = 120;

/** What `run.json` holds. Folders in use depend on it. */
interface RunRecord {
  readonly version: number;
  /** Of the text of the last model. */
  readonly model: string;
  /** By the folder of each point that was ever asked for. */
  readonly points: Record<string, Identity>;
}

/** What `point.json` holds. */
type FinishedPoint = { readonly settings: string; readonly result: PointResult };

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

export class Folder {
  readonly #path: string;
  readonly #model: Model;
  readonly #identities: Identity[] = [];

  constructor(path: string, model: Model) {
    this.#path = path;
    this.#model = model;
  }

  /**
   * Makes the folder ready, and returns what the user should know of that. One process calls it.
   *
   * @throws {InputError} If the run would replace results, or mix with another model's.
   */
  async open(resume: boolean): Promise<string[]> {
    const { points, text } = this.#model;
    const record = {
      version: VERSION,
      model: digestOf(text),
      points: Object.fromEntries(points.map((point, k) => [placeOf(point), this.#identityOf(k)])),
    };
    try {
      mkdirSync(this.#path, { recursive: true });
      if (resume && existsSync(this.#at(RECORD))) return await this.#reopen(record);
      const taken = readdirSync(this.#path).find((name) =>
        [RECORD, POINT, "points", ...SUMMARIES, ...CHECKPOINTS].includes(name),
      );
      if (taken !== undefined) {
        const remedy = existsSync(this.#at(RECORD))
          ? "Add --resume to go on from them, or choose"
          : "Choose";
        throw this.#refusal(
          `this folder has earlier results, such as ${taken}. ${remedy} another folder.`,
        );
      }
      // Of two runs that start at once, only one gets the folder.
      writeFileSync(this.#at(RECORD), JSON.stringify(record), { flag: "wx", flush: true });
      return resume ? ["There is nothing to resume, so the run starts afresh."] : [];
    } catch (error) {
      const { syscall, message } = error as NodeJS.ErrnoException;
      if (syscall === undefined) throw error;
      throw this.#refusal(`this cannot be used as a folder for results: ${message}.`);
    }
  }

  /** The result of a point that needs no more work. */
  finished(point: number): PointResult | undefined {
    const saved = readJson<FinishedPoint>(this.#at(this.#placeOf(point), POINT));
    const isCurrent = saved?.settings === this.#identityOf(point).settings;
    return isCurrent && hasConverged(saved.result) ? upgraded(saved.result) : undefined;
  }

  store(point: number): Store {
    const { system } = this.#identityOf(point);
    const fileOf = (stage: string): string => this.#at(this.#placeOf(point), checkpointName(stage));
    mkdirSync(this.#at(this.#placeOf(point)), { recursive: true });
    return {
      load: async <State, Progress>(stage: string) => {
        if (!existsSync(fileOf(stage))) return undefined;
        const remedy = "Move it away to begin that stage again.";
        const { value, progress } = await readFile(OP, fileOf(stage), (reader) =>
          readSaved(OP, reader),
        ).catch((error) => {
          if (!(error instanceof FileError)) throw error;
          throw refusal(`${error.message.replace(/^run: /, "")} ${remedy}`);
        });
        if (!isRecord(progress) || progress.system !== system)
          throw refusal(`${fileOf(stage)} is not a checkpoint of this model. ${remedy}`);
        // The same system, in the same stage, has saved the same kind of state.
        return { state: value as State, progress: progress as Progress };
      },
      save: async (stage, state, progress) => {
        using onHost = await state.read();
        await writeFile(OP, fileOf(stage), () => savedPieces(OP, onHost, { ...progress, system }));
      },
    };
  }

  async finish(point: number, result: PointResult): Promise<void> {
    const { settings } = this.#identityOf(point);
    await this.#write(join(this.#placeOf(point), POINT), JSON.stringify({ settings, result }));
  }

  /** `json` is what `--json` prints. */
  async summarise(results: Results, json: string): Promise<string> {
    await this.#write("results.json", json);
    for (const [name, text] of csvTables(results)) await this.#write(`${name}.csv`, text);
    const { reportPage } = await import("../study/report/page.js");
    await this.#write("report.html", reportPage(results));
    return this.#at("report.html");
  }

  async #reopen(record: RunRecord): Promise<string[]> {
    const old = readJson<RunRecord>(this.#at(RECORD));
    if (old?.version !== VERSION || !isRecord(old.points))
      throw this.#refusal(
        `its ${RECORD} is damaged, or from a newer release. Choose another folder.`,
      );
    const shared = Object.keys(record.points).filter((place) => Object.hasOwn(old.points, place));
    if (
      shared.length === 0 ||
      shared.some((place) => old.points[place].system !== record.points[place].system)
    )
      throw this.#refusal(
        "this folder belongs to another model: the sites, the start, the terms, the seed or the scan differ. Choose another folder.",
      );

    for (const place of new Set([".", ...shared].filter((own) => existsSync(this.#at(own)))))
      for (const name of readdirSync(this.#at(place)).filter((own) => UNFINISHED.test(own)))
        rmSync(this.#at(place, name));
    // Whatever the run is about to replace is kept.
    const changing = [...this.#model.points.keys()]
      .filter((point) => this.finished(point) === undefined)
      .map((point) => this.#placeOf(point));
    const replaced = changing
      .filter((place) => existsSync(this.#at(place, POINT)))
      .flatMap((place) => [...CHECKPOINTS, POINT].map((name) => join(place, name)));
    const summaries = changing.length > 0 || old.model !== record.model ? SUMMARIES : [];
    const present = [...summaries, ...replaced].filter((file) => existsSync(this.#at(file)));
    const notes = this.#setAside(present);
    const points = { ...old.points, ...record.points };
    await this.#write(RECORD, JSON.stringify({ ...record, points }));
    return notes;
  }

  /** Moves files into a new folder `earlier-N`. Checkpoints are copied, since the run resumes from them. */
  #setAside(files: readonly string[]): string[] {
    if (files.length === 0) return [];
    let count = 1;
    while (existsSync(this.#at(`earlier-${count}`))) count++;
    for (const file of files) {
      const target = this.#at(`earlier-${count}`, file);
      mkdirSync(dirname(target), { recursive: true });
      if (file.endsWith(".safetensors"))
        copyFileSync(this.#at(file), target, constants.COPYFILE_FICLONE);
      else renameSync(this.#at(file), target);
    }
    return [`The earlier results are now in ${this.#at(`earlier-${count}`)}.`];
  }

  /** Computed once, since it takes writing out all the terms of the point. */
  #identityOf(point: number): Identity {
    this.#identities[point] ??= identityOf(this.#model.problem(point));
    return this.#identities[point];
  }

  #placeOf(point: number): string {
    return placeOf(this.#model.points[point]);
  }

  #at(...names: string[]): string {
    return join(this.#path, ...names);
  }

  #write(name: string, text: string): Promise<void> {
    return writeFile(OP, this.#at(name), () => [utf8(text)]);
  }

  #refusal(cause: string): InputError {
    return refusal(`${this.#path}: ${cause}`);
  }
}
