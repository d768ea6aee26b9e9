import {
  cpu,
  factorizeStack,
  isSmallFactorization,
  useFactorizationKernels,
} from "@unitensor/backend-cpu/internal";
import {
  type Device,
  type DType,
  isFloatDType,
  isIntegral,
  promote,
  ruleOf,
  ShapeError,
  scope,
} from "@unitensor/core-storage";
import {
  backendOf,
  type FactorizationKind,
  type FactorizationSpec,
  factorDType,
  factorizations,
  factorShape,
  sizeOf,
} from "@unitensor/core-storage/backend";
import { kernelDType } from "../impl/arithmetic.js";
import { checkFallback, contiguous, moveTo, toHost } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { type Runner, Runners, runnerOf } from "./prepared.js";

function prepare(batch: FactorizationSpec, device: Device, dtype: DType): Runner {
  useFactorizationKernels();
  const backend = backendOf(device);
  if (backend.prepareFactorization && backend.supports(batch.kind, dtype)) {
    return runnerOf(backend.prepareFactorization(batch, dtype));
  }
  const onHost = prepare(batch, cpu, dtype);
  return {
    run([input]: readonly TensorImpl[], outputs: readonly TensorImpl[]): void {
      checkFallback(batch.kind, dtype, input);
      const factors = outputs.map((output) => TensorImpl.allocate(output.shape, output.dtype, cpu));
      onHost.run([moveTo(input, cpu)], factors);
      for (const [i, output] of outputs.entries()) output.storage.impl.write(toHost(factors[i]));
    },
    dispose: onHost.dispose,
  };
}

function checkShapes({ kind, matrices }: FactorizationSpec): void {
  const square = kind === "eigh" || kind === "eig" || kind === "cholesky";
  const misfit = matrices.find(({ rows, columns }) =>
    square ? rows !== columns : kind === "solve" && columns < rows,
  );
  if (misfit === undefined) return;
  throw new ShapeError(
    "INVALID_SHAPE",
    `${kind}: the matrix is ${misfit.rows} by ${misfit.columns}, but must be square${square ? "" : " or wide"}.`,
  );
}

/** Integers become float64 and 16-bit floats float32. For `eig`, reals become complex. */
function factoredDType(kind: FactorizationKind, dtype: DType): DType {
  const wide = kernelDType(kind, dtype);
  const float = isIntegral(wide) ? "float64" : wide;
  return kind === "eig" && ruleOf(float).kind === "real" ? promote(float, "complex64") : float;
}

/** A batch of factorisations, run on the device where it can, and on the host elsewhere. */
export class FactorizationImpl {
  readonly #batch: FactorizationSpec;
  readonly #lengths: readonly number[];
  readonly #runners: Runners;

  constructor(batch: FactorizationSpec) {
    checkShapes(batch);
    this.#batch = batch;
    this.#lengths = factorizations[batch.kind].map((factor) =>
      batch.matrices.reduce(
        (sum, { rows, columns }) => sum + sizeOf(factorShape(factor, rows, columns)),
        0,
      ),
    );
    this.#runners = new Runners((device, dtype) => prepare(batch, device, dtype));
  }

  run(input: TensorImpl): TensorImpl[] {
    const { kind } = this.#batch;
    const dtype = factoredDType(kind, input.dtype);
    const outputs = factorizations[kind].map((factor, i) => ({
      length: this.#lengths[i],
      dtype: factorDType(factor, dtype),
    }));
    return this.#runners.run(dtype, [input], outputs);
  }

  [Symbol.dispose](): void {
    this.#runners.clear();
  }
}

/** The flat factors of `count` row-major matrices of one shape. The CPU takes small ones without a list of them. */
export function factorizeMatrices(
  kind: FactorizationKind,
  input: TensorImpl,
  count: number,
  rows: number,
  columns: number,
): TensorImpl[] {
  const { device, size } = input;
  const dtype = factoredDType(kind, input.dtype);
  if (
    device !== cpu ||
    !isFloatDType(dtype) ||
    size === 0 ||
    !isSmallFactorization(kind, rows, columns)
  ) {
    const matrices = Array.from({ length: count }, (_, i) => ({
      offset: i * rows * columns,
      rows,
      columns,
    }));
    using factorization = new FactorizationImpl({ kind, matrices });
    return factorization.run(input);
  }
  checkShapes({ kind, matrices: [{ offset: 0, rows, columns }] });
  useFactorizationKernels();
  return scope(() => {
    const outputs = factorizations[kind].map((factor) =>
      TensorImpl.allocate(
        [count * sizeOf(factorShape(factor, rows, columns))],
        factorDType(factor, dtype),
        cpu,
      ),
    );
    factorizeStack(
      kind,
      contiguous(input, dtype).operand(),
      [count, rows, columns],
      outputs.map(({ storage }) => storage.impl),
    );
    return outputs;
  });
}
