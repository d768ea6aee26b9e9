/** Keeps and runs what back ends prepare. */
import type { Device, DType } from "@unitensor/core-storage";
import type { Prepared } from "@unitensor/core-storage/backend";
import { contiguous } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";

/** Work that is ready to run on flat arrays of one dtype and device. It writes all of each output. */
export interface Runner {
  run(inputs: readonly TensorImpl[], outputs: readonly TensorImpl[]): void;
  dispose(): void;
}

export function runnerOf(prepared: Prepared): Runner {
  return {
    run(inputs: readonly TensorImpl[], outputs: readonly TensorImpl[]): void {
      prepared.run(
        inputs.map((input) => input.operand()),
        outputs.map((output) => output.storage.impl),
      );
    },
    dispose: (): void => prepared.dispose?.(),
  };
}

/** The runners of one block list, each prepared when its device and dtype first come up. */
export class Runners {
  readonly #prepare: (device: Device, dtype: DType) => Runner;
  #entries: { device: Device; dtype: DType; runner: Runner }[] = [];

  constructor(prepare: (device: Device, dtype: DType) => Runner) {
    this.#prepare = prepare;
  }

  /** Runs on the inputs, made contiguous and of one dtype, and returns new flat outputs. */
  run(
    dtype: DType,
    inputs: readonly TensorImpl[],
    outputs: readonly { readonly length: number; readonly dtype: DType }[],
  ): TensorImpl[] {
    const { device } = inputs[0];
    const runner = this.#runnerFor(device, dtype);
    const flat: TensorImpl[] = [];
    const results: TensorImpl[] = [];
    try {
      for (const input of inputs) flat.push(contiguous(input, dtype));
      for (const output of outputs)
        results.push(TensorImpl.allocate([output.length], output.dtype, device));
      runner.run(flat, results);
      return results;
    } catch (error) {
      for (const result of results) result[Symbol.dispose]();
      throw error;
    } finally {
      for (const input of flat) input[Symbol.dispose]();
    }
  }

  clear(): void {
    for (const { runner } of this.#entries) runner.dispose();
    this.#entries = [];
  }

  #runnerFor(device: Device, dtype: DType): Runner {
    const found = this.#entries.find((entry) => entry.device === device && entry.dtype === dtype);
    if (found) return found.runner;
    const runner = this.#prepare(device, dtype);
    this.#entries.push({ device, dtype, runner });
    return runner;
  }
}
