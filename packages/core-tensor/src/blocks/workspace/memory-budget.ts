import { CpuBudget, cpu, type Extent } from "@unitensor/backend-cpu/internal";
import { ArgumentError, type DType, isFloatDType } from "@unitensor/core-storage";
import { track } from "@unitensor/core-storage/internal";
import { checkNumber, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { borrowed, contiguous } from "../../impl/copies.js";
import { TensorImpl } from "../../impl/tensor-impl.js";
import type { Shape } from "../../shape.js";
import { implOf, type Tensor, wrap } from "../../tensor.js";

const OP = "MemoryBudget";

/** The values that the handles of one stored tensor share. */
interface Contents {
  readonly budget: MemoryBudget;
  readonly dtype: DType;
  readonly shape: Shape;
  readonly extent: Extent;
  handles: number;
}

function leave(contents: Contents): void {
  if (--contents.handles === 0) contents.budget.impl.file.free(contents.extent);
}

/** As with any tensor on the CPU, a handle need not be disposed of. */
let forgotten: FinalizationRegistry<Contents> | undefined;

/** The values of a tensor in the scratch file of a budget. A `scope` releases it as it does a tensor. */
export class StoredTensor {
  readonly budget: MemoryBudget;
  readonly dtype: DType;
  #contents: Contents | undefined;

  /** @internal */
  constructor(contents: Contents) {
    this.budget = contents.budget;
    this.dtype = contents.dtype;
    this.#contents = contents;
    contents.handles++;
    forgotten ??= new FinalizationRegistry(leave);
    forgotten.register(this, contents, this);
    track(this);
  }

  /** A new tensor on the CPU. */
  load(): Tensor {
    const { shape, extent } = this.#live();
    return wrap(
      TensorImpl.filledBy(shape, this.dtype, cpu, (target) =>
        this.budget.impl.file.read(extent, borrowed(target, "write")),
      ),
    );
  }

  /** Another handle. The values stay in the file until all are released. */
  share(): StoredTensor {
    return new StoredTensor(this.#live());
  }

  dispose(): void {
    if (this.#contents === undefined) return;
    forgotten?.unregister(this);
    leave(this.#contents);
    this.#contents = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #live(): Contents {
    if (this.#contents) return this.#contents;
    throw new ArgumentError("DISPOSED", "This tensor was released, and cannot be used again.");
  }
}

/**
 * A limit on the memory of the workspaces that are given it, on the CPU in Node. Past it, the buffers that were used least
 * recently go to a file in `folder`. Part of `maxBytes` is left for the engine, so that it roughly bounds a whole process.
 *
 * @throws {ArgumentError} If the folder cannot be made or written to.
 */
export class MemoryBudget {
  readonly maxBytes: number;
  /** @internal */
  readonly impl: CpuBudget;

  constructor(options: { readonly maxBytes: number; readonly folder: string }) {
    checkOptions(OP, options, ["maxBytes", "folder"]);
    const { maxBytes, folder } = options;
    checkNumber(OP, "maxBytes", maxBytes, 1);
    if (typeof folder !== "string" || folder === "")
      throw invalidArgument(OP, "folder", "the path of a folder", folder);
    this.maxBytes = maxBytes;
    this.impl = new CpuBudget(maxBytes, folder);
    this.impl.file.prepare(OP);
  }

  get folder(): string {
    return this.impl.file.folder;
  }

  /** What its workspaces can still take before any goes to the file. */
  get freeBytes(): number {
    return this.impl.freeBytes;
  }

  /**
   * Copies a tensor of real or complex floats to the file.
   *
   * @throws {LimitError} If the disk is full.
   */
  store(tensor: Tensor): StoredTensor {
    const array = implOf(OP, tensor);
    const { dtype, shape, device } = array;
    if (device !== cpu || !isFloatDType(dtype))
      throw invalidArgument(OP, "the tensor", "on the CPU, with floats of 32 or 64 bits", dtype);
    using flat = contiguous(array, dtype);
    const extent = this.impl.file.write(borrowed(flat));
    return new StoredTensor({ budget: this, dtype, shape, extent, handles: 0 });
  }
}
