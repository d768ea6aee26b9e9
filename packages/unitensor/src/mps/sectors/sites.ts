/** The tensors of a state in a workspace, and their way from and to `UniTensor`. */
import { type Device, type DType, scope } from "@unitensor/core-tensor";
import { type MatrixView, type WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { floatTypeOf } from "../../krylov/vectors.js";
import { Bond } from "../../structure/bond.js";
import { statesOf } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { addCharges, type Charge } from "../../symmetry/symmetry.js";
import { permuted } from "../../tensor/parts.js";
import { partsOf, type UniTensor, wrap } from "../../tensor/unitensor.js";
import { Basis, type End, EnlargedBasis, OPPOSITE, STEP } from "./basis.js";
import { appendMatrix, flipped, product, type SectorMatrix } from "./matrix.js";

const OP = "contract";

/** A site's tensor as a matrix: the bond that faces its `end` and the site make the rows, and the other bond the columns. */
export type SiteMatrix = SectorMatrix<EnlargedBasis>;

/** A workspace for numbers of all these dtypes. */
export function workspaceFor(op: string, device: Device, dtypes: readonly DType[]): Workspace {
  return new Workspace({ device, dtype: floatTypeOf(op, dtypes) });
}

/** The block of one state of the site, from one sector of the bond in the rows. */
function blockOf(
  { rows, blocks }: SiteMatrix,
  base: number,
  state: number,
): MatrixView | undefined {
  const { sector, start, dim } = rows.partsOfBase[base][state];
  return blocks[sector]?.block(start, dim);
}

/** Copies between a matrix and the flat data of a tensor with the legs (left, site, right) or (left, right). */
function copyBlocks(
  workspace: Workspace,
  matrix: SectorMatrix,
  { bonds, blocks }: Structure,
  data: WorkBuffer,
  into: "matrix" | "data",
): void {
  const states = bonds.length === 3 ? statesOf(bonds[1].space) : undefined;
  const [near, far] = matrix.end === "left" ? [0, bonds.length - 1] : [bonds.length - 1, 0];
  workspace.run((tasks) => {
    for (const { sectors, shape, strides, offset } of blocks)
      for (const [k, state] of (states?.[sectors[1]] ?? [0]).entries()) {
        const stored = data.view(
          offset + k * strides[1],
          shape[near],
          shape[far],
          strides[near],
          strides[far],
        );
        const own = states
          ? blockOf(matrix as SiteMatrix, sectors[near], state)
          : matrix.blocks[sectors[near]];
        const [target, source] =
          into === "data" ? [stored, own as MatrixView] : [own as MatrixView, stored];
        tasks.next();
        tasks.clear(target);
        tasks.add(target, source);
      }
  });
}

/** A copy of a site's tensor from the CPU or the workspace's device. A matrix on a bond, of charge zero, has plain rows. */
export function matrixOf<Rows extends Basis = EnlargedBasis>(
  workspace: Workspace,
  end: End,
  tensor: UniTensor,
): SectorMatrix<Rows> {
  const { structure, data } = scope(() => permuted(OP, partsOf(OP, tensor.to(workspace.device))));
  using given = data;
  using flat = workspace.upload(given);
  const { symmetries, bonds, charge } = structure;
  const [near, far] = (end === "left" ? [0, bonds.length - 1] : [bonds.length - 1, 0]).map(
    (axis) => new Basis(symmetries, bonds[axis].space.sectors),
  );
  const [, bond] = bonds;
  const increments = (): Charge[] =>
    bond.space.runs.flatMap((run) =>
      Array(run.dim).fill(addCharges(symmetries, run.charge, charge, -1)),
    );
  const rows =
    bonds.length === 3 ? near.enlarged(end, { bond, charge, increments: increments() }) : near;
  const matrix = appendMatrix(workspace.allocate(), end, rows as Rows, far);
  copyBlocks(workspace, matrix, structure, flat, "matrix");
  return matrix;
}

/** The inverse of `matrixOf`, on the workspace's device. */
export function tensorOf(workspace: Workspace, matrix: SectorMatrix): UniTensor {
  const { end, rows, columns, shift } = matrix;
  const { symmetries } = rows;
  const [near, leg] = rows instanceof EnlargedBasis ? [rows.base, rows.leg] : [rows];
  const [left, right] = end === "left" ? [near, columns] : [columns, near];
  const bonds = [
    new Bond("in", symmetries, left.sectors),
    ...(leg ? [leg.bond] : []),
    new Bond("out", symmetries, right.sectors),
  ];
  const structure = Structure.of(OP, symmetries, bonds, leg?.charge ?? shift);
  using flat = workspace.allocate(structure.size);
  copyBlocks(workspace, matrix, structure, flat, "data");
  const labels = leg ? ["left", "site", "right"] : ["left", "right"];
  return wrap({ labels, structure, data: workspace.download(flat) });
}

/** A copy of a site's tensor that faces the other end. */
export function turned(workspace: Workspace, site: SiteMatrix): SiteMatrix {
  const { rows, columns, partners } = site;
  const end = OPPOSITE[site.end];
  const result = appendMatrix(
    workspace.allocate(),
    end,
    columns.enlarged(end, rows.leg),
    rows.base,
  );
  workspace.run((tasks) => {
    rows.partsOfBase.forEach((parts, base) => {
      tasks.next();
      parts.forEach(({ sector }, state) => {
        const source = blockOf(site, base, state);
        if (source === undefined) return;
        const target = blockOf(result, partners[sector], state) as MatrixView;
        tasks.clear(target);
        tasks.add(target, source.transposed);
      });
    });
  });
  return result;
}

/** A state that an algorithm works on. It owns its tensors. */
export class ResidentState {
  readonly workspace: Workspace;
  readonly sites: SiteMatrix[];

  constructor(workspace: Workspace, sites: SiteMatrix[]) {
    this.workspace = workspace;
    this.sites = sites;
  }

  /** Takes over the tensors. */
  static of(workspace: Workspace, tensors: readonly UniTensor[]): ResidentState {
    const sites = tensors.map((tensor) => matrixOf(workspace, "right", tensor));
    for (const tensor of tensors) tensor.dispose();
    return new ResidentState(workspace, sites);
  }

  get maxDim(): number {
    const dimOf = ({ sectors }: Basis): number => sectors.reduce((sum, { dim }) => sum + dim, 0);
    return this.sites.reduce(
      (most, { rows, columns }) => Math.max(most, dimOf(rows.base), dimOf(columns)),
      1,
    );
  }

  /** New tensors, on the workspace's device. */
  tensors(): UniTensor[] {
    return this.sites.map((site) => tensorOf(this.workspace, site));
  }

  /** A site that faces `end`. It lasts until it is replaced, or asked for from the other end. */
  get(end: End, site: number): SiteMatrix {
    if (this.sites[site].end !== end) this.set(site, turned(this.workspace, this.sites[site]));
    return this.sites[site];
  }

  set(site: number, matrix: SiteMatrix): void {
    this.sites[site][Symbol.dispose]();
    this.sites[site] = matrix;
  }

  /** θ: a site and the next away from `end`, with the bond between them summed over. */
  pair(end: End, site: number): SectorMatrix<EnlargedBasis, EnlargedBasis> {
    const next = this.get(OPPOSITE[end], site + STEP[end]);
    return product(this.workspace, this.get(end, site), flipped(next, "transposed"));
  }

  /** Takes over what a split has left beyond `site`: the next site itself, or a matrix for its bond. */
  carry(site: number, rest: SectorMatrix): void {
    const [next, mirrored] = [site + STEP[rest.end], flipped(rest, "transposed")];
    if (mirrored.rows instanceof EnlargedBasis) this.set(next, mirrored as SiteMatrix);
    else {
      this.set(next, product(this.workspace, this.get(mirrored.end, next), mirrored));
      rest[Symbol.dispose]();
    }
  }
}
