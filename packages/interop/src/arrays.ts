/** Tensors to and from the typed arrays and bytes that files and other libraries hold. */
import {
  type BuiltinDType,
  checkLength,
  DTypeError,
  dtypes,
  LimitError,
  type TypedArray,
} from "@unitensor/core-storage";
import { hostLength } from "@unitensor/core-storage/backend";
import {
  checkNoOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import {
  cpu,
  type DType,
  fromStorage,
  Storage,
  type StorageViewOptions,
  Tensor,
} from "@unitensor/core-tensor";
import { bytesIn } from "./bytes/pieces.js";

/** Tensors by name. */
export type NamedTensors = ReadonlyMap<string, Tensor> | Readonly<Record<string, Tensor>>;

export function checkTensor(op: string, value: Tensor): Tensor {
  if (value instanceof Tensor) return value;
  throw invalidArgument(op, "the argument", "a Tensor", value);
}

export function entriesOf(op: string, tensors: NamedTensors): [string, Tensor][] {
  if (!(tensors instanceof Map || isRecord(tensors)))
    throw invalidArgument(op, "the argument", "a Map or an object of tensors by name", tensors);
  return (tensors instanceof Map ? [...tensors] : Object.entries(tensors)).map(([name, tensor]) => {
    // A lone surrogate has no UTF-8 form.
    if (typeof name !== "string" || /\p{Cs}/u.test(name))
      throw invalidArgument(op, "each name", "a well-formed string", name);
    return [name, checkTensor(op, tensor)];
  });
}

/** What another party calls the dtypes that it has. */
export class DTypeNames<Name> {
  readonly #party: string;
  readonly #names: Partial<Record<BuiltinDType, Name>>;

  constructor(party: string, names: Partial<Record<BuiltinDType, Name>>) {
    this.#party = party;
    this.#names = names;
  }

  nameOf(dtype: DType): Name {
    if (Object.hasOwn(this.#names, dtype)) return this.#names[dtype as BuiltinDType] as Name;
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `${this.#party} has no ${dtype}. Convert with astype() to one of ${Object.keys(this.#names).join(", ")}.`,
    );
  }

  find(name: unknown): BuiltinDType | undefined {
    return (Object.keys(this.#names) as BuiltinDType[]).find(
      (dtype) => this.#names[dtype] === name,
    );
  }

  /** As `find`, but refuses an unknown name. */
  dtypeOf(name: unknown): BuiltinDType {
    const dtype = this.find(name);
    if (dtype) return dtype;
    throw new DTypeError(
      "UNKNOWN_DTYPE",
      `no dtype matches the type ${describe(name)} of ${this.#party}.`,
    );
  }
}

/** Room for the elements. */
export function newArray(dtype: BuiltinDType, length: number): TypedArray {
  checkLength("the array", length);
  try {
    return new dtypes[dtype].array(hostLength(dtype, length));
  } catch (cause) {
    throw new LimitError("OUT_OF_MEMORY", `there is no room for ${length} elements of ${dtype}.`, {
      cause,
    });
  }
}

/** A CPU tensor on the array's own memory. */
export function tensorOn(
  data: TypedArray,
  dtype: DType,
  view: StorageViewOptions,
  length?: number,
): Tensor {
  using storage = Storage.from(data, { device: cpu, dtype, length });
  return fromStorage(storage, view);
}

/** The little-endian bytes in row-major order, in pieces, which are mostly the tensor's own memory. */
export function bytesOf(tensor: Tensor): Uint8Array[] {
  const data = tensor.toTypedArray();
  // Boxed values have no bytes, which `toBytes` reports.
  return ArrayBuffer.isView(data) ? bytesIn(data) : [tensor.toBytes()];
}

/** A CPU copy whose memory starts on a boundary of 64 bytes, which JAX needs in order to share it. */
export function alignedCopy<D extends DType>(tensor: Tensor<D>): Tensor<D> {
  checkNoOptions("alignedCopy", arguments, 1);
  checkTensor("alignedCopy", tensor);
  const { dtype, shape, size } = tensor;
  using storage = Storage.allocate(size, { device: cpu, dtype, alignment: 64 });
  using detached = tensor.detach();
  using onHost = detached.to(cpu);
  const copy = fromStorage(storage, { shape });
  copy.assign(onHost);
  return copy;
}

/** Gives `use` the tensors on the CPU, with the values that they have at this call. */
export async function withHostCopies(
  tensors: readonly Tensor[],
  use: (onHost: readonly Tensor[]) => Promise<void>,
): Promise<void> {
  if (tensors.every(({ device }) => device === cpu)) return use(tensors);
  const copies = await Promise.all(
    tensors.map((tensor) => (tensor.device === cpu ? tensor.clone() : tensor.read())),
  );
  try {
    return await use(copies);
  } finally {
    for (const copy of copies) copy.dispose();
  }
}
