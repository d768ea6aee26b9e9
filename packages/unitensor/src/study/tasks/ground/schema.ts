import { z } from "zod";
import {
  choice,
  type Field,
  flag,
  list,
  mustBe,
  nonNegative,
  type Parsed,
  record,
  whole,
} from "../../file/fields.js";
import { truncationField } from "../../file/truncation.js";

/** The levels are found together, since a later one may turn out to be the lowest. */
export type GroundKeys = Parsed<typeof fields> & { readonly excited: number };

const scheduled = (field: Field<number>): Field<number | number[]> =>
  z.union(
    [field, list(field, "a list of at least one number").min(1)],
    mustBe("a number, or a list with one for each sweep"),
  );

export const fields = {
  dmrg: record({
    truncate: truncationField(scheduled).optional(),
    method: choice(["one-site", "two-site", "vumps"])
      .optional()
      .describe(
        "If left out, each step takes the cheaper, and an infinite chain goes over to vumps where that pays.",
      ),
    maxSweeps: whole(1).optional(),
    tolerance: nonNegative.optional().describe("On the energy. 0 runs every sweep."),
    eigensolver: record({
      krylovDim: whole(2).optional(),
      restarts: whole(0).optional(),
    }).optional(),
    mixer: flag.optional(),
    search: flag
      .optional()
      .describe("With false, stays near the start, and looks for no lower state."),
    extrapolate: flag.optional(),
  })
    .prefault({})
    .describe("The solver's settings. Most runs need only truncate.maxDim."),
};
