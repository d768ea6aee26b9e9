/** The two block steps as ops that are recorded. Each writes into new zeros, and its gradient is made of both. */
import {
  type BlockCopy,
  type BlockProduct,
  type BlockStep,
  type CopyStep,
  type GemmStep,
  type MatrixLayout,
  positionsOf,
  sizeOf,
} from "@unitensor/core-storage/backend";
import { record } from "../autodiff/graph.js";
import { tensor } from "../functions/creation.js";
import { gather, scatterAdd } from "../primitives.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { checkProgram } from "./check.js";
import { targetsOverlap } from "./overlaps.js";
import { ProgramImpl } from "./program-impl.js";

const OP = "BlockProgram";

type Copies = Pick<CopyStep, "blocks" | "conjugate">;
type Products = Pick<GemmStep, "products" | "conjugateLeft" | "conjugateRight">;

function runAlone(step: BlockStep, inputs: readonly Tensor[], length: number): Tensor {
  const buffers = [
    ...inputs.map(({ size }) => ({ role: "input", length: size }) as const),
    { role: "output", length } as const,
  ];
  using program = new ProgramImpl(checkProgram({ buffers, steps: [step] }));
  const arrays = inputs.map((input) => implOf(OP, input));
  const [output] = program.run(OP, arrays);
  return wrap(
    step.kind === "copy"
      ? record("blockCopy", step, output, arrays)
      : record("blockGemm", step, output, arrays, arrays),
  );
}

export function copyBlocks({ blocks, conjugate }: Copies, source: Tensor, length: number): Tensor {
  return runAlone({ kind: "copy", source: 0, target: 1, blocks, conjugate }, [source], length);
}

export function multiplyBlocks(
  { products, conjugateLeft, conjugateRight }: Products,
  left: Tensor,
  right: Tensor,
  length: number,
): Tensor {
  const step = { left: 0, right: 1, target: 2, products, conjugateLeft, conjugateRight };
  return runAlone({ kind: "gemm", ...step }, [left, right], length);
}

/** Plans keep their lists, so each is searched once: as a copy's, or a product's left or right operands. */
const overlaps = [0, 1].map(() => new WeakMap<object, boolean>());

/** As `copyBlocks`, where the targets may overlap and then add up. */
function addBlocks(copies: Copies, source: Tensor, length: number, overlapping: boolean): Tensor {
  if (!overlapping) return copyBlocks(copies, source, length);
  const list = (positions: number[]): Tensor =>
    tensor(Int32Array.from(positions), { device: source.device });
  const { blocks, conjugate } = copies;
  const from = blocks.flatMap((b) => positionsOf(b.shape, b.sourceStrides, b.sourceOffset));
  const to = blocks.flatMap((b) => positionsOf(b.shape, b.targetStrides, b.targetOffset));
  const values = wrap(gather(implOf(OP, source), implOf(OP, list(from)), 0));
  let end = 0;
  const inPlace = blocks.map(({ shape, scale }): BlockCopy => {
    const [offset, size] = [end, sizeOf(shape)];
    end += size;
    const strides = { sourceStrides: [1], targetStrides: [1] };
    return { shape: [size], sourceOffset: offset, targetOffset: offset, ...strides, scale };
  });
  const scaled = copyBlocks({ blocks: inPlace, conjugate }, values, end);
  return wrap(scatterAdd(implOf(OP, scaled), implOf(OP, list(to)), 0, length));
}

function overlapping(list: object, side: number, blocks: BlockCopy[], length: number): boolean {
  const found = overlaps[side].get(list) ?? targetsOverlap(blocks, length);
  overlaps[side].set(list, found);
  return found;
}

/** The gradient by the source of a copy, which has `length` elements. */
export function copyGradient(step: Copies, cotangent: Tensor, length: number): Tensor {
  const blocks = step.blocks.map((block) => ({
    ...block,
    sourceOffset: block.targetOffset,
    sourceStrides: block.targetStrides,
    targetOffset: block.sourceOffset,
    targetStrides: block.sourceStrides,
  }));
  const { conjugate } = step;
  return addBlocks(
    { blocks, conjugate },
    cotangent,
    length,
    overlapping(step.blocks, 0, blocks, length),
  );
}

function transposed({ offset, rowStride, columnStride }: MatrixLayout): MatrixLayout {
  return { offset, rowStride: columnStride, columnStride: rowStride };
}

/** The gradient by the left (0) or the right (1) operand, which has `length` elements. */
export function productGradient(
  step: Products,
  side: number,
  cotangent: Tensor,
  other: Tensor,
  length: number,
): Tensor {
  const blocks: BlockCopy[] = [];
  let end = 0;
  const products = step.products.map(({ m, n, k, left, right, target }): BlockProduct => {
    const [rows, columns, place] = side === 0 ? [m, k, left] : [k, n, right];
    const packed = { offset: end, rowStride: columns, columnStride: 1 };
    blocks.push({
      shape: [rows, columns],
      sourceOffset: end,
      sourceStrides: [columns, 1],
      targetOffset: place.offset,
      targetStrides: [place.rowStride, place.columnStride],
    });
    end += rows * columns;
    return side === 0
      ? { m, n: k, k: n, left: target, right: transposed(right), target: packed }
      : { m: k, n, k: m, left: transposed(left), right: target, target: packed };
  });
  const { conjugateLeft = false, conjugateRight = false } = step;
  const alike = conjugateLeft === conjugateRight;
  const packed =
    side === 0
      ? multiplyBlocks({ products, conjugateLeft, conjugateRight: alike }, cotangent, other, end)
      : multiplyBlocks({ products, conjugateLeft: alike, conjugateRight }, other, cotangent, end);
  return addBlocks({ blocks }, packed, length, overlapping(step.products, side, blocks, length));
}
