import { UnitensorError } from "@unitensor/core-tensor";
import { areInvariant } from "../models/invariants.js";
import { siteVectors } from "../models/site-state.js";
import { sectorOf } from "../mps/states/sector.js";
import { hasSpin } from "../symmetry/symmetry.js";
import type { Problem } from "./task.js";
import { skipsGround } from "./task.js";

/** More would delay the start of a run. */
const MAX_TERMS = 20_000;

/** What conserving the total spin would gain, if a search for the ground state conserves only Sz and could conserve S. */
export function spinHint({ chain, lattice, terms, jobs, state }: Problem): string | undefined {
  const { conserve } = chain;
  if (!conserve.includes("Sz") || terms.length > MAX_TERMS || skipsGround(jobs)) return undefined;
  // A large spin needs more states with S, and an infinite chain can have none.
  const { Sz } = sectorOf("model", chain, siteVectors("model", chain, state));
  if (Math.abs(Sz) > (lattice.infinite ? 0 : 1)) return undefined;
  const names = conserve.map((name) => (name === "Sz" ? "S" : name));
  try {
    const invariant = chain.conserving(names);
    const extent = lattice.infinite ? "infinite" : "finite";
    if (!hasSpin(invariant.symmetries) || !areInvariant("model", invariant, terms, extent))
      return undefined;
  } catch (error) {
    if (error instanceof UnitensorError) return undefined;
    throw error;
  }
  return `The terms conserve the total spin. With conserve: [${names.join(", ")}] and its value in sector, each multiplet stands for 3 to 5 states, and a large run is several times as fast.`;
}
