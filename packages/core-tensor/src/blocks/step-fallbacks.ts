/** Block lists for back ends that have no method for them. */

import { cpu } from "@unitensor/backend-cpu/internal";
import { ruleOf, scope } from "@unitensor/core-storage";
import {
  type Backend,
  backendOf,
  type CheckedProgram,
  type CopyStep,
  type GemmStep,
} from "@unitensor/core-storage/backend";
import { binary, scalarBeside, unary } from "../impl/arithmetic.js";
import { checkFallback, copyInto, moveTo, toHost } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { runnerOf } from "./prepared.js";

/** A block copy by strided ops, a few for each block. */
export function copyBlockByBlock(step: CopyStep, source: TensorImpl, target: TensorImpl): void {
  const conjugate = step.conjugate && ruleOf(source.dtype).kind === "complex";
  for (const {
    shape,
    sourceOffset,
    sourceStrides,
    targetOffset,
    targetStrides,
    scale = 1,
  } of step.blocks) {
    scope(() => {
      const to = target.view(shape, targetStrides, target.offset + targetOffset);
      let block = source.view(shape, sourceStrides, source.offset + sourceOffset);
      if (conjugate) block = unary("conj", block);
      if (scale === -1) block = unary("negative", block);
      else if (scale !== 1) block = binary("mul", block, scalarBeside("mul", scale, block));
      copyInto(to, step.accumulate ? binary("add", to, block) : block);
    });
  }
}

/** A grouped product on the CPU, with one transfer for each buffer. */
export function multiplyOnHost(
  step: GemmStep,
  left: TensorImpl,
  right: TensorImpl,
  target: TensorImpl,
): void {
  checkFallback("gemm", target.dtype, left);
  const inputs = [left, right, target].map((buffer) => moveTo(buffer, cpu));
  const host = backendOf(cpu) as Required<Backend>;
  if (!host.supports("program", target.dtype)) {
    runnerOf(host.prepareGemm(step, target.dtype)).run(inputs.slice(0, 2), inputs.slice(2));
    target.storage.impl.write(toHost(inputs[2]));
    return;
  }
  const everything = {
    shape: [target.size],
    sourceOffset: 0,
    sourceStrides: [1],
    targetOffset: 0,
    targetStrides: [1],
  };
  const program: CheckedProgram = {
    buffers: [
      ...inputs.map(({ size }) => ({ role: "input" as const, length: size })),
      { role: "output", length: target.size },
    ],
    steps: [
      { kind: "copy", source: 2, target: 3, blocks: [everything] },
      { ...step, left: 0, right: 1, target: 3 },
    ],
    needsZeros: [false, false, false, false],
  };
  const result = TensorImpl.allocate(target.shape, target.dtype, cpu);
  runnerOf(host.prepareProgram(program, target.dtype)).run(inputs, [result]);
  target.storage.impl.write(toHost(result));
}
