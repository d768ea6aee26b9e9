/** The keys `length` and `lattice` of a model file. */
import { z } from "zod";
import { type Lattice, lattice } from "../../models/lattice.js";
import { siteOrders } from "../../models/site-order.js";
import { latticeKinds } from "../../models/unit-cell.js";
import { choice, flag, formula, list, mustBe, oneOrMore, real, record, whole } from "./fields.js";
import type { Source } from "./source.js";

const points = list(oneOrMore(real(), "a point, as [x, y]"), "a list of points, each as [x, y]");

export const latticeField = record({
  kind: choice(latticeKinds).optional(),
  vectors: points.optional().describe("In place of kind: one or two lattice vectors."),
  basis: points.optional().describe("With vectors: the position of each site of a cell."),
  size: oneOrMore(whole(1), "a list of lengths, such as [8, 4]").describe(
    "The cells along each direction.",
  ),
  periodic: oneOrMore(flag, "a list with true or false for each direction").optional(),
  shift: real("a whole number", Number.isSafeInteger)
    .optional()
    .describe("The cells along the first direction by which a turn around the second moves on."),
  order: z
    .union(
      [choice(siteOrders), list(whole(0), "a list of sites")],
      mustBe(`one of ${siteOrders.join(", ")}, or a list of sites`),
    )
    .optional()
    .describe("How the chain runs through the sites."),
  // It is evaluated with the terms, so that a quench may change it.
  flux: oneOrMore(formula("an angle"), "a list with an angle for each direction")
    .optional()
    .describe("For each direction, the phase of a particle that goes once around it."),
  fluxQuantity: z
    .string(mustBe("the name of a quantity, such as Sz"))
    .optional()
    .describe("What the flux couples to: N if the sites have it, and otherwise Sz."),
});

interface LatticeKeys {
  readonly length?: number;
  readonly lattice?: z.output<typeof latticeField>;
  readonly infinite?: boolean;
}

export function latticeOf(
  source: Source,
  { length, lattice: given, infinite }: LatticeKeys,
): Lattice | undefined {
  const [hasLength, hasLattice] = ["length", "lattice"].map((key) => source.at(key) !== undefined);
  if (hasLength && hasLattice)
    return source.complain(["lattice"], "both length and lattice are given. Keep one.");
  if (!hasLength && !hasLattice)
    return source.complain(["length"], "the number of sites is missing. Give length, or lattice.");
  if (!given)
    return length
      ? source.attempt(["length"], () => lattice("chain", { size: [length], infinite }))
      : undefined;
  const { kind, vectors, basis, flux: _, fluxQuantity: __, ...options } = given;
  if (kind && (vectors || basis))
    return source.complain(
      ["lattice", "kind"],
      "a lattice has either a kind, or vectors and a basis of its own. Keep one.",
    );
  const cell = kind ?? (vectors && { vectors, basis });
  if (cell === undefined)
    return source.complain(
      ["lattice", "kind"],
      `lattice.kind is missing. Give one of ${latticeKinds.join(", ")}, or vectors of your own.`,
    );
  return source.attempt(["lattice"], () => lattice(cell, { ...options, infinite }));
}
