/**
 * An excitation with a charge is neutral together with a spectator of the opposite charge, far away on the left. With that
 * spectator in its bonds, the left half of the state joins the right half through an ordinary tensor, even under SU(2).
 */

import type { MatrixView } from "@unitensor/core-tensor/blocks";
import { cached } from "../../runtime/memo.js";
import { combinations } from "../../structure/blocks.js";
import { isTriangle, phaseOf, sixJ } from "../../symmetry/su2.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { chargeKey, compareLists, fusionOutcomes, spinOf } from "../../symmetry/symmetry.js";
import { Basis } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import type { UniformState } from "./uniform.js";

/** The states of a sector of a wider bond that come from one `sector` of the old. */
interface Piece {
  readonly sector: number;
  readonly spin: number;
  readonly start: number;
  readonly dim: number;
}

function fused(
  { symmetries, sectors }: Basis,
  spectator: Charge,
): { basis: Basis; pieces: Piece[][] } {
  const outcomes = new Map<number | string, { charge: Charge; dim: number; pieces: Piece[] }>();
  for (const [sector, { charge: old, dim }] of sectors.entries())
    for (const charge of fusionOutcomes(symmetries, old, spectator)) {
      const own = cached(outcomes, chargeKey(charge), () => ({ charge, dim: 0, pieces: [] }));
      own.pieces.push({ sector, spin: spinOf(symmetries, old), start: own.dim, dim });
      own.dim += dim;
    }
  const sorted = [...outcomes.values()].sort((a, b) => compareLists(a.charge, b.charge));
  return {
    basis: new Basis(
      symmetries,
      sorted.map(({ charge, dim }) => ({ charge, dim })),
    ),
    pieces: sorted.map(({ pieces }) => pieces),
  };
}

/** The AL of a state with a spectator, and a C before the first that gives their weights. */
export function withSpectator(
  { isometries: { left }, bonds: [first] }: UniformState,
  spectator: Charge,
): { isometries: SiteMatrix[]; bond: SectorMatrix } {
  const {
    workspace,
    rows: { symmetries },
  } = first;
  const spin = spinOf(symmetries, spectator);
  const spinIn = (basis: Basis, sector: number): number =>
    spinOf(symmetries, basis.sectors[sector].charge);
  const bonds = left.map(({ rows }) => fused(rows.base, spectator));
  const isometries = left.map((old, i) => {
    const [before, after, { leg }] = [bonds[i], bonds[(i + 1) % left.length], old.rows];
    const rows = before.basis.enlarged("left", leg);
    const site = new SectorMatrix({ workspace, end: "left", rows, columns: after.basis });
    return site.write((tasks, target, row) => {
      for (const { base, state, start } of rows.parts[row].filter(Boolean)) {
        const [near, far, own] = [spinIn(before.basis, base), spinIn(rows, row), leg.spins[state]];
        for (const [a, b] of combinations([
          before.pieces[base],
          after.pieces[site.partners[row]],
        ])) {
          if (!isTriangle(a.spin, own, b.spin)) continue;
          // The member of the site's multiplet that takes the step from a to b.
          const part = old.rows.partsOfBase[a.sector][state + (far - near - b.spin + a.spin) / 2];
          const recoupling =
            phaseOf(spin + a.spin + own + far) *
            Math.sqrt((near + 1) * (b.spin + 1)) *
            sixJ(spin, a.spin, near, own, far, b.spin);
          tasks.add(
            target.block(start + a.start, a.dim, b.start, b.dim),
            (old.blocks[part.sector] as MatrixView).block(part.start, part.dim),
            recoupling,
          );
        }
      }
    });
  });
  const [{ basis, pieces }] = bonds;
  const bond = new SectorMatrix({ workspace, end: "left", rows: basis, columns: basis }).write(
    (tasks, target, row) => {
      for (const { sector, spin: old, start, dim } of pieces[row])
        tasks.add(
          target.block(start, dim, start, dim),
          first.blocks[sector] as MatrixView,
          Math.sqrt((spinIn(basis, row) + 1) / ((old + 1) * (spin + 1))),
        );
    },
  );
  return { isometries, bond };
}
