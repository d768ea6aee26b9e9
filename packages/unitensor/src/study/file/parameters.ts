/** The named numbers of a model, and the points of its scan. */
import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { plus, times } from "../../runtime/complex.js";
import { evaluated, NAME } from "./expression.js";
import type { Parameters } from "./fields.js";
import type { Coefficient, ModelFile, Range } from "./schema.js";
import type { Path, Source } from "./source.js";

/** What a coefficient may use besides the parameters. */
export const PLACE_NAMES: readonly string[] = ["i", "j", "x", "y", "r"];
const MAX_POINTS = 10_000;

export function combined([re, im]: readonly Complex[]): Complex {
  return im ? plus(re, times({ re: 0, im: 1 }, im)) : re;
}

export function checkNames(source: Source, path: Path, named: object): void {
  for (const name of Object.keys(named)) {
    const refuse = (why: string): void =>
      source.complain([...path, name], `${describe(name)} ${why}`);
    if (!NAME.test(name)) refuse("is no name for a parameter. Use letters, digits and _.");
    else if ([...PLACE_NAMES, "pi"].includes(name))
      refuse("has a meaning of its own in expressions. Choose another name.");
  }
}

/** The parameters in the order written, each of which may use those before it. The `fixed` ones override those of the same name. */
export function parametersOf(
  source: Source,
  path: Path,
  written: Readonly<Record<string, Coefficient>>,
  fixed: Parameters,
  known: Parameters = fixed,
): Map<string, Complex> {
  const values = new Map([...known, ...fixed]);
  for (const [name, value] of Object.entries(written).filter(([key]) => !fixed.has(key))) {
    const found = source.attempt([...path, name], () =>
      combined([value].flat().map((part) => evaluated(part, values))),
    );
    // A stand-in keeps one mistake from showing at each use.
    values.set(name, found ?? { re: 2, im: 0 });
  }
  return values;
}

function valuesOf(source: Source, path: Path, given: number[] | Range): number[] | undefined {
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
      `the range has ${length} values, but a scan has at most ${MAX_POINTS} points.`,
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
    values: valuesOf(source, ["scan", name], given) ?? [2],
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
