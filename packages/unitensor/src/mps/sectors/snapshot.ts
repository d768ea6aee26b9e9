/** Matrices of a workspace as plain data, from which they come back to the last bit. */

import { ruleOf } from "@unitensor/core-storage";
import { scope, tensor } from "@unitensor/core-tensor";
import type { WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import type { Bond } from "../../structure/bond.js";
import type { Sector } from "../../structure/space.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { Basis, type End, EnlargedBasis, physicalLeg } from "./basis.js";
import { SectorMatrix } from "./matrix.js";

/** Where a matrix lies among the numbers. Checkpoints keep it as JSON. */
export interface MatrixRecord {
  readonly offset: number;
  readonly end: End;
  readonly rows: readonly Sector[];
  readonly columns: readonly Sector[];
  readonly shift: Charge;
  /** That of the tensor, if the rows include a site. */
  readonly charge?: Charge;
  /** The sectors of the rows whose blocks are known to be zero. */
  readonly zeros: readonly number[];
}

export interface Snapshot<Layout = unknown> {
  readonly layout: Layout;
  /** Complex ones are pairs. */
  readonly numbers: Float32Array | Float64Array;
}

const plain = ({ sectors }: Basis): Sector[] => sectors.map(({ charge, dim }) => ({ charge, dim }));

/** The snapshot of all matrices that `describe` records. */
export async function takeSnapshot<Layout>(
  workspace: Workspace,
  describe: (record: (matrix: SectorMatrix) => MatrixRecord) => Layout,
): Promise<Snapshot<Layout>> {
  using buffer = workspace.allocate();
  const layout = workspace.run((tasks) =>
    describe(({ end, rows, columns, shift, flat, blocks }) => {
      const copy = buffer.append(1, flat.columns);
      tasks.next(copy);
      tasks.add(copy, flat);
      return {
        offset: copy.offset,
        end,
        ...(rows instanceof EnlargedBasis
          ? { rows: plain(rows.base), charge: rows.leg.charge }
          : { rows: plain(rows) }),
        columns: plain(columns),
        shift,
        zeros: [...blocks.keys()].filter((row) => !blocks[row]),
      };
    }),
  );
  using onDevice = workspace.download(buffer);
  using onHost = await onDevice.read();
  return { layout, numbers: onHost.toTypedArray() as Snapshot["numbers"] };
}

/** Makes the matrix of a record again. `site` is the bond of its site, or of any if it has none. An operator lies in a `buffer` with others, and has one `basis` on both sides. */
export type MatrixReader = (
  record: MatrixRecord,
  site: Bond,
  operator?: { buffer: WorkBuffer; basis: Basis },
) => SectorMatrix;

/** The matrices that `rebuild` asks for have their numbers once it has returned. */
export function readSnapshot<Result>(
  workspace: Workspace,
  { numbers }: Snapshot,
  rebuild: (read: MatrixReader) => Result,
): Result {
  const { dtype, device } = workspace;
  const shape = [numbers.length / (ruleOf(dtype).kind === "complex" ? 2 : 1)];
  using source = scope(() => workspace.upload(tensor(numbers, { shape, dtype, device })));
  return workspace.run((tasks) =>
    rebuild((record, site, operator) => {
      const { offset, end, shift, charge, zeros } = record;
      const [near, columns] = [record.rows, record.columns].map(
        (sectors) => operator?.basis ?? new Basis(site.symmetries, sectors),
      );
      const rows = charge ? near.enlarged(end, physicalLeg(site, charge)) : near;
      const matrix = new SectorMatrix({ workspace, end, rows, columns, shift }, operator?.buffer);
      tasks.next(matrix.flat);
      tasks.add(matrix.flat, source.view(offset, 1, matrix.flat.columns));
      for (const row of zeros) matrix.blocks[row] = undefined;
      return matrix;
    }),
  );
}
