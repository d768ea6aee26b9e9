/** Plans the contraction of two tensors: a copy of each if need be, then one product per charge. */
import { checkLength } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import type { BlockProduct, MatrixLayout } from "@unitensor/core-tensor/blocks";
import { type Block, checkBlockCount, pick } from "../structure/blocks.js";
import type { Bond } from "../structure/bond.js";
import { NO_SIGNS, type SignRule, signRule } from "../structure/signs.js";
import type { Structure } from "../structure/structure.js";
import { chargeKey, type Symmetry } from "../symmetry/symmetry.js";
import { move, type ProgramBuilder } from "./builder.js";
import {
  type Band,
  layoutsInPlace,
  type Matrices,
  type MatrixBlock,
  pack,
  placeOf,
  Side,
} from "./matrices.js";

/** A tensor inside a program. Blocks that are not listed are zero. */
export interface Operand {
  readonly buffer: number;
  /** A number for each leg, outermost in memory first. Legs of the same number are summed over. */
  readonly legs: readonly number[];
  readonly bonds: readonly Bond[];
  readonly blocks: readonly Block[];
  /** Whether it anticommutes with other odd operands. */
  readonly odd: boolean;
}

/** The result of a whole program. */
export interface Output extends Operand {
  readonly structure: Structure;
  /** A factor on the whole result. */
  readonly sign: number;
  /** Whether the result is added to what the buffer holds. */
  readonly accumulate: boolean;
}

export interface PairContext {
  readonly op: string;
  readonly symmetries: readonly Symmetry[];
  readonly builder: ProgramBuilder;
}

function freeAxes(operand: Operand, other: Operand): number[] {
  return [...operand.legs.keys()].filter((axis) => !other.legs.includes(operand.legs[axis]));
}

function widestSector({ space }: Bond): number {
  return space.sectors.reduce((widest, { dim }) => Math.max(widest, dim), 1);
}

/** The one of `axes` along which memory is contiguous, or -1. */
function innermost({ bonds }: Operand, axes: readonly number[] = [...bonds.keys()]): number {
  return axes.findLast((axis) => widestSector(bonds[axis]) > 1) ?? -1;
}

/**
 * Whether `a` should be the right factor. That one's free legs become the result's columns, and so
 * the lines along which the next copy runs, which should be long.
 */
function goesRight(a: Operand, b: Operand, output: Output | undefined): boolean {
  if (output) return a.legs.includes(output.legs[innermost(output)]);
  const [[lineA, sizeA], [lineB, sizeB]] = [
    [a, b],
    [b, a],
  ].map(([operand, other]) => {
    const axes = freeAxes(operand, other);
    const last = innermost(operand, axes);
    return [
      last < 0 ? 1 : widestSector(operand.bonds[last]),
      sizeOf(axes.map((axis) => operand.bonds[axis].dim)),
    ];
  });
  return lineA === lineB ? sizeA > sizeB : lineA > lineB;
}

/** The sectors that both operands have on the summed legs, in the order in which `first` has them. */
function summedSide(
  symmetries: readonly Symmetry[],
  first: Operand,
  second: Operand,
  legs: readonly number[],
): Side {
  const [firstAxes, secondAxes] = [first, second].map((operand) => axesIn(operand, legs));
  const side = new Side(pick(first.bonds, firstAxes));
  const pending = new Set(second.blocks.map((block) => side.key(block, secondAxes)));
  const matrices = new Map<number | string, number>();
  for (const block of first.blocks) {
    if (!pending.delete(side.key(block, firstAxes))) continue;
    const charge = chargeKey(side.charge(symmetries, block, firstAxes));
    const matrix = matrices.get(charge) ?? matrices.size;
    matrices.set(charge, matrix);
    side.add(block, firstAxes, matrix);
  }
  return side;
}

function axesIn(operand: Operand, legs: readonly number[]): number[] {
  return legs.map((leg) => operand.legs.indexOf(leg));
}

/** An operand as matrices whose rows are its free legs, and whose columns are the summed ones. */
function arrange(
  operand: Operand,
  rowAxes: readonly number[],
  columns: Side,
  columnAxes: readonly number[],
  signOf: SignRule,
): Matrices {
  const rows = new Side(pick(operand.bonds, rowAxes));
  const cells: MatrixBlock[] = [];
  for (const block of operand.blocks) {
    const column = columns.find(block, columnAxes);
    if (column)
      cells.push({
        block,
        row: rows.add(block, rowAxes, column.matrix),
        column,
        sign: signOf(block),
      });
  }
  return { rows, columns, rowAxes, columnAxes, cells };
}

/** Where the product finds an operand's matrices: where they lie, or else in a copy. */
function gather(
  { op, builder }: PairContext,
  operand: Operand,
  matrices: Matrices,
): { buffer: number; layouts: MatrixLayout[] } {
  const inPlace = layoutsInPlace(matrices);
  if (inPlace) return { buffer: operand.buffer, layouts: inPlace };
  // The product takes either order, so the copy keeps the contiguous leg contiguous.
  const columnMajor = matrices.rowAxes.includes(innermost(operand));
  const { layouts, length } = pack(matrices.rows.sizes, matrices.columns.sizes, columnMajor);
  checkLength(op, length);
  const buffer = builder.buffer("temporary", length);
  builder.copy(
    operand.buffer,
    buffer,
    matrices.cells.map((cell) =>
      move(cell.block.shape, cell.block, placeOf(matrices, cell, layouts), cell.sign),
    ),
  );
  return { buffer, layouts };
}

/** Every pair of a row and a column band of the same matrix, with the block that `blockAt` gives. */
function allCells(
  op: string,
  rows: Side,
  columns: Side,
  blockAt: (row: Band, column: Band) => Block,
  signOf = NO_SIGNS,
): MatrixBlock[] {
  checkBlockCount(
    op,
    rows.bands.reduce((count, bands, i) => count + bands.length * columns.bands[i].length, 0),
  );
  const cells: MatrixBlock[] = [];
  rows.bands.forEach((bands, matrix) => {
    for (const row of bands) {
      for (const column of columns.bands[matrix]) {
        const block = blockAt(row, column);
        cells.push({ block, row, column, sign: signOf(block) });
      }
    }
  });
  return cells;
}

/** Adds the steps that contract `a` with `b`, into `output` or else into a new temporary. */
export function planPair(context: PairContext, a: Operand, b: Operand, output?: Output): Operand {
  const { op, symmetries, builder } = context;
  const [left, right] = goesRight(a, b, output) ? [b, a] : [a, b];
  // The summed legs follow the larger operand, which is the one that is worth not copying.
  const lengthOf = ({ buffer }: Operand): number => builder.buffers[buffer].length;
  const [larger, smaller] = lengthOf(left) >= lengthOf(right) ? [left, right] : [right, left];
  const summedLegs = larger.legs.filter((leg) => smaller.legs.includes(leg));
  const summed = summedSide(symmetries, larger, smaller, summedLegs);
  const overall = (output?.sign ?? 1) * (left === b && a.odd && b.odd ? -1 : 1);
  const [lefts, rights] = [left, right].map((operand) => {
    const isLeft = operand === left;
    const free = freeAxes(operand, isLeft ? right : left);
    const inner = axesIn(operand, summedLegs);
    // Fermionic legs meet in nested pairs, each with its outgoing end first. The signs for that
    // could go to either operand, and go to the smaller, which is cheap to copy.
    const pays = operand === smaller;
    const nested = pays ? inner.toReversed() : inner;
    const backwards = isLeft ? "in" : "out";
    const signOf = signRule(operand.bonds, {
      order: isLeft ? [...free, ...nested] : [...nested, ...free],
      twisted: pays ? inner.filter((axis) => operand.bonds[axis].direction === backwards) : [],
      overall: pays ? overall : 1,
    });
    return arrange(operand, free, summed, inner, signOf);
  });
  const [rows, columns] = [lefts.rows, rights.rows];
  const [rowLegs, columnLegs] = [pick(left.legs, lefts.rowAxes), pick(right.legs, rights.rowAxes)];
  const legs = [...rowLegs, ...columnLegs];

  const first = gather(context, left, lefts);
  const second = gather(context, right, rights);
  const multiplyInto = (
    target: number,
    layouts: readonly MatrixLayout[],
    accumulate = false,
  ): void => {
    const products = layouts.map((layout, i): BlockProduct => {
      const { offset, rowStride, columnStride } = second.layouts[i];
      const transposed = { offset, rowStride: columnStride, columnStride: rowStride };
      return {
        m: rows.sizes[i],
        n: columns.sizes[i],
        k: summed.sizes[i],
        left: first.layouts[i],
        right: transposed,
        target: layout,
      };
    });
    builder.steps.push({
      kind: "gemm",
      left: first.buffer,
      right: second.buffer,
      target,
      products,
      accumulate,
    });
  };
  const { layouts, length } = pack(rows.sizes, columns.sizes);
  checkLength(op, length);

  if (output === undefined) {
    const buffer = builder.buffer("temporary", length);
    multiplyInto(buffer, layouts);
    const cells = allCells(op, rows, columns, (row, column) => {
      const { offset, rowStride } = layouts[row.matrix];
      return {
        sectors: row.sectors.concat(column.sectors),
        shape: row.shape.concat(column.shape),
        strides: row.strides.map((stride) => stride * rowStride).concat(column.strides),
        offset: offset + row.start * rowStride + column.start,
      };
    });
    return {
      buffer,
      legs,
      bonds: [...rows.bonds, ...columns.bonds],
      blocks: cells.map(({ block }) => block),
      odd: a.odd !== b.odd,
    };
  }

  const order = output.legs.map((leg) => legs.indexOf(leg));
  const cells = allCells(
    op,
    rows,
    columns,
    (row, column) => output.structure.block(pick(row.sectors.concat(column.sectors), order)),
    signRule(output.bonds, { order: axesIn(output, legs) }),
  );
  const result = {
    rows,
    columns,
    rowAxes: axesIn(output, rowLegs),
    columnAxes: axesIn(output, columnLegs),
    cells,
  };
  const inPlace = layoutsInPlace(result);
  if (inPlace?.every(({ columnStride }) => columnStride === 1)) {
    multiplyInto(output.buffer, inPlace, output.accumulate);
  } else {
    const buffer = builder.buffer("temporary", length);
    multiplyInto(buffer, layouts);
    const blocks = cells.map((cell) =>
      move(cell.block.shape, placeOf(result, cell, layouts), cell.block, cell.sign),
    );
    builder.steps.push({
      kind: "copy",
      source: buffer,
      target: output.buffer,
      blocks,
      accumulate: output.accumulate,
    });
  }
  return output;
}
