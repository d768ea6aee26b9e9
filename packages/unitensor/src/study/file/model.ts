import {
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  suggest,
} from "@unitensor/core-storage/validation";
import { InfiniteMps } from "../../mps/infinite/mps.js";
import { Mps } from "../../mps/mps.js";
import { simplest } from "../../runtime/complex.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { pointName } from "../format.js";
import type { Problem } from "../task.js";
import { parameterOf, SEED } from "./expression.js";
import { parseKeys, shown } from "./fields.js";
import { allFields, isKey } from "./keys.js";
import { checkNames, parametersOf, pointsOf } from "./parameters.js";
import { problemOf } from "./point.js";
import { type SavedStart, savedStartPath } from "./saved-start.js";
import type { ModelFile } from "./schema.js";
import { Source } from "./source.js";
import { checkScanIsUsed } from "./suspects.js";

/** A model file that has been checked. Made by {@link readModel}. */
export interface Model {
  /** Its `title`, or else the name that it was read under. */
  readonly title: string;
  readonly text: string;
  /** The values of the scanned parameters at each point. Without a scan, there is one point, with none. */
  readonly points: readonly Readonly<Record<string, number>>[];
  /**
   * All but the first are made when asked for, since the terms of a whole scan could fill the memory.
   *
   * @internal
   */
  problem(point: number): Problem;
  /**
   * For each point, what the file may well not mean.
   *
   * @internal
   */
  readonly warnings: readonly (readonly string[])[];
}

export interface ReadModelOptions {
  /** What messages call the file. `"model"` if left out. */
  readonly name?: string;
  /** The state that the model names as `state: { file }`, on the CPU. `readModel` reads no files. */
  readonly start?: Mps | InfiniteMps;
}

export function checkModel(op: string, model: Model): void {
  if (typeof model?.problem !== "function")
    throw invalidArgument(op, "the model", "made by readModel", model);
}

/** The keys that are the same at every point of a scan, and the others. */
const { title, parameters: written, scan, ...bodyFields } = allFields;
const headFields = { title, parameters: written, scan };

function problemAt(
  source: Source,
  start: SavedStart | undefined,
  head: Partial<ModelFile>,
  point: Readonly<Record<string, number>>,
  warnings = new Set<string>(),
): Problem | undefined {
  const fixed = new Map(Object.entries(point).map(([name, value]) => [name, parameterOf(value)]));
  const parameters = parametersOf(source, head.parameters ?? {}, fixed);
  const values = Object.fromEntries(
    [...parameters].map(([name, { value }]) => [name, simplest(value)]),
  );
  const file = { ...head, ...parseKeys(source, bodyFields, parameters) };
  for (const map of [fixed, parameters]) map.set(SEED, parameterOf(file.seed ?? 0));
  const reading = { source, file, parameters, fixed, warnings };
  const problem = problemOf(reading, start);
  checkScanIsUsed(reading, isKey);
  return problem && { ...problem, parameters: values };
}

/**
 * Reads and checks a model, in YAML or JSON, at every point of its scan.
 *
 * @throws {InputError} With all its mistakes, each at its line.
 */
export function readModel(text: string, options: ReadModelOptions = {}): Model {
  const op = "readModel";
  if (typeof text !== "string") throw invalidArgument(op, "the text", "a string", text);
  checkOptions(op, options, ["name", "start"]);
  const { name = "model", start } = options;
  const source = new Source(name, text);
  if (start !== undefined && !(start instanceof Mps || start instanceof InfiniteMps))
    throw invalidArgument(op, "start", "an Mps or an InfiniteMps", start);
  if (start && savedStartPath(source) === undefined)
    throw invalidArgument(op, "start", "left out, unless the model has state: { file }", start);
  return checkedModel(source, start && { state: start });
}

/** As `readModel`. `onPoint` is called before each point of a scan is checked. */
export function checkedModel(
  source: Source,
  start: SavedStart | undefined,
  onPoint?: (point: number, points: number) => void,
): Model {
  const keys = Object.keys(allFields);
  if (!isRecord(source.value)) {
    source.complain(
      [],
      `the model is ${shown(source.value)}, but must be a mapping with keys such as site, length, state and terms.`,
    );
    source.throwMistakes();
  }
  for (const key of Object.keys(source.value as object).filter((given) => !keys.includes(given))) {
    const remedy = suggest(key, keys, KEY_SYNONYMS);
    const other =
      typeof source.at(key) === "number" ? " A number of your own belongs in parameters." : "";
    source.complain(
      [key],
      `the model has an unknown key, ${describe(key)}. ${remedy}${other}`,
      "key",
    );
  }

  const before = source.complaints;
  const head = parseKeys(source, headFields, new Map());
  // Without its parameters, every expression would seem to be wrong.
  if (source.complaints > before) source.throwMistakes();
  for (const key of ["parameters", "scan"] as const) checkNames(source, [key], head[key] ?? {});
  const points = pointsOf(source, head.scan ?? {});
  let first: Problem | undefined;
  const warnings = points.map((point, k) => {
    onPoint?.(k, points.length);
    source.circumstance = k > 0 ? ` This is at ${pointName(point)}.` : "";
    const own = new Set<string>();
    const problem = problemAt(source, start, head, point, own);
    first ??= problem;
    return [...own];
  });
  source.throwMistakes();
  return {
    title: head.title ?? source.name,
    text: source.text,
    points,
    problem: (k) => (k === 0 ? first : problemAt(source, start, head, points[k])) as Problem,
    warnings,
  };
}
