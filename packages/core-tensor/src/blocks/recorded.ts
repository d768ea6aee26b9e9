/** Block operations for inputs that need gradients, taken apart into ops that are recorded. */
import { type DType, scope } from "@unitensor/core-storage";
import {
  type BlockCopy,
  type BlockStep,
  type FactorizationSpec,
  factorizations,
  type ProgramSpec,
} from "@unitensor/core-storage/backend";
import { ones, zeros } from "../creation.js";
import { concat } from "../joining.js";
import { factorize } from "../linalg/factorize.js";
import { equal, where } from "../pairwise.js";
import type { Tensor } from "../tensor.js";
import { copyBlocks, multiplyBlocks } from "./recorded-steps.js";

const flat = (x: Tensor): Tensor => x.reshape([x.size]);

/** Where a step leaves the buffer `old` as it is. */
function untouched(step: BlockStep, { size, device }: Tensor): Tensor {
  const targets =
    step.kind === "copy"
      ? step.blocks
      : step.products.map(({ m, n, target }) => ({
          shape: [m, n],
          targetOffset: target.offset,
          targetStrides: [target.rowStride, 1],
        }));
  const blocks = targets.map(
    ({ shape, targetOffset, targetStrides }): BlockCopy => ({
      shape,
      sourceOffset: 0,
      sourceStrides: shape.map(() => 0),
      targetOffset,
      targetStrides,
    }),
  );
  return equal(copyBlocks({ blocks }, ones([1], { dtype: "float32", device }), size), 0);
}

export function runRecorded(
  { buffers: specs, steps }: ProgramSpec,
  inputs: readonly Tensor[],
  dtype: DType,
): Tensor[] {
  return scope(() => {
    const [{ device }] = inputs;
    const given = inputs.map((input) => flat(input.dtype === dtype ? input : input.astype(dtype)));
    const buffers = specs.map(({ role }) => (role === "input" ? given.shift() : undefined));
    const read = (i: number): Tensor => buffers[i] ?? zeros([specs[i].length], { dtype, device });
    for (const step of steps) {
      using old = buffers[step.target];
      const { length } = specs[step.target];
      buffers[step.target] = scope(() => {
        const values =
          step.kind === "copy"
            ? copyBlocks(step, read(step.source), length)
            : multiplyBlocks(step, read(step.left), read(step.right), length);
        if (old === undefined) return values;
        return step.accumulate ? old.add(values) : where(untouched(step, old), old, values);
      });
    }
    return [...specs.keys()].filter((i) => specs[i].role === "output").map(read);
  });
}

export function factorizeRecorded(
  { kind, matrices }: FactorizationSpec,
  input: Tensor,
  broadening: number | undefined,
): Tensor[] {
  // An empty batch has empty factors, which are recorded like any others.
  const listed = matrices.length > 0 ? matrices : [{ offset: 0, rows: 0, columns: 0 }];
  return scope(() => {
    const each = listed.map(({ offset, rows, columns }) => {
      const matrix = flat(input).slice(`${offset}:${offset + rows * columns}`);
      return factorize(kind, matrix.reshape([rows, columns]), broadening);
    });
    return factorizations[kind].map((_, i) => concat(each.map((factors) => flat(factors[i]))));
  });
}
