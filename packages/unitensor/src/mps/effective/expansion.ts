/** Subspace expansion: the states that the Hamiltonian leads to, for the mixer of DMRG and for TDVP. */
import { ruleOf } from "@unitensor/core-storage";
import type { MatrixView, WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { select, type Truncation } from "../../linalg/truncation.js";
import { Basis, type EnlargedBasis } from "../sectors/basis.js";
import { appendMatrix, inner, product, type SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { isometryOf, projected, type Split, splitBySvd } from "../sectors/split.js";
import { addBand, type Band, type BlockOperator } from "./block-operator.js";

/** A full bond still gets this share more, so that truncation can trade old states for new ones. */
const SPARE_SHARE = 0.1;
const MIN_SPARE = 4;

/** A state in a density matrix. Where `bands` are given, its other rows are zero. */
export interface WeightedState {
  readonly matrix: SectorMatrix;
  readonly weight: number;
  readonly bands?: readonly (readonly Band[])[];
}

/** L̃[v] · θ for some channels v, in a new buffer. Without a `weight`, they have the norm 1 together. */
export async function imagesOf(
  workspace: Workspace,
  buffer: WorkBuffer,
  block: BlockOperator,
  channels: readonly number[],
  theta: SectorMatrix,
  weight?: number,
): Promise<WeightedState[]> {
  const images = applyChannels(workspace, buffer, block, channels, theta);
  const own = weight ?? 1 / (await inner(workspace, buffer.view(0, 1, buffer.length))).re;
  return own > 0 && own < Infinity ? images.map((image) => ({ ...image, weight: own })) : [];
}

export function applyChannels(
  workspace: Workspace,
  buffer: WorkBuffer,
  block: BlockOperator,
  channels: readonly number[],
  theta: SectorMatrix,
): Omit<WeightedState, "weight">[] {
  const operators = channels.flatMap((v) => block.channels[v] ?? []);
  const images = operators.map(({ shift, bands }) => ({
    matrix: appendMatrix(buffer, theta.end, block.bra, theta.columns, shift),
    bands,
  }));
  workspace.run((tasks) => {
    for (const [i, { matrix, bands }] of images.entries())
      matrix.blocks.forEach((target, row) => {
        if (target === undefined) return;
        const source = theta.blocks[operators[i].partners[row]];
        tasks.next();
        tasks.clear(target);
        if (source)
          for (const band of bands[row])
            addBand(tasks, target.block(band.start, band.size), band, source);
      });
  });
  return images;
}

/** ρ = Σ weight · M · M†, on the rows that the states share. */
function densityOf(
  workspace: Workspace,
  { end, rows }: SiteMatrix,
  states: readonly WeightedState[],
): SiteMatrix {
  const density = appendMatrix(workspace.allocate(), end, rows, rows);
  workspace.run((tasks) => {
    for (const [row, { dim }] of rows.sectors.entries()) {
      const target = density.blocks[row] as MatrixView;
      tasks.next();
      tasks.clear(target);
      for (const { matrix, weight, bands } of states) {
        const source = matrix.blocks[row];
        const hasGaps = bands && bands[row].reduce((sum, { size }) => sum + size, 0) < dim;
        const ranges = source ? (hasGaps ? bands[row] : [{ start: 0, size: dim }]) : [];
        const parts = ranges.map(({ start, size }) => ({
          start,
          size,
          part: source?.block(start, size) as MatrixView,
        }));
        for (const a of parts)
          for (const b of parts)
            tasks.multiply(
              target.block(a.start, a.size, b.start, b.size),
              a.part,
              b.part.adjoint,
              weight,
            );
      }
    }
  });
  return density;
}

/** Keeps the leading states of the density matrix of θ and the others, as in White, Phys. Rev. B 72, 180403 (2005). */
export async function splitByDensity(
  op: string,
  workspace: Workspace,
  theta: SiteMatrix,
  others: readonly WeightedState[],
  { maxDiscardedWeight = 0, minSingularValue = 0, ...counts }: Truncation,
): Promise<Split<EnlargedBasis>> {
  using density = densityOf(workspace, theta, [{ matrix: theta, weight: 1 }, ...others]);
  // The singular values of a density matrix are the squares of the state's.
  const least = Math.max(
    minSingularValue ** 2,
    maxDiscardedWeight,
    16 * ruleOf(workspace.dtype).epsilon,
  );
  const rules = { ...counts, minSingularValue: least };
  const isometry = await isometryOf(
    workspace,
    density,
    (spectrum) => select(op, spectrum, rules).kept,
  );
  using kept = projected(workspace, isometry, theta);
  const { re: weight } = await inner(workspace, kept.flat);
  const rest = appendMatrix(workspace.allocate(), kept.end, kept.rows, kept.columns);
  workspace.run((tasks) => {
    tasks.clear(rest.flat);
    tasks.add(rest.flat, kept.flat, weight ** -0.5);
  });
  return { isometry, rest, discardedWeight: Math.max(0, 1 - weight), singularValues: [] };
}

/** The columns of two matrices with the same rows, side by side. */
function joined(workspace: Workspace, first: SiteMatrix, second: SiteMatrix): SiteMatrix {
  const { end, rows } = first;
  const sectors = rows.sectors
    .map(({ charge }, row) => ({
      charge,
      dim: (first.blocks[row]?.columns ?? 0) + (second.blocks[row]?.columns ?? 0),
    }))
    .filter(({ dim }) => dim > 0);
  const both = appendMatrix(workspace.allocate(), end, rows, new Basis(rows.symmetries, sectors));
  workspace.run((tasks) => {
    tasks.clear(both.flat);
    both.blocks.forEach((target, row) => {
      const [a, b] = [first.blocks[row], second.blocks[row]];
      if (target && a) tasks.add(target.block(0, a.rows, 0, a.columns), a);
      if (target && b) tasks.add(target.block(0, b.rows, a?.columns ?? 0, b.columns), b);
    });
  });
  return both;
}

/**
 * Splits a site into a wider isometry, which also spans the leading parts of the `images`, and the matrix that
 * is left. TDVP sees only what the bonds can hold, so without those states it would miss the terms that one step
 * does not have whole. The images are spoiled.
 */
export async function splitExpanded(
  op: string,
  workspace: Workspace,
  centre: SiteMatrix,
  images: readonly WeightedState[],
  {
    maxDim,
    minSingularValue = 0,
    maxDiscardedWeight = 0,
  }: Truncation & { readonly maxDim: number },
): Promise<Split<EnlargedBasis>> {
  const { epsilon } = ruleOf(workspace.dtype);
  const split = await splitBySvd(op, workspace, centre, {
    minSingularValue: Math.min(minSingularValue, 16 * epsilon),
  });
  const room =
    Math.ceil(maxDim + Math.max(MIN_SPARE, SPARE_SHARE * maxDim)) - split.singularValues.length;
  if (images.length === 0 || room <= 0) return split;
  // M ← (1 − U U†) M comes before the square is taken, which would lose half the digits.
  for (const { matrix } of images) {
    using inside = projected(workspace, split.isometry, matrix);
    using known = product(workspace, split.isometry, inside);
    workspace.run((tasks) => tasks.add(matrix.flat, known.flat, -1));
  }
  using density = densityOf(
    workspace,
    centre,
    images.map(({ matrix, weight }) => ({ matrix, weight })),
  );
  const size = Math.sqrt((await inner(workspace, density.flat)).re);
  const least = Math.max(
    minSingularValue ** 2,
    maxDiscardedWeight,
    epsilon ** 1.25,
    64 * epsilon * size,
  );
  if (size <= least) return split;
  const rules = { maxDim: room, minSingularValue: least };
  using added = await isometryOf(
    workspace,
    density,
    (spectrum) => select(op, spectrum, rules).kept,
  );
  using both = joined(workspace, split.isometry, added);
  for (const matrix of [split.isometry, split.rest]) matrix[Symbol.dispose]();
  const isometry = await isometryOf(workspace, both);
  return { ...split, isometry, rest: projected(workspace, isometry, centre) };
}
