/** Plans that move a tensor's blocks to and from its dense form. */
import { checkLength } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { type Block, checkBlockCount, combinations } from "../structure/blocks.js";
import type { Run } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { copyPlan, move, moveBack, moveStored, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/** Copies into the dense form. A block falls into pieces where a charge repeats along a bond. */
function piecesOf(op: string, structure: Structure): { pieces: BlockCopy[]; denseSize: number } {
  const denseShape = structure.bonds.map(({ dim }) => dim);
  const denseStrides = rowMajorStrides(denseShape);
  const denseSize = sizeOf(denseShape);
  checkLength(op, denseSize);
  const runsOf = (sectors: readonly number[]): (readonly Run[])[] =>
    structure.bonds.map(({ space }, axis) => space.sectors[sectors[axis]].runs);
  checkBlockCount(
    op,
    structure.blocks.reduce(
      (sum, { sectors }) => sum + sizeOf(runsOf(sectors).map((runs) => runs.length)),
      0,
    ),
  );

  const choicesOf = ({ sectors }: Block): Run[][] =>
    structure.diagonal
      ? runsOf(sectors)[0].map((run) => [run, run])
      : combinations(runsOf(sectors));
  const pieces = structure.blocks.flatMap((block) =>
    choicesOf(block).map((runs) => {
      const shape = runs.map(({ dim }) => dim);
      const offset = runs.reduce((at, run, i) => at + run.offset * block.strides[i], block.offset);
      const denseOffset = runs.reduce((at, { start }, i) => at + start * denseStrides[i], 0);
      return moveStored(
        structure,
        { ...block, shape, offset },
        { offset: denseOffset, strides: denseStrides },
      );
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

/** Copies the diagonal of a tensor with two legs of the same states into a dense vector. */
function diagonalPieces({ blocks, bonds }: Structure): BlockCopy[] {
  return blocks.flatMap(({ sectors: [row, column], strides, offset }) => {
    const step = strides[0] + strides[1];
    return (row === column ? bonds[0].space.sectors[row].runs : []).map((run) =>
      move(
        [run.dim],
        { offset: offset + run.offset * step, strides: [step] },
        { offset: run.start, strides: [1] },
      ),
    );
  });
}

export function planToDiagonal(structure: Structure): ProgramPlan {
  return plans.get(`toDiagonal ${structure.id}`, () =>
    copyPlan(structure.size, structure.bonds[0].dim, diagonalPieces(structure)),
  );
}

/** `structure` is diagonal. */
export function planFromDiagonal(structure: Structure): ProgramPlan {
  return plans.get(`fromDiagonal ${structure.id}`, () =>
    copyPlan(structure.size, structure, diagonalPieces(structure).map(moveBack)),
  );
}
