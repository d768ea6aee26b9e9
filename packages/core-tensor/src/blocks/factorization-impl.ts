import { cpu } from "@unitensor/backend-cpu";
import { type Device, type DType, dtypes, ShapeError } from "@unitensor/core-storage";
import {
  backendOf,
  type FactorizationSpec,
  factorizations,
  factorShape,
} from "@unitensor/core-storage/backend";
import { moveTo, toHost } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { sizeOf } from "../shape.js";
import { type Runner, Runners, runnerOf } from "./prepared.js";

function prepare(batch: FactorizationSpec, device: Device, dtype: DType): Runner {
  const backend = backendOf(device);
  if (backend.prepareFactorization && backend.supports(batch.kind, dtype)) {
    return runnerOf(backend.prepareFactorization(batch, dtype));
  }
  const onHost = prepare(batch, cpu, dtype);
  return {
    run([input]: readonly TensorImpl[], outputs: readonly TensorImpl[]): void {
      const factors = outputs.map((output) => TensorImpl.allocate(output.shape, output.dtype, cpu));
      onHost.run([moveTo(input, cpu)], factors);
      for (const [i, output] of outputs.entries()) output.storage.impl.write(toHost(factors[i]));
    },
    dispose: onHost.dispose,
  };
}

/** A batch of factorisations, run on the device where it can, and on the host elsewhere. */
export class FactorizationImpl {
  readonly #factors: readonly { readonly length: number; readonly real: boolean }[];
  readonly #runners: Runners;

  constructor(batch: FactorizationSpec) {
    const oblong =
      batch.kind === "eigh" && batch.matrices.find(({ rows, columns }) => rows !== columns);
    if (oblong) {
      throw new ShapeError(
        "INVALID_SHAPE",
        `eigh: the matrix is ${oblong.rows} by ${oblong.columns}, but must be square.`,
      );
    }
    this.#factors = factorizations[batch.kind].map((factor) => ({
      length: batch.matrices.reduce(
        (sum, { rows, columns }) => sum + sizeOf(factorShape(factor, rows, columns)),
        0,
      ),
      real: factor.real,
    }));
    this.#runners = new Runners((device, dtype) => prepare(batch, device, dtype));
  }

  run(input: TensorImpl): TensorImpl[] {
    const { dtype } = input;
    const outputs = this.#factors.map(({ length, real }) => ({
      length,
      dtype: real ? dtypes[dtype].real : dtype,
    }));
    return this.#runners.run(dtype, [input], outputs);
  }

  [Symbol.dispose](): void {
    this.#runners.clear();
  }
}
