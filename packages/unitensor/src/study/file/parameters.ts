/** The named numbers of a model, and the points of its scan. */

import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { plus, times } from "../../runtime/complex.js";
import {
  evaluated,
  NAME,
  type Parameter,
  type Parameters,
  parameterOf,
  tokensOf,
} from "./expression.js";
import type { ModelFile, Range } from "./schema.js";
import type { Path, Source } from "./source.js";
import type { Coefficient } from "./term-schema.js";

/** What a coefficient may use besides the parameters. */
export const PLACE_NAMES: readonly string[] = ["i", "j", "x", "y", "r"];
const MAX_POINTS = 10_000;
/** In place of a value with a mistake, it keeps that from showing at each use. */
const STAND_IN = 2;

export function combined([re, im]: readonly Complex[]): Complex {
  return im ? plus(re, times({ re: 0, im: 1 }, im)) : re;
}

export function checkNames(source: Source, path: Path, named: object): void {
  for (const name of Object.keys(named)) {
    const refuse = (why: string): void =>
      source.complain([...path, name], `${describe(name)} ${why}`, "key");
    if (!NAME.test(name)) refuse("is no name for a parameter. Use letters, digits and _.");
    else if ([...PLACE_NAMES, "pi"].includes(name))
      refuse("has a meaning of its own in expressions. Choose another name.");
  }
}

/** The names of the parameters that a value is computed from. */
export const inputsOf = (value: Coefficient): string[] =>
  [value]
    .flat()
    .flatMap((part) => tokensOf(String(part)).filter((_, k, all) => all[k + 1] !== "("));

/** Adds parameters to those that are `known`, one by one, so that each may use those before it. */
export function withParameters(
  source: Source,
  path: Path,
  written: readonly (readonly [name: string, value: Coefficient])[],
  known: Parameters,
): Map<string, Parameter> {
  const parameters = new Map(known);
  for (const [name, value] of written) {
    const inputs: Parameter[] = [];
    const read = (input: Parameter): Complex => {
      inputs.push(input);
      return input.value;
    };
    const found = source.attempt([...path, name], () =>
      combined([value].flat().map((part) => evaluated(part, parameters, read))),
    );
    parameters.set(name, parameterOf(found ?? STAND_IN, inputs));
  }
  return parameters;
}

/** The `parameters` of a model, which may come in any order, as a program may sort keys. The `fixed` ones override them. */
export function parametersOf(
  source: Source,
  written: Readonly<Record<string, Coefficient>>,
  fixed: Parameters,
): Map<string, Parameter> {
  const pending = new Map(Object.entries(written).filter(([name]) => !fixed.has(name)));
  const ordered: [string, Coefficient][] = [];
  for (let count = -1; count < ordered.length; ) {
    count = ordered.length;
    for (const [name, value] of pending)
      if (!inputsOf(value).some((input) => pending.has(input))) {
        ordered.push([name, value]);
        pending.delete(name);
      }
  }
  const [stuck] = pending.keys();
  if (stuck !== undefined)
    source.complain(
      ["parameters", stuck],
      `the parameters ${describe([...pending.keys()])} have no value, as some of them are computed from themselves. Give one a number.`,
    );
  const standIns = [...pending.keys()].map((name) => [name, STAND_IN] as const);
  return withParameters(source, ["parameters"], [...ordered, ...standIns], fixed);
}

export function valuesOf(
  source: Source,
  path: Path,
  given: number[] | Range,
): number[] | undefined {
  if (Array.isArray(given))
    return new Set(given).size < given.length
      ? source.complain(path, "a value comes twice. Give each once.")
      : given;
  const { from, to, step, count } = given;
  if ((step === undefined) === (count === undefined))
    return source.complain(path, "a range has either a step or a count. Give one of them.");
  const length = count ?? Math.floor(Math.abs(to - from) / (step as number) + 1e-9) + 1;
  if (length > MAX_POINTS)
    return source.complain(
      path,
      `the range has ${length} values, but a range has at most ${MAX_POINTS} points.`,
    );
  const stride = step === undefined ? (to - from) / (length - 1) : step * Math.sign(to - from);
  // Rounding to the digits that the range has makes 0.1 + 0.2 the 0.3 that was meant.
  const magnitude = Math.ceil(Math.log10(Math.max(Math.abs(from), Math.abs(to)) || 1));
  const decimals = Math.min(100, Math.max(0, 13 - magnitude));
  const values = Array.from(
    { length },
    (_, k) => Number((from + k * stride).toFixed(decimals)) + 0,
  );
  return valuesOf(source, path, values);
}

/** Every combination of the scanned values, with the last name fastest. Without a scan, there is one point. */
export function pointsOf(
  source: Source,
  scan: NonNullable<ModelFile["scan"]>,
): Record<string, number>[] {
  const axes = Object.entries(scan).map(([name, given]) => ({
    name,
    values: valuesOf(source, ["scan", name], given) ?? [STAND_IN],
  }));
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MAX_POINTS)
    source.complain(["scan"], `the scan has ${count} points, but can have at most ${MAX_POINTS}.`);
  let points: Record<string, number>[] = [{}];
  for (const { name, values } of axes) {
    const taken = count > MAX_POINTS ? values.slice(0, 1) : values;
    points = points.flatMap((point) => taken.map((value) => ({ ...point, [name]: value })));
  }
  return points;
}
