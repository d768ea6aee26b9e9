/**
 * A tensor as a block-diagonal matrix: some legs make the rows and the others the columns, and each
 * charge that flows between them has a matrix of its own.
 */

import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { MatrixLayout } from "@unitensor/core-tensor/blocks";
import { type Block, pick } from "../structure/blocks.js";
import type { Bond } from "../structure/bond.js";
import { addCharges, type Charge, type Symmetry, zeroCharge } from "../symmetry/symmetry.js";
import type { Place } from "./builder.js";

/** The rows (or columns) of one matrix that belong to one choice of sectors. */
export interface Band {
  readonly matrix: number;
  readonly start: number;
  readonly size: number;
  readonly sectors: readonly number[];
  readonly shape: readonly number[];
  /** The step of each leg, in rows (or columns). */
  readonly strides: readonly number[];
}

/** Several legs as one side of the matrices. Its methods take those legs' `axes` in a block. */
export class Side {
  readonly bonds: readonly Bond[];
  /** For each matrix, its bands in order. */
  readonly bands: Band[][] = [];
  /** For each matrix, the length of this side. */
  readonly sizes: number[] = [];
  readonly #bands = new Map<number | string, Band>();
  readonly #radices: readonly number[];
  readonly #fitsNumber: boolean;

  constructor(bonds: readonly Bond[]) {
    this.bonds = bonds;
    this.#radices = bonds.map(({ space }) => space.sectors.length);
    this.#fitsNumber = Number.isSafeInteger(sizeOf(this.#radices));
  }

  /** Equal for blocks that have the same sectors on this side. */
  key({ sectors }: Block, axes: readonly number[]): number | string {
    if (!this.#fitsNumber) return pick(sectors, axes).join();
    let key = 0;
    for (let i = 0; i < axes.length; i++) key = key * this.#radices[i] + sectors[axes[i]];
    return key;
  }

  /** Incoming minus outgoing charge on this side of a block. */
  charge(symmetries: readonly Symmetry[], { sectors }: Block, axes: readonly number[]): Charge {
    return this.bonds.reduce(
      (sum, { space, sign }, i) =>
        addCharges(symmetries, sum, space.sectors[sectors[axes[i]]].charge, sign),
      zeroCharge(symmetries),
    );
  }

  find(block: Block, axes: readonly number[]): Band | undefined {
    return this.#bands.get(this.key(block, axes));
  }

  /** The band of a block. A new one goes at the end of `matrix`. */
  add(block: Block, axes: readonly number[], matrix: number): Band {
    const key = this.key(block, axes);
    const known = this.#bands.get(key);
    if (known) return known;
    const shape = pick(block.shape, axes);
    const start = this.sizes[matrix] ?? 0;
    const band = {
      matrix,
      start,
      size: sizeOf(shape),
      sectors: pick(block.sectors, axes),
      shape,
      strides: rowMajorStrides(shape),
    };
    this.#bands.set(key, band);
    this.bands[matrix] ??= [];
    this.bands[matrix].push(band);
    this.sizes[matrix] = start + band.size;
    return band;
  }
}

/** A block, and where it stands in its matrix. */
export interface MatrixBlock {
  readonly block: Block;
  readonly row: Band;
  readonly column: Band;
  /** The matrix holds the block times this. */
  readonly sign: number;
}

/** The blocks of one tensor, arranged in matrices. Cells that are not listed are zero. */
export interface Matrices {
  readonly rows: Side;
  readonly columns: Side;
  readonly rowAxes: readonly number[];
  readonly columnAxes: readonly number[];
  readonly cells: readonly MatrixBlock[];
}

/** Lays matrices of the given sizes end to end. */
export function pack(
  rows: readonly number[],
  columns: readonly number[],
  columnMajor = false,
): { layouts: MatrixLayout[]; length: number } {
  let length = 0;
  const layouts = rows.map((m, i) => {
    const offset = length;
    length += m * columns[i];
    return columnMajor
      ? { offset, rowStride: 1, columnStride: m }
      : { offset, rowStride: columns[i], columnStride: 1 };
  });
  return { layouts, length };
}

/** Where a cell lies if its matrix has one of `layouts`. */
export function placeOf(
  { rowAxes, columnAxes }: Matrices,
  { row, column }: MatrixBlock,
  layouts: readonly MatrixLayout[],
): Place {
  const { offset, rowStride, columnStride } = layouts[row.matrix];
  const strides = new Array<number>(rowAxes.length + columnAxes.length).fill(0);
  for (let i = 0; i < rowAxes.length; i++) strides[rowAxes[i]] = row.strides[i] * rowStride;
  for (let i = 0; i < columnAxes.length; i++)
    strides[columnAxes[i]] = column.strides[i] * columnStride;
  return { offset: offset + row.start * rowStride + column.start * columnStride, strides };
}

/** The stride from a block's first row (or column) to its second, if it has one. */
function innerStride({ shape, strides }: Block, axes: readonly number[]): number | undefined {
  const axis = axes.findLast((candidate) => shape[candidate] > 1);
  return axis === undefined ? undefined : strides[axis];
}

/** The layouts that the first entries of each matrix suggest. */
function guessLayouts({ rows, columns, rowAxes, columnAxes, cells }: Matrices): MatrixLayout[] {
  const corners: Block[] = [];
  const below: number[] = [];
  const beside: number[] = [];
  for (const { block, row, column } of cells) {
    if (row.start + column.start > 1) continue;
    if (row.start === 1) below[row.matrix] = block.offset;
    else if (column.start === 1) beside[row.matrix] = block.offset;
    else corners[row.matrix] = block;
  }
  return corners.map((corner, i) => {
    const { offset } = corner;
    const across = innerStride(corner, columnAxes) ?? beside[i] - offset;
    const down = innerStride(corner, rowAxes) ?? below[i] - offset;
    const columnStride = columns.sizes[i] === 1 ? 1 : across;
    return {
      offset,
      rowStride: rows.sizes[i] === 1 ? columns.sizes[i] * columnStride : down,
      columnStride,
    };
  });
}

/** The layouts of the matrices, if the blocks already lie as strided matrices and need no copy. */
export function layoutsInPlace(matrices: Matrices): MatrixLayout[] | undefined {
  const { rows, columns, cells } = matrices;
  const complete = rows.bands.reduce(
    (count, bands, i) => count + bands.length * columns.bands[i].length,
    0,
  );
  if (cells.length !== complete || cells.some(({ sign }) => sign < 0)) return undefined;
  const layouts = guessLayouts(matrices);
  if (layouts.some(({ rowStride, columnStride }) => Math.min(rowStride, columnStride) !== 1))
    return undefined;
  const fits = cells.every((cell) => {
    const { offset, strides } = placeOf(matrices, cell, layouts);
    const { block } = cell;
    return (
      offset === block.offset &&
      strides.every((stride, axis) => block.shape[axis] === 1 || stride === block.strides[axis])
    );
  });
  return fits ? layouts : undefined;
}
