/** Where the blocks of a pattern lie in a flat buffer. Only sums and products of dimensions go into it. */

import type { MatrixLayout } from "@unitensor/core-tensor/blocks";
import type { Bond } from "./bond.js";
import type { BlockPattern } from "./pattern.js";
import type { Side } from "./side.js";

/** Where an array lies in a buffer. */
export interface Place {
  readonly offset: number;
  readonly strides: readonly number[];
}

/** A block, or a part of one. */
export interface Patch extends Place {
  readonly shape: readonly number[];
}

/** The dense array for one choice of sector on every leg. */
export interface Block extends Patch {
  /** In its pattern. */
  readonly number: number;
  /** Positions in each leg's `space.sectors`. */
  readonly sectors: readonly number[];
}

/** The first row (or column) of each band, and the number of rows (or columns) of each matrix. */
export interface Extents {
  readonly starts: Int32Array;
  readonly sizes: readonly number[];
}

/** Where matrices lie in a buffer of `size` elements. */
export interface Packing {
  readonly matrices: readonly MatrixLayout[];
  readonly size: number;
}

export interface Layout extends Packing {
  readonly pattern: BlockPattern;
  /** For each leg, the dimension of each sector. */
  readonly dims: readonly (readonly number[])[];
  /** The axes, from the slowest to the fastest within a band. */
  readonly nesting: readonly number[];
  readonly rows: Extents;
  readonly columns: Extents;
  /** Whether only the diagonal of each block is stored. */
  readonly diagonal: boolean;
}

export function extentsOf({ bands, byMatrix }: Side, dims: Layout["dims"]): Extents {
  const starts = new Int32Array(bands.length);
  const sizes = new Array<number>(byMatrix.length).fill(0);
  for (const { sectors, matrix, index } of bands) {
    let size = 1;
    for (let axis = 0; axis < sectors.length; axis++) size *= dims[axis][sectors[axis]];
    starts[index] = sizes[matrix];
    sizes[matrix] += size;
  }
  return { starts, sizes };
}

/** Lays matrices of the given sizes end to end. */
export function pack(
  rows: readonly number[],
  columns: readonly number[],
  columnMajor = false,
): Packing {
  let size = 0;
  const matrices = rows.map((m, i) => {
    const offset = size;
    size += m * columns[i];
    return columnMajor
      ? { offset, rowStride: 1, columnStride: m }
      : { offset, rowStride: columns[i], columnStride: 1 };
  });
  return { matrices, size };
}

/** Row-major matrices, end to end. */
export function layoutOf(
  pattern: BlockPattern,
  bonds: readonly Bond[],
  nesting: readonly number[] = bonds.map((_, axis) => axis),
): Layout {
  const dims = bonds.map(({ space }) => space.dims);
  const rows = extentsOf(pattern.rows, dims);
  const columns = extentsOf(pattern.columns, dims.slice(pattern.rows.legs.length));
  const { matrices, size } = pack(rows.sizes, columns.sizes);
  return { pattern, dims, nesting, rows, columns, matrices, size, diagonal: false };
}

/** Only the diagonals of square matrices, end to end. */
export function diagonalLayout(layout: Layout): Layout {
  const { sizes } = layout.rows;
  const { matrices, size } = pack(sizes, new Array<number>(sizes.length).fill(1));
  const diagonals = matrices.map(({ offset }) => ({ offset, rowStride: 1, columnStride: 0 }));
  return { ...layout, matrices: diagonals, size, diagonal: true };
}

/** Writes a block's shape and strides into the given lists, and returns its offset. */
export function measureBlock(
  layout: Layout,
  block: number,
  shape: number[],
  strides: number[],
): number {
  const { pattern, dims, nesting, rows, columns, matrices } = layout;
  const row = pattern.rowOf[block];
  const column = pattern.columnOf[block];
  const rowRank = row.sectors.length;
  let { offset, rowStride, columnStride } = matrices[row.matrix];
  offset += rows.starts[row.index] * rowStride + columns.starts[column.index] * columnStride;
  for (let i = nesting.length - 1; i >= 0; i--) {
    const axis = nesting[i];
    const isRow = axis < rowRank;
    shape[axis] = dims[axis][isRow ? row.sectors[axis] : column.sectors[axis - rowRank]];
    strides[axis] = isRow ? rowStride : columnStride;
    if (isRow) rowStride *= shape[axis];
    else columnStride *= shape[axis];
  }
  return offset;
}

/** The position of the entry that has these indices in an array. */
export function positionIn({ offset, strides }: Place, indices: readonly number[]): number {
  return indices.reduce((position, i, axis) => position + i * strides[axis], offset);
}
