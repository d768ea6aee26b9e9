import {
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  suggest,
} from "@unitensor/core-storage/validation";
import { asComplex, simplest } from "../../runtime/complex.js";
import { pointName } from "../format.js";
import { SEED } from "./expression.js";
import { type Field, numberFields, type Parameters, parse } from "./fields.js";
import { checkNames, parametersOf, pointsOf, quenchedParameters } from "./parameters.js";
import { type Problem, problemOf } from "./point.js";
import { fieldsOf, type ModelFile } from "./schema.js";
import { Source } from "./source.js";

/** A model file that has been checked. Made by {@link readModel}. */
export interface Model {
  /** Its `title`, or else the name that it was read under. */
  readonly title: string;
  readonly text: string;
  /** The values of the scanned parameters at each point. Without a scan, there is one point, with none. */
  readonly points: readonly Readonly<Record<string, number>>[];
  /**
   * Made when asked for, since the terms of a whole scan could fill the memory.
   *
   * @internal
   */
  problem(point: number): Problem;
}

export interface ReadModelOptions {
  /** What messages call the file. `"model"` if left out. */
  readonly name?: string;
}

export function checkModel(op: string, model: Model): void {
  if (typeof model?.problem !== "function")
    throw invalidArgument(op, "the model", "made by readModel", model);
}

/** The keys that are free of mistakes. A key without a value counts as left out. */
function parseKeys(
  source: Source,
  keys: readonly (keyof ModelFile)[],
  parameters: Parameters,
): Partial<ModelFile> {
  const fields = fieldsOf(numberFields(parameters));
  const given = source.value as Record<string, unknown>;
  return Object.fromEntries(
    keys.map((key) => [
      key,
      parse(source, [key], fields[key] as Field<unknown>, given[key] ?? undefined),
    ]),
  );
}

const SHAPING_KEYS = ["length", "lattice", "nMax"] as const;

function checkSameSites(
  source: Source,
  before: Partial<ModelFile>,
  after: Partial<ModelFile>,
): void {
  for (const key of SHAPING_KEYS)
    if (JSON.stringify(before[key]) !== JSON.stringify(after[key]))
      source.complain(
        ["quench", "parameters"],
        `these would change ${key}, but a quench keeps its sites. Give the terms parameters of their own.`,
      );
}

function problemAt(
  source: Source,
  head: Partial<ModelFile>,
  keys: readonly (keyof ModelFile)[],
  point: Readonly<Record<string, number>>,
): Problem | undefined {
  const fixed = new Map(Object.entries(point).map(([name, value]) => [name, asComplex(value)]));
  const parameters = parametersOf(source, ["parameters"], head.parameters ?? {}, fixed);
  const values = Object.fromEntries(
    [...parameters].map(([name, value]) => [name, simplest(value)]),
  );
  const file = { ...head, ...parseKeys(source, keys, parameters) };
  for (const map of [fixed, parameters]) map.set(SEED, asComplex(file.seed ?? 0));
  const has = (key: keyof ModelFile): boolean =>
    ((source.value as Record<string, unknown>)[key] ?? undefined) !== undefined;
  const after = quenchedParameters(source, file, parameters, fixed);
  if (file.quench?.parameters) checkSameSites(source, file, parseKeys(source, SHAPING_KEYS, after));
  const problem = problemOf(source, { file, has }, parameters, after);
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
  checkOptions(op, options, ["name"]);
  const { name = "model" } = options;
  const source = new Source(name, text);
  const keys = Object.keys(fieldsOf(numberFields(new Map()))) as (keyof ModelFile)[];
  if (!isRecord(source.value)) {
    source.complain(
      [],
      `the model is ${source.value === null ? "empty" : describe(source.value)}, but must be a mapping with keys such as site, length, state and terms.`,
    );
    source.throwMistakes();
  }
  for (const key of Object.keys(source.value as object).filter(
    (given) => !keys.includes(given as keyof ModelFile),
  ))
    source.complain([key], `the model has an unknown key, ${describe(key)}. ${suggest(key, keys)}`);

  const headKeys = ["title", "parameters", "scan"] as const;
  const before = source.complaints;
  const head = parseKeys(source, headKeys, new Map());
  // Without its parameters, every expression would seem to be wrong.
  if (source.complaints > before) source.throwMistakes();
  for (const key of ["parameters", "scan"] as const) checkNames(source, [key], head[key] ?? {});
  const points = pointsOf(source, head.scan ?? {});
  const bodyKeys = keys.filter((key) => !(headKeys as readonly string[]).includes(key));
  for (const [k, point] of points.entries()) {
    source.circumstance = k > 0 ? ` This is at ${pointName(point)}.` : "";
    problemAt(source, head, bodyKeys, point);
  }
  source.throwMistakes();
  return {
    title: head.title ?? name,
    text: source.text,
    points,
    problem: (k) => problemAt(source, head, bodyKeys, points[k]) as Problem,
  };
}
