/** Copies, casts, and moves between devices. */

import { type CpuStorage, cpu } from "@unitensor/backend-cpu/internal";
import {
  type Device,
  DeviceError,
  type DType,
  type HostArray,
  ruleOf,
  Storage,
  type TypedArray,
} from "@unitensor/core-storage";
import { backendOf, type Capability, sizeOf } from "@unitensor/core-storage/backend";
import { type Access, readNow } from "@unitensor/core-storage/internal";
import { describe } from "@unitensor/core-storage/validation";
import { extentOf, type Shape } from "../shape.js";
import { TensorImpl } from "./tensor-impl.js";

/** The same view of a copy of the whole storage on the CPU. */
function mirrorOnHost({ storage, shape, strides, offset }: TensorImpl): TensorImpl {
  const { dtype, length } = storage;
  return new TensorImpl(
    Storage.from(readNow(storage), { device: cpu, dtype, length }),
    shape,
    strides,
    offset,
  );
}

/** Writes `source` into `target`, to whose shape it broadcasts and which it does not overlap. */
export function copyInto(target: TensorImpl, source: TensorImpl): void {
  const [from, to] = [source.operand(target.shape), target.target()];
  const backend = backendOf(target.device);
  if (target.size === 0) return;
  if (backend.supports("copy", source.dtype) && backend.supports("copy", target.dtype)) {
    backend.copy(from, to);
    return;
  }
  checkFallback(
    "copy",
    backend.supports("copy", source.dtype) ? target.dtype : source.dtype,
    source,
  );
  using input = mirrorOnHost(source);
  using output = mirrorOnHost(target);
  copyInto(output, input);
  to.storage.write(readNow(output.storage));
}

/** A row-major copy, broadcast to `shape`. */
export function copyOf(source: TensorImpl, dtype = source.dtype, shape = source.shape): TensorImpl {
  source.operand();
  return TensorImpl.filledBy(shape, dtype, source.device, (result) => copyInto(result, source));
}

/** The values as `dtype`, which must not drop an imaginary part. Copies only if it differs. */
export function cast(source: TensorImpl, dtype: DType): TensorImpl {
  return source.dtype === dtype ? source.view() : copyOf(source, dtype);
}

/** The values as `dtype`, end to end in row-major order. Copies only if it must. */
export function contiguous(source: TensorImpl, dtype = source.dtype): TensorImpl {
  return source.isContiguous ? cast(source, dtype) : copyOf(source, dtype);
}

/** As `contiguous`, and filling its whole storage. */
function compact(source: TensorImpl): TensorImpl {
  return source.size === source.storage.length ? contiguous(source) : copyOf(source);
}

/**
 * How a new tensor takes after the layout of another: `"normalize"` is row-major, `"keep"` has the
 * same order of axes in memory but no gaps, and `"exact"` has the same strides.
 */
export type StridePolicy = "normalize" | "keep" | "exact";

/** An array with the shape of `model`, laid out by `policy`. */
export function allocateLike(
  model: TensorImpl,
  policy: StridePolicy,
  dtype: DType,
  device: Device,
  zeroed: boolean,
): TensorImpl {
  const { shape, strides, size } = model;
  if (policy === "normalize" || size === 0)
    return TensorImpl.allocate(shape, dtype, device, zeroed);
  if (policy === "exact") {
    const [lowest, highest] = extentOf(shape, strides);
    const length = highest - lowest + 1;
    return new TensorImpl(
      Storage.allocate(length, { device, dtype, zeroed: zeroed || length !== size }),
      shape,
      strides,
      -lowest,
    );
  }
  const packed = shape.map(() => 1);
  let step = 1;
  for (const axis of [...shape.keys()].sort(
    (a, b) => Math.abs(strides[a]) - Math.abs(strides[b]) || b - a,
  )) {
    packed[axis] = step;
    step *= shape[axis];
  }
  return new TensorImpl(Storage.allocate(size, { device, dtype, zeroed }), shape, packed);
}

/** An array of row-major host data, which the CPU shares and other devices copy. */
export function fromHost(data: HostArray, shape: Shape, dtype: DType, device: Device): TensorImpl {
  const length = sizeOf(shape);
  return new TensorImpl(Storage.from(data, { device, dtype, length }), shape);
}

/** The elements in row-major order. For a contiguous array on the CPU, this is mostly its own memory. */
export function toHost(source: TensorImpl): HostArray {
  const { array, bytes, parts } = ruleOf(source.dtype);
  using packed =
    source.device === cpu && array && bytes >= 1 ? contiguous(source) : compact(source);
  packed.operand();
  const data = readNow(packed.storage);
  if (packed.size === packed.storage.length) return data;
  return (data as TypedArray).subarray(
    packed.offset * parts,
    (packed.offset + packed.size) * parts,
  );
}

/**
 * The memory of a contiguous array of a built-in dtype on the CPU, until the next op on it.
 * Unlike what `toHost` gives, it may move, and is used again once the array is released.
 */
export function borrowed(array: TensorImpl, access: Access = "read"): TypedArray {
  const { storage, offset } = array.target(access);
  const { data, parts } = storage as CpuStorage;
  const own = data as TypedArray;
  return array.size === storage.length
    ? own
    : own.subarray(offset * parts, (offset + array.size) * parts);
}

export function moveTo(source: TensorImpl, device: Device): TensorImpl {
  if (source.device === device) return source.view();
  const data = toHost(source);
  if (device === cpu) return fromHost(data, source.shape, source.dtype, cpu);
  return TensorImpl.filledBy(source.shape, source.dtype, device, ({ storage }) =>
    storage.impl.write(data),
  );
}

export async function readToCpu(source: TensorImpl): Promise<TensorImpl> {
  if (source.device === cpu) return source.view();
  using packed = compact(source);
  return fromHost(await packed.storage.read(), source.shape, source.dtype, cpu);
}

/** Refuses to fall back on the host for a device that cannot be read at once. */
export function checkFallback(op: string, dtype: DType, { storage, device }: TensorImpl): void {
  if (storage.impl.readSync) return;
  throw new DeviceError(
    "SYNC_READ_UNAVAILABLE",
    `${op}: the device ${describe(device.name)} has no kernel for "${op}" on ${dtype}, and cannot be read synchronously ` +
      `for the CPU to do it. Call "await t.read()" first, and go on with its result.`,
  );
}

/** Does on the CPU what the operands' device cannot do for `dtype`, and moves the result back. */
export function viaHost(
  op: Capability,
  dtype: DType,
  operands: readonly TensorImpl[],
  compute: (...operands: TensorImpl[]) => TensorImpl,
): TensorImpl {
  checkFallback(op, dtype, operands[0]);
  return moveTo(compute(...operands.map((operand) => moveTo(operand, cpu))), operands[0].device);
}
