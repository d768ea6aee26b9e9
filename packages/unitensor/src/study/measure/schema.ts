/** The key `measure` of a model file. */

import { z } from "zod";
import { MAX_SITES } from "../../models/chain.js";
import { MAX_MODES } from "../../mps/infinite/mps.js";
import {
  flag,
  list,
  mapOf,
  mustBe,
  oneOrMore,
  positive,
  real,
  record,
  whole,
} from "../file/fields.js";
import { bondFields, operator, operatorPair, operators, termList } from "../file/term-schema.js";

export type Measure = z.output<typeof measureField>;

/** How far correlations go on an infinite chain. */
export const DEFAULT_DISTANCE = 100;
/** Each entry of pair correlations and of the mutual information takes far more work than one of a matrix of correlations. */
export const MAX_PAIRS = 400;

const site = whole(0, MAX_SITES);
const momentumList = list(oneOrMore(real(), "a number, or [x, y]"), "a list of momenta").min(1);

/** A key that is added must have no default, or old run folders would not match. */
export const measureField = record({
  local: operators.prefault([]),
  correlations: list(
    z.union(
      [
        operatorPair,
        record({
          ops: operatorPair,
          string: operator.optional().describe("It stands on every site between the two."),
        }),
      ],
      mustBe("a pair of operators, such as [Sz, Sz]"),
    ),
    "a list of pairs, such as [[Sz, Sz]]",
  ).default([]),
  entropy: flag.default(false),
  spectrum: flag.default(false).describe("The Schmidt values of the middle bond, by charge."),
  variance: flag.default(false),
  distance: whole(1, 1e5).optional().describe("How far correlations go on an infinite chain."),
  observables: mapOf(termList, "a mapping from names to lists of terms")
    .optional()
    .describe("The expectation value of each sum of terms."),
  pairCorrelations: mapOf(
    record({
      terms: termList.describe("Their sites 0 and 1 stand for the ends of a bond."),
      ...bondFields,
    }),
    "a mapping from names to { terms }",
  )
    .optional()
    .describe("The correlations of an operator on bonds with its conjugate."),
  structureFactors: list(operatorPair, "a list of pairs, such as [[Sz, Sz]]")
    .optional()
    .describe("The Fourier transforms of these correlations."),
  momenta: momentumList
    .optional()
    .describe("For structure factors and spectral functions. Those of the lattice if left out."),
  renyi: oneOrMore(positive, "a list of indices, such as [2]")
    .optional()
    .describe("The Rényi entropies of every cut, and of the intervals."),
  intervals: list(
    z.tuple([site, site], mustBe("a first and a last site")),
    "a list such as [[4, 7]]",
  )
    .optional()
    .describe("The entropy of the sites from a first to a last."),
  densityMatrices: list(oneOrMore(site, "a list of sites"), "a list such as [[3, 4]]")
    .optional()
    .describe("The reduced density matrix of each list of sites."),
  mutualInformation: flag.optional().describe("That of every two sites."),
  bondEnergies: flag
    .optional()
    .describe(
      "The energy of the terms on each two sites. A lattice in the plane has it with local, or with --out.",
    ),
  transferSpectrum: z
    .union(
      [flag, whole(1, MAX_MODES)],
      mustBe(`true, or a number of eigenvalues from 1 to ${MAX_MODES}`),
    )
    .optional()
    .describe(
      "Of an infinite ground state: so many eigenvalues of each charge, and an extrapolated correlation length.",
    ),
  echo: flag.optional().describe("The overlap with the start, along a quench."),
}).prefault({});
