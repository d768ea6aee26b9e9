import {
  type Complex,
  type DType,
  DTypeError,
  dtypes,
  type HostArray,
  type Promote,
  ShapeError,
} from "@unitensor/core-storage";
import { checkInteger, describe } from "@unitensor/core-storage/validation";
import { type CreationOptions, type DefaultDType, resolveCreation } from "./defaults.js";
import { copyInto, copyOf, fromHost } from "./impl/copies.js";
import { checkScalar, flatten, fromScalars, type Scalar, widenFor } from "./impl/elements.js";
import { TensorImpl } from "./impl/tensor-impl.js";
import { checkShape, type Shape, sizeOf } from "./shape.js";
import { type Tensor, wrap } from "./tensor.js";

/** A value, or arrays of them nested to any depth. */
export type NestedInput<T> = T | readonly NestedInput<T>[];

export interface TensorOptions<D extends DType = DType> extends CreationOptions<D> {
  /** The shape that the values fill, in row-major order. */
  readonly shape?: readonly number[];
}

function shapeFor(count: number, found: Shape, requested: Shape | undefined): Shape {
  const shape = requested === undefined ? found : checkShape("tensor", requested);
  if (sizeOf(shape) === count) return shape;
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `tensor: the shape ${describe(shape)} takes ${sizeOf(shape)} elements, but the data holds ${count}.`,
  );
}

function fromTypedArray(data: ArrayBufferView, options: TensorOptions): TensorImpl {
  const { device } = resolveCreation("tensor", options, ["shape"]);
  const values = data as HostArray;
  const type = values[Symbol.toStringTag];
  const own = (["float32", "float64"] as const).find((name) => dtypes[name].array.name === type);
  if (own === undefined) {
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `tensor: the data is ${describe(data)}, but must be a Float64Array or a Float32Array. Convert ` +
        "it with Float64Array.from().",
    );
  }
  const { dtype = own } = options;
  const { array, parts, real } = dtypes[dtype];
  const count = values.length / parts;
  const shape = shapeFor(count, [Math.floor(count)], options.shape);
  return fromHost(real === own ? values : new array(values), shape, dtype, device);
}

/**
 * A tensor of the given values: a number, `{ re, im }`, nested arrays of these, or a typed array.
 *
 * A typed array sets the dtype unless one is given, and holds (re, im) pairs for a complex one. On
 * the CPU, one of the dtype's precision is shared, not copied.
 *
 * @example
 * tensor([[1, 2], [3, 4]]);
 * tensor(new Float64Array(4), { shape: [2], dtype: "complex128" });
 */
export function tensor<D extends DType = DefaultDType>(
  values: NestedInput<number> | HostArray,
  options?: TensorOptions<D>,
): Tensor<D>;
export function tensor<D extends DType = Promote<DefaultDType, "complex64">>(
  values: NestedInput<Scalar>,
  options?: TensorOptions<D>,
): Tensor<D>;
export function tensor(
  values: NestedInput<Scalar> | HostArray,
  options: TensorOptions = {},
): Tensor {
  if (ArrayBuffer.isView(values)) return wrap(fromTypedArray(values, options));
  const { dtype, device } = resolveCreation("tensor", options, ["shape"]);
  const flat = flatten("tensor", values);
  const shape = shapeFor(flat.values.length, flat.shape, options.shape);
  return wrap(
    fromScalars(
      "tensor",
      flat.values,
      shape,
      options.dtype ?? flat.values.reduce(widenFor, dtype),
      device,
    ),
  );
}

export function zeros<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: CreationOptions<D> = {},
): Tensor<D> {
  const { dtype, device } = resolveCreation("zeros", options);
  return wrap(TensorImpl.allocate(checkShape("zeros", shape), dtype, device, true));
}

function filled(op: string, shape: Shape, value: Scalar, options: CreationOptions): TensorImpl {
  const { dtype, device } = resolveCreation(op, options);
  using element = fromScalars(op, [value], [], options.dtype ?? widenFor(dtype, value), device);
  return copyOf(element, element.dtype, checkShape(op, shape));
}

export function ones<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: CreationOptions<D> = {},
): Tensor<D> {
  return wrap(filled("ones", shape, 1, options));
}

/** A tensor with `value` in every element. */
export function full<D extends DType = DefaultDType>(
  shape: readonly number[],
  value: number,
  options?: CreationOptions<D>,
): Tensor<D>;
export function full<D extends DType = Promote<DefaultDType, "complex64">>(
  shape: readonly number[],
  value: Complex,
  options?: CreationOptions<D>,
): Tensor<D>;
export function full(
  shape: readonly number[],
  value: Scalar,
  options: CreationOptions = {},
): Tensor {
  return wrap(filled("full", shape, checkScalar("full", "the value", value), options));
}

/** The `size` by `size` identity matrix. */
export function eye<D extends DType = DefaultDType>(
  size: number,
  options: CreationOptions<D> = {},
): Tensor<D> {
  const { dtype, device } = resolveCreation("eye", options);
  checkInteger("eye", "the size", size, 0);
  const result = TensorImpl.allocate(checkShape("eye", [size, size]), dtype, device, true);
  using diagonal = result.view([size], [size + 1]);
  using one = fromScalars("eye", [1], [], dtype, device);
  copyInto(diagonal, one);
  return wrap(result);
}
