/** An environment or an enlarged block: for each channel of the MPO, an operator from a ket basis to a bra basis. */

import type { Complex } from "@unitensor/core-tensor";
import type {
  MatrixView,
  TaskRecorder,
  WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { ONE, times } from "../../runtime/complex.js";
import { mapped } from "../../runtime/lists.js";
import { addCharges, type Charge } from "../../symmetry/symmetry.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { Basis, End } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";

/** A matrix, or the identity, times a weighted sum over states of the ket's site. */
export interface Summand {
  readonly matrix: Pick<SectorMatrix, "blocks"> | undefined;
  readonly entries: readonly Pick<Entry, "ket" | "value">[];
}

/** The operator's rows from `start` on, within one sector of the bra. Rows that are in no strip are zero. */
export interface Strip {
  readonly start: number;
  readonly size: number;
  readonly summands: readonly Summand[];
  /** The block of each summand that it takes, and how many of that block's rows come before it. */
  readonly base: number;
  readonly skipped: number;
  /** Where the ket's rows begin for each state of its site. */
  readonly sources: readonly { readonly start: number }[];
}

export interface ChannelOperator {
  /** The charge of the bra less that of the ket. */
  readonly shift: Charge;
  /** For each sector of the bra, that of the ket, or -1. */
  readonly partners: readonly number[];
  /** For a sector of the bra. A stored environment keeps none, since objects that live long make V8's heap grow. */
  readonly stripsIn: (sector: number) => readonly Strip[];
  /** Given where the operator is stored whole. */
  readonly matrix: SectorMatrix | undefined;
  readonly isIdentity: boolean;
}

export interface BlockOperator {
  readonly workspace: Workspace;
  /** The end of the chain from which it has grown. */
  readonly end: End;
  readonly bra: Basis;
  readonly ket: Basis;
  /** Those that are zero are left out. */
  readonly channels: readonly (ChannelOperator | undefined)[];
  /** Holds its matrices. */
  readonly buffer: WorkBuffer;
}

const WHOLE = { entries: [{ ket: 0, value: ONE }], sources: [{ start: 0 }] };

function wholeStrip(size: number, base: number, matrix?: SectorMatrix): Strip[] {
  const summands = [{ matrix, entries: WHOLE.entries }];
  return [{ start: 0, size, summands, base, skipped: 0, sources: WHOLE.sources }];
}

export function matrixOperator(matrix: SectorMatrix): ChannelOperator {
  const { shift, partners, blocks } = matrix;
  const stripsIn = (i: number): Strip[] => (blocks[i] ? wholeStrip(blocks[i].rows, i, matrix) : []);
  return { shift, partners, stripsIn, matrix, isIdentity: false };
}

/** Two different bases have one state each. */
export function identityOperator(bra: Basis, ket: Basis = bra): ChannelOperator {
  const shift = addCharges(bra.symmetries, bra.sectors[0].charge, ket.sectors[0].charge, -1);
  const stripsIn = (i: number): Strip[] => wholeStrip(bra.sectors[i].dim, i);
  const partners = mapped(bra.sectors, (_, i) => i);
  return { shift, partners, stripsIn, matrix: undefined, isIdentity: true };
}

/** Zeros that lie in memory as `x` does, so that calls between the two run along its lines. */
function temporaryLike(tasks: TaskRecorder, which: 0 | 1, rows: number, x: MatrixView): MatrixView {
  if (x.columnStride === 1) return tasks.temporary(which, rows, x.columns);
  return tasks.temporary(which, x.columns, rows).transposed;
}

/** target += scale · strip · x */
export function addStrip(
  tasks: TaskRecorder,
  target: MatrixView,
  { summands, base, skipped, sources }: Strip,
  x: MatrixView,
  scale: Complex = ONE,
): void {
  for (const { matrix, entries } of summands) {
    const whole = matrix?.blocks[base];
    const block = whole && whole.rows > target.rows ? whole.block(skipped, target.rows) : whole;
    if (matrix === undefined)
      for (const { ket, value } of entries)
        tasks.add(target, x.block(sources[ket].start + skipped, target.rows), times(scale, value));
    else if (block && entries.length === 1) {
      const { ket, value } = entries[0];
      const rows = x.block(sources[ket].start, block.columns);
      tasks.multiply(target, block, rows, times(scale, value));
    } else if (block) {
      const sum = temporaryLike(tasks, 1, block.columns, x);
      for (const { ket, value } of entries)
        tasks.add(sum, x.block(sources[ket].start, sum.rows), value);
      tasks.multiply(target, block, sum, scale);
    }
  }
}

/** target += stripᵀ · x, where `x` has all rows of the strip's sector. */
export function addTransposedStrip(
  tasks: TaskRecorder,
  target: MatrixView,
  { start, size, summands, base, sources }: Strip,
  x: MatrixView,
): void {
  const rows = x.block(start, size);
  for (const { matrix, entries } of summands) {
    const block = matrix?.blocks[base]?.transposed;
    if (block && entries.length === 1) {
      const { ket, value } = entries[0];
      tasks.multiply(target.block(sources[ket].start, block.rows), block, rows, value);
    } else if (block || !matrix) {
      const image = block ? tasks.temporary(1, block.rows, x.columns) : rows;
      if (block) tasks.multiply(image, block, rows);
      for (const { ket, value } of entries)
        tasks.add(target.block(sources[ket].start, image.rows), image, value);
    }
  }
}

/** Whether a strip only picks rows and scales them. */
export function isSelection({ summands }: Strip): boolean {
  return summands.length === 1 && !summands[0].matrix && summands[0].entries.length === 1;
}

/** strip · x, as a weight times a matrix: rows of `x` itself where that suffices, and otherwise a temporary. */
export function stripTimes(
  tasks: TaskRecorder,
  strip: Strip,
  x: MatrixView,
): { image: MatrixView; weight: Complex } {
  const { ket, value: weight } = strip.summands[0].entries[0];
  if (isSelection(strip))
    return { image: x.block(strip.sources[ket].start + strip.skipped, strip.size), weight };
  const image = temporaryLike(tasks, 0, strip.size, x);
  addStrip(tasks, image, strip, x);
  return { image, weight: ONE };
}
