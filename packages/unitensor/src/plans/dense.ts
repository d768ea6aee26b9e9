/** Plans that move a tensor's blocks to and from its dense form. */
import { checkLength } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { checkBlockCount } from "../blocks.js";
import type { Run } from "../bond.js";
import type { Structure } from "../structure.js";
import { move, moveStored, ProgramBuilder, ProgramPlan } from "./builder.js";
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

  const pieces: BlockCopy[] = [];
  for (const block of structure.blocks) {
    const runs = runsOf(block.sectors);
    const cut = (shape: readonly number[], offset: number, denseOffset: number): void => {
      const axis = shape.length;
      if (axis === runs.length) {
        pieces.push(
          moveStored(
            structure,
            { ...block, shape, offset },
            { offset: denseOffset, strides: denseStrides },
          ),
        );
        return;
      }
      let before = 0;
      for (const { start, dim } of runs[axis]) {
        cut(
          [...shape, dim],
          offset + before * block.strides[axis],
          denseOffset + start * denseStrides[axis],
        );
        before += dim;
      }
    };
    cut([], block.offset, 0);
  }
  return { pieces, denseSize };
}

export function planToDense(structure: Structure): ProgramPlan {
  return plans.get(`toDense ${structure.id}`, () => {
    const { pieces, denseSize } = piecesOf("toDense", structure);
    const builder = new ProgramBuilder();
    builder.copy(
      builder.buffer("input", structure.size),
      builder.buffer("output", denseSize),
      pieces,
    );
    return new ProgramPlan(builder);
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
    builder.copy(
      dense,
      data,
      pieces.map(({ shape, sourceOffset, sourceStrides, targetOffset, targetStrides }) =>
        move(
          shape,
          { offset: targetOffset, strides: targetStrides },
          { offset: sourceOffset, strides: sourceStrides },
        ),
      ),
    );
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
