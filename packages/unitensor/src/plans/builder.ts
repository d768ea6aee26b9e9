import type { Tensor } from "@unitensor/core-tensor";
import {
  type BlockCopy,
  BlockProgram,
  type BlockStep,
  type BufferSpec,
  type MatrixLayout,
} from "@unitensor/core-tensor/blocks";
import type { Cached } from "../runtime/lru-cache.js";
import type { Place } from "../structure/layout.js";
import { BASE_WEIGHT } from "../structure/pattern.js";
import type { Structure } from "../structure/structure.js";

/** A block program, with the structure of each of its outputs that is a tensor's data. */
export class ProgramPlan implements Cached {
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

  [Symbol.dispose](): void {
    this.dispose();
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

  /** Blocks that begin at the same place in the target add up. Those of one step must not overlap, so they take several. */
  copy(source: number, target: number, blocks: readonly BlockCopy[], conjugate = false): void {
    const rounds: BlockCopy[][] = [[]];
    const counts = new Map<number, number>();
    for (const block of blocks) {
      const round = counts.get(block.targetOffset) ?? 0;
      counts.set(block.targetOffset, round + 1);
      rounds[round] ??= [];
      rounds[round].push(block);
    }
    for (const [round, own] of rounds.entries())
      this.steps.push({
        kind: "copy",
        source,
        target,
        blocks: own,
        conjugate,
        accumulate: round > 0,
      });
  }
}

export function transposed({ offset, rowStride, columnStride }: MatrixLayout): MatrixLayout {
  return { offset, rowStride: columnStride, columnStride: rowStride };
}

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

/** Narrows the copy of a square block to its diagonal. */
export function moveDiagonal(copy: BlockCopy): BlockCopy {
  const { shape, sourceStrides: from, targetStrides: to } = copy;
  return {
    ...copy,
    shape: [shape[0]],
    sourceStrides: [from[0] + from[1]],
    targetStrides: [to[0] + to[1]],
  };
}

/** The transpose of a copy. Signs and recouplings are orthogonal, so the transposes of their copies undo them. */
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
