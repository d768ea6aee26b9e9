/** Block operations for inputs that need gradients, taken apart into ops that are recorded. */
import { type DType, scope } from "@unitensor/core-storage";
import {
  type FactorizationSpec,
  factorizations,
  type ProgramSpec,
} from "@unitensor/core-storage/backend";
import { concat } from "../functions/joining.js";
import { kernelDType } from "../impl/arithmetic.js";
import { factorize } from "../linalg/factorize.js";
import type { Tensor } from "../tensor.js";
import { survivorsOf } from "./overlaps.js";
import { copyBlocks, multiplyBlocks } from "./recorded-steps.js";

const flat = (x: Tensor): Tensor => x.reshape([x.size]);

const castTo = (x: Tensor, dtype: DType): Tensor => (x.dtype === dtype ? x : x.astype(dtype));

/** Like a program that is not recorded, it rounds to a narrow `dtype` only at the end. */
export function runRecorded(
  op: string,
  program: ProgramSpec,
  inputs: readonly Tensor[],
  dtype: DType,
): Tensor[] {
  const { buffers: specs, steps } = program;
  const survivors = survivorsOf(program);
  return scope(() => {
    const given = inputs.map((input) => flat(castTo(input, kernelDType(op, dtype))));
    const tracked = given.find(({ requiresGrad }) => requiresGrad) ?? given[0];
    const buffers = specs.map(({ role }) => (role === "input" ? given.shift() : undefined));
    // Zeros that are a copy of no blocks have a gradient, which is zero.
    const read = (i: number): Tensor =>
      buffers[i] ?? copyBlocks({ blocks: [] }, tracked, specs[i].length);
    for (const [i, step] of steps.entries()) {
      using old = buffers[step.target];
      const { length } = specs[step.target];
      buffers[step.target] = scope(() => {
        const values =
          step.kind === "copy"
            ? copyBlocks(step, read(step.source), length)
            : multiplyBlocks(step, read(step.left), read(step.right), length);
        if (old === undefined) return values;
        const blocks = survivors.get(i);
        return (blocks ? copyBlocks({ blocks }, old, length) : old).add(values);
      });
    }
    return specs.flatMap(({ role }, i) => (role === "output" ? [castTo(read(i), dtype)] : []));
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
