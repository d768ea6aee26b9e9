import type { z } from "zod";
import { choice, flag, nonNegative, record, whole } from "../../file/fields.js";

export type PepsFile = NonNullable<z.output<typeof field>>;
export type PepsKeys = { readonly peps?: PepsFile };

export const field = record({
  bondDim: whole(1).describe("The states on a bond between two sites."),
  environmentDim: whole(1)
    .optional()
    .describe("During the optimisation. If left out, 3 bondDim², and at least 16."),
  finalEnvironmentDim: whole(1)
    .optional()
    .describe(
      "For the energy and all measurements. If left out, twice environmentDim, and at least its default.",
    ),
  symmetry: choice(["C4v"])
    .optional()
    .describe("Takes one real tensor with the symmetry of the square for all sites."),
  rotateSublattice: flag.optional().describe("Turns every second spin by π about y."),
  tolerance: nonNegative
    .optional()
    .describe("The fall of the energy per site over ten iterations that counts as none."),
  maxIterations: whole(1).optional(),
})
  .optional()
  .describe("The ground state of the infinite plane, whose unit cell is the lattice.");
