import { type Device, type DType, scope } from "@unitensor/core-storage";
import {
  type Backend,
  type BlockStep,
  backendOf,
  type CheckedProgram,
  sourcesOf,
} from "@unitensor/core-storage/backend";
import { copyInto } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { type Runner, runnerOf } from "./prepared.js";
import { copyBlockByBlock, multiplyOnHost } from "./step-fallbacks.js";

export function prepareStep(step: BlockStep, backend: Backend, dtype: DType): Runner {
  const dispose = (): void => {};
  if (step.kind === "copy") {
    if (backend.prepareCopy && backend.supports("copy", dtype))
      return runnerOf(backend.prepareCopy(step, dtype));
    return { run: ([source], [target]) => copyBlockByBlock(step, source, target), dispose };
  }
  if (backend.prepareGemm && backend.supports("gemm", dtype))
    return runnerOf(backend.prepareGemm(step, dtype));
  return { run: ([left, right], [target]) => multiplyOnHost(step, left, right, target), dispose };
}

/** Runs a program one step at a time, holding each temporary only while steps need it. */
export function prepareStepwise(
  { buffers, steps, needsZeros }: CheckedProgram,
  device: Device,
  dtype: DType,
): Runner {
  const runners = steps.map((step) => prepareStep(step, backendOf(device), dtype));
  const lastUse = new Map(
    steps.flatMap((step, index) => [...sourcesOf(step), step.target].map((i) => [i, index])),
  );

  function runSteps(inputs: readonly TensorImpl[], outputs: readonly TensorImpl[]): void {
    const given = { input: [...inputs], output: [...outputs], temporary: [] };
    const arrays = buffers.map(({ role }) => given[role].shift());
    arrays.forEach((array, i) => {
      if (array && needsZeros[i]) copyInto(array, TensorImpl.allocate([], dtype, device, true));
    });
    const open = (i: number): TensorImpl => {
      arrays[i] ??= TensorImpl.allocate([buffers[i].length], dtype, device, needsZeros[i]);
      return arrays[i];
    };
    steps.forEach((step, index) => {
      runners[index].run(sourcesOf(step).map(open), [open(step.target)]);
      for (const i of sourcesOf(step)) {
        if (buffers[i].role === "temporary" && lastUse.get(i) === index) open(i)[Symbol.dispose]();
      }
    });
  }

  return {
    run: (inputs, outputs) => scope(() => runSteps(inputs, outputs)),
    dispose(): void {
      for (const runner of runners) runner.dispose();
    },
  };
}
