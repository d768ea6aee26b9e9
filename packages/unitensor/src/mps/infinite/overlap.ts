/** The overlap of two infinite states, and the shortest cell with which one of them repeats. All is on the CPU. */

import { ruleOf } from "@unitensor/core-storage";
import { modulus } from "../../runtime/complex.js";
import { integersFrom } from "../../runtime/lists.js";
import { combinations } from "../../structure/blocks.js";
import type { Charge } from "../../symmetry/symmetry.js";
import {
  addCharges,
  compareLists,
  isZeroCharge,
  negatedCharge,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { physicalLeg } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { ResidentState, turned } from "../sectors/sites.js";
import type { UnitCell } from "./cell.js";
import { schmidtValuesOf } from "./cell.js";
import { chargesBetween, transferMatrix } from "./transfer.js";
import type { ModeOptions } from "./transfer-solvers.js";
import { leadingMode, mayExceed, randomBuffer } from "./transfer-solvers.js";
import { UniformState } from "./uniform.js";

/**
 * A state repeats if a translation costs less overlap per site than some times its least Schmidt weight, since truncation
 * may have cut two bonds differently. That allowance stays between these limits.
 */
const REPEATING = { weights: 30, least: 1e-6, most: 1e-3 };

/** The error of an overlap, as a power of epsilon. */
const OVERLAP_POWER = 0.62;
/** That which a mode must have between the Schmidt values of the two states. */
const LEAST_AMPLITUDE = 1e-4;

/** That of all tensors together, which is the charge that the cell holds. */
export function chargeOf(sites: readonly SiteMatrix[]): Charge {
  const { symmetries } = sites[0].rows;
  return sites.reduce(
    (total, { rows }) => addCharges(symmetries, total, rows.leg.charge),
    zeroCharge(symmetries),
  );
}

/** The leading eigenpair of the transfer matrix between two states from the right, among the matrices of some `charges`. */
async function leadingOverlap(
  op: string,
  bra: ResidentState,
  ket: ResidentState,
  charges: readonly Charge[],
  how: Pick<ModeOptions, "signal" | "accepts">,
): Promise<{ perSite: number; vector?: SectorMatrix }> {
  let best: { perSite: number; vector?: SectorMatrix } = { perSite: 0 };
  const tolerance = ruleOf(ket.sites[0].workspace.dtype).epsilon ** OVERLAP_POWER;
  for (const charge of charges) {
    using transfer = transferMatrix("right", ket, charge, bra);
    if (transfer.length === 0) continue;
    using start = randomBuffer(transfer.layout.workspace, transfer.length);
    if (!(await mayExceed(transfer, start, best.perSite ** ket.sites.length))) continue;
    const { values, vector } = await leadingMode(transfer, start, {
      op,
      score: modulus,
      tolerance,
      ...how,
    });
    const perSite = modulus(values[0]) ** (1 / ket.sites.length);
    if (perSite > best.perSite && (await how.accepts?.(vector)) !== false)
      best = { perSite, vector };
  }
  return best;
}

/** The N-th root of |⟨bra|ket⟩| on N sites, for large N. The two cells have the same length. */
export async function overlapPerSite(
  op: string,
  { state: bra, schmidt: braValues }: UnitCell,
  { state: ket, schmidt: ketValues }: UnitCell,
  signal: AbortSignal | undefined,
): Promise<number> {
  const [rows, columns] = [bra, ket].map((state) => state.get("right", 0).columns);
  if (compareLists(chargeOf(bra.sites), chargeOf(ket.sites)) !== 0) return 0;
  // States that weigh next to nothing are mostly error, and can have modes of their own that are larger than the true one.
  const accepts = async (mode: SectorMatrix): Promise<boolean> => {
    using half = braValues.times(mode);
    using weighted = half.times(ketValues);
    return (await mode.workspace.inner(weighted.buffer)).re > LEAST_AMPLITUDE ** 2;
  };
  const { perSite } = await leadingOverlap(op, bra, ket, chargesBetween(rows, columns), {
    signal,
    accepts,
  });
  return Math.min(1, perSite);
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
