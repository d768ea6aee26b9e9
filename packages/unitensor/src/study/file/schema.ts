/** The keys of a model file that all tasks share. What their values mean is checked in `point.ts`. */
import { z } from "zod";
import type { SiteKind } from "../../models/chain.js";
import { latticeKinds } from "../../models/lattice.js";
import { USUAL_SITES } from "../../models/site-types.js";
import type { Parameters } from "./expression.js";
import {
  choice,
  complex,
  type Field,
  flag,
  formula,
  list,
  mapOf,
  mustBe,
  oneOrMore,
  type Parsed,
  positive,
  real,
  record,
  whole,
  word,
} from "./fields.js";
import type { Path, Source } from "./source.js";
import { startFields } from "./start.js";

export type ModelFile = Parsed<typeof commonFields>;
/** A number or an expression, or two of them as a real and an imaginary part. */
export type Coefficient = z.output<typeof coefficient>;
export type RepeatedTerm = z.output<typeof repeatedTerm>;
export type Range = z.output<typeof range>;
export type Measure = ModelFile["measure"];

/** A model file at one point of its scan. `Keys` are those of a task. */
export interface Reading<Keys = object> {
  readonly source: Source;
  /** The keys that are free of mistakes. */
  readonly file: Partial<ModelFile & Keys>;
  readonly parameters: Parameters;
  /** The scanned parameters and the seed. */
  readonly fixed: Parameters;
  /** Gathers those of this point. */
  readonly warnings: Set<string>;
}

const part = formula("a finite number or an expression");
export const coefficient = z.union(
  [part, z.tuple([part, part])],
  mustBe("a finite number, an expression, or [re, im]"),
);
const operatorName = z.string(mustBe("the name of an operator, such as Sz"));
const operatorNames = oneOrMore(operatorName, "a list of operators, such as [Sz]");
export const parameterMap = mapOf(coefficient, "a mapping from names to values, such as { J: 1 }");

export const repeatedTerm = record({
  on: choice(["sites", "bonds", "pairs"]).describe(
    "Every site, every pair of neighbours, or every two sites.",
  ),
  ops: operatorNames.describe(
    "The operators: any number on a site, and otherwise one for each end.",
  ),
  coefficient: coefficient
    .optional()
    .describe(
      "May use the parameters, the sites i and j, the cell x, y of site i, and the distance r.",
    ),
  coefficients: list(coefficient, "a list with a coefficient for each place")
    .min(1)
    .optional()
    .describe("One for each place in turn, repeated."),
  plusConjugate: flag.optional().describe("Adds the Hermitian conjugate."),
  neighbour: whole(1)
    .optional()
    .describe("On bonds: 1 for nearest neighbours, 2 for the next distance, and so on."),
  direction: whole(0)
    .optional()
    .describe("On bonds: only those along one line, counted from 0 by angle."),
  within: real("a positive distance", (value) => value > 0)
    .optional()
    .describe("On pairs: only those up to this distance."),
});

function siteField(): Field<SiteKind[]> {
  const names = list(word("the name of a state"), "a list of names");
  const matrix = list(list(complex, "a row of numbers"), "a list of rows");
  const definition = record({
    name: word("a name"),
    states: names,
    operators: mapOf(matrix, "a mapping from names to matrices"),
    quantities: mapOf(
      record({
        charges: list(real(), "a whole number for each state"),
        modulus: whole(2).optional(),
      }),
      "a mapping from names to charges",
    ).optional(),
    odd: names.optional(),
  });
  const expected = "a kind of site such as spin-1/2, a definition of one, or a list of those";
  const name = z.string().meta({ examples: USUAL_SITES });
  return oneOrMore(z.union([name, definition], mustBe(expected)) as Field<SiteKind>, expected);
}

const range = record({
  from: real(),
  to: real(),
  step: positive.optional(),
  count: whole(2).optional(),
});
const values = "a list of numbers, or { from, to, step }";
/** The reader checks terms one by one, so that a mistake in one does not hide the others. */
export const term = z.unknown();
export const termList = list(term, "a list of at least one term").min(1);

export const commonFields = {
  $schema: z.string().optional(),
  title: word("some text").optional().describe("The heading of the report."),
  parameters: parameterMap
    .optional()
    .describe("Names for numbers, which may stand in any expression below."),
  scan: mapOf(
    z.union([list(real(), values).min(1), range], mustBe(values)),
    "a mapping from parameters to their values",
  )
    .optional()
    .describe("Runs the model for every combination of these values."),
  seed: whole(0, 2 ** 32 - 1, "2^32 - 1")
    .prefault(0)
    .describe("For random(), the noise of the mixer and the search."),
  site: siteField().describe("The kind of site. A list is repeated to fill the chain."),
  nMax: whole(1).optional().describe("The most bosons on a site."),
  length: whole(1)
    .optional()
    .describe("The sites of an open chain, or of the cell of an infinite one."),
  lattice: record({
    kind: choice(latticeKinds),
    size: oneOrMore(whole(1), "a list of lengths, such as [8, 4]").describe(
      "The cells along each direction.",
    ),
    periodic: oneOrMore(flag, "a list with true or false for each direction").optional(),
  })
    .optional()
    .describe("In place of length."),
  infinite: flag
    .default(false)
    .describe("Repeats the chain, or the lattice along its first direction, without end."),
  conserve: oneOrMore(
    z.string(mustBe("the name of a quantity, such as Sz")),
    "a list such as [Sz], or [] for nothing",
  )
    .prefault([])
    .describe("From S, Sz, N, parity, Z3 and so on."),
  ...startFields,
  terms: termList.describe("The Hamiltonian is their sum."),
  measure: record({
    local: operatorNames.prefault([]),
    correlations: list(
      z.tuple([operatorName, operatorName], mustBe("a pair of operators, such as [Sz, Sz]")),
      "a list of pairs, such as [[Sz, Sz]]",
    ).default([]),
    entropy: flag.default(false),
    spectrum: flag.default(false).describe("The Schmidt values of the middle bond, by charge."),
    variance: flag.default(false),
    distance: whole(1, 1e5).optional().describe("How far correlations go on an infinite chain."),
  }).prefault({}),
};

/** Refuses the value at `path` on an infinite chain, if it asks for anything. */
export function checkFinite({ source, file }: Reading, path: Path, value: unknown): void {
  if (file.infinite && value)
    source.complain(path, `${path.join(".")} needs a finite chain. Remove it, or infinite.`);
}
