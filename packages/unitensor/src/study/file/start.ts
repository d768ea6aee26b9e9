/** The keys `state` and `sector` of a model file, which give the start. */

import { describe } from "@unitensor/core-storage/validation";
import { z } from "zod";
import type { Chain } from "../../models/chain.js";
import { pathOfProduct, type SiteState, siteVector, siteVectors } from "../../models/site-state.js";
import { firstSpin } from "../../mps/states/product.js";
import {
  checkSector,
  evenProduct,
  type QuantumNumbers,
  sectorOf,
} from "../../mps/states/sector.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import {
  complex,
  list,
  mapOf,
  mustBe,
  oneOrMore,
  type Parsed,
  real,
  record,
  whole,
  word,
} from "./fields.js";
import type { Source } from "./source.js";

const OP = "model";
export type StartKeys = Partial<Parsed<typeof startFields>> & { readonly infinite?: boolean };
type Entry = NonNullable<StartKeys["state"]>[number];

const count = whole(0).optional();
const entry = z.union(
  [
    word("a name"),
    record({ direction: z.tuple([real(), real(), real()], mustBe("[x, y, z]")), count }),
    record({ amplitudes: list(complex, "a number for each state of the site"), count }),
    record({ file: word("the path of a saved state") }),
    mapOf(whole(0), "a count"),
  ],
  mustBe("the name of a state such as up, or one with a count such as { up: 10 }"),
);

export const startFields = {
  state: oneOrMore(entry, "a list of states, such as [up, down]")
    .optional()
    .describe(
      "The start, which fixes what is conserved: states that are repeated to fill the chain, or { file } with a saved state.",
    ),
  sector: mapOf(real(), "a mapping from conserved quantities to their totals, such as { Sz: 0 }")
    .optional()
    .describe("In place of state: the total of each conserved quantity."),
};

/** A state, and the number of sites in a row that have it. */
function runOf(given: Entry): [state: SiteState, count: number] | undefined {
  if (typeof given === "string") return [given, 1];
  const { count: sites = 1, ...state } = given as { count?: number };
  if (Object.values(state).some(Array.isArray)) return [state as SiteState, sites];
  // A mapping does not keep the order of keys that are numbers.
  return Object.keys(given).length === 1
    ? (Object.entries(given)[0] as [string, number])
    : undefined;
}

function productOf(
  source: Source,
  chain: Chain,
  entries: readonly Entry[],
): SiteState[] | undefined {
  const before = source.complaints;
  const runs = entries.map(
    (given, k) =>
      runOf(given) ??
      source.complain(["state", k], "each count stands alone, as in [{ up: 10 }, { down: 10 }]."),
  ) as [SiteState, number][];
  if (source.complaints > before) return undefined;
  const length = runs.reduce((sum, [, sites]) => sum + sites, 0);
  if (length === 0 || length > chain.length)
    return source.complain(
      ["state"],
      `state has ${length} entries for ${chain.length} sites. Give at least one, and at most one for each site.`,
    );
  const pattern = runs.flatMap(([, sites], k) => Array<number>(sites).fill(k));
  const states = Array.from({ length: chain.length }, (_, i) => {
    const k = pattern[i % length];
    source.attempt(["state", k], () => siteVector(OP, chain.site(i), runs[k][0]));
    return runs[k][0];
  });
  if (source.complaints > before) return undefined;
  if (!hasSpin(chain.symmetries)) return states;
  const path = source.attempt(["state"], () =>
    pathOfProduct(OP, chain, siteVectors(OP, chain, states)),
  );
  return path?.map((vector, i) => ({
    amplitudes: chain
      .site(i)
      .states.map((_, own) => vector.find(({ state }) => state === own)?.amplitude ?? 0),
  }));
}

export function checkAgreement(
  source: Source,
  chain: Chain,
  states: readonly SiteState[],
  sector: QuantumNumbers,
): void {
  checkSector(OP, chain, sector);
  const own = sectorOf(OP, chain, siteVectors(OP, chain, states));
  for (const name of Object.keys(sector).filter((key) => Math.abs(own[key] - sector[key]) > 1e-9))
    source.complain(
      ["sector", name],
      `sector has ${name} = ${describe(sector[name])}, but state has ${own[name]}. Change one, or leave state out.`,
    );
}

/** The state of each site in the start, or with a total spin its step on a fusion path, unless there is a mistake. */
export function startOf(
  source: Source,
  chain: Chain,
  { state, sector, infinite }: StartKeys,
): SiteState[] | undefined {
  const key = source.at("state") === undefined ? "sector" : "state";
  const states =
    key === "sector"
      ? sector &&
        source.attempt([key], () =>
          evenProduct(OP, chain, sector, infinite ? "infinite" : "finite"),
        )
      : state && productOf(source, chain, state);
  if (states && infinite)
    source.attempt([key], () => firstSpin(OP, chain, siteVectors(OP, chain, states)));
  if (states && sector && key === "state")
    source.attempt(["sector"], () => checkAgreement(source, chain, states, sector));
  return states;
}

/** This needs no sites, and so is checked even if those have a mistake. */
export function checkStartIsGiven(source: Source): void {
  if (source.at("state") === undefined && source.at("sector") === undefined)
    source.complain(
      ["state"],
      "state is missing. Give a list of states, such as [up, down], or a sector, such as { Sz: 0 }.",
    );
}
