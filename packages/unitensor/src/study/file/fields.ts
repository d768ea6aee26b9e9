/** The kinds of value in a model file, and how a value that does not fit is reported. */
import { describe, suggest } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { z } from "zod";
import { simplest } from "../../runtime/complex.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { InputError } from "../errors.js";
import { evaluated, type Parameters } from "./expression.js";
import type { Path, Source } from "./source.js";

export type Field<Output> = z.ZodType<Output, unknown>;
/** The values that a mapping of fields gives. */
export type Parsed<Shape> = { readonly [Key in keyof Shape]: z.output<Shape[Key]> };

/** Every schema's message is the rest of the sentence "... must be". */
export const mustBe = (expected: string): { error: string } => ({ error: expected });

export function record<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? suggest(issue.keys[0], keys, KEY_SYNONYMS)
        : `a mapping with keys from ${keys.join(", ")}`,
  });
}

export function list<Item extends z.ZodType>(item: Item, expected: string): z.ZodArray<Item> {
  return z.array(item, mustBe(expected));
}

/** A list, for which a single item may stand. */
export function oneOrMore<Output>(item: Field<Output>, expected: string): Field<Output[]> {
  return z.union([list(item, expected), item.transform((only) => [only])], mustBe(expected));
}

export function choice<const Name extends string>(names: readonly Name[]): Field<Name> {
  return z.enum(names, mustBe(`one of ${names.join(", ")}`));
}

export const flag: Field<boolean> = z.union(
  [z.boolean(), z.stringbool({ truthy: ["true", "yes", "on"], falsy: ["false", "no", "off"] })],
  mustBe("true or false"),
);

/** A name, which may be spelled as a number. */
export const word = (expected: string): Field<string> =>
  z.union([z.string(), z.number().transform(String)], mustBe(expected));

/** A number or an expression, not yet evaluated. */
export const formula = (expected: string): Field<number | string> =>
  z.union([z.number(), z.string()], mustBe(expected));

export const mapOf = <Output>(
  value: Field<Output>,
  expected: string,
): Field<Record<string, Output>> => z.record(z.string(), value, mustBe(expected));

/** Those of the current call of `parse`, which is synchronous. Zod passes nothing of ours to a transform. */
let parametersInScope: Parameters = new Map();

/** A number, or an expression in the parameters. `convert` refuses a value by returning nothing. */
function numeric<Output>(
  expected: string,
  convert: (value: Complex) => Output | undefined,
): Field<Output> {
  return formula(expected).transform((input, context) => {
    try {
      const value = convert(evaluated(input, parametersInScope));
      if (value !== undefined) return value;
      context.issues.push({ code: "custom", input, message: expected });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { message } = error;
      context.issues.push({ code: "custom", input, message, params: { isSentence: true } });
    }
    return z.NEVER;
  });
}

export const real = (
  expected = "a real number",
  fits?: (value: number) => boolean,
): Field<number> =>
  numeric(expected, ({ re, im }) => (im === 0 && (fits?.(re) ?? true) ? re : undefined));

/** `end` is how messages write `most`. */
export function whole(least: number, most = Infinity, end = String(most)): Field<number> {
  const range = most < Infinity ? `from ${least} to ${end}` : `of at least ${least}`;
  return real(`a whole number ${range}`, (n) => Number.isSafeInteger(n) && n >= least && n <= most);
}

export const positive = real("a positive number", (value) => value > 0);
export const nonNegative = real("a number of at least 0", (value) => value >= 0);
export const complex: Field<number | Complex> = z.union(
  [
    numeric("a finite number", simplest),
    z.tuple([real(), real()]).transform(([re, im]) => ({ re, im })),
  ],
  mustBe("a finite number, an expression, or [re, im]"),
);

/** Such as `terms[2].ops`. */
function nameOf(path: Path): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  return steps.join("").replace(/^\./, "") || "the model";
}

/** A value of a file, as messages show it. */
export const shown = (value: unknown): string => (value === null ? "empty" : describe(value));

/** Whether an issue lies within a value, whose outer form therefore fits. */
function isInner(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return true;
  if (issue.code === "invalid_union") return issue.errors.some((own) => own.some(isInner));
  return issue.code === "custom" || issue.code === "unrecognized_keys";
}

function report(source: Source, path: Path, issue: z.core.$ZodIssue): void {
  const place = [...path, ...issue.path];
  // In a union, the alternative whose outer form fits, with the fewest mistakes, gives the most precise message.
  const [fitting] = (issue.code === "invalid_union" ? issue.errors : [])
    .filter((own) => own.some(isInner))
    .sort((a, b) => a.length - b.length);
  if (fitting) for (const inner of fitting) report(source, place, inner);
  else if (issue.code === "unrecognized_keys")
    source.complain(
      [...place, issue.keys[0]],
      `${nameOf(place)} has an unknown key, ${describe(issue.keys[0])}. ${issue.message}`,
      "key",
    );
  else if (issue.code === "custom" && issue.params?.isSentence)
    source.complain(place, issue.message);
  else if (issue.input === undefined)
    source.complain(place, `${nameOf(place)} is missing. Give ${issue.message}.`);
  else
    source.complain(
      place,
      `${nameOf(place)} is ${shown(issue.input)}, but must be ${issue.message}.`,
    );
}

/** Checks the value at `path` of a file. Nothing if it has a mistake. */
export function parse<Output>(
  source: Source,
  path: Path,
  schema: Field<Output>,
  value: unknown,
  parameters: Parameters,
): Output | undefined {
  parametersInScope = parameters;
  const result = schema.safeParse(value, { reportInput: true });
  for (const issue of result.error?.issues ?? []) report(source, path, issue);
  return result.data;
}

/** Checks some keys at the top of a file. Those with a mistake are undefined. */
export function parseKeys<Shape extends Record<string, Field<unknown>>>(
  source: Source,
  shape: Shape,
  parameters: Parameters,
): Partial<Parsed<Shape>> {
  const entries = Object.entries(shape).map(([key, field]) => [
    key,
    parse(source, [key], field, source.at(key), parameters),
  ]);
  return Object.fromEntries(entries);
}
