import { useProductKernels } from "@unitensor/backend-cpu/internal";
import { type Device, type DType, isIntegral, promote, ruleOf } from "@unitensor/core-storage";
import { backendOf, type CheckedProgram } from "@unitensor/core-storage/backend";
import { kernelDType, narrowed } from "../impl/arithmetic.js";
import { commonDevice, type TensorImpl } from "../impl/tensor-impl.js";
import { type Runner, Runners, runnerOf } from "./prepared.js";
import { prepareStepwise } from "./stepwise.js";

function prepare(program: CheckedProgram, device: Device, dtype: DType): Runner {
  useProductKernels();
  const backend = backendOf(device);
  return backend.prepareProgram && backend.supports("program", dtype)
    ? runnerOf(backend.prepareProgram(program, dtype))
    : prepareStepwise(program, device, dtype);
}

/** A checked block program, run whole where the back end can, and step by step elsewhere. */
export class ProgramImpl {
  readonly #outputLengths: readonly number[];
  readonly #runners: Runners;
  readonly #scales: readonly number[];

  constructor(program: CheckedProgram) {
    this.#outputLengths = program.buffers
      .filter(({ role }) => role === "output")
      .map(({ length }) => length);
    const scales = new Set<number>();
    for (const step of program.steps)
      if (step.kind === "copy") for (const { scale = 1 } of step.blocks) scales.add(scale);
    this.#scales = [...scales];
    this.#runners = new Runners((device, dtype) => prepare(program, device, dtype));
  }

  /** The dtype of the outputs. A scale turns integers into float64, unless it is a sign that they can take. */
  resultDType(op: string, inputs: readonly TensorImpl[]): DType {
    commonDevice(op, inputs);
    const dtype = inputs.reduce(
      (common, input) => promote(common, input.dtype, op),
      inputs[0].dtype,
    );
    if (!isIntegral(dtype)) return dtype;
    const lowest = ruleOf(dtype).kind === "signed" ? -1 : 1;
    return this.#scales.every((scale) => scale === 1 || scale === lowest) ? dtype : "float64";
  }

  run(op: string, inputs: readonly TensorImpl[]): TensorImpl[] {
    const result = this.resultDType(op, inputs);
    const dtype = kernelDType(op, result);
    const outputs = this.#outputLengths.map((length) => ({ length, dtype }));
    return this.#runners.run(dtype, inputs, outputs).map((output) => narrowed(output, result));
  }

  [Symbol.dispose](): void {
    this.#runners.clear();
  }
}
