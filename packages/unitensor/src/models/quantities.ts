/** What the names in `conserve` mean on some kinds of site. */

import { describe, suggest } from "@unitensor/core-storage/validation";
import { QUANTITY_SYNONYMS } from "../runtime/synonyms.js";
import { SU2, Zn } from "../symmetry/symmetry.js";
import { ModelError } from "./errors.js";
import { spinsOfStates } from "./multiplets.js";
import type { Conserved, Site } from "./site.js";
import type { SiteType } from "./site-types.js";

/** The quantity that entry `index` of `conserve` names, on these kinds of site. */
export function conservedOn(types: readonly SiteType[], name: string, index: number): Conserved {
  const refuse = (reason: string): ModelError =>
    new ModelError(
      "UNKNOWN_QUANTITY",
      `sites: these sites cannot conserve ${describe(name)}. ${reason}`,
      index,
    );
  const [symmetry, ...others] = types.flatMap((type) => type.quantities.get(name)?.symmetry ?? []);
  if (others.some((other) => other.name !== symmetry.name))
    throw refuse("Give it the same modulus on every kind of site.");
  if (symmetry) return { symmetry, chargesOn: (type) => type.quantities.get(name)?.charges };

  const known = new Set(types.flatMap(({ quantities }) => [...quantities.keys()]));
  if (name === "S" && known.has("Sz")) {
    const odd = types.find((type) => spinsOfStates(type) === undefined);
    if (odd === undefined)
      return { symmetry: SU2, chargesOn: (type) => type.quantities.get("Sz")?.charges };
    throw refuse(
      `List the states of ${describe(odd.name)} multiplet by multiplet, each descending in Sz, whose charge is twice the spin's, and with a positive S+.`,
    );
  }
  // What is counted modulo n: particles, or without any, the steps down from the highest spin.
  const chargesOn: Conserved["chargesOn"] = ({ quantities }) =>
    known.has("N")
      ? quantities.get("N")?.charges
      : quantities.get("Sz")?.charges.map((m, _, [top]) => Math.floor((top - m) / 2));
  const canCount = known.has("N") || known.has("Sz");
  const modulus = name === "parity" ? 2 : Number(/^Z([1-9]\d{0,3})$/.exec(name)?.[1]);
  if (canCount && modulus >= 2) return { symmetry: Zn(modulus), chargesOn };
  const derived = [...(known.has("Sz") ? ["S"] : []), ...(canCount ? ["parity", "Z3"] : [])];
  throw refuse(suggest(name, [...known, ...derived], QUANTITY_SYNONYMS));
}

/** Refuses a quantity that differs within a multiplet, and so is not conserved together with the total spin. */
export function checkMultiplets(
  { charges, spins, projections, bond }: Site,
  conserve: readonly string[],
): void {
  const index = bond.symmetries.findIndex(
    (symmetry, k) =>
      symmetry !== SU2 &&
      charges.some(
        (charge, state) => projections[state] < spins[state] && charge[k] !== charges[state - 1][k],
      ),
  );
  if (index < 0) return;
  throw new ModelError(
    "UNKNOWN_QUANTITY",
    `sites: ${describe(conserve[index])} differs between the states of a multiplet, and so cannot be conserved beside "S". Keep one of the two.`,
    index,
  );
}
