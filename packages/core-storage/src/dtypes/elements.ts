/** Single elements, between JavaScript values and host arrays. Kernels use loops of their own. */
import { DTypeError } from "../errors.js";
import { describe, invalidArgument } from "../validation.js";
import { decodeFloat, encodeFloat, roundToOdd } from "./narrow-floats.js";
import { definitionOf, memberOf, ruleOf } from "./registry.js";
import type { NumberArray, TypedArray } from "./table.js";
import type { Complex, DType, HostArray, Scalar } from "./types.js";

/** Whether a value has the form `{ re, im }`. */
export function isComplex(value: unknown): value is Complex {
  const candidate = value as Partial<Complex> | null | undefined;
  return typeof candidate?.re === "number" && typeof candidate.im === "number";
}

export function isScalar(value: unknown): value is Scalar {
  return (
    typeof value === "number" ||
    typeof value === "bigint" ||
    typeof value === "boolean" ||
    isComplex(value)
  );
}

/** The entries of a host array with `length` elements. */
export function hostLength(dtype: DType, length: number): number {
  const { bytes, parts } = ruleOf(dtype);
  return bytes < 1 ? Math.ceil(length * bytes) : length * parts;
}

/** A host array of zeros. */
export function hostArray(dtype: DType, length: number): HostArray {
  const { array } = ruleOf(dtype);
  const custom = definitionOf(dtype);
  if (array === undefined) return new Array(length).fill(custom?.zero);
  const data = new array(hostLength(dtype, length));
  for (let i = 0; custom && i < length; i++) writeElement(dtype, data, i, custom.zero);
  return data;
}

export function readElement(dtype: DType, data: HostArray, index: number): unknown {
  const { kind, bytes, parts, format } = ruleOf(dtype);
  const numbers = data as NumberArray;
  if (kind === "custom") {
    const layout = definitionOf(dtype)?.layout;
    return layout ? layout.read(data as TypedArray, index * parts) : data[index];
  }
  if (kind === "complex") return { re: numbers[2 * index], im: numbers[2 * index + 1] };
  if (kind === "bool") return numbers[index] !== 0;
  if (format) return decodeFloat(format, numbers[index]);
  if (bytes >= 1) return data[index];
  const nibble = (numbers[index >> 1] >> (4 * (index & 1))) & 15;
  return kind === "signed" ? (nibble ^ 8) - 8 : nibble;
}

/** Writes a value in the form that `readElement` gives. Floats round, and integers wrap. */
export function writeElement(dtype: DType, data: HostArray, index: number, value: unknown): void {
  const { kind, bytes, parts, format } = ruleOf(dtype);
  const numbers = data as NumberArray;
  const layout = kind === "custom" ? definitionOf(dtype)?.layout : undefined;
  if (layout) {
    layout.write(data as TypedArray, index * parts, value);
  } else if (kind === "complex") {
    numbers[2 * index] = (value as Complex).re;
    numbers[2 * index + 1] = (value as Complex).im;
  } else if (format) {
    numbers[index] = encodeFloat(format, value as number);
  } else if (bytes < 1) {
    const shift = 4 * (index & 1);
    numbers[index >> 1] =
      (numbers[index >> 1] & (0xf0 >> shift)) | (((value as number) & 15) << shift);
  } else {
    (data as unknown[])[index] = value;
  }
}

/** A value as `astype` would make it, for `writeElement`. Only `bool` takes a complex one for a real dtype. */
export function castScalar(op: string, dtype: DType, value: Scalar): unknown {
  const { kind, bytes, parts } = ruleOf(dtype);
  if (typeof value === "object") return kind === "bool" ? value.re !== 0 || value.im !== 0 : value;
  if (kind === "bool") return Number(value) !== 0;
  if (kind === "custom") return memberOf(op, dtype, "fromNumber")(Number(value));
  if (kind === "signed" || kind === "unsigned") {
    const whole =
      typeof value === "number"
        ? BigInt(Number.isFinite(value) ? Math.trunc(value) : 0)
        : BigInt(value);
    return bytes === 8 ? whole : Number(BigInt.asIntN(32, whole));
  }
  const number = typeof value === "bigint" && bytes / parts < 8 ? roundToOdd(value) : Number(value);
  return kind === "complex" ? { re: number, im: 0 } : number;
}

/** An element of the dtype `from` as one of `to`, by the rules of `astype`. */
export function castElement(op: string, from: DType, to: DType, value: unknown): unknown {
  if (from === to) return value;
  return castScalar(
    op,
    to,
    ruleOf(from).kind === "custom" ? memberOf(op, from, "toNumber")(value) : (value as Scalar),
  );
}

/** Whether a dtype has the value, or for floats one to which it rounds. */
export function canHold(dtype: DType, value: Scalar): boolean {
  const { kind, bytes, parts, format } = ruleOf(dtype);
  if (typeof value === "object")
    return kind === "complex" && canHold(dtype, value.re) && canHold(dtype, value.im);
  if (kind === "custom" || typeof value === "boolean") return true;
  if (kind === "real" || kind === "complex") {
    const number = Number(value);
    const rounded = format
      ? decodeFloat(format, encodeFloat(format, number))
      : bytes / parts === 4
        ? Math.fround(number)
        : number;
    return Number.isFinite(rounded) || Object.is(rounded, value);
  }
  if (typeof value === "number" && !Number.isInteger(value)) return false;
  const count = kind === "bool" ? 2 : 2 ** (8 * bytes);
  return kind === "signed" ? value >= -count / 2 && value < count / 2 : value >= 0 && value < count;
}

/** A user's value as an element for `writeElement`. Throws if the dtype cannot hold it. */
export function checkElement(op: string, dtype: DType, value: unknown): unknown {
  if (definitionOf(dtype)?.is(value)) return value;
  if (!isScalar(value))
    throw invalidArgument(
      op,
      `an element of ${dtype}`,
      "a number, a bigint, a boolean or { re, im }",
      value,
    );
  if (canHold(dtype, value)) return castScalar(op, dtype, value);
  throw new DTypeError(
    "LOSSY_CAST",
    `${op}: ${dtype} cannot hold ${describe(value)}. Choose a dtype that can, or convert with astype().`,
  );
}

/** Refuses a cast that would drop imaginary parts. */
export function checkCast(op: string, from: DType, to: DType): void {
  if (ruleOf(from).kind !== "complex" || ["complex", "bool"].includes(ruleOf(to).kind)) return;
  throw new DTypeError(
    "LOSSY_CAST",
    `${op}: ${to} cannot hold complex values. Use a complex dtype, or take real() or abs() first.`,
  );
}
