/** The forms in which a model file writes operators and terms. */
import type { Tensor } from "@unitensor/core-tensor";
import { z } from "zod";
import type { SiteOperator } from "../../models/site.js";
import {
  choice,
  complex,
  type Field,
  flag,
  formula,
  list,
  mustBe,
  oneOrMore,
  real,
  record,
  whole,
} from "./fields.js";

/** A number or an expression, or two of them as a real and an imaginary part. */
export type Coefficient = z.output<typeof coefficient>;
export type RepeatedTerm = z.output<typeof repeatedTerm>;
/** An operator that is plain data. */
export type WrittenOperator = Exclude<SiteOperator, Tensor>;

const part = formula("a finite number or an expression");
export const coefficient = z.union(
  [part, z.tuple([part, part])],
  mustBe("a finite number, an expression, or [re, im]"),
);
export const matrix = list(list(complex, "a row of numbers"), "a list of rows");
export const operator: Field<WrittenOperator> = z.union(
  [z.string(), matrix.min(1)],
  mustBe("the name of an operator, such as Sz, or a matrix"),
);
export const operators = oneOrMore(operator, "a list of operators, such as [Sz]");
export const operatorPair = z.tuple(
  [operator, operator],
  mustBe("a pair of operators, such as [Sz, Sz]"),
);

/** What results call an operator. */
export const labelOf = (own: WrittenOperator): string =>
  typeof own === "string" ? own : JSON.stringify(own);

/** The keys that choose some bonds of the lattice. */
export const bondFields = {
  neighbour: whole(1)
    .optional()
    .describe("On bonds: 1 for nearest neighbours, 2 for the next distance, and so on."),
  direction: whole(0)
    .optional()
    .describe("On bonds: only those along one line, counted from 0 by angle."),
  displacement: oneOrMore(
    real("a whole number", Number.isSafeInteger),
    "a list of whole numbers, such as [1, 0]",
  )
    .optional()
    .describe("On bonds: the cells from the first site to the second, in place of neighbour."),
  basis: oneOrMore(whole(0), "a list of places in the cell, such as [0, 1]")
    .optional()
    .describe(
      "With displacement: the places of the two sites in their cells. On sites: only those at these places.",
    ),
};

export const repeatedTerm = record({
  on: choice(["sites", "bonds", "pairs"]).describe(
    "Every site, every pair of neighbours, or every two sites.",
  ),
  ops: operators.describe("The operators: any number on a site, and otherwise one for each end."),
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
  ...bondFields,
  within: real("a positive distance", (value) => value > 0)
    .optional()
    .describe("On pairs: only those up to this distance. All that matter if left out."),
});

/** The reader checks terms one by one, so that a mistake in one does not hide the others. */
export const term = z.unknown();
export const termList = list(term, "a list of at least one term").min(1);
