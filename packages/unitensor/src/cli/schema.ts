/** The shape of a model file. What the values mean is checked by the library, in `model.ts`. */
import { describe, suggest } from "@unitensor/core-storage/validation";
import { z } from "zod";
import type { Path, Source } from "./source.js";

/** Every schema's message is the rest of the sentence "... must be". */
const mustBe = (expected: string): { error: string } => ({ error: expected });

function record<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? suggest(issue.keys[0], keys)
        : `a mapping with keys from ${keys.join(", ")}`,
  });
}

function list<Item extends z.ZodType>(item: Item, expected: string): z.ZodArray<Item> {
  return z.array(item, mustBe(expected));
}

const flag = z.boolean(mustBe("true or false"));
const count = z.int(mustBe("a whole number of at least 1")).min(1);
const operatorName = z.string(mustBe("the name of an operator, such as Sz"));
const operatorNames = list(operatorName, "a list of operators, such as [Sz]");

export const coefficient = z
  .union(
    [z.number(), z.tuple([z.number(), z.number()])],
    mustBe("a finite number without quotes, or [re, im]"),
  )
  .transform((value) => (typeof value === "number" ? value : { re: value[0], im: value[1] }));

export const repeatedTerm = record({
  on: z.enum(["bonds", "sites"], mustBe("bonds or sites")),
  coefficient,
  ops: operatorNames.min(1),
  plusConjugate: flag.default(false),
});

const lattice = record({
  kind: z.enum(["chain", "square"], mustBe("chain or square")),
  size: list(count, "a list of lengths, such as [8, 4]"),
  periodic: list(flag, "a list with true or false for each direction").optional(),
});

const checkedByLibrary = z.unknown().optional();

export const modelFile = record({
  site: z.string(mustBe("a kind of site, such as spin-1/2")),
  length: z.int(mustBe("a whole number of at least 2, without quotes")).min(2).optional(),
  lattice: lattice.optional(),
  conserve: list(
    z.string(mustBe("the name of a quantity, such as Sz")),
    "a list such as [Sz], or [] for nothing",
  ).default([]),
  state: list(
    z.union([z.string(), z.int()], mustBe("the name of a state, such as up")).transform(String),
    "a list of states, such as [up, down]",
  ).min(1),
  terms: list(z.unknown(), "a list of at least one term").min(1),
  dmrg: record({
    truncate: checkedByLibrary,
    maxSweeps: checkedByLibrary,
    tolerance: checkedByLibrary,
    eigensolver: checkedByLibrary,
    mixer: checkedByLibrary,
  }).prefault({}),
  measure: record({
    local: operatorNames.default([]),
    correlations: list(
      z.tuple([operatorName, operatorName], mustBe("a pair of operators, such as [Sz, Sz]")),
      "a list of pairs, such as [[Sz, Sz]]",
    ).default([]),
    entropy: flag.default(false),
  }).prefault({}),
});

export type ModelFile = z.infer<typeof modelFile>;
export type Lattice = z.infer<typeof lattice>;

function nameOf(path: Path): string {
  return (
    path
      .map((step, i) =>
        typeof step === "number" ? `[${step}]` : `${i > 0 ? "." : ""}${String(step)}`,
      )
      .join("") || "the model"
  );
}

/** Checks the value at `path` of a file. */
export function parse<Schema extends z.ZodType>(
  source: Source,
  path: Path,
  schema: Schema,
  value: unknown,
): z.infer<Schema> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  // A misspelt key also leaves the right one missing, and is the better thing to report.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const place = [...path, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    throw source.error(
      [...place, issue.keys[0]],
      `${nameOf(place)} has an unknown key, ${describe(issue.keys[0])}. ${issue.message}`,
    );
  }
  if (issue.input === undefined)
    throw source.error(place, `${nameOf(place)} is missing. Give ${issue.message}.`);
  throw source.error(
    place,
    `${nameOf(place)} is ${issue.input === null ? "empty" : describe(issue.input)}, but must be ${issue.message}.`,
  );
}
