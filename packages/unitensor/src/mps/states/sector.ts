/** A start for a run of which only the conserved quantities are given. */

import { describe, invalidArgument, isRecord, suggest } from "@unitensor/core-storage/validation";
import { type Chain, checkChain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import type { SiteVector } from "../../models/site-state.js";
import type { Extent } from "../../models/terms.js";
import { couplingsOf } from "../../structure/fusion-trees.js";
import { addCharges, type Charge, hasSpin, SU2, zeroCharge } from "../../symmetry/symmetry.js";
import { nearlyEvenFillings, pathThrough } from "./fillings.js";

/** The total of each conserved quantity by its name, in the units of its operator: `Sz` and `S` are the spin, and not twice that. */
export type QuantumNumbers = Readonly<Record<string, number>>;

/** What a charge of 1 stands for. It is 1, unless the quantity has an operator of its name that says otherwise. */
export function unitOf(op: string, chain: Chain, k: number): number {
  if (chain.symmetries[k] === SU2) return 1 / 2;
  const name = chain.conserve[k];
  const sites = new Set(Array.from({ length: chain.length }, (_, i) => chain.site(i)));
  const pairs = [...sites]
    .filter((site) => site.has(name))
    .flatMap((site) =>
      site.charges.map((charge, s) => [charge[k], site.operator(op, name).matrix[s][s].re]),
    );
  const [charge, value] = pairs.find(([own]) => own !== 0) ?? [1, 1];
  const fits = value !== 0 && pairs.every(([own, mean]) => own * value === mean * charge);
  return fits && chain.symmetries[k].modulus === 0 ? value / charge : 1;
}

/** @throws {ModelError} If it names a quantity that is not conserved. */
export function checkSector(op: string, chain: Chain, sector: QuantumNumbers): void {
  checkChain(op, chain);
  if (!isRecord(sector) || !Object.values(sector).every(Number.isFinite))
    throw invalidArgument(op, "the sector", "a number for each name, such as { Sz: 0 }", sector);
  const stray = Object.keys(sector).find((name) => !chain.conserve.includes(name));
  if (stray === "Sz" && hasSpin(chain.symmetries))
    throw new ModelError(
      "UNKNOWN_QUANTITY",
      `${op}: the sector has "Sz", but the total spin is conserved. Give that as S in its place.`,
    );
  if (stray !== undefined)
    throw new ModelError(
      "UNKNOWN_QUANTITY",
      `${op}: the sector has ${describe(stray)}, which is not conserved. Add it to conserve. ${chain.conserve.length > 0 ? suggest(stray, chain.conserve) : ""}`.trim(),
    );
}

/** The charge with some totals, where those that are left out are zero. It may be no whole number. */
export function chargeOfSector(op: string, chain: Chain, sector: QuantumNumbers): number[] {
  checkSector(op, chain, sector);
  return chain.conserve.map((name, k) =>
    Object.hasOwn(sector, name) ? sector[name] / unitOf(op, chain, k) : 0,
  );
}

export const sectorOfCharge = (op: string, chain: Chain, charge: Charge): QuantumNumbers =>
  Object.fromEntries(chain.conserve.map((name, k) => [name, charge[k] * unitOf(op, chain, k)]));

/** That of a product state. */
export function sectorOf(op: string, chain: Chain, vectors: readonly SiteVector[]): QuantumNumbers {
  const { symmetries } = chain;
  const total = vectors.reduce(
    (sum, [{ state }], i) => addCharges(symmetries, sum, chain.site(i).charges[state]),
    zeroCharge(symmetries),
  );
  return sectorOfCharge(op, chain, total);
}

function spinRange(chain: Chain, extent: Extent): string {
  if (extent === "infinite")
    return "A unit cell has S: 0, and so needs an even number of half-integer spins.";
  const sites = Array.from({ length: chain.length }, (_, i) => chain.site(i));
  const most = sites.reduce((sum, { spins }) => sum + Math.max(...spins), 0);
  const hasFixedSpins = sites.every(({ spins }) => new Set(spins).size === 1);
  return hasFixedSpins
    ? `The total spin goes from ${couplingsOf(sites.map(({ spins }) => spins[0]))[0] / 2} to ${most / 2}, in whole steps.`
    : "The total spin is at most that of the unpaired spins together, and differs from that by a whole number.";
}

/**
 * The name of each site's state in the product state that spreads a sector's quantities most evenly, or with SU(2) in such a fusion path. Run folders
 * depend on which one that is.
 *
 * @throws {ModelError} If a quantity is missing, or no state has those values.
 */
export function evenProduct(
  op: string,
  chain: Chain,
  sector: QuantumNumbers,
  extent: Extent = "finite",
): string[] {
  checkSector(op, chain, sector);
  const { conserve, symmetries } = chain;
  const missing = conserve.find((name) => !Object.hasOwn(sector, name));
  if (missing !== undefined)
    throw new ModelError(
      "UNKNOWN_QUANTITY",
      `${op}: the sector lacks ${describe(missing)}. Give a value for each conserved quantity.`,
    );
  const units = conserve.map((_, k) => unitOf(op, chain, k));
  const exact = conserve.map((name, k) => sector[name] / units[k]);
  const charge = exact.map((value) => Math.round(value) + 0);
  // An expression such as 0.1 * 30 has a rounding error.
  const isWhole = exact.every((value, k) => Math.abs(value - charge[k]) < 1e-9);
  const isInRange = symmetries.every(
    ({ modulus }, k) => modulus === 0 || (charge[k] >= 0 && charge[k] < modulus),
  );
  const fillings = isWhole && isInRange ? nearlyEvenFillings(chain, charge, extent) : undefined;
  if (fillings === undefined) {
    const hint =
      hasSpin(symmetries) && isInRange
        ? spinRange(chain, extent)
        : isInRange
          ? "Check that each value is in range, and whole or half as the sites allow."
          : "A quantity that is counted modulo n goes from 0 to n − 1, so an even parity is 0 and an odd one is 1.";
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: no state of ${chain} has ${describe(sector)}. ${hint}`,
    );
  }
  const states = pathThrough(fillings, ({ offsets }) =>
    Math.hypot(...offsets.map((offset, k) => offset * units[k])),
  );
  return states.map((state, i) => chain.site(i).states[state]);
}
