/** Conversion between arrays and JavaScript's values and nested arrays. */

import { cpu } from "@unitensor/backend-cpu/internal";
import {
  type Device,
  type DType,
  definitionOf,
  isComplex,
  isIntegral,
  isScalar,
  LimitError,
  promote,
  ruleOf,
  ShapeError,
} from "@unitensor/core-storage";
import { readElement, sizeOf, writeElement } from "@unitensor/core-storage/backend";
import { checkElement } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { checkRank, checkShape, type Shape } from "../shape.js";
import { borrowed, moveTo, toHost } from "./copies.js";
import { TensorImpl } from "./tensor-impl.js";

/** A value, or arrays of them nested to any depth. */
export type Nested<T> = T | Nested<T>[];

/** The dtype of a JavaScript value beside a tensor of `dtype`: it adds its kind, but no precision. */
export function weakDType(op: string, dtype: DType, value: unknown): DType {
  if (definitionOf(dtype) || typeof value === "boolean") return dtype;
  if (!isScalar(value))
    throw invalidArgument(
      op,
      "an operand",
      "a Tensor, a number, a bigint, a boolean or { re, im }",
      value,
    );
  if (isComplex(value)) return isIntegral(dtype) ? "complex128" : promote(dtype, "complex64");
  if (!isIntegral(dtype)) return dtype;
  if (typeof value === "number" && !(Number.isInteger(value) && Math.abs(value) < 2 ** 64))
    return "float64";
  return dtype === "bool" ? "int64" : dtype;
}

/** The dtype for values that come without one, where plain numbers take `float`. */
export function inferDType(values: readonly unknown[], float: DType): DType {
  if (values.some(isComplex)) return promote(float, "complex64");
  if (
    values.length === 0 ||
    values.some((value) => typeof value !== "boolean" && typeof value !== "bigint")
  )
    return float;
  return values.every((value) => typeof value === "boolean") ? "bool" : "int64";
}

/** An array whose element `i` is `valueAt(i)`. Throws if the dtype cannot hold one. */
export function generate(
  op: string,
  shape: Shape,
  dtype: DType,
  device: Device,
  valueAt: (i: number) => unknown,
): TensorImpl {
  const count = sizeOf(shape);
  using host = TensorImpl.allocate(shape, dtype, cpu, true);
  const data =
    definitionOf(dtype) || ruleOf(dtype).bytes < 1 ? toHost(host) : borrowed(host, "write");
  for (let i = 0; i < count; i++) {
    const value = valueAt(i);
    if (dtype === "float64" && typeof value === "number") (data as Float64Array)[i] = value;
    else writeElement(dtype, data, i, checkElement(op, dtype, value));
  }
  return moveTo(host, device);
}

export function fromScalars(
  op: string,
  values: ArrayLike<unknown>,
  shape: Shape,
  dtype: DType,
  device: Device,
): TensorImpl {
  return generate(op, shape, dtype, device, (i) => values[i]);
}

/** The shape of nested arrays, and their values in row-major order. A custom element may be an array itself. */
export function flatten(
  op: string,
  nested: unknown,
  dtype: DType,
): { shape: Shape; values: unknown[] } {
  const custom = definitionOf(dtype);
  const isList = (value: unknown): value is unknown[] => Array.isArray(value) && !custom?.is(value);
  const shape: number[] = [];
  for (let level = nested; isList(level); level = level[0]) checkRank(op, shape.push(level.length));
  checkShape(op, shape);
  const values: unknown[] = [];
  const path: number[] = [];
  const visit = (value: unknown, depth: number): void => {
    if (!isList(value) && depth === shape.length) {
      values.push(value);
    } else if (isList(value) && value.length === shape[depth]) {
      for (path[depth] = 0; path[depth] < value.length; path[depth]++)
        visit(value[path[depth]], depth + 1);
    } else {
      throw new ShapeError(
        "INVALID_SHAPE",
        `${op}: the arrays are ragged. The first entries give the shape ${describe(shape)}, but at ` +
          `${describe(path.slice(0, depth))} stands ${describe(value)}.`,
      );
    }
  };
  visit(nested, 0);
  return { shape, values };
}

/** The elements in row-major order. */
export function toScalars(source: TensorImpl): unknown[] {
  const { dtype, size } = source;
  const data = toHost(source);
  return dtype === "float64"
    ? Array.from(data as Float64Array)
    : Array.from({ length: size }, (_, i) => readElement(dtype, data, i));
}

/** V8 ends the process, instead of throwing, when ordinary arrays outgrow its heap. */
const MAX_NESTED = 2 ** 25;

export function toNested(source: TensorImpl): unknown {
  if (source.shape.some((_, axis) => sizeOf(source.shape.slice(0, axis + 1)) > MAX_NESTED)) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `toArray: the shape ${describe(source.shape)} takes more than ${MAX_NESTED} entries. Use toTypedArray().`,
    );
  }
  const values = toScalars(source);
  let next = 0;
  const build = (depth: number): unknown =>
    depth < source.shape.length
      ? Array.from({ length: source.shape[depth] }, () => build(depth + 1))
      : values[next++];
  return build(0);
}

export function onlyElement(op: string, source: TensorImpl): unknown {
  if (source.size === 1) return toScalars(source)[0];
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: the tensor must have one element, but has the shape ${describe(source.shape)}. Use get() or toArray().`,
  );
}
