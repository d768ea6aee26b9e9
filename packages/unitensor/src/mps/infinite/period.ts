/** The fewest sites with which an infinite state on the CPU repeats. */

import { ruleOf } from "@unitensor/core-storage";
import type { Chain } from "../../models/chain.js";
import { integersFrom } from "../../runtime/lists.js";
import { combinations } from "../../structure/blocks.js";
import { sectorsKey } from "../../structure/space.js";
import { sameCharge } from "../../structure/structure.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { addCharges, compareLists, isZeroCharge, negatedCharge } from "../../symmetry/symmetry.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { partsOf } from "../../tensor/unitensor.js";
import { physicalLeg } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { ResidentState, turned } from "../sectors/sites.js";
import type { UnitCell } from "./cell.js";
import { schmidtValuesOf } from "./cell.js";
import { chargeOf, leadingOverlap } from "./overlap.js";
import { UniformState } from "./uniform.js";

/**
 * A state repeats if a translation costs less overlap per site than some times its least Schmidt weight, since truncation
 * may have cut two bonds differently. That allowance stays between these limits.
 */
const REPEATING = { weights: 30, least: 1e-6, most: 1e-3 };

/** The fewest sites, in multiples of `unit`, after which the tensors of a cell repeat exactly. They are on the CPU. */
export function periodOf(chain: Chain, tensors: readonly UniTensor[], unit = 1): number {
  const parts = tensors.map((own) => partsOf("period", own));
  const numbers = parts.map(({ data }) => data.toTypedArray());
  const areEqual = (i: number, j: number): boolean =>
    chain.site(i) === chain.site(j) &&
    sameCharge(parts[i].structure, parts[j].structure) &&
    sectorsKey(parts[i].structure.bonds[0].sectors) ===
      sectorsKey(parts[j].structure.bonds[0].sectors) &&
    numbers[i].every((value, k) => value === numbers[j][k]);
  for (let sites = unit; sites < chain.length; sites += unit)
    if (chain.length % sites === 0 && parts.every((_, i) => i < sites || areEqual(i, i - sites)))
      return sites;
  return chain.length;
}

/** The charges that the first sites may lack, to hold their share of those of the cell. */
function shortfallsOf(sites: readonly SiteMatrix[], period: number): Charge[] {
  const [total, own, copies] = [
    chargeOf(sites),
    chargeOf(sites.slice(0, period)),
    sites.length / period,
  ];
  return combinations(
    sites[0].rows.symmetries.map(({ modulus: order }, k) =>
      order === 0
        ? [total[k] / copies - own[k]].filter(Number.isInteger)
        : integersFrom(0, order - 1).filter(
            (shift) => (copies * (own[k] + shift) - total[k]) % order === 0,
          ),
    ),
  );
}

/** A site that faces the left, times the conjugate of a matrix on its right bond. The tensor takes the charge of that matrix. */
function closedWith(site: SiteMatrix, { blocks, columns, shift }: SectorMatrix): SiteMatrix {
  const { symmetries, base, leg } = site.rows;
  const rows = base.enlarged(
    "left",
    physicalLeg(leg.bond, addCharges(symmetries, leg.charge, shift)),
  );
  const before = rows.partnersIn(site.rows, negatedCharge(symmetries, shift));
  return new SectorMatrix({ workspace: site.workspace, end: "left", rows, columns }).write(
    (tasks, target, row) => {
      const [own, unitary] = [site.blocks[before[row]], blocks[site.partners[before[row]]]];
      if (own && unitary) tasks.multiply(target, own, unitary.adjoint.transposed);
    },
  );
}

/**
 * The same state on the first of some numbers of sites with which it repeats, or else the cell itself. If it `keepsCharges`,
 * no charge moves from one tensor to another.
 */
export async function shortestCellOf(
  op: string,
  cell: UnitCell,
  periods: readonly number[],
  {
    signal,
    keepsCharges = false,
  }: { readonly signal?: AbortSignal; readonly keepsCharges?: boolean },
): Promise<UnitCell> {
  const { state, schmidt } = cell;
  const { weights, least, most } = REPEATING;
  const floor = Math.max(least, Math.sqrt(ruleOf(schmidt.workspace.dtype).epsilon));
  const allowed = Math.min(
    most,
    Math.max(floor, weights * Math.min(...schmidtValuesOf(cell)) ** 2),
  );
  const sites = state.sites.map((_, i) => state.get("right", i));
  const chargeAt = (i: number): Charge => sites[i % sites.length].rows.leg.charge;
  for (const period of periods.filter((own) => own < sites.length && sites.length % own === 0)) {
    if (keepsCharges && sites.some((_, i) => compareLists(chargeAt(i), chargeAt(i + period)) !== 0))
      continue;
    const moved = new ResidentState([...sites.slice(period), ...sites.slice(0, period)]);
    const shifts = shortfallsOf(sites, period).filter(
      (shift) => !keepsCharges || isZeroCharge(shift),
    );
    const { perSite, vector } = await leadingOverlap(op, moved, state, shifts, { signal });
    if (!vector || 1 - perSite > allowed) continue;
    const short = new ResidentState(sites.slice(0, period).map(turned));
    short.set(period - 1, closedWith(short.get("left", period - 1), vector));
    return await (
      await UniformState.fromCell(op, { state: short, schmidt: schmidt.scaled(1) })
    ).cell(op, signal);
  }
  return cell;
}
