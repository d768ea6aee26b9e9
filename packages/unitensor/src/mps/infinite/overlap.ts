/** The overlap of two infinite states on the CPU. */

import { ruleOf } from "@unitensor/core-storage";
import { randomBuffer } from "../../krylov/eigensearch.js";
import { modulus } from "../../runtime/complex.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { addCharges, compareLists, zeroCharge } from "../../symmetry/symmetry.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState, SiteMatrix } from "../sectors/sites.js";
import type { UnitCell } from "./cell.js";
import { chargesBetween, transferMatrix } from "./transfer.js";
import type { ModeOptions } from "./transfer-solvers.js";
import { leadingMode, mayExceed } from "./transfer-solvers.js";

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
export async function leadingOverlap(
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
