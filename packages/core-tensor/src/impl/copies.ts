/** Copies, casts, and moves between devices. */
import { cpu } from "@unitensor/backend-cpu";
import {
  type Device,
  type DType,
  DTypeError,
  dtypes,
  type HostArray,
  Storage,
} from "@unitensor/core-storage";
import { backendOf } from "@unitensor/core-storage/backend";
import type { Shape } from "../shape.js";
import { TensorImpl } from "./tensor-impl.js";

/** Writes `source` into `target`, to whose shape it broadcasts and which it does not overlap. */
export function copyInto(target: TensorImpl, source: TensorImpl): void {
  const [from, to] = [source.operand(target.shape), target.operand()];
  if (target.size > 0) backendOf(target.device).copy(from, to);
}

/** A row-major copy, broadcast to `shape`. */
export function copyOf(source: TensorImpl, dtype = source.dtype, shape = source.shape): TensorImpl {
  const from = source.operand(shape);
  return TensorImpl.filledBy(shape, dtype, source.device, (to) =>
    backendOf(source.device).copy(from, to),
  );
}

/** The values as `dtype`, which must not drop an imaginary part. Copies only if it differs. */
export function cast(source: TensorImpl, dtype: DType): TensorImpl {
  return source.dtype === dtype ? source.view() : copyOf(source, dtype);
}

/** Refuses to turn complex values into real ones. */
export function checkKeepsImaginary(op: string, from: DType, to: DType): void {
  if (dtypes[from].kind === "complex" && dtypes[to].kind !== "complex") {
    throw new DTypeError(
      "LOSSY_CAST",
      `${op}: ${to} cannot hold complex values. Use a complex dtype, or take real() or abs() first.`,
    );
  }
}

/** The values as `dtype`, end to end in row-major order. Copies only if it must. */
export function contiguous(source: TensorImpl, dtype = source.dtype): TensorImpl {
  return source.isContiguous ? cast(source, dtype) : copyOf(source, dtype);
}

/** As `contiguous`, and filling its whole storage. */
function compact(source: TensorImpl): TensorImpl {
  return source.size === source.storage.length ? contiguous(source) : copyOf(source);
}

/** An array of row-major host data, which the CPU shares and other devices copy. */
export function fromHost(data: HostArray, shape: Shape, dtype: DType, device: Device): TensorImpl {
  return new TensorImpl(Storage.from(data, { device, dtype }), shape);
}

/** The elements in row-major order. For a contiguous array on the CPU, this is its own memory. */
export function toHost(source: TensorImpl): HostArray {
  using packed = source.device === cpu ? contiguous(source) : compact(source);
  const { parts } = dtypes[source.dtype];
  const data = packed.storage.readSync();
  if (packed.size === packed.storage.length) return data;
  return data.subarray(packed.offset * parts, (packed.offset + packed.size) * parts);
}

export function moveTo(source: TensorImpl, device: Device): TensorImpl {
  if (source.device === device) return source.view();
  const data = toHost(source);
  if (device === cpu) return fromHost(data, source.shape, source.dtype, cpu);
  return TensorImpl.filledBy(source.shape, source.dtype, device, ({ storage }) =>
    storage.write(data),
  );
}

export async function readToCpu(source: TensorImpl): Promise<TensorImpl> {
  if (source.device === cpu) return source.view();
  using packed = compact(source);
  return fromHost(await packed.storage.read(), source.shape, source.dtype, cpu);
}

/** Does on the CPU what the operands' device cannot, and moves the result back. */
export function viaHost(
  operands: readonly TensorImpl[],
  compute: (...operands: TensorImpl[]) => TensorImpl,
): TensorImpl {
  return moveTo(compute(...operands.map((operand) => moveTo(operand, cpu))), operands[0].device);
}
