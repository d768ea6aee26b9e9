/** Plans that move a tensor's blocks to and from its dense form. */
import { checkLength } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { checkBlockCount, combinations } from "../structure/blocks.js";
import type { Run } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { copyPlan, move, moveBack, moveDiagonal, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/** For each block, every choice of one run on each of `axes`. There are several where a charge repeats along a bond. */
export function runChoices(
  op: string,
  { pattern, bonds }: Structure,
  axes: readonly number[],
): Run[][][] {
  const lists = pattern.sectors.map((sectors) =>
    axes.map((axis) => bonds[axis].space.sectors[sectors[axis]].runs),
  );
  checkBlockCount(
    op,
    lists.reduce((sum, own) => sum + sizeOf(own.map((runs) => runs.length)), 0),
  );
  return lists.map(combinations);
}

/** Copies into the dense form, one for each choice of runs. */
function piecesOf(op: string, structure: Structure): { pieces: BlockCopy[]; denseSize: number } {
  const denseShape = structure.bonds.map(({ dim }) => dim);
  const denseStrides = rowMajorStrides(denseShape);
  const denseSize = sizeOf(denseShape);
  checkLength(op, denseSize);
  const { diagonal, blocks, bonds } = structure;
  const choices = runChoices(op, structure, diagonal ? [0] : [...bonds.keys()]);
  const pieces = blocks.flatMap((block, number) =>
    choices[number].map((choice) => {
      const runs = diagonal ? [choice[0], choice[0]] : choice;
      const shape = runs.map(({ dim }) => dim);
      const offset = runs.reduce((at, run, i) => at + run.offset * block.strides[i], block.offset);
      const denseOffset = runs.reduce((at, { start }, i) => at + start * denseStrides[i], 0);
      const source = { offset, strides: block.strides };
      const copy = move(shape, source, { offset: denseOffset, strides: denseStrides });
      return diagonal ? moveDiagonal(copy) : copy;
    }),
  );
  return { pieces, denseSize };
}

export function planToDense(structure: Structure): ProgramPlan {
  return plans.get(`toDense ${structure.id}`, () => {
    const { pieces, denseSize } = piecesOf("toDense", structure);
    return copyPlan(structure.size, denseSize, pieces);
  });
}

/**
 * Takes the dense form and a single zero. Gives the tensor's data, and the dense form with only its
 * forbidden entries left.
 */
export function planFromDense(op: string, structure: Structure): ProgramPlan {
  return plans.get(`fromDense ${structure.id}`, () => {
    const { pieces, denseSize } = piecesOf(op, structure);
    const builder = new ProgramBuilder();
    const dense = builder.buffer("input", denseSize);
    const zero = builder.buffer("input", 1);
    const data = builder.buffer("output", structure.size);
    const forbidden = builder.buffer("output", denseSize);
    const whole = { offset: 0, strides: [1] };
    builder.copy(dense, data, pieces.map(moveBack));
    builder.copy(dense, forbidden, [move([denseSize], whole, whole)]);
    builder.copy(
      zero,
      forbidden,
      pieces.map((piece) => ({
        ...piece,
        sourceOffset: 0,
        sourceStrides: piece.shape.map(() => 0),
      })),
    );
    return new ProgramPlan(builder);
  });
}

/** Copies the diagonal of a tensor with two legs of the same states into a dense vector. With SU(2), they can be joined. */
function diagonalPieces({ blocks, bonds }: Structure): BlockCopy[] {
  return blocks.flatMap(({ sectors: [row, column], strides, offset }) => {
    const [step, { runs, size }] = [strides[0] + strides[1], bonds[0].space.sectors[row]];
    return (row === column ? runs : []).map((run) =>
      move(
        [run.dim, size],
        { offset: offset + run.offset * step, strides: [step, 0] },
        { offset: run.start, strides: [size, 1] },
        size ** -0.5,
      ),
    );
  });
}

export function planToDiagonal(structure: Structure): ProgramPlan {
  return plans.get(`toDiagonal ${structure.id}`, () =>
    copyPlan(structure.size, structure.bonds[0].dim, diagonalPieces(structure)),
  );
}

/** `structure` is diagonal. It reads the first value of each multiplet. */
export function planFromDiagonal(structure: Structure): ProgramPlan {
  return plans.get(`fromDiagonal ${structure.id}`, () => {
    const copies = diagonalPieces(structure).map((copy) => {
      const [dim, size] = copy.shape;
      return { ...moveBack(copy), shape: [dim, 1], scale: Math.sqrt(size) };
    });
    return copyPlan(structure.bonds[0].dim, structure, copies);
  });
}
