import { type Device, DeviceError, type DType, Storage } from "@unitensor/core-storage";
import type { View } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { rowMajorStrides, type Shape, sizeOf } from "../shape.js";

/**
 * A strided array on a storage handle, which it owns. Every function in this folder returns a new
 * one, with a handle of its own, and leaves its operands alone.
 */
export class TensorImpl {
  readonly storage: Storage;
  readonly shape: Shape;
  readonly strides: readonly number[];
  readonly offset: number;
  readonly size: number;

  constructor(
    storage: Storage,
    shape: Shape,
    strides: readonly number[] = rowMajorStrides(shape),
    offset = 0,
  ) {
    this.storage = storage;
    this.shape = shape;
    this.strides = strides;
    this.size = sizeOf(shape);
    this.offset = this.size === 0 ? 0 : offset;
  }

  /** A row-major array. Unless it is `zeroed`, the caller must write all of it. */
  static allocate(shape: Shape, dtype: DType, device: Device, zeroed = false): TensorImpl {
    return new TensorImpl(Storage.allocate(sizeOf(shape), { device, dtype, zeroed }), shape);
  }

  /** A row-major array that `write` fills, and that is released if `write` throws. */
  static filledBy(
    shape: Shape,
    dtype: DType,
    device: Device,
    write: (target: View) => void,
  ): TensorImpl {
    const result = TensorImpl.allocate(shape, dtype, device);
    try {
      if (result.size > 0) write(result.operand());
      return result;
    } catch (error) {
      result[Symbol.dispose]();
      throw error;
    }
  }

  get dtype(): DType {
    return this.storage.dtype;
  }

  get device(): Device {
    return this.storage.device;
  }

  /** Whether the elements lie end to end, in row-major order. */
  get isContiguous(): boolean {
    let expected = 1;
    for (let axis = this.shape.length - 1; axis >= 0; axis--) {
      if (this.shape[axis] !== 1 && this.strides[axis] !== expected) return this.size === 0;
      expected *= this.shape[axis];
    }
    return true;
  }

  /** Another array on the same memory. */
  view(shape = this.shape, strides = this.strides, offset = this.offset): TensorImpl {
    return new TensorImpl(this.storage.share(), shape, strides, offset);
  }

  /** This array as a back end takes it, broadcast to `shape`, which it must fit. */
  operand(shape = this.shape): View {
    const added = shape.length - this.shape.length;
    const strides =
      shape === this.shape
        ? this.strides
        : shape.map((length, axis) =>
            this.shape[axis - added] === length ? this.strides[axis - added] : 0,
          );
    return { storage: this.storage.impl, offset: this.offset, shape, strides };
  }

  [Symbol.dispose](): void {
    this.storage.dispose();
  }
}

/** The device that all operands lie on. */
export function commonDevice(op: string, operands: readonly TensorImpl[]): Device {
  const { device } = operands[0];
  for (const operand of operands) {
    if (operand.device === device) continue;
    throw new DeviceError(
      "DEVICE_MISMATCH",
      `${op}: one operand is on the device ${describe(device.name)} and another on ` +
        `${describe(operand.device.name)}, but all must be on one. Move one with to().`,
    );
  }
  return device;
}
