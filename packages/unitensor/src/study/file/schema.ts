/** The shape of a model file. What the values mean is checked by the library, in `point.ts`. */
import type { Complex } from "@unitensor/core-tensor";
import { z } from "zod";
import type { Truncation } from "../../linalg/truncation.js";
import type { SiteKind } from "../../models/chain.js";
import { type LatticeKind, latticeKinds } from "../../models/lattice.js";
import type { DmrgOptions } from "../../mps/dmrg/options.js";
import {
  choice,
  type Field,
  flag,
  formula,
  list,
  mustBe,
  type NumberFields,
  numberFields,
  oneOrMore,
  record,
  word,
} from "./fields.js";

/** A number or an expression, or two of them as a real and an imaginary part. */
export type Coefficient = number | string | readonly [number | string, number | string];

export interface RepeatedTerm {
  readonly on: "sites" | "bonds" | "pairs";
  readonly ops: string[];
  readonly coefficient?: Coefficient;
  readonly coefficients?: Coefficient[];
  readonly plusConjugate?: boolean;
  readonly neighbour?: number;
  readonly direction?: number;
  readonly within?: number;
}

export type Range = {
  readonly from: number;
  readonly to: number;
  readonly step?: number;
  readonly count?: number;
};

export interface Measure {
  readonly local: string[];
  readonly correlations: [string, string][];
  readonly entropy: boolean;
  readonly spectrum: boolean;
  readonly variance: boolean;
  readonly distance?: number;
}

const METHODS = ["tdvp", "tdvp-one-site", "tebd", "tebd-fourth-order"] as const;

export interface QuenchFile {
  readonly from?: "ground" | "state";
  readonly parameters?: Record<string, Coefficient>;
  readonly terms?: unknown[];
  readonly apply?: unknown[];
  readonly time: number;
  readonly step?: number;
  readonly steps?: number;
  readonly every: number;
  readonly imaginary: boolean;
  readonly method: (typeof METHODS)[number];
  readonly truncate?: Truncation;
}

export interface ModelFile {
  readonly $schema?: string;
  readonly title?: string;
  readonly parameters?: Record<string, Coefficient>;
  readonly scan?: Record<string, number[] | Range>;
  readonly seed: number;
  readonly site: SiteKind[];
  readonly nMax?: number;
  readonly length?: number;
  readonly lattice?: {
    readonly kind: LatticeKind;
    readonly size: number[];
    readonly periodic?: boolean[];
  };
  readonly infinite: boolean;
  readonly conserve: string[];
  /** Each entry is a name, or gives names with their counts. */
  readonly state: (string | Record<string, number>)[];
  readonly terms: unknown[];
  readonly dmrg: Pick<
    DmrgOptions,
    "truncate" | "maxSweeps" | "tolerance" | "eigensolver" | "mixer" | "extrapolate"
  >;
  readonly excited: number;
  readonly quench?: QuenchFile;
  readonly measure: Measure;
}

export type Fields = { readonly [Key in keyof ModelFile]-?: Field<ModelFile[Key]> };

const part = formula("a finite number or an expression");
export const coefficient: Field<Coefficient> = z.union(
  [part, z.tuple([part, part])],
  mustBe("a finite number, an expression, or [re, im]"),
);
const operatorName = z.string(mustBe("the name of an operator, such as Sz"));
const operatorNames = oneOrMore(operatorName, "a list of operators, such as [Sz]");
const mapOf = <Output>(value: Field<Output>, expected: string): Field<Record<string, Output>> =>
  z.record(z.string(), value, mustBe(expected));
const parameterMap = mapOf(coefficient, "a mapping from names to values, such as { J: 1 }");

export function repeatedTerm({ whole, real }: NumberFields): Field<RepeatedTerm> {
  return record({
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
}

function siteField({ whole, real, complex }: NumberFields): Field<SiteKind[]> {
  const names = list(word("the name of a state"), "a list of names");
  const matrix = list(list(complex, "a row of numbers"), "a list of rows");
  const definition = record({
    name: word("a name"),
    states: names,
    operators: mapOf<(number | Complex)[][]>(matrix, "a mapping from names to matrices"),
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
  const name = z
    .string()
    .meta({ examples: ["spin-1/2", "spin-1", "spin-3/2", "fermion", "electron", "boson"] });
  return oneOrMore(z.union([name, definition], mustBe(expected)) as Field<SiteKind>, expected);
}

function truncation<Value>(
  { whole, real }: NumberFields,
  each: (field: Field<number>) => Field<Value>,
): Field<{ [Rule in keyof Truncation]?: Value }> {
  const bound = real("a number of at least 0", (value) => value >= 0);
  return record({
    maxDim: each(whole(1)).optional().describe("The most states on a bond."),
    minDim: each(whole(1)).optional(),
    maxDiscardedWeight: each(bound).optional(),
    minSingularValue: each(bound).optional(),
    minPerSector: each(whole(0)).optional(),
    keepMultiplets: each(bound).optional(),
  });
}

/** With `term`, which an editor needs, terms are checked too. The reader checks them one by one. */
export function fieldsOf(numbers: NumberFields, term: Field<unknown> = z.unknown()): Fields {
  const { whole, real } = numbers;
  const positive = real("a positive number", (value) => value > 0);
  const terms = list(term, "a list of at least one term").min(1);
  const scheduled = (field: Field<number>): Field<number | number[]> =>
    z.union(
      [field, list(field, "a list of at least one number").min(1)],
      mustBe("a number, or a list with one for each sweep"),
    );
  const range = record({
    from: real(),
    to: real(),
    step: positive.optional(),
    count: whole(2).optional(),
  });
  const values = "a list of numbers, or { from, to, step }";
  return {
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
    seed: real(
      "a whole number from 0 to 2^32 - 1",
      (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32,
    )
      .prefault(0)
      .describe("For random() and for the noise of the mixer."),
    site: siteField(numbers).describe("The kind of site. A list is repeated to fill the chain."),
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
      .describe("From Sz, N, parity, Z3 and so on."),
    state: oneOrMore(
      z.union(
        [word("a name"), mapOf(whole(0), "a count")],
        mustBe("the name of a state such as up, or one with a count such as { up: 10 }"),
      ),
      "a list of states, such as [up, down]",
    ).describe("The start, repeated to fill the chain. It fixes what is conserved."),
    terms: terms.describe("The Hamiltonian is their sum."),
    dmrg: record({
      truncate: truncation(numbers, scheduled).optional(),
      maxSweeps: whole(1).optional(),
      tolerance: real("a number of at least 0", (value) => value >= 0)
        .optional()
        .describe("On the energy. 0 runs every sweep."),
      eigensolver: record({
        krylovDim: whole(2).optional(),
        restarts: whole(0).optional(),
      }).optional(),
      mixer: flag.optional(),
      extrapolate: flag.optional(),
    })
      .prefault({})
      .describe("The solver's settings. Most runs need only truncate.maxDim."),
    excited: real(
      "a whole number from 0 to 100",
      (value) => Number.isInteger(value) && value >= 0 && value <= 100,
    )
      .prefault(0)
      .describe("How many excited states to find."),
    quench: record({
      from: choice(["ground", "state"])
        .optional()
        .describe("The ground state if the quench changes anything, and otherwise the start."),
      parameters: parameterMap.optional().describe("Their values during the evolution."),
      terms: terms.optional().describe("The Hamiltonian during the evolution."),
      apply: list(z.unknown(), "operators with their sites, such as [S+, 5]")
        .min(1)
        .optional()
        .describe("Acts on the state first."),
      time: positive,
      step: positive.optional(),
      steps: whole(1).optional(),
      every: whole(1).prefault(1).describe("The steps between measurements."),
      imaginary: flag.default(false).describe("Applies exp(-time H)."),
      method: choice(METHODS).default("tdvp"),
      truncate: truncation(numbers, (field) => field).optional(),
    })
      .optional()
      .describe("Evolution in time."),
    measure: record({
      local: operatorNames.prefault([]),
      correlations: list(
        z.tuple([operatorName, operatorName], mustBe("a pair of operators, such as [Sz, Sz]")),
        "a list of pairs, such as [[Sz, Sz]]",
      ).default([]),
      entropy: flag.default(false),
      spectrum: flag.default(false).describe("The Schmidt values of the middle bond, by charge."),
      variance: flag.default(false),
      distance: real(
        "a whole number from 1 to 100000",
        (value) => Number.isInteger(value) && value >= 1 && value <= 1e5,
      )
        .optional()
        .describe("How far correlations go on an infinite chain."),
    }).prefault({}),
  };
}

/** The JSON Schema of a model file, for editors. */
export function jsonSchema(): object {
  const numbers = numberFields(new Map());
  const term = z.union([
    repeatedTerm(numbers),
    z.array(coefficient).describe("A coefficient, then operators, each followed by its site."),
  ]);
  return z.toJSONSchema(record(fieldsOf(numbers, term)).meta({ title: "A unitensor model" }), {
    io: "input",
    target: "draft-7",
  });
}
