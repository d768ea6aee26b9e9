/** A workspace for back ends that have none: its buffers are storages, and its tasks run as block steps. */
import {
  type Device,
  detachedScope,
  dtypes,
  type FloatArray,
  type FloatDType,
  Storage,
  scope,
} from "@unitensor/core-storage";
import { backendOf, sourcesOf } from "@unitensor/core-storage/backend";
import { stepsOfTasks, type TaskTable, type WorkspaceImpl } from "@unitensor/core-storage/internal";
import { copyInto, fromHost } from "../../impl/copies.js";
import { TensorImpl } from "../../impl/tensor-impl.js";
import { prepareStep } from "../stepwise.js";

export class StepwiseWorkspace implements WorkspaceImpl<Storage> {
  readonly #device: Device;
  readonly #dtype: FloatDType;

  constructor(device: Device, dtype: FloatDType) {
    this.#device = device;
    this.#dtype = dtype;
  }

  allocate(length: number): Storage {
    // The workspace owns its buffers, whatever scope first uses them.
    return detachedScope(() =>
      Storage.allocate(length, { device: this.#device, dtype: this.#dtype, zeroed: false }),
    );
  }

  free(memory: Storage): void {
    memory.dispose();
  }

  upload(source: Storage, offset: number, target: Storage): void {
    copyInto(flat(target), new TensorImpl(source, [target.length], [1], offset));
  }

  download(source: Storage, target: Storage): void {
    copyInto(flat(target), flat(source));
  }

  async read(source: Storage): Promise<FloatArray> {
    return ((await source.read()) as FloatArray).slice();
  }

  prepare(table: TaskTable): { run(buffers: readonly Storage[]): void; dispose(): void } {
    const [device, dtype] = [this.#device, this.#dtype];
    const { steps, constants, temporaries } = stepsOfTasks(table);
    const { array, parts } = dtypes[dtype];
    const values = array.from(constants.filter((_, i) => i % 2 < parts));
    const runners = steps.map((step) => prepareStep(step, backendOf(device), dtype));
    const run = (buffers: readonly Storage[]): void => {
      const arrays = [
        fromHost(values, [constants.length / 2], dtype, device),
        ...temporaries.map((length) => TensorImpl.allocate([length], dtype, device)),
        ...buffers.map(flat),
      ];
      for (const [i, step] of steps.entries())
        runners[i].run(
          sourcesOf(step).map((source) => arrays[source]),
          [arrays[step.target]],
        );
    };
    return {
      run: (buffers) => scope(() => run(buffers)),
      dispose(): void {
        for (const runner of runners) runner.dispose();
      },
    };
  }
}

function flat(storage: Storage): TensorImpl {
  return new TensorImpl(storage, [storage.length]);
}
