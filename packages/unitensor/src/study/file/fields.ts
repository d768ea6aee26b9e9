/** The kinds of value in a model file, and how a value that does not fit is reported. */
import { describe, suggest } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { z } from "zod";
import { InputError } from "../errors.js";
import { evaluated } from "./expression.js";
import type { Path, Source } from "./source.js";

export type Parameters = ReadonlyMap<string, Complex>;
export type Field<Output> = z.ZodType<Output, unknown>;

/** Every schema's message is the rest of the sentence "... must be". */
export const mustBe = (expected: string): { error: string } => ({ error: expected });

export function record<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? suggest(issue.keys[0], keys)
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

/** The fields whose values may be expressions in the parameters. */
export interface NumberFields {
  real(expected?: string, fits?: (value: number) => boolean): Field<number>;
  whole(least: number): Field<number>;
  readonly complex: Field<number | Complex>;
}

export function numberFields(parameters: Parameters): NumberFields {
  const valued = <Output>(
    expected: string,
    convert: (value: Complex) => Output | undefined,
  ): Field<Output> =>
    formula(expected).transform((given, context) => {
      try {
        const value = convert(evaluated(given, parameters));
        if (value !== undefined) return value;
        context.issues.push({ code: "custom", input: given, message: expected });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        context.issues.push({
          code: "custom",
          input: given,
          message: error.message,
          params: { isWhole: true },
        });
      }
      return z.NEVER;
    });
  const real: NumberFields["real"] = (expected = "a real number", fits = () => true) =>
    valued(expected, ({ re, im }) => (im === 0 && fits(re) ? re : undefined));
  return {
    real,
    whole: (least) =>
      real(
        `a whole number of at least ${least}`,
        (value) => Number.isSafeInteger(value) && value >= least,
      ),
    complex: z.union(
      [
        valued("a finite number", (value) => (value.im === 0 ? value.re : value)),
        z.tuple([real(), real()]).transform(([re, im]) => ({ re, im })),
      ],
      mustBe("a finite number, an expression, or [re, im]"),
    ),
  };
}

function nameOf(path: Path): string {
  return (
    path
      .map((step, i) =>
        typeof step === "number" ? `[${step}]` : `${i > 0 ? "." : ""}${String(step)}`,
      )
      .join("") || "the model"
  );
}

function report(source: Source, path: Path, issue: z.core.$ZodIssue): void {
  const place = [...path, ...issue.path];
  // Of the alternatives, one whose outer form fits knows best what is wrong.
  const fitting =
    issue.code === "invalid_union" &&
    issue.errors.find((own) =>
      own.some(
        ({ code, path: inner }) =>
          inner.length > 0 || code === "custom" || code === "unrecognized_keys",
      ),
    );
  if (fitting) for (const inner of fitting) report(source, place, inner);
  else if (issue.code === "unrecognized_keys")
    source.complain(
      [...place, issue.keys[0]],
      `${nameOf(place)} has an unknown key, ${describe(issue.keys[0])}. ${issue.message}`,
    );
  else if (issue.code === "custom" && issue.params?.isWhole) source.complain(place, issue.message);
  else if (issue.input === undefined)
    source.complain(place, `${nameOf(place)} is missing. Give ${issue.message}.`);
  else
    source.complain(
      place,
      `${nameOf(place)} is ${issue.input === null ? "empty" : describe(issue.input)}, but must be ${issue.message}.`,
    );
}

/** Checks the value at `path` of a file. Nothing if it has a mistake. */
export function parse<Output>(
  source: Source,
  path: Path,
  schema: Field<Output>,
  value: unknown,
): Output | undefined {
  const result = schema.safeParse(value, { reportInput: true });
  for (const issue of result.error?.issues ?? []) report(source, path, issue);
  return result.data;
}
