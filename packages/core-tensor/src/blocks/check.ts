/** Checks block lists once, so that no kernel has to. */
import { checkLength, ShapeError } from "@unitensor/core-storage";
import {
  type BlockStep,
  type BufferSpec,
  type CheckedProgram,
  type CopyStep,
  type FactorizationSpec,
  factorizations,
  type GemmStep,
  type MatrixLayout,
  type ProgramSpec,
  sizeOf,
  sourcesOf,
} from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { extentOf, type Shape } from "../shape.js";

const OP = "BlockProgram";

/** Refuses a block that is malformed, empty, or not all inside a buffer of `length` elements. */
function checkBlock(
  shape: Shape,
  strides: readonly number[],
  offset: number,
  length: number,
): void {
  let valid =
    Array.isArray(shape) &&
    Array.isArray(strides) &&
    shape.length === strides.length &&
    Number.isInteger(offset);
  for (let axis = 0; valid && axis < shape.length; axis++) {
    valid = Number.isInteger(shape[axis]) && shape[axis] > 0 && Number.isInteger(strides[axis]);
  }
  if (!valid) {
    const expected = "an integer offset, positive sizes, and an integer stride for each size";
    throw invalidArgument(OP, "a block", expected, { offset, shape, strides });
  }
  const [lowest, highest] = extentOf(shape, strides);
  if (offset + lowest < 0 || offset + highest >= length) {
    throw new ShapeError(
      "INDEX_OUT_OF_RANGE",
      `${OP}: the block ${describe({ offset, shape, strides })} reaches from ${offset + lowest} to ` +
        `${offset + highest}, but its buffer has ${length} elements.`,
    );
  }
}

function checkMatrix(
  layout: MatrixLayout,
  rows: number,
  columns: number,
  { length }: BufferSpec,
): void {
  checkBlock([rows, columns], [layout?.rowStride, layout?.columnStride], layout?.offset, length);
}

/** Returns the number of elements that the step writes. */
function checkCopy(step: CopyStep, buffers: readonly BufferSpec[]): number {
  checkOptions(OP, step, ["kind", "source", "target", "blocks", "conjugate", "accumulate"]);
  checkArray(OP, "blocks", step.blocks);
  let written = 0;
  for (const block of step.blocks) {
    checkBlock(
      block?.shape,
      block?.sourceStrides,
      block?.sourceOffset,
      buffers[step.source].length,
    );
    checkBlock(block.shape, block.targetStrides, block.targetOffset, buffers[step.target].length);
    if (block.targetStrides.some((stride, axis) => stride === 0 && block.shape[axis] > 1)) {
      throw invalidArgument(
        OP,
        "targetStrides",
        "free of zeros, which would overlap",
        block.targetStrides,
      );
    }
    checkNumber(OP, "scale", block.scale ?? 1);
    written += sizeOf(block.shape);
  }
  return written;
}

/** Returns the number of elements that the step writes. */
function checkGemm(step: GemmStep, buffers: readonly BufferSpec[]): number {
  checkOptions(OP, step, [
    "kind",
    "left",
    "right",
    "target",
    "products",
    "conjugateLeft",
    "conjugateRight",
    "accumulate",
  ]);
  checkArray(OP, "products", step.products);
  let written = 0;
  for (const product of step.products) {
    checkMatrix(product?.left, product?.m, product?.k, buffers[step.left]);
    const { m, n, k, right, target } = product;
    checkMatrix(right, k, n, buffers[step.right]);
    checkMatrix(target, m, n, buffers[step.target]);
    if (target.columnStride !== 1 || (m > 1 && Math.abs(target.rowStride) < n)) {
      throw invalidArgument(
        OP,
        "a product's target",
        "made of contiguous rows that do not overlap",
        target,
      );
    }
    written += m * n;
  }
  return written;
}

function checkStep(step: BlockStep, buffers: readonly BufferSpec[]): number {
  if (!["copy", "gemm"].includes(step?.kind))
    throw invalidArgument(OP, "a step's kind", '"copy" or "gemm"', step?.kind);
  const sources = sourcesOf(step);
  for (const index of [...sources, step.target]) {
    if (!Number.isInteger(index) || buffers[index] === undefined) {
      throw invalidArgument(
        OP,
        "a step's buffer",
        `a position from 0 to ${buffers.length - 1}`,
        index,
      );
    }
  }
  if (buffers[step.target].role === "input" || sources.includes(step.target)) {
    throw invalidArgument(
      OP,
      "a step's target",
      "neither an input nor a buffer that the step reads",
      step.target,
    );
  }
  const written = step.kind === "copy" ? checkCopy(step, buffers) : checkGemm(step, buffers);
  if (written > buffers[step.target].length) {
    throw invalidArgument(
      OP,
      "the number of elements that a step writes",
      "at most its target's length",
      written,
    );
  }
  return written;
}

export function checkProgram(program: ProgramSpec): CheckedProgram {
  checkOptions(OP, program, ["buffers", "steps"]);
  const { buffers, steps } = program;
  checkArray(OP, "buffers", buffers);
  checkArray(OP, "steps", steps);
  for (const buffer of buffers) {
    if (!["input", "output", "temporary"].includes(buffer?.role)) {
      throw invalidArgument(
        OP,
        "a buffer's role",
        '"input", "output" or "temporary"',
        buffer?.role,
      );
    }
    checkLength(OP, checkInteger(OP, "a buffer's length", buffer.length, 0));
  }
  if (!buffers.some(({ role }) => role === "input")) {
    throw invalidArgument(
      OP,
      "buffers",
      "a list with an input, which sets the dtype and the device",
      buffers,
    );
  }
  const needsZeros = buffers.map(({ role }) => role !== "input");
  const used = new Set<number>();
  for (const step of steps) {
    const written = checkStep(step, buffers);
    if (!used.has(step.target) && !step.accumulate && written === buffers[step.target].length) {
      needsZeros[step.target] = false;
    }
    for (const index of [...sourcesOf(step), step.target]) used.add(index);
  }
  return { buffers, steps, needsZeros };
}

/** Returns the number of elements that the input must have at least. */
export function checkFactorization(op: string, batch: FactorizationSpec): number {
  checkOptions(op, batch, ["kind", "matrices", "keep"]);
  if (batch.keep !== undefined) checkInteger(op, "keep", batch.keep, 1);
  if (!Object.hasOwn(factorizations, batch.kind)) {
    throw invalidArgument(
      op,
      "kind",
      `one of ${describe(Object.keys(factorizations))}`,
      batch.kind,
    );
  }
  checkArray(op, "matrices", batch.matrices);
  let end = 0;
  for (const matrix of batch.matrices) {
    const size =
      checkInteger(op, "rows", matrix?.rows, 0) * checkInteger(op, "columns", matrix.columns, 0);
    end = Math.max(end, checkInteger(op, "offset", matrix.offset, 0) + size);
  }
  return end;
}
