/** An environment in a snapshot. */
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Bond } from "../../structure/bond.js";
import type { Sector } from "../../structure/space.js";
import { Basis, type End } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import type { MatrixReader, MatrixRecord } from "../sectors/snapshot.js";
import { identityOperator, matrixOperator } from "./block-operator.js";
import type { Environment } from "./environments.js";

/** A channel is a matrix, the identity, or zero. Checkpoints keep it as JSON. */
export interface EnvironmentRecord {
  readonly basis: readonly Sector[];
  readonly channels: readonly (MatrixRecord | 1 | 0)[];
}

/** Its bra is its ket. */
export const recordEnvironment = (
  { bra, channels }: Environment,
  recordOf: (matrix: SectorMatrix) => MatrixRecord,
): EnvironmentRecord => ({
  basis: bra.sectors,
  channels: Array.from(channels, (own) => (own?.matrix ? recordOf(own.matrix) : own ? 1 : 0)),
});

/** `site` is the bond of any site. */
export function readEnvironment(
  workspace: Workspace,
  end: End,
  record: EnvironmentRecord,
  read: MatrixReader,
  site: Bond,
): Environment {
  const [basis, buffer] = [new Basis(site.symmetries, record.basis), workspace.allocate()];
  const channels = record.channels.map((own) => {
    if (typeof own === "number") return own === 1 ? identityOperator(basis) : undefined;
    return matrixOperator(read(own, site, { buffer, basis }));
  });
  return { workspace, end, bra: basis, ket: basis, channels, buffer };
}
