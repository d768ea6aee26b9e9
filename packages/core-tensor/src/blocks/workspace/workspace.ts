import { cpu, useAllKernels } from "@unitensor/backend-cpu/internal";
import {
  type Complex,
  checkLength,
  type Device,
  DeviceError,
  dtypes,
  type FloatArray,
  type FloatDType,
  isFloatDType,
} from "@unitensor/core-storage";
import { backendOf } from "@unitensor/core-storage/backend";
import {
  checkCast,
  createWorkspace,
  type PlacedMatrix,
  type WorkspaceBackend,
} from "@unitensor/core-storage/internal";
import {
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { contiguous } from "../../impl/copies.js";
import { TensorImpl } from "../../impl/tensor-impl.js";
import { implOf, type Tensor, wrap } from "../../tensor.js";
import { type MatrixView, Owner, WorkBuffer } from "./buffer.js";
import { MemoryBudget } from "./memory-budget.js";
import { TaskRecorder } from "./recorder.js";
import { StepwiseWorkspace } from "./stepwise.js";
import { RecordedTasks, type TaskList } from "./task-list.js";
import { recordInnerProducts, recordSum, totalsOf, type WeightedBuffer } from "./vectors.js";

const OP = "Workspace";

/** Checks the arguments of `orthonormalize`, and returns a `targetsFor` that checks its results. */
function checkedTargets(
  kind: string,
  matrices: readonly MatrixView[],
  targetsFor: (singularValues: Float64Array[]) => readonly (MatrixView | undefined)[],
): (singularValues: Float64Array[]) => readonly MatrixView[] {
  if (!["svd", "eigh", "qr"].includes(kind))
    throw invalidArgument(OP, "kind", '"svd", "eigh" or "qr"', kind);
  const shapes = (views: readonly MatrixView[]): number[][] =>
    views.map(({ rows, columns }) => [rows, columns]);
  if (matrices.some(({ rows, columns, isConjugated }) => rows * columns === 0 || isConjugated))
    throw invalidArgument(OP, "the matrices", "neither empty nor conjugated", shapes(matrices));
  if (kind === "eigh" && matrices.some(({ rows, columns }) => rows !== columns))
    throw invalidArgument(OP, "the matrices", "square", shapes(matrices));
  return (values: Float64Array[]): readonly MatrixView[] => {
    const targets = targetsFor(values).map(
      (target, i) => target ?? matrices[i].block(0, matrices[i].rows, 0, 0),
    );
    const fits = ({ rows, columns }: MatrixView, i: number): boolean =>
      rows === matrices[i].rows && columns <= Math.min(rows, matrices[i].columns);
    if (targets.length === matrices.length && targets.every(fits)) return targets;
    const expected = `one for each of ${describe(shapes(matrices))}, as high and at most as wide as its rank`;
    throw invalidArgument(OP, "the targets", expected, shapes(targets));
  };
}

/**
 * Memory for an iterative algorithm, which stays where the kernels work and is written in place. Products
 * and scaled copies on parts of it are recorded as tasks, which threads take whole. It records no gradients,
 * and must be disposed of, on the CPU too.
 *
 * @example
 * using workspace = new Workspace({ device: cpu, dtype: "float64" });
 * const a = workspace.upload(matrix).view(0, 2, 3);
 * const gram = workspace.allocate().append(2, 2);
 * workspace.run((tasks) => {
 *   tasks.clear(gram);
 *   tasks.multiply(gram, a, a.adjoint);
 * });
 * const flat = workspace.download(gram.buffer);
 */
export class Workspace {
  readonly device: Device;
  readonly dtype: FloatDType;
  readonly budget: MemoryBudget | undefined;
  readonly #owner: Owner;
  readonly #isComplex: boolean;

  constructor(options: {
    readonly device: Device;
    readonly dtype: FloatDType;
    readonly budget?: MemoryBudget;
  }) {
    checkOptions(OP, options, ["device", "dtype", "budget"]);
    const { device, dtype, budget } = options;
    if (budget !== undefined && !(budget instanceof MemoryBudget && device === cpu))
      throw invalidArgument(OP, "budget", "a MemoryBudget, and the device the CPU", budget);
    this.budget = budget;
    const backend = backendOf(device, OP) as WorkspaceBackend;
    if (!isFloatDType(dtype))
      throw invalidArgument(OP, "dtype", "float32, float64, complex64 or complex128", dtype);
    this.device = device;
    this.dtype = dtype;
    this.#isComplex = dtypes[dtype].kind === "complex";
    useAllKernels();
    const impl =
      budget?.impl.workspace(dtype) ??
      backend[createWorkspace]?.(dtype) ??
      new StepwiseWorkspace(device, dtype);
    this.#owner = new Owner(impl);
  }

  /** A buffer of `length` elements, to which more can be appended. */
  allocate(length = 0): WorkBuffer {
    checkLength(OP, checkInteger(OP, "length", length, 0));
    return new WorkBuffer(this.#owner, length);
  }

  /** A buffer with a copy of a tensor on this device, in row-major order and in this dtype. */
  upload(tensor: Tensor): WorkBuffer {
    const array = implOf(OP, tensor);
    if (array.device !== this.device)
      throw new DeviceError(
        "DEVICE_MISMATCH",
        `${OP}: the tensor is on the device ${describe(array.device.name)} and the workspace on ` +
          `${describe(this.device.name)}, but both must be on one. Move the tensor with to().`,
      );
    checkCast(OP, array.dtype, this.dtype);
    using flat = contiguous(array, this.dtype);
    const buffer = this.allocate(flat.size);
    this.#owner.impl.upload(flat.storage, flat.operand().offset, buffer.memoryIn(this.#owner));
    return buffer;
  }

  /** A flat tensor on this device, with a copy of a buffer. */
  download(buffer: WorkBuffer): Tensor {
    const memory = buffer.memoryIn(this.#owner);
    return wrap(
      TensorImpl.filledBy([buffer.length], this.dtype, this.device, ({ storage }) =>
        this.#owner.impl.download(memory, storage),
      ),
    );
  }

  /** A copy of a buffer on the host, from any device. */
  async read(buffer: WorkBuffer): Promise<FloatArray> {
    return this.#owner.impl.read(buffer.memoryIn(this.#owner));
  }

  /** Begins to fetch a buffer that will soon be used, if it is in the budget's file. */
  prefetch(buffer: WorkBuffer): void {
    this.#owner.impl.prefetch?.(buffer.memoryIn(this.#owner));
  }

  /** Records the calls that `write` makes. Each run may put other buffers in the place of the `parameters`. */
  record(parameters: readonly WorkBuffer[], write: (tasks: TaskRecorder) => void): TaskList {
    const recorder = new TaskRecorder(parameters, this.#isComplex);
    write(recorder);
    return new RecordedTasks(this.#owner, recorder, parameters);
  }

  /** Runs the calls that `write` makes, once, and returns what it returns. */
  run<Result>(write: (tasks: TaskRecorder) => Result): Result {
    const owner = this.#owner;
    const recorder = new TaskRecorder([], this.#isComplex);
    const result = write(recorder);
    const table = recorder.finish();
    const prepared = table.ends.length > 0 ? owner.impl.prepare(table) : undefined;
    try {
      prepared?.run(owner.memoriesOf(recorder.buffers));
    } finally {
      prepared?.dispose?.();
      recorder.release();
    }
    return result;
  }

  /** A new buffer with the sum of one or more buffers of one length, each times its weight. */
  combine(
    summands: readonly (readonly [buffer: WorkBuffer, weight: number | Complex])[],
  ): WorkBuffer {
    const sum = this.allocate(summands[0]?.[0].length);
    if (!this.#shortcut(sum, false, summands, []))
      this.run((tasks) => recordSum(tasks, sum, summands));
    return sum;
  }

  /** The sum of conj(a) b over all elements, which without `b` is the squared norm of `a`. */
  async inner(a: WorkBuffer, b: WorkBuffer = a): Promise<Complex> {
    return (await this.innerProducts([a], b))[0];
  }

  /**
   * vector += Σ weight · buffer, and then the inner product of each partner with it.
   *
   * @internal
   */
  innerProducts(
    partners: readonly WorkBuffer[],
    vector: WorkBuffer,
    summands: readonly WeightedBuffer[] = [],
  ): Complex[] | Promise<Complex[]> {
    return (
      this.#shortcut(vector, true, summands, partners) ??
      this.#innerProductsByTasks(partners, vector, summands)
    );
  }

  /**
   * Writes orthonormal columns for each matrix: its leading left singular vectors, or the first columns of its Q,
   * with the phases that `linalg` gives them. `targetsFor` gets the singular values, or empty lists for QR. It
   * returns a target for each matrix, with as many columns as are wanted, or nothing for none. No matrix is empty or conjugated.
   * `"eigh"` is a faster `"svd"` for matrices that are Hermitian and have no negative eigenvalue beyond rounding.
   */
  async orthonormalize(
    kind: "svd" | "eigh" | "qr",
    matrices: readonly MatrixView[],
    targetsFor: (singularValues: Float64Array[]) => readonly (MatrixView | undefined)[],
  ): Promise<void> {
    if (this.#owner.impl.orthonormalize || matrices.length === 0)
      this.orthonormalizeSync(kind, matrices, targetsFor);
    else
      await this.#orthonormalizeOnHost(kind, matrices, checkedTargets(kind, matrices, targetsFor));
  }

  /** The same at once, on a device that factorises by itself, as the CPU does. */
  orthonormalizeSync(
    kind: "svd" | "eigh" | "qr",
    matrices: readonly MatrixView[],
    targetsFor: (singularValues: Float64Array[]) => readonly (MatrixView | undefined)[],
  ): void {
    const checked = checkedTargets(kind, matrices, targetsFor);
    const placed = (view: MatrixView): PlacedMatrix<unknown> => {
      const { buffer, offset, rows, columns, rowStride, columnStride } = view;
      return {
        memory: buffer.memoryIn(this.#owner),
        offset,
        rows,
        columns,
        rowStride,
        columnStride,
      };
    };
    const { impl } = this.#owner;
    if (matrices.length === 0) checked([]);
    else if (!impl.orthonormalize)
      throw invalidArgument(
        OP,
        "the device",
        "one that factorises, such as the CPU",
        this.device.name,
      );
    else impl.orthonormalize(kind, matrices.map(placed), (values) => checked(values).map(placed));
  }

  /** Releases all its buffers and lists. */
  dispose(): void {
    this.#owner.disposeAll();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Leaves bad arguments to the tasks, which refuse them. */
  #shortcut(
    vector: WorkBuffer,
    accumulates: boolean,
    summands: readonly WeightedBuffer[],
    partners: readonly WorkBuffer[],
  ): Complex[] | undefined {
    const owner = this.#owner;
    if (owner.impl.updateVector === undefined) return undefined;
    for (const partner of partners) if (partner.length !== vector.length) return undefined;
    const sources: unknown[] = [];
    const weights: number[] = [];
    for (const summand of summands) {
      const weight = summand[1];
      const im = typeof weight === "number" ? 0 : weight.im;
      if (summand[0].length !== vector.length || (im !== 0 && !this.#isComplex)) return undefined;
      sources.push(summand[0].memoryIn(owner));
      weights.push(typeof weight === "number" ? weight : weight.re, im);
    }
    const memory = vector.memoryIn(owner);
    return owner.impl.updateVector({
      vector: memory,
      accumulates,
      sources,
      weights,
      partners: owner.memoriesOf(partners),
    });
  }

  async #innerProductsByTasks(
    partners: readonly WorkBuffer[],
    vector: WorkBuffer,
    summands: readonly WeightedBuffer[],
  ): Promise<Complex[]> {
    using sums = this.allocate();
    this.run((tasks) => recordInnerProducts(tasks, sums, partners, vector, summands));
    return totalsOf(await this.read(sums), partners.length, this.#isComplex ? 2 : 1);
  }

  async #orthonormalizeOnHost(
    kind: "svd" | "eigh" | "qr",
    matrices: readonly MatrixView[],
    targetsFor: (singularValues: Float64Array[]) => readonly MatrixView[],
  ): Promise<void> {
    using host = new Workspace({ device: cpu, dtype: this.dtype });
    const copies = new Map<WorkBuffer, WorkBuffer>();
    for (const buffer of new Set(matrices.map((matrix) => matrix.buffer))) {
      using onDevice = this.download(buffer);
      using onHost = await onDevice.read();
      copies.set(buffer, host.upload(onHost));
    }
    const moved = (view: MatrixView, buffer: WorkBuffer): MatrixView =>
      buffer.view(view.offset, view.rows, view.columns, view.rowStride, view.columnStride);
    const result = host.allocate();
    let [targets, staged]: (readonly MatrixView[])[] = [[], []];
    host.orthonormalizeSync(
      kind,
      matrices.map((matrix) => moved(matrix, copies.get(matrix.buffer) as WorkBuffer)),
      (values) => {
        targets = targetsFor(values);
        staged = targets.map(({ rows, columns }) => result.append(rows, columns));
        return staged;
      },
    );
    using onHost = host.download(result);
    using onDevice = onHost.to(this.device);
    using vectors = this.upload(onDevice);
    this.run((tasks) => {
      for (const [i, target] of targets.entries()) {
        tasks.next(target);
        tasks.add(target, moved(staged[i], vectors));
      }
    });
  }
}
