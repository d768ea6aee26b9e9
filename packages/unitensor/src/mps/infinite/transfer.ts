/** The transfer matrix of a unit cell. */

import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { disposeAll } from "../../runtime/dispose.js";
import { projectionsOf } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  fusionOutcomes,
  spinOf,
  withSpin,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
import type { Basis, End } from "../sectors/basis.js";
import { STEP } from "../sectors/basis.js";
import { type BlockWriter, diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState } from "../sectors/sites.js";

/** A map between the buffers of matrices like `layout`. It lasts until a site of its cell is turned. */
export interface TransferMatrix extends Disposable {
  readonly layout: SectorMatrix;
  /** Of a buffer. One with a spin has a matrix for each member of its multiplet, of which `layout` is the first. */
  readonly length: number;
  apply(vector: WorkBuffer, image: WorkBuffer): unknown;
}

/** The sites of a cell, or what belongs to them, as one meets them from `end`. */
export const inOrderFrom = <Item>(end: End, items: readonly Item[]): Item[] =>
  end === "left" ? [...items] : items.toReversed();

/**
 * Takes a matrix M on the bond between unit cells through one of them, from `end`. Its rows belong to the bra, which is the ket if left out.
 *
 *     ┌── ket ──
 *     M    │
 *     └── bra ──
 */
export function transferMatrix(
  end: End,
  ket: ResidentState,
  charge?: Charge,
  bra = ket,
): TransferMatrix {
  const [kets, bras] = [ket, bra].map((state) =>
    inOrderFrom(
      end,
      state.sites.map((_, site) => state.get(end, site)),
    ),
  );
  const { workspace } = kets[0];
  const { symmetries } = kets[0].rows;
  const total = charge ?? zeroCharge(symmetries);
  const spin = spinOf(symmetries, total);
  const [ketBonds, braBonds] = [kets, bras].map((sites) => [
    sites[0].rows.base,
    ...sites.map(({ columns }) => columns),
  ]);
  let shift = total;
  const matrices = ketBonds.map((columns, i) => {
    // The tensors of the two states may share out their charge differently.
    if (i > 0) {
      const [own, other] = [kets, bras].map((sites) => sites[i - 1].rows.leg.charge);
      shift = addCharges(symmetries, shift, addCharges(symmetries, own, other, -1), STEP[end]);
    }
    const [form, buffer] = [{ workspace, end, rows: braBonds[i], columns }, workspace.allocate()];
    return projectionsOf(spin).map(
      (m) => new SectorMatrix({ ...form, shift: withSpin(symmetries, shift, m) }, buffer),
    );
  });
  const lists = kets.map(({ rows: ketRows, blocks, transposed }, i) => {
    const [[xs, ys], { rows, adjoint }] = [matrices.slice(i), bras[i]];
    const passing = JordanTensor.identity(rows.leg.bond.dim, spin, spinsOfBond(rows.leg.bond));
    const addTo =
      (member: number): BlockWriter =>
      (tasks, target, row) => {
        const [to, from] = [adjoint.partners[row], transposed.partners[ys[member].partners[row]]];
        const [left, right] = [adjoint.blocks[row], blocks[from]];
        if (!left || !right) return;
        const image = tasks.temporary(0, left.columns, right.columns);
        const operator = passing.inSector(end, spinOf(symmetries, rows.sectors[to].charge));
        for (const entry of operator.from(end)[member]) {
          const [part, source] = [rows.parts[to][entry.bra], ketRows.parts[from][entry.ket]];
          const matrix = part && xs[entry[end]].blocks[part.base];
          if (matrix)
            tasks.multiply(
              image.block(part.start, part.dim),
              matrix,
              right.block(source.start, source.dim),
              entry.value,
            );
        }
        tasks.multiply(target, left, image);
      };
    return workspace.record([xs[0].buffer, ys[0].buffer], (tasks) => {
      for (const [member, y] of ys.entries()) y.record(tasks, addTo(member));
    });
  });
  const between = matrices.slice(1, -1).map(([{ buffer }]) => buffer);
  const apply = (vector: WorkBuffer, image: WorkBuffer): void => {
    for (const [i, list] of lists.entries())
      list.run(between[i - 1] ?? vector, between[i] ?? image);
  };
  const length = matrices[0].reduce((sum, { flat }) => sum + flat.columns, 0);
  const release = (): void => disposeAll([...lists, ...matrices.map(([first]) => first)]);
  return { layout: matrices[0][0], length, apply, [Symbol.dispose]: release };
}

/** Takes over a transfer matrix and two matrices, and removes its fixed point: M ↦ T(M) − Σ weights[a, b] T(M)[a, b] · fixed. */
export function without(
  transfer: TransferMatrix,
  fixed: SectorMatrix,
  weights: SectorMatrix,
): TransferMatrix {
  const { workspace, flat } = transfer.layout;
  const deflate = workspace.record([flat.buffer], (tasks) => {
    const trace = tasks.temporary(0, 1, 1);
    tasks.multiply(trace, weights.flat, flat.transposed);
    tasks.multiply(flat, trace, fixed.flat, -1);
  });
  return {
    ...transfer,
    apply(vector: WorkBuffer, image: WorkBuffer): void {
      transfer.apply(vector, image);
      deflate.run(image);
    },
    [Symbol.dispose]: () => disposeAll([deflate, weights, fixed, transfer]),
  };
}

/**
 * The transfer matrix of isometries from `end` without its fixed point, the identity: M ↦ T(M) − ⟨T(M)⟩ · 1. The mean is
 * taken with the `centre` on the bond between cells, whose rows face that end.
 */
export function deflated(end: End, state: ResidentState, centre: SectorMatrix): TransferMatrix {
  const transfer = transferMatrix(end, state);
  return without(
    transfer,
    diagonalBeside(transfer.layout),
    centre.conjugate.times(centre.transposed, 1, end),
  );
}

/** The charges that a matrix between two bonds can have, the smallest first. */
export function chargesBetween({ symmetries, sectors }: Basis, columns: Basis): Charge[] {
  const all = sectors.flatMap((a) =>
    columns.sectors.flatMap((b) => fusionOutcomes(symmetries, a.charge, b.charge, -1)),
  );
  return [...new Map(all.map((charge) => [chargeKey(charge), charge])).values()].sort(
    (a, b) => Math.hypot(...a) - Math.hypot(...b),
  );
}
