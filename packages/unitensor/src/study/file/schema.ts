/** The keys of a model file that all tasks share. What their values mean is checked in `point.ts`. */

import { z } from "zod";
import type { Chain, SiteKind } from "../../models/chain.js";
import type { Lattice } from "../../models/lattice.js";
import type { SiteState } from "../../models/site-state.js";
import { USUAL_SITES } from "../../models/site-types.js";
import type { Load } from "../footprint.js";
import { measureField } from "../measure/schema.js";
import type { Parameters } from "./expression.js";
import {
  type Field,
  flag,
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
import { latticeField } from "./lattice.js";
import type { Path, Source } from "./source.js";
import { startFields } from "./start.js";
import { coefficient, matrix, termList } from "./term-schema.js";

export type ModelFile = Parsed<typeof commonFields>;
export type Range = z.output<typeof range>;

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

/** A reading whose sites are known. */
export interface Setting<Keys = object> extends Reading<Keys> {
  readonly chain: Chain;
  readonly lattice: Lattice;
  /** Each site's state in the start, unless that has a mistake. It is empty where the model has no start. */
  readonly state: readonly SiteState[] | undefined;
  /** Gathers those of the stages after the levels, so that a run can refuse them before it begins. */
  readonly laterLoads: Load[];
}

export const parameterMap = mapOf(coefficient, "a mapping from names to values, such as { J: 1 }");

export const quantityList = oneOrMore(
  z.string(mustBe("the name of a quantity, such as Sz")),
  "a list such as [Sz], or [] for nothing",
);

function siteField(): Field<SiteKind[]> {
  const names = list(word("the name of a state"), "a list of names");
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

export const range = record({
  from: real(),
  to: real(),
  step: positive.optional(),
  count: whole(2).optional(),
});
const values = "a list of numbers, or { from, to, step }";
const valueList = z.union([list(real(), values).min(1), range], mustBe(values));

export const commonFields = {
  $schema: z.string().optional(),
  title: word("some text").optional().describe("The heading of the report."),
  parameters: parameterMap
    .optional()
    .describe("Names for numbers, which may stand in any expression below."),
  scan: mapOf(valueList, "a mapping from parameters to their values")
    .optional()
    .describe("Runs the model for every combination of these values."),
  warmStart: flag
    .optional()
    .describe("Begins each point of the scan from the state of the one before."),
  seed: whole(0, 2 ** 32 - 1, "2^32 - 1")
    .prefault(0)
    .describe("For random(), the noise of the mixer and the search."),
  site: siteField().describe("The kind of site. A list is repeated to fill the chain."),
  nMax: whole(1).optional().describe("The most bosons on a site."),
  length: whole(1)
    .optional()
    .describe("The sites of an open chain, or of the cell of an infinite one."),
  lattice: latticeField.optional().describe("In place of length."),
  infinite: flag
    .default(false)
    .describe("Repeats the chain, or the lattice along its first direction, without end."),
  conserve: quantityList.prefault([]).describe("From S, Sz, N, parity, Z3 and so on."),
  ...startFields,
  terms: termList.describe("The Hamiltonian is their sum."),
  mpoTolerance: real("a number between 0 and 1", (value) => value > 0 && value < 1)
    .optional()
    .describe(
      "On an infinite chain: the error of a long-range coupling, relative to the strongest. 1e-10 if left out.",
    ),
  measure: measureField,
};

/** Refuses the value at `path` on an infinite chain, if it asks for anything. */
export function checkFinite({ source, file }: Reading, path: Path, value: unknown): void {
  if (file.infinite && value)
    source.complain(path, `${path.join(".")} needs a finite chain. Remove it, or infinite.`);
}

/** The same on a finite chain. `name` says what is asked for. */
export function checkInfinite(
  { source, file }: Reading,
  path: Path,
  value: unknown,
  name = path.join("."),
): void {
  if (file.infinite === false && value)
    source.complain(
      path,
      `${name} is for infinite chains. Add infinite: true, or remove ${String(path.at(-1))}.`,
    );
}
