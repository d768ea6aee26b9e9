import { type Device, type DType, promote } from "@unitensor/core-storage";
import { backendOf, type CheckedProgram } from "@unitensor/core-storage/backend";
import { commonDevice, type TensorImpl } from "../impl/tensor-impl.js";
import { type Runner, Runners, runnerOf } from "./prepared.js";
import { prepareStepwise } from "./stepwise.js";

function prepare(program: CheckedProgram, device: Device, dtype: DType): Runner {
  const backend = backendOf(device);
  return backend.prepareProgram && backend.supports("gemm", dtype)
    ? runnerOf(backend.prepareProgram(program, dtype))
    : prepareStepwise(program, device, dtype);
}

/** A checked block program, run whole where the back end can, and step by step elsewhere. */
export class ProgramImpl {
  readonly #outputLengths: readonly number[];
  readonly #runners: Runners;

  constructor(program: CheckedProgram) {
    this.#outputLengths = program.buffers
      .filter(({ role }) => role === "output")
      .map(({ length }) => length);
    this.#runners = new Runners((device, dtype) => prepare(program, device, dtype));
  }

  run(op: string, inputs: readonly TensorImpl[]): TensorImpl[] {
    commonDevice(op, inputs);
    const dtype = inputs.reduce((common, input) => promote(common, input.dtype), inputs[0].dtype);
    return this.#runners.run(
      dtype,
      inputs,
      this.#outputLengths.map((length) => ({ length, dtype })),
    );
  }

  [Symbol.dispose](): void {
    this.#runners.clear();
  }
}
