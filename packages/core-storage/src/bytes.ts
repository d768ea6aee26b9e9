/** Host arrays as raw bytes, in the machine's byte order, which WebAssembly makes little-endian. */
import { hostLength } from "./dtypes/elements.js";
import { ruleOf } from "./dtypes/registry.js";
import type { TypedArray, TypedArrayType } from "./dtypes/table.js";
import type { DType, HostArray } from "./dtypes/types.js";
import { DTypeError, ShapeError } from "./errors.js";
import { invalidArgument } from "./validation.js";

function arrayTypeOf(op: string, dtype: DType): TypedArrayType {
  const { array } = ruleOf(dtype);
  if (array) return array;
  throw new DTypeError(
    "MISSING_OPERATION",
    `${op}: ${dtype} has no bytes, since it was defined without a "layout".`,
  );
}

/** A copy of the bytes. */
export function toBytes(op: string, dtype: DType, data: HostArray): Uint8Array {
  arrayTypeOf(op, dtype);
  const { buffer, byteOffset, byteLength } = data as TypedArray;
  return new Uint8Array(buffer, byteOffset, byteLength).slice();
}

/** A copy of bytes that hold exactly `wanted` elements, or any whole number of them. */
export function fromBytes(
  op: string,
  dtype: DType,
  source: ArrayBufferView | ArrayBuffer,
  wanted?: number,
): { data: TypedArray; length: number } {
  const isView = ArrayBuffer.isView(source);
  if (!isView && source?.[Symbol.toStringTag] !== "ArrayBuffer")
    throw invalidArgument(op, "the bytes", "an ArrayBuffer or a view of one", source);
  const bytes = isView
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const array = arrayTypeOf(op, dtype);
  const size = ruleOf(dtype).bytes;
  const length = wanted ?? Math.floor(bytes.length / size);
  if (Math.ceil(length * size) !== bytes.length) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: ${length} elements of ${dtype} take ${Math.ceil(length * size)} bytes, but ${bytes.length} were given.`,
    );
  }
  const stray = dtype === "bool" ? bytes.find((byte) => byte > 1) : undefined;
  if (stray)
    throw new DTypeError(
      "LOSSY_CAST",
      `${op}: a bool is the byte 0 or 1, but one is ${stray}. Read them as uint8.`,
    );
  const data = new array(hostLength(dtype, length));
  new Uint8Array(data.buffer).set(bytes);
  return { data, length };
}
