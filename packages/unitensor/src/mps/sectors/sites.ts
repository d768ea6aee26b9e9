/** The tensors of a state in a workspace, and their way from and to `UniTensor`. */

import { ruleOf } from "@unitensor/core-storage";
import { type Device, type DType, scope } from "@unitensor/core-tensor";
import {
  type MatrixView,
  type MemoryBudget,
  type WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { floatTypeOf } from "../../krylov/vectors.js";
import { Bond } from "../../structure/bond.js";
import { statesOf } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { permuted } from "../../tensor/parts.js";
import { ifPast, inScratch } from "../../tensor/scratch.js";
import { partsOf, type UniTensor, wrap } from "../../tensor/unitensor.js";
import { Basis, type End, EnlargedBasis, OPPOSITE, physicalLeg, STEP } from "./basis.js";
import { SectorMatrix } from "./matrix.js";

const OP = "contract";

/** A site's tensor as a matrix: the bond that faces its `end` and the site make the rows, and the other bond the columns. */
export type SiteMatrix = SectorMatrix<EnlargedBasis>;

/** A workspace for numbers of all these dtypes. */
export function workspaceFor(
  op: string,
  device: Device,
  dtypes: readonly DType[],
  budget?: MemoryBudget,
): Workspace {
  return new Workspace({ device, dtype: floatTypeOf(op, dtypes), budget });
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

/**
 * Copies between a matrix and the flat data of a tensor with the legs (left, site, right) or (left, right). With SU(2), a
 * site's data has a factor of √(2j + 1) for its left spin, so that an isometry from the right is one in both forms. The
 * matrix of a `centre` keeps that factor, and so has the same norm.
 */
function copyBlocks(
  matrix: SectorMatrix,
  { bonds, blocks }: Structure,
  data: WorkBuffer,
  into: "matrix" | "centre" | "data",
): void {
  const states = bonds.length === 3 ? statesOf(bonds[1].space) : undefined;
  const [near, far] = matrix.end === "left" ? [0, bonds.length - 1] : [bonds.length - 1, 0];
  const power = states ? { matrix: -1 / 2, centre: 0, data: 1 / 2 }[into] : 0;
  matrix.workspace.run((tasks) => {
    for (const { sectors, shape, strides, offset } of blocks) {
      const sizeOn = (axis: number): number => bonds[axis].space.sectors[sectors[axis]].size;
      const member = states ? (sizeOn(1) - 1 + sizeOn(0) - sizeOn(2)) >> 1 : 0;
      for (const [k, first] of (states?.[sectors[1]] ?? [0]).entries()) {
        const start = offset + k * strides[1];
        const stored = data.view(start, shape[near], shape[far], strides[near], strides[far]);
        const base = sectors[near];
        const own = states
          ? blockOf(matrix as SiteMatrix, base, first + member)
          : matrix.blocks[base];
        const [target, source] = (into === "data" ? [stored, own] : [own, stored]) as MatrixView[];
        tasks.next(target);
        tasks.add(target, source, sizeOn(0) ** power);
      }
    }
  });
}

/** A copy of a site's tensor from the CPU or the workspace's device. A matrix on a bond, of charge zero, has plain rows. */
export function matrixOf(
  workspace: Workspace,
  end: End,
  tensor: UniTensor,
  as: "matrix" | "centre" = "matrix",
): SiteMatrix {
  const { structure, data } = scope(() => permuted(OP, partsOf(OP, tensor.to(workspace.device))));
  using given = data;
  using flat = workspace.upload(given);
  const { symmetries, bonds, charge } = structure;
  const bases = bonds.map(({ space }) => new Basis(symmetries, space.sectors));
  if (end === "right") bases.reverse();
  const rows =
    bonds.length === 3 ? bases[0].enlarged(end, physicalLeg(bonds[1], charge)) : bases[0];
  const matrix = new SectorMatrix({ workspace, end, rows, columns: bases[bases.length - 1] });
  copyBlocks(matrix, structure, flat, as);
  return matrix as SiteMatrix;
}

/** The inverse of `matrixOf`, on the workspace's device. */
export function tensorOf(matrix: SectorMatrix): UniTensor {
  const { workspace, end, rows, columns, shift } = matrix;
  const { symmetries } = rows;
  const [near, leg] = rows instanceof EnlargedBasis ? [rows.base, rows.leg] : [rows];
  const [left, right] = (end === "left" ? [near, columns] : [columns, near]).map(
    ({ sectors }) => new Bond("in", symmetries, sectors),
  );
  const bonds = [left, ...(leg ? [leg.bond] : []), right.flip()];
  const structure = Structure.of(OP, symmetries, bonds, leg?.charge ?? shift);
  using flat = workspace.allocate(structure.size);
  copyBlocks(matrix, structure, flat, "data");
  const labels = leg ? ["left", "site", "right"] : ["left", "right"];
  return wrap({ labels, structure, data: workspace.download(flat) });
}

/** Copies between θ and the flat data of an abelian tensor with the legs (left, site, next site, right). θ faces the left. */
function copyPair(
  theta: SectorMatrix<EnlargedBasis, EnlargedBasis>,
  { bonds, blocks }: Structure,
  data: WorkBuffer,
  into: "matrix" | "data",
): void {
  const [firsts, seconds] = [1, 2].map((axis) => statesOf(bonds[axis].space));
  theta.workspace.run((tasks) => {
    for (const { sectors, shape, strides, offset } of blocks)
      for (const [m, first] of firsts[sectors[1]].entries())
        for (const [n, second] of seconds[sectors[2]].entries()) {
          const start = offset + m * strides[1] + n * strides[2];
          const stored = data.view(start, shape[0], shape[3], strides[0], strides[3]);
          const row = theta.rows.partsOfBase[sectors[0]][first];
          const column = theta.columns.partsOfBase[sectors[3]][second];
          const whole = theta.blocks[row.sector] as MatrixView;
          const own = whole.block(row.start, row.dim, column.start, column.dim);
          const [target, source] = into === "data" ? [stored, own] : [own, stored];
          tasks.next(target);
          tasks.add(target, source);
        }
  });
}

/** As `matrixOf`, for two sites without a total spin, on the workspace's device. */
export function pairMatrixOf(
  workspace: Workspace,
  tensor: UniTensor,
): SectorMatrix<EnlargedBasis, EnlargedBasis> {
  const { structure, data } = permuted(OP, partsOf(OP, tensor));
  using given = data;
  using flat = workspace.upload(given);
  const { symmetries, bonds, charge } = structure;
  const enlarged = (end: End, outer: number, site: number): EnlargedBasis =>
    new Basis(symmetries, bonds[outer].space.sectors).enlarged(
      end,
      physicalLeg(bonds[site], charge),
    );
  const theta = new SectorMatrix({
    workspace,
    end: "left",
    rows: enlarged("left", 0, 1),
    columns: enlarged("right", 3, 2),
  });
  copyPair(theta, structure, flat, "matrix");
  return theta;
}

/** The inverse of `pairMatrixOf`, with the legs of `like`. */
export function pairTensorOf(theta: SectorMatrix, like: UniTensor): UniTensor {
  const structure = partsOf(OP, like).structure.whole(OP);
  using flat = theta.workspace.allocate(structure.size);
  copyPair(theta as SectorMatrix<EnlargedBasis, EnlargedBasis>, structure, flat, "data");
  return wrap({ labels: like.labels, structure, data: theta.workspace.download(flat) });
}

/** Some matrices as tensors on the CPU. */
export function readMatrices(matrices: readonly SectorMatrix[]): Promise<UniTensor[]> {
  return Promise.all(
    matrices.map(async (matrix) => {
      using tensor = tensorOf(matrix);
      return await tensor.read();
    }),
  );
}

/** A copy of a site's tensor that faces the other end. */
export function turned(site: SiteMatrix): SiteMatrix {
  const { workspace, rows, columns } = site;
  const end = OPPOSITE[site.end];
  const form = { workspace, end, rows: columns.enlarged(end, rows.leg), columns: rows.base };
  const result = new SectorMatrix(form);
  return result.write((tasks, block, row) => {
    for (const part of form.rows.parts[row]) {
      if (part === undefined) continue;
      const target = block.block(part.start, part.dim);
      tasks.clear(target);
      tasks.add(target, (blockOf(site, result.partners[row], part.state) as MatrixView).transposed);
    }
  }, "tiled");
}

/** A state that an algorithm works on. It owns its tensors. */
export class ResidentState {
  readonly sites: SiteMatrix[];

  constructor(sites: SiteMatrix[]) {
    this.sites = sites;
  }

  /** Takes over the tensors. */
  static of(workspace: Workspace, tensors: readonly UniTensor[]): ResidentState {
    const sites = tensors.map((tensor) => matrixOf(workspace, "right", tensor));
    for (const tensor of tensors) tensor.dispose();
    return new ResidentState(sites);
  }

  get maxDim(): number {
    return this.sites.reduce(
      (most, { rows, columns }) => Math.max(most, rows.base.dim, columns.dim),
      1,
    );
  }

  /** The workspace's budget, if a copy of this state has no room in it. */
  get pastBudget(): MemoryBudget | undefined {
    const { budget, dtype } = this.sites[0].workspace;
    const length = this.sites.reduce((sum, { flat }) => sum + flat.columns, 0);
    return ifPast(budget, length * ruleOf(dtype).bytes);
  }

  /** New tensors, on the workspace's device, or past its budget in the scratch file. */
  tensors(): UniTensor[] {
    const budget = this.pastBudget;
    return scope(() => this.sites.map((site) => inScratch(budget, tensorOf(site))));
  }

  /** A site that faces `end`. It lasts until it is replaced, or asked for from the other end. */
  get(end: End, site: number): SiteMatrix {
    if (this.sites[site].end !== end) this.set(site, turned(this.sites[site]));
    return this.sites[site];
  }

  set(site: number, matrix: SiteMatrix): void {
    this.sites[site][Symbol.dispose]();
    this.sites[site] = matrix;
  }

  /** θ: a site and the next away from `end`, with the bond between them summed over. */
  pair(end: End, site: number): SectorMatrix<EnlargedBasis, EnlargedBasis> {
    const next = this.get(OPPOSITE[end], site + STEP[end]);
    return this.get(end, site).times(next.transposed);
  }

  /** Takes over what a split has left beyond `site`: the next site itself, or a matrix for its bond. */
  carry(site: number, rest: SectorMatrix): void {
    const next = site + STEP[rest.end];
    const mirrored = rest.transposed;
    if (mirrored.rows instanceof EnlargedBasis) this.set(next, mirrored as SiteMatrix);
    else {
      this.set(next, this.get(mirrored.end, next).times(mirrored));
      rest[Symbol.dispose]();
    }
  }

  [Symbol.dispose](): void {
    for (const site of this.sites) site[Symbol.dispose]();
  }
}
