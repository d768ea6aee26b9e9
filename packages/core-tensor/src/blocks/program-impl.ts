import { type Device, type DType, isIntegral, promote } from "@unitensor/core-storage";
import { backendOf, type CheckedProgram } from "@unitensor/core-storage/backend";
import { kernelDType, narrowed } from "../impl/arithmetic.js";
import { commonDevice, type TensorImpl } from "../impl/tensor-impl.js";
import { type Runner, Runners, runnerOf } from "./prepared.js";
import { prepareStepwise } from "./stepwise.js";

function prepare(program: CheckedProgram, device: Device, dtype: DType): Runner {
  const backend = backendOf(device);
  return backend.prepareProgram && backend.supports("program", dtype)
    ? runnerOf(backend.prepareProgram(program, dtype))
    : prepareStepwise(program, device, dtype);
}

/** A checked block program, run whole where the back end can, and step by step elsewhere. */
export class ProgramImpl {
  readonly #outputLengths: readonly number[];
  readonly #runners: Runners;
  readonly #scales: boolean;

  constructor(program: CheckedProgram) {
    this.#outputLengths = program.buffers
      .filter(({ role }) => role === "output")
      .map(({ length }) => length);
    this.#scales = program.steps.some(
      (step) => step.kind === "copy" && step.blocks.some(({ scale = 1 }) => scale !== 1),
    );
    this.#runners = new Runners((device, dtype) => prepare(program, device, dtype));
  }

  /** The dtype of the outputs. A scale is a float, so it turns integers into float64. */
  resultDType(op: string, inputs: readonly TensorImpl[]): DType {
    commonDevice(op, inputs);
    const dtype = inputs.reduce(
      (common, input) => promote(common, input.dtype, op),
      inputs[0].dtype,
    );
    return this.#scales && isIntegral(dtype) ? "float64" : dtype;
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
