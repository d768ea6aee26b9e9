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
import type { Basis, End } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";

/** A matrix, or the identity, times a weighted sum of ranges of the ket's rows. */
export interface Summand {
  readonly matrix: MatrixView | undefined;
  readonly sources: readonly { readonly start: number; readonly weight: Complex }[];
}

/** The operator's rows from `start` on, within one sector of the bra. Rows that are in no strip are zero. */
export interface Strip {
  readonly start: number;
  readonly size: number;
  readonly summands: readonly Summand[];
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

const wholeStrip = (size: number, matrix?: MatrixView): Strip[] => [
  { start: 0, size, summands: [{ matrix, sources: [{ start: 0, weight: ONE }] }] },
];

export function matrixOperator(matrix: SectorMatrix): ChannelOperator {
  const { shift, partners, blocks } = matrix;
  const stripsIn = (i: number): Strip[] => (blocks[i] ? wholeStrip(blocks[i].rows, blocks[i]) : []);
  return { shift, partners, stripsIn, matrix, isIdentity: false };
}

/** Two different bases have one state each. */
export function identityOperator(bra: Basis, ket: Basis = bra): ChannelOperator {
  const shift = addCharges(bra.symmetries, bra.sectors[0].charge, ket.sectors[0].charge, -1);
  const stripsIn = (i: number): Strip[] => wholeStrip(bra.sectors[i].dim);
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
  { summands }: Strip,
  x: MatrixView,
  scale: Complex = ONE,
): void {
  for (const { matrix, sources } of summands) {
    if (matrix === undefined)
      for (const { start, weight } of sources)
        tasks.add(target, x.block(start, target.rows), times(scale, weight));
    else if (sources.length === 1) {
      const { start, weight } = sources[0];
      tasks.multiply(target, matrix, x.block(start, matrix.columns), times(scale, weight));
    } else {
      const sum = temporaryLike(tasks, 1, matrix.columns, x);
      for (const { start, weight } of sources) tasks.add(sum, x.block(start, sum.rows), weight);
      tasks.multiply(target, matrix, sum, scale);
    }
  }
}

/** Whether a strip only picks rows and scales them. */
export function isSelection({ summands }: Strip): boolean {
  return (
    summands.length === 1 && summands[0].matrix === undefined && summands[0].sources.length === 1
  );
}

/** strip · x, as a weight times a matrix: rows of `x` itself where that suffices, and otherwise a temporary. */
export function stripTimes(
  tasks: TaskRecorder,
  strip: Strip,
  x: MatrixView,
): { image: MatrixView; weight: Complex } {
  const { start, weight } = strip.summands[0].sources[0];
  if (isSelection(strip)) return { image: x.block(start, strip.size), weight };
  const image = temporaryLike(tasks, 0, strip.size, x);
  addStrip(tasks, image, strip, x);
  return { image, weight: ONE };
}
