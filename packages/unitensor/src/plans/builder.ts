import type { Tensor } from "@unitensor/core-tensor";
import {
  type BlockCopy,
  BlockProgram,
  type BlockStep,
  type BufferSpec,
} from "@unitensor/core-tensor/blocks";
import type { Block } from "../structure/blocks.js";
import type { Structure } from "../structure/structure.js";
import type { Plan } from "./cache.js";

/** What a program weighs in the cache besides its blocks. */
export const BASE_WEIGHT = 16;

/** A block program, with the structure of each of its outputs that is a tensor's data. */
export class ProgramPlan implements Plan {
  readonly weight: number;
  readonly results: readonly Structure[];
  readonly #program: BlockProgram;

  constructor({ buffers, steps }: ProgramBuilder, results: readonly Structure[] = []) {
    this.weight = steps.reduce(
      (sum, step) => sum + (step.kind === "copy" ? step.blocks : step.products).length,
      BASE_WEIGHT,
    );
    this.results = results;
    this.#program = new BlockProgram({ buffers, steps });
  }

  run(op: string, inputs: readonly Tensor[]): Tensor[] {
    return this.#program.run(inputs, { op });
  }

  dispose(): void {
    this.#program.dispose();
  }
}

/** Collects the buffers and steps of a block program. */
export class ProgramBuilder {
  readonly buffers: BufferSpec[] = [];
  readonly steps: BlockStep[] = [];

  /** Adds a buffer, and returns its position. */
  buffer(role: BufferSpec["role"], length: number): number {
    return this.buffers.push({ role, length }) - 1;
  }

  copy(source: number, target: number, blocks: readonly BlockCopy[], conjugate = false): void {
    this.steps.push({ kind: "copy", source, target, blocks, conjugate });
  }
}

/** Where a block lies in a buffer. */
export type Place = Pick<Block, "offset" | "strides">;

/** Moves a block of `shape`. Both places list their strides in the order of its axes. */
export function move(shape: readonly number[], source: Place, target: Place, scale = 1): BlockCopy {
  return {
    shape,
    sourceOffset: source.offset,
    sourceStrides: source.strides,
    targetOffset: target.offset,
    targetStrides: target.strides,
    scale,
  };
}

/** Whether a copy leaves every element as it is, and where it is. */
export function staysInPlace(copy: BlockCopy): boolean {
  const { shape, sourceOffset, sourceStrides, targetOffset, targetStrides, scale } = copy;
  return (
    scale === 1 &&
    sourceOffset === targetOffset &&
    shape.every((size, axis) => size === 1 || sourceStrides[axis] === targetStrides[axis])
  );
}

/** The copy that undoes one whose scale is a sign. */
export function moveBack(copy: BlockCopy): BlockCopy {
  const source = { offset: copy.targetOffset, strides: copy.targetStrides };
  const target = { offset: copy.sourceOffset, strides: copy.sourceStrides };
  return move(copy.shape, source, target, copy.scale);
}

/** A plan of one step, from a buffer of `length` elements to the data of `result`, or to one of that length. */
export function copyPlan(
  length: number,
  result: Structure | number,
  blocks: readonly BlockCopy[],
  conjugate = false,
): ProgramPlan {
  const builder = new ProgramBuilder();
  const source = builder.buffer("input", length);
  const isFlat = typeof result === "number";
  builder.copy(source, builder.buffer("output", isFlat ? result : result.size), blocks, conjugate);
  return new ProgramPlan(builder, isFlat ? [] : [result]);
}

/** Moves a block of a tensor, or only its diagonal if nothing else is stored. */
export function moveStored(
  { diagonal }: Structure,
  block: Block,
  target: Place,
  scale = 1,
): BlockCopy {
  if (!diagonal) return move(block.shape, block, target, scale);
  const [down, across] = target.strides;
  return move(
    [block.shape[0]],
    { offset: block.offset, strides: [1] },
    { offset: target.offset, strides: [down + across] },
    scale,
  );
}
