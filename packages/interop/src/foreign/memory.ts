/** Tensors as addresses, for native code, and addresses as tensors. */
import {
  type BuiltinDType,
  checkLength,
  DeviceError,
  DTypeError,
  detachedScope,
  dtypes,
  ruleOf,
  type TypedArray,
} from "@unitensor/core-storage";
import { hostLength, sizeOf } from "@unitensor/core-storage/backend";
import { beginLoan, extentOf, readNow, readOnlyStorages } from "@unitensor/core-storage/internal";
import { describe } from "@unitensor/core-storage/validation";
import { cpu, type Tensor } from "@unitensor/core-tensor";
import { tensorOn } from "../arrays.js";
import { trimHeap } from "./heap.js";
import { koffi } from "./koffi.js";

/** A strided array in native memory. */
export interface Layout {
  /** Of the first element. */
  readonly address: bigint;
  readonly dtype: BuiltinDType;
  readonly shape: readonly number[];
  /** In elements. */
  readonly strides: readonly number[];
  readonly readOnly: boolean;
}

/** Memory that stays where it is until `dispose`, whatever becomes of its tensor. */
export interface Lent extends Layout {
  dispose(): void;
}

export function addressOf(array: TypedArray): bigint {
  // Asking for the buffer also moves a small array off the heap, where V8 could move it again.
  return koffi().address(array.buffer) + BigInt(array.byteOffset);
}

export function lend(tensor: Tensor): Lent {
  const { dtype, device, shape, strides, offset, storage } = tensor;
  const { kind, bytes } = ruleOf(dtype);
  if (device !== cpu)
    throw new DeviceError(
      "DEVICE_MISMATCH",
      `the tensor is on the device ${describe(device.name)}, but only CPU memory can be shared. Use read() first.`,
    );
  if (kind === "custom" || bytes < 1)
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `other libraries do not hold ${dtype} as we do. Convert with astype().`,
    );
  const repeats = strides.some((stride, axis) => stride === 0 && shape[axis] > 1);
  const address = addressOf(readNow(storage) as TypedArray) + BigInt(offset * bytes);
  const held = detachedScope(() => storage.share());
  return {
    address,
    dtype: dtype as BuiltinDType,
    shape,
    strides,
    readOnly: repeats || readOnlyStorages.has(storage.impl),
    dispose: () => held.dispose(),
  };
}

/** A copy of a few bytes of native memory. */
export function peek(address: bigint, length: number): DataView {
  const { buffer, byteOffset }: Uint8Array = koffi().decode(address, "uint8_t", length);
  return new DataView(buffer, byteOffset, length);
}

const VIEWS_BETWEEN_TRIMS = 256;
let views = 0;

/**
 * Node frees its small record of a view only between events. In a loop that never waits, those
 * records split glibc's free memory into holes, whose pages it gives back only when it is told to.
 */
function viewOf(address: bigint, length: number): ArrayBuffer {
  if (++views % VIEWS_BETWEEN_TRIMS === 0) trimHeap();
  return koffi().view(address, length);
}

/** A tensor on native memory. `release` is called once: when nothing uses the memory, or if this throws. */
export function borrow(
  { address, dtype, shape, strides, readOnly }: Layout,
  release: () => void,
): Tensor {
  let tensor: Tensor;
  try {
    const { array, bytes } = dtypes[dtype];
    const isEmpty = sizeOf(shape) === 0;
    const [lowest, highest] = extentOf(shape, strides);
    const [offset, length] = isEmpty ? [0, 0] : [Math.abs(lowest), highest - lowest + 1];
    checkLength("the array", length);
    const memory = isEmpty
      ? new ArrayBuffer(0)
      : viewOf(address - BigInt(offset * bytes), length * bytes);
    tensor = tensorOn(new array(memory, 0, hostLength(dtype, length)), dtype, {
      shape,
      strides,
      offset,
    });
    beginLoan(tensor.storage.impl, memory, release);
  } catch (error) {
    release();
    throw error;
  }
  if (readOnly) readOnlyStorages.add(tensor.storage.impl);
  return tensor;
}
