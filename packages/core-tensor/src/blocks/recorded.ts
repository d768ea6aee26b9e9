/** Block operations for inputs that need gradients, made of ordinary ops, which are recorded. */
import { cpu } from "@unitensor/backend-cpu";
import { type Device, type DType, scope } from "@unitensor/core-storage";
import {
  type CopyStep,
  type FactorizationSpec,
  factorizations,
  type GemmStep,
  type MatrixLayout,
  type ProgramSpec,
} from "@unitensor/core-storage/backend";
import { tensor, zeros } from "../creation.js";
import { conj } from "../elementwise.js";
import { concat, split } from "../joining.js";
import { factorize } from "../linalg/factorize.js";
import { where } from "../pairwise.js";
import { gather, scatterAdd } from "../primitives.js";
import { matmul } from "../products.js";
import { positionsOf, sizeOf } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";

const OP = "BlockProgram";
const flat = (x: Tensor): Tensor => x.reshape([x.size]);
const listOn = (device: Device, positions: readonly number[]): Tensor =>
  tensor(Int32Array.from(positions), { device });

function pick(buffer: Tensor, positions: readonly number[], conjugate = false): Tensor {
  const values = wrap(gather(implOf(OP, buffer), implOf(OP, listOn(buffer.device, positions)), 0));
  return conjugate ? conj(values) : values;
}

/** The values that a step writes, and where. */
interface Writes {
  readonly values: Tensor;
  readonly positions: readonly number[];
}

function copied({ blocks, source, conjugate }: CopyStep, buffers: readonly Tensor[]): Writes {
  const { dtype, device } = buffers[source];
  const values = pick(
    buffers[source],
    blocks.flatMap((block) => positionsOf(block.shape, block.sourceStrides, block.sourceOffset)),
    conjugate,
  );
  const scales = (): Tensor =>
    tensor(
      blocks.flatMap(({ shape, scale = 1 }) => Array<number>(sizeOf(shape)).fill(scale)),
      { dtype, device },
    );
  return {
    values: blocks.some(({ scale = 1 }) => scale !== 1) ? values.mul(scales()) : values,
    positions: blocks.flatMap((block) =>
      positionsOf(block.shape, block.targetStrides, block.targetOffset),
    ),
  };
}

function multiplied(step: GemmStep, buffers: readonly Tensor[]): Writes {
  const { products } = step;
  const placesOf = (shape: number[], { offset, rowStride, columnStride }: MatrixLayout): number[] =>
    positionsOf(shape, [rowStride, columnStride], offset);
  const [lefts, rights] = (["left", "right"] as const).map((side) => {
    const shapes = products.map(({ m, n, k }) => (side === "left" ? [m, k] : [k, n]));
    const conjugate = side === "left" ? step.conjugateLeft : step.conjugateRight;
    const values = pick(
      buffers[step[side]],
      products.flatMap((product, i) => placesOf(shapes[i], product[side])),
      conjugate,
    );
    return split(values, shapes.map(sizeOf)).map((matrix, i) => matrix.reshape(shapes[i]));
  });
  return {
    values: concat(lefts.map((left, i) => flat(matmul(left, rights[i])))),
    positions: products.flatMap(({ m, n, target }) => placesOf([m, n], target)),
  };
}

function written(old: Tensor, { values, positions }: Writes, accumulate = false): Tensor {
  const spread = wrap(
    scatterAdd(implOf(OP, values), implOf(OP, listOn(old.device, positions)), 0, old.size),
  );
  if (accumulate) return old.add(spread);
  const mask = new Uint8Array(old.size);
  for (const position of positions) mask[position] = 1;
  return where(tensor(mask, { device: cpu }).to(old.device), spread, old);
}

export function runRecorded(
  { buffers: specs, steps }: ProgramSpec,
  inputs: readonly Tensor[],
  dtype: DType,
): Tensor[] {
  return scope(() => {
    const [{ device }] = inputs;
    let next = 0;
    const buffers = specs.map(({ role, length }) =>
      role === "input" ? flat(inputs[next++].astype(dtype)) : zeros([length], { dtype, device }),
    );
    for (const step of steps.filter(
      (any) => (any.kind === "copy" ? any.blocks : any.products).length > 0,
    )) {
      using old = buffers[step.target];
      buffers[step.target] = scope(() =>
        written(
          old,
          step.kind === "copy" ? copied(step, buffers) : multiplied(step, buffers),
          step.accumulate,
        ),
      );
    }
    return buffers.filter((_, i) => specs[i].role === "output");
  });
}

export function factorizeRecorded({ kind, matrices }: FactorizationSpec, input: Tensor): Tensor[] {
  return scope(() => {
    const each = matrices.map(({ offset, rows, columns }) =>
      factorize(
        kind,
        flat(input)
          .slice(`${offset}:${offset + rows * columns}`)
          .reshape([rows, columns]),
      ),
    );
    return factorizations[kind].map((_, i) => concat(each.map((factors) => flat(factors[i]))));
  });
}
