/** Subspace expansion: the states that the Hamiltonian leads to, for the mixer of DMRG and for TDVP. */

import { ruleOf } from "@unitensor/core-storage";
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { select, type Truncation } from "../../linalg/truncation.js";
import { mapped } from "../../runtime/lists.js";
import { Basis, EnlargedBasis } from "../sectors/basis.js";
import { joined, SectorMatrix } from "../sectors/matrix.js";
import type { Noise } from "../sectors/noise.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { isometryOf, type Keep, ofStates, type Split, splitTruncated } from "../sectors/split.js";
import { addStrip, type BlockOperator, type ChannelOperator } from "./block-operator.js";
import { SPARE_SHARE } from "./bond-expansion.js";

const MIN_SPARE = 4;

/** A state in a density matrix. Where it has strips, its other rows are zero. */
export interface WeightedState {
  readonly matrix: SectorMatrix;
  readonly weight: number;
  readonly stripsIn?: ChannelOperator["stripsIn"];
}

/** The states L̃[v] · θ for some channels v, in a new buffer, each with the weight 1. */
export function imagesOf(
  block: BlockOperator,
  channels: readonly number[],
  theta: SectorMatrix,
  buffer: WorkBuffer,
): WeightedState[] {
  const { workspace, end, columns, blocks } = theta;
  return workspace.run((tasks) =>
    channels
      .flatMap((v) => block.channels[v] ?? [])
      .map(({ shift, partners, stripsIn }) => {
        const matrix = new SectorMatrix(
          { workspace, end, rows: block.bra, columns, shift },
          buffer,
        );
        matrix.record(tasks, (_, target, row) => {
          const source = blocks[partners[row]];
          if (!source || stripsIn(row).length === 0) matrix.blocks[row] = undefined;
          else
            for (const strip of stripsIn(row))
              addStrip(tasks, target.block(strip.start, strip.size), strip, source);
        });
        return { matrix, weight: 1, stripsIn };
      }),
  );
}

/** One thin state whose density matrix is on average a multiple of that of `imagesOf`: Σ L̃[v] · θ · Ω[v], for random Ω. */
export function sampledImages(
  block: BlockOperator,
  channels: readonly number[],
  theta: SiteMatrix,
  buffer: WorkBuffer,
  noise: Noise,
  key: number,
): WeightedState[] {
  const { workspace, end, rows, blocks } = theta;
  const sectors = mapped(rows.sectors, ({ charge }, row) => ({
    charge,
    dim: Math.ceil(SPARE_SHARE * (blocks[row]?.columns ?? 1)) | 0,
  }));
  const columns = new Basis(rows.symmetries, sectors);
  const matrix = new SectorMatrix({ workspace, end, rows, columns }, buffer);
  matrix.write((tasks, target, row) => {
    for (const v of channels) {
      const channel = block.channels[v];
      const source = channel && blocks[channel.partners[row]];
      if (!source) continue;
      const sample = tasks.temporary(0, source.rows, target.columns);
      const probe = noise.matrix(key + 7 * v + row, source.columns, target.columns);
      tasks.multiply(sample, source, probe, target.columns ** -0.5);
      for (const strip of channel.stripsIn(row))
        addStrip(tasks, target.block(strip.start, strip.size), strip, sample);
    }
  });
  return [{ matrix, weight: 1 }];
}

/** States that fill one buffer, with weights that give them the squared norm `total` together. None if they are zero. */
export async function weighted(
  states: readonly WeightedState[],
  total: number,
): Promise<WeightedState[]> {
  const matrix = states[0]?.matrix;
  const weight = matrix && total / (await matrix.workspace.inner(matrix.buffer)).re;
  return weight > 0 && weight < Infinity ? states.map((state) => ({ ...state, weight })) : [];
}

type Range = { start: number; size: number };

/** Makes one of ranges that touch, since a large site has a strip for each state, and each two take a product. */
function adjoined(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const { start, size } of ranges) {
    const last = merged.at(-1);
    if (last && last.start + last.size === start) last.size += size;
    else merged.push({ start, size });
  }
  return merged;
}

/** ρ = Σ weight · M · M†, on the rows that the states share. */
function densityOf(
  { workspace, end, rows }: SiteMatrix,
  states: readonly WeightedState[],
): SiteMatrix {
  return new SectorMatrix({ workspace, end, rows, columns: rows }).write((tasks, target, row) => {
    for (const { matrix, weight, stripsIn } of states) {
      const source = matrix.blocks[row];
      if (source === undefined) continue;
      const ranges = stripsIn ? adjoined(stripsIn(row)) : [{ start: 0, size: target.rows }];
      for (const a of ranges)
        for (const b of ranges) {
          const [first, second] = [source.block(a.start, a.size), source.block(b.start, b.size)];
          const part = target.block(a.start, a.size, b.start, b.size);
          tasks.multiply(part, first, second.adjoint, weight);
        }
    }
  });
}

/** Keeps the leading states of the density matrix of θ and the others, as in White, Phys. Rev. B 72, 180403 (2005). */
export async function splitMixed(
  op: string,
  theta: SiteMatrix,
  others: readonly WeightedState[],
  truncate: Truncation,
): Promise<Split> {
  const { workspace } = theta;
  const all = [{ matrix: theta, weight: 1 }, ...others];
  const rounding = Math.sqrt(16 * ruleOf(workspace.dtype).epsilon);
  const rules = {
    ...truncate,
    minSingularValue: Math.max(truncate.minSingularValue ?? 0, rounding),
  };
  // A few states are cheaper side by side than as a density matrix.
  const isSquared = theta.columns instanceof EnlargedBasis;
  using mixture = isSquared
    ? densityOf(theta, all)
    : joined(
        all.map(({ matrix }) => matrix as SiteMatrix),
        all.map(({ weight }) => Math.sqrt(weight)),
      );
  const keep: Keep = ({ charges, values }) => {
    const roots = isSquared ? mapped(values, (own) => own.map(Math.sqrt)) : values;
    return select(op, ofStates(theta.rows.symmetries, charges, roots), rules).kept;
  };
  const isometry = await isometryOf(mixture, keep, isSquared ? "eigh" : "svd");
  using kept = isometry.adjoint.times(theta);
  const { re: weight } = await workspace.inner(kept.buffer);
  return { isometry, rest: kept.scaled(weight ** -0.5), discardedWeight: Math.max(0, 1 - weight) };
}

/** Those that a full bond may gain before it is truncated again. */
export const spareStates = (maxDim: number): number =>
  Math.ceil(Math.max(MIN_SPARE, SPARE_SHARE * maxDim));

/** At most `room` leading states of the parts of some `images` outside of an isometry, and the `size` of their density matrix. The images are spoiled. */
export async function statesOutside(
  op: string,
  isometry: SiteMatrix,
  images: readonly WeightedState[],
  room: number,
  { minSingularValue = 0, maxDiscardedWeight = 0 }: Truncation,
): Promise<{ states: SiteMatrix; size: number } | undefined> {
  if (images.length === 0 || room <= 0) return undefined;
  const { workspace } = isometry;
  const { epsilon } = ruleOf(workspace.dtype);
  // M ← (1 − U U†) M comes before the square is taken, which would lose half the digits.
  const outside = images.map(({ matrix, weight }) => {
    using inside = isometry.adjoint.times(matrix);
    using known = isometry.times(inside);
    workspace.run((tasks) => tasks.add(matrix.flat, known.flat, -1));
    return { matrix, weight };
  });
  using density = densityOf(isometry, outside);
  const size = Math.sqrt((await workspace.inner(density.buffer)).re);
  const rounding = Math.max(epsilon ** 1.25, 64 * epsilon * size);
  const least = Math.max(minSingularValue ** 2, maxDiscardedWeight, rounding);
  if (size <= least) return undefined;
  const rules = { maxDim: room, minSingularValue: least };
  const keep: Keep = ({ charges, values }) =>
    select(op, ofStates(isometry.rows.symmetries, charges, values), rules).kept;
  return { states: await isometryOf(density, keep, "eigh"), size };
}

/**
 * Splits a site into a wider isometry, which also spans the leading parts of the `images`, and the matrix that
 * is left. TDVP sees only what the bonds can hold, so without those states it would miss the terms that one step
 * does not have whole. The images are spoiled.
 */
export async function splitExpanded(
  op: string,
  centre: SiteMatrix,
  images: readonly WeightedState[],
  truncate: Truncation,
): Promise<Split> {
  const noise = Math.min(
    truncate.minSingularValue ?? 0,
    16 * ruleOf(centre.workspace.dtype).epsilon,
  );
  const split = await splitTruncated(op, centre, { minSingularValue: noise });
  const { maxDim = Infinity } = truncate;
  const room = maxDim + spareStates(maxDim) - split.singularValues.length;
  using added = (await statesOutside(op, split.isometry, images, room, truncate))?.states;
  if (added === undefined) return split;
  using both = joined([split.isometry, added]);
  for (const { buffer } of [split.isometry, split.rest]) buffer.dispose();
  const isometry = await isometryOf(both);
  return { ...split, isometry, rest: isometry.adjoint.times(centre) };
}
