import { type Device, DeviceError, type DType, Storage } from "@unitensor/core-storage";
import type { View } from "@unitensor/core-storage/backend";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import { type Access, allocateChecked, declareAccess } from "@unitensor/core-storage/internal";
import { describe } from "@unitensor/core-storage/validation";
import type { Shape } from "../shape.js";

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
  /** Its hold on a record for gradients, if it needs one. Views do not inherit it. */
  link: { dispose(): void } | undefined;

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
    const length = sizeOf(shape);
    return new TensorImpl(
      zeroed ? Storage.allocate(length, { device, dtype }) : allocateChecked(device, dtype, length),
      shape,
    );
  }

  /** A row-major array that `write` fills, and that is released if `write` throws. */
  static filledBy(
    shape: Shape,
    dtype: DType,
    device: Device,
    write: (result: TensorImpl) => void,
  ): TensorImpl {
    const result = TensorImpl.allocate(shape, dtype, device);
    try {
      if (result.size > 0) write(result);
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

  /** Throws if this array has been released. */
  checkLive(): void {
    if (this.storage.disposed) this.storage.share();
  }

  /** Another array on the same memory. */
  view(shape = this.shape, strides = this.strides, offset = this.offset): TensorImpl {
    return new TensorImpl(this.storage.share(), shape, strides, offset);
  }

  /** The strides that broadcast this array to `shape`, which it must fit. */
  stridesIn(shape: Shape): readonly number[] {
    if (shape === this.shape) return this.strides;
    const added = shape.length - this.shape.length;
    return shape.map((length, axis) =>
      axis >= added && this.shape[axis - added] === length ? this.strides[axis - added] : 0,
    );
  }

  /** This array as a back end reads it, broadcast to `shape`. */
  operand(shape = this.shape): View {
    return this.#declared("read", shape);
  }

  /** This array as a back end writes or updates it. */
  target(access: Access = "write"): View {
    return this.#declared(access, this.shape);
  }

  #declared(access: Access, shape: Shape): View {
    const view = {
      storage: this.storage.impl,
      offset: this.offset,
      shape,
      strides: this.stridesIn(shape),
    };
    declareAccess(view.storage, access, view);
    return view;
  }

  [Symbol.dispose](): void {
    this.storage.dispose();
    this.link?.dispose();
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
