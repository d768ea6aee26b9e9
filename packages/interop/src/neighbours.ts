/** The shapes in which other JavaScript libraries hold arrays. None of them is imported. */
import { type BuiltinDType, dtypes, type TypedArray } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { cpu, DTypeError, type Tensor, tensor as tensorOf } from "@unitensor/core-tensor";
import { checkTensor, DTypeNames, tensorOn } from "./arrays.js";
import { concerning } from "./errors.js";

/** The arguments of `ndarray(data, shape, stride, offset)`, and the fields of its result. */
export interface NdarrayLike {
  readonly data: TypedArray;
  readonly shape: number[];
  readonly stride: number[];
  readonly offset: number;
}

/** The arguments of stdlib's `ndarray(dtype, data, shape, strides, offset, order)`, and the fields of its result. */
export interface StdlibLike<Data = TypedArray> {
  readonly dtype: string;
  readonly data: Data;
  readonly shape: number[];
  readonly strides: number[];
  readonly offset: number;
  readonly order: "row-major" | "column-major";
}

/** The arguments of `tf.tensor(values, shape, dtype)`. */
export interface TfjsArguments {
  readonly values: Float32Array | Int32Array | Uint8Array;
  readonly shape: number[];
  readonly dtype: "float32" | "int32" | "bool" | "complex64";
}

/** The arguments of `new ort.Tensor(type, data, dims)`, and the fields of its result. */
export interface OnnxLike<Data = TypedArray> {
  readonly type: string;
  readonly data: Data;
  readonly dims: readonly number[];
}

/** A tensor as plain data, which `postMessage` can send. */
export interface TensorMessage {
  readonly dtype: BuiltinDType;
  readonly shape: readonly number[];
  readonly data: TypedArray;
}

const sameNames = (party: string, names: string): DTypeNames<string> =>
  new DTypeNames(party, Object.fromEntries(names.split(" ").map((name) => [name, name])));

const NUMBERS = "int8 int16 int32 uint8 uint16 uint32 float32 float64";
const ndarrayTypes = sameNames("ndarray", `${NUMBERS} int64 uint64`);
const stdlibTypes = sameNames("stdlib", `${NUMBERS} bool complex64 complex128`);
const tfjsTypes = sameNames("TensorFlow.js", "float32 int32 bool complex64");
const onnxTypes = sameNames("ONNX Runtime", `${NUMBERS} int64 uint64 bool float16`);
const builtinTypes = sameNames("a message", Object.keys(dtypes).join(" "));

/** Anything with a buffer, such as stdlib's `Complex128Array`, as the typed array of `dtype`. */
function arrayOn(data: unknown, dtype: BuiltinDType): TypedArray {
  const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: width } = (data ?? {}) as TypedArray;
  const { array, bytes } = dtypes[dtype];
  if (buffer === undefined || (width !== bytes && width !== array.BYTES_PER_ELEMENT))
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `the data must be a typed array of ${dtype}, but are ${describe(data)}.`,
    );
  return new array(buffer as ArrayBuffer, byteOffset, byteLength / array.BYTES_PER_ELEMENT);
}

function stridedForm(op: string, tensor: Tensor, types: DTypeNames<string>): StdlibLike {
  const { dtype, device, storage } = checkTensor(op, tensor);
  const name = concerning(op, () => types.nameOf(dtype));
  if (device !== cpu) {
    using onHost = tensor.to(cpu);
    return stridedForm(op, onHost, types);
  }
  const { shape, strides, offset } = tensor;
  return {
    dtype: name,
    data: storage.readSync() as TypedArray,
    shape: [...shape],
    strides: [...strides],
    offset,
    order: "row-major",
  };
}

/** Shares the memory of a CPU tensor. */
export function toNdarray(tensor: Tensor): NdarrayLike {
  checkNoOptions("toNdarray", arguments, 1);
  const { data, shape, strides, offset } = stridedForm("toNdarray", tensor, ndarrayTypes);
  return { data, shape, stride: strides, offset };
}

/** Shares the memory, which must be a typed array. */
export function fromNdarray(array: NdarrayLike): Tensor {
  checkNoOptions("fromNdarray", arguments, 1);
  return concerning("fromNdarray", () => {
    if (!ArrayBuffer.isView(array?.data))
      throw invalidArgument("the array", "its data", "a typed array", array?.data);
    const { data, shape, stride: strides, offset } = array;
    using flat = tensorOf(data instanceof Uint8ClampedArray ? arrayOn(data, "uint8") : data, {
      device: cpu,
    });
    return tensorOn(flat.toTypedArray() as TypedArray, flat.dtype, { shape, strides, offset });
  });
}

/** Shares the memory of a CPU tensor. For bool and complex dtypes, wrap `data` in stdlib's own array class. */
export function toStdlib(tensor: Tensor): StdlibLike {
  checkNoOptions("toStdlib", arguments, 1);
  const form = stridedForm("toStdlib", tensor, stdlibTypes);
  // stdlib gives an array of rank 0 one stride.
  return form.shape.length === 0 ? { ...form, strides: [0] } : form;
}

/** Shares the memory. */
export function fromStdlib(array: Omit<StdlibLike<unknown>, "order">): Tensor {
  checkNoOptions("fromStdlib", arguments, 1);
  return concerning("fromStdlib", () => {
    const name = String(array?.dtype);
    const dtype = stdlibTypes.dtypeOf(name === "uint8c" || name === "binary" ? "uint8" : name);
    const { data, shape, strides, offset } = array;
    return tensorOn(arrayOn(data, dtype), dtype, {
      shape,
      strides: shape?.length === 0 ? [] : strides,
      offset,
    });
  });
}

/** A copy, since TensorFlow.js takes its tensors to be constant. It has no float64, and nothing is narrowed. */
export function toTfjs(tensor: Tensor): TfjsArguments {
  checkNoOptions("toTfjs", arguments, 1);
  const { dtype, shape } = checkTensor("toTfjs", tensor);
  concerning("toTfjs", () => tfjsTypes.nameOf(dtype));
  return { values: tensor.toTypedArray().slice(), shape: [...shape], dtype } as TfjsArguments;
}

/** A copy, for the same reason. */
export function fromTfjs(tensor: {
  readonly dtype: string;
  readonly shape: readonly number[];
  dataSync(): unknown;
}): Tensor {
  checkNoOptions("fromTfjs", arguments, 1);
  return concerning("fromTfjs", () => {
    const dtype = tfjsTypes.dtypeOf(tensor?.dtype);
    if (typeof tensor.dataSync !== "function")
      throw invalidArgument("the argument", "it", "a tf.Tensor", tensor);
    return tensorOn(arrayOn(tensor.dataSync(), dtype).slice(), dtype, { shape: tensor.shape });
  });
}

/** Shares the memory of a contiguous CPU tensor. */
export function toOnnx(tensor: Tensor): OnnxLike {
  checkNoOptions("toOnnx", arguments, 1);
  const { dtype, shape } = checkTensor("toOnnx", tensor);
  return {
    type: concerning("toOnnx", () => onnxTypes.nameOf(dtype)),
    data: tensor.toTypedArray() as TypedArray,
    dims: [...shape],
  };
}

/** Shares the memory of a tensor that is on the CPU. */
export function fromOnnx(tensor: OnnxLike<unknown>): Tensor {
  checkNoOptions("fromOnnx", arguments, 1);
  return concerning("fromOnnx", () => {
    const dtype = onnxTypes.dtypeOf(tensor?.type);
    return tensorOn(arrayOn(tensor.data, dtype), dtype, { shape: tensor.dims });
  });
}

/**
 * The arguments for `postMessage`. The elements are copied once, here, since other tensors may be
 * views of the same memory, and the copy is then transferred.
 *
 * @example
 * const { message, transfer } = toMessage(t);
 * worker.postMessage(message, transfer);
 */
export function toMessage(tensor: Tensor): { message: TensorMessage; transfer: ArrayBuffer[] } {
  checkNoOptions("toMessage", arguments, 1);
  const { dtype, shape } = checkTensor("toMessage", tensor);
  concerning("toMessage", () => builtinTypes.nameOf(dtype));
  const data = (tensor.toTypedArray() as TypedArray).slice();
  return { message: { dtype: dtype as BuiltinDType, shape, data }, transfer: [data.buffer] };
}

/** A CPU tensor on the message's memory. */
export function fromMessage(message: TensorMessage): Tensor {
  checkNoOptions("fromMessage", arguments, 1);
  return concerning("fromMessage", () => {
    const dtype = builtinTypes.dtypeOf(message?.dtype);
    checkArray("the message", "its shape", message.shape);
    return tensorOn(message.data, dtype, { shape: message.shape });
  });
}
