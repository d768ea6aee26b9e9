/** Tensors from values, from bytes, or filled with one value. */

import {
  type Complex,
  type DType,
  definitionOf,
  dtypes,
  type ElementOf,
  type FloatArray,
  isFloatDType,
  memberOf,
  type Promote,
  ruleOf,
  type Scalar,
  ShapeError,
  Storage,
  scope,
  type TypedArray,
} from "@unitensor/core-storage";
import { hostArray, rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import { watch } from "@unitensor/core-storage/internal";
import {
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { makeLeaf } from "../autodiff/graph.js";
import { type CreationOptions, type DefaultDType, resolveCreation } from "../defaults.js";
import { allocateLike, copyInto, copyOf, fromHost } from "../impl/copies.js";
import { flatten, fromScalars, inferDType } from "../impl/elements.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import type { Joined } from "../result-types.js";
import { checkShape, extentOf, type Shape } from "../shape.js";
import {
  type CopyOptions,
  checkStridePolicy,
  implOf,
  isTensor,
  type Tensor,
  wrap,
} from "../tensor.js";
import { stack } from "./joining.js";

/** A value, or arrays of them nested to any depth. */
export type NestedInput<T> = T | readonly NestedInput<T>[];

export interface TensorOptions<D extends DType = DType> extends CreationOptions<D> {
  /** The shape that the values fill, in row-major order. */
  readonly shape?: readonly number[];
}

/** The dtype and the device are those of the model, unless they are given. */
export interface LikeOptions<D extends DType = DType> extends CreationOptions<D>, CopyOptions {}

/** The dtype of a typed array's elements. */
export type DTypeOfArray<A extends TypedArray> = Extract<
  Lowercase<A[typeof Symbol.toStringTag]> extends `${"big" | ""}${infer Name}array` ? Name : never,
  DType
>;

/** Hands a new array to the user. */
export function created<D extends DType>(
  op: string,
  array: TensorImpl,
  { requiresGrad }: CreationOptions,
): Tensor<D> {
  return wrap(requiresGrad ? makeLeaf(op, array) : array);
}

/** The 1 of a dtype, which a custom one defines for itself. */
export function oneOf(op: string, dtype: DType): unknown {
  return definitionOf(dtype) ? memberOf(op, dtype, "one") : 1;
}

function shapeFor(count: number, found: Shape, requested: Shape | undefined): Shape {
  const shape = requested === undefined ? found : checkShape("tensor", requested);
  if (sizeOf(shape) === count) return shape;
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `tensor: the shape ${describe(shape)} takes ${sizeOf(shape)} elements, but the data holds ${count}.`,
  );
}

function fromTypedArray(data: TypedArray, options: TensorOptions): TensorImpl {
  const { device } = resolveCreation("tensor", options, ["shape"]);
  const own = data[Symbol.toStringTag].toLowerCase().replace(/^big|array$/g, "") as DType;
  if (!Object.hasOwn(dtypes, own) || ruleOf(own).format)
    throw invalidArgument(
      "tensor",
      "a typed array",
      "one of integers, or of 32-bit or 64-bit floats",
      data,
    );
  const { dtype = own } = options;
  const { kind, array } = ruleOf(dtype);
  const count = data.length / (kind === "complex" ? 2 : 1);
  const shape = shapeFor(count, [Math.floor(count)], options.shape);
  if (dtype === own || (kind === "complex" && array === ruleOf(own).array))
    return fromHost(data, shape, dtype, device);
  if (!isFloatDType(dtype)) return fromScalars("tensor", data, shape, dtype, device);
  const converted = hostArray(dtype, count) as FloatArray;
  converted.set(
    own.endsWith("int64") ? Float64Array.from(data as BigInt64Array, Number) : (data as FloatArray),
  );
  return fromHost(converted, shape, dtype, device);
}

/** A copy of tensors of one shape, which nested arrays of the shape `outer` held. */
function fromTensors(parts: readonly Tensor[], outer: Shape, options: TensorOptions): Tensor {
  const stray = parts.findIndex((part) => !isTensor(part));
  if (stray >= 0)
    throw invalidArgument("tensor", "each value", "a Tensor, as the first one is", parts[stray]);
  return onBehalfOf("tensor", () =>
    scope(() => {
      const whole = stack(parts);
      const { dtype = whole.dtype, device = whole.device, requiresGrad } = options;
      const shaped = whole.reshape(
        shapeFor(whole.size, [...outer, ...parts[0].shape], options.shape),
      );
      const placed = (dtype === whole.dtype ? shaped : shaped.astype(dtype)).to(device);
      return requiresGrad ? placed.detach({ requiresGrad }) : placed;
    }),
  );
}

/**
 * A tensor of the given values: one element or tensor, nested arrays of them, or a typed array.
 *
 * Without a `dtype`, numbers give the default float, bigints int64, booleans bool, and a typed
 * array its own. That holds (re, im) pairs for a complex dtype. On the CPU it is shared, not copied,
 * if it is of the dtype's own class.
 *
 * @throws {DTypeError} If the dtype cannot hold a value.
 * @example
 * tensor([[1, 2], [3, 4]]);
 * tensor(new Float64Array(4), { shape: [2], dtype: "complex128" });
 */
export function tensor<A extends TypedArray, D extends DType = DTypeOfArray<A>>(
  values: A,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType = "uint8">(
  values: Uint8ClampedArray,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType = DefaultDType>(
  values: NestedInput<number>,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType = "bool">(
  values: NestedInput<boolean>,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType = "int64">(
  values: NestedInput<bigint>,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType = Promote<DefaultDType, "complex64">>(
  values: NestedInput<number | Complex>,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor<D extends DType>(
  values: NestedInput<Scalar | ElementOf<D>>,
  options: TensorOptions<D> & { readonly dtype: D },
): NoInfer<Tensor<D>>;
export function tensor<E extends DType, D extends DType = Joined<E>>(
  values: NestedInput<Tensor<E>>,
  options?: TensorOptions<D>,
): NoInfer<Tensor<D>>;
export function tensor(values: unknown, options: TensorOptions = {}): Tensor {
  const op = "tensor";
  // The pixels of a canvas.
  if ((values as Uint8ClampedArray)?.[Symbol.toStringTag] === "Uint8ClampedArray") {
    const { buffer, byteOffset, length } = values as Uint8ClampedArray;
    return tensor(new Uint8Array(buffer, byteOffset, length), options);
  }
  if (ArrayBuffer.isView(values))
    return created(op, fromTypedArray(values as TypedArray, options), options);
  const { dtype, device } = resolveCreation(op, options, ["shape"]);
  const flat = flatten(op, values, dtype);
  if (isTensor(flat.values[0])) return fromTensors(flat.values as Tensor[], flat.shape, options);
  const shape = shapeFor(flat.values.length, flat.shape, options.shape);
  return created(
    op,
    fromScalars(op, flat.values, shape, options.dtype ?? inferDType(flat.values, dtype), device),
    options,
  );
}

/**
 * A copy of little-endian bytes, as `toBytes` gives them. It is flat unless `shape` is given.
 *
 * @throws {ShapeError} If the bytes do not fill the shape exactly.
 */
export function fromBytes<D extends DType = DefaultDType>(
  bytes: ArrayBufferView | ArrayBuffer,
  options: TensorOptions<D> = {},
): NoInfer<Tensor<D>> {
  const op = "fromBytes";
  const placement = resolveCreation(op, options, ["shape"]);
  const shape = options.shape && checkShape(op, options.shape);
  const storage = Storage.fromBytes(bytes, { ...placement, length: shape && sizeOf(shape) });
  return created(op, new TensorImpl(storage, shape ?? [storage.length]), options);
}

export interface StorageViewOptions {
  /** Flat if left out. */
  readonly shape?: readonly number[];
  /** In elements. Row-major if left out. */
  readonly strides?: readonly number[];
  /** The position of the first element. */
  readonly offset?: number;
}

/**
 * A view of a storage's memory, with a handle of its own.
 *
 * @throws {ShapeError} If it would reach outside the storage.
 */
export function fromStorage<D extends DType>(
  storage: Storage<D>,
  options: StorageViewOptions = {},
): Tensor<D> {
  const op = "fromStorage";
  if (!(storage instanceof Storage))
    throw invalidArgument(op, "the argument", "a Storage", storage);
  checkOptions(op, options, ["shape", "strides", "offset"]);
  const offset = checkInteger(op, "offset", options.offset ?? 0, 0);
  const shape = checkShape(op, options.shape ?? [Math.max(0, storage.length - offset)]);
  const given = options.strides ?? rowMajorStrides(shape);
  if (!Array.isArray(given) || given.length !== shape.length)
    throw invalidArgument(op, "strides", "a list with an integer for each axis", given);
  const strides = Array.from(given, (stride) => checkInteger(op, "each stride", stride));
  const [lowest, highest] = extentOf(shape, strides);
  if (sizeOf(shape) > 0 && (offset + lowest < 0 || offset + highest >= storage.length)) {
    throw new ShapeError(
      "INDEX_OUT_OF_RANGE",
      `${op}: the view reaches from ${offset + lowest} to ${offset + highest}, but there are ${storage.length} elements.`,
    );
  }
  return wrap(new TensorImpl(storage.share(), shape, strides, offset));
}

/** A tensor whose elements are unspecified until they are written. */
export function empty<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: CreationOptions<D> = {},
): NoInfer<Tensor<D>> {
  const { dtype, device } = resolveCreation("empty", options);
  const array = TensorImpl.allocate(checkShape("empty", shape), dtype, device);
  watch(array.storage.impl);
  return created("empty", array, options);
}

/** A large one takes no memory until it is first needed. */
export function zeros<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: CreationOptions<D> = {},
): NoInfer<Tensor<D>> {
  const { dtype, device } = resolveCreation("zeros", options);
  return created(
    "zeros",
    TensorImpl.allocate(checkShape("zeros", shape), dtype, device, true),
    options,
  );
}

export function ones<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: CreationOptions<D> = {},
): NoInfer<Tensor<D>> {
  const { dtype, device } = resolveCreation("ones", options);
  using one = fromScalars("ones", [oneOf("ones", dtype)], [], dtype, device);
  return created("ones", copyOf(one, dtype, checkShape("ones", shape)), options);
}

/** A tensor with `value` in every element. Without a `dtype`, it has the one that `tensor(value)` would. */
export function full<D extends DType = DefaultDType>(
  shape: readonly number[],
  value: number,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function full<D extends DType = Promote<DefaultDType, "complex64">>(
  shape: readonly number[],
  value: Complex,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function full<D extends DType>(
  shape: readonly number[],
  value: Scalar | ElementOf<D>,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function full(
  shape: readonly number[],
  value: unknown,
  options: CreationOptions = {},
): Tensor {
  const { dtype, device } = resolveCreation("full", options);
  using element = fromScalars(
    "full",
    [value],
    [],
    options.dtype ?? inferDType([value], dtype),
    device,
  );
  return created("full", copyOf(element, element.dtype, checkShape("full", shape)), options);
}

/** `valueFor` gives what to fill it with, if anything. */
function like<D extends DType>(
  op: string,
  model: Tensor,
  options: LikeOptions,
  zeroed: boolean,
  valueFor?: (dtype: DType) => unknown,
): Tensor<D> {
  const source = implOf(op, model);
  source.checkLive();
  resolveCreation(op, options, ["strides"]);
  const { dtype = source.dtype, device = source.device } = options;
  using element = valueFor && fromScalars(op, [valueFor(dtype)], [], dtype, device);
  const array = allocateLike(source, checkStridePolicy(op, options), dtype, device, zeroed);
  if (element) copyInto(array, element);
  else if (!zeroed) watch(array.storage.impl);
  return created(op, array, options);
}

export function emptyLike<M extends DType, D extends DType = M>(
  model: Tensor<M>,
  options: LikeOptions<D> = {},
): NoInfer<Tensor<D>> {
  return like("emptyLike", model, options, false);
}

export function zerosLike<M extends DType, D extends DType = M>(
  model: Tensor<M>,
  options: LikeOptions<D> = {},
): NoInfer<Tensor<D>> {
  return like("zerosLike", model, options, true);
}

export function onesLike<M extends DType, D extends DType = M>(
  model: Tensor<M>,
  options: LikeOptions<D> = {},
): NoInfer<Tensor<D>> {
  return like("onesLike", model, options, false, (dtype) => oneOf("onesLike", dtype));
}

export function fullLike<M extends DType, D extends DType = M>(
  model: Tensor<M>,
  value: Scalar | ElementOf<D>,
  options: LikeOptions<D> = {},
): NoInfer<Tensor<D>> {
  return like("fullLike", model, options, false, () => value);
}

/** Splits the arguments of a function that takes some numbers, and then perhaps options. */
export function numbersAndOptions<Options>(
  args: readonly unknown[],
): [numbers: unknown[], options: Options] {
  const last = args.at(-1);
  return isRecord(last) ? [args.slice(0, -1), last as Options] : [[...args], {} as Options];
}
