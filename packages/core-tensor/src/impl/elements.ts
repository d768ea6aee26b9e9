/** Conversion between arrays and JavaScript's numbers, `{ re, im }` and nested arrays. */
import {
  type Complex,
  type Device,
  type DType,
  dtypes,
  isComplex,
  promote,
  ShapeError,
} from "@unitensor/core-storage";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { checkRank, checkShape, type Shape } from "../shape.js";
import { checkKeepsImaginary, fromHost, toHost } from "./copies.js";
import type { TensorImpl } from "./tensor-impl.js";

/** One element, as it goes in and comes out. */
export type Scalar = number | Complex;

/** A value, or arrays of them nested to any depth. */
export type Nested<T> = T | Nested<T>[];

export function checkScalar(op: string, name: string, value: unknown): Scalar {
  if (typeof value === "number" || isComplex(value)) return value;
  throw invalidArgument(op, name, "a number or { re, im }", value);
}

/** The dtype that holds both `dtype` and the value, which adds its kind but not its precision. */
export function widenFor(dtype: DType, value: Scalar): DType {
  return typeof value === "number" ? dtype : promote(dtype, "complex64");
}

export function fromScalars(
  op: string,
  values: readonly Scalar[],
  shape: Shape,
  dtype: DType,
  device: Device,
): TensorImpl {
  const { array, parts } = dtypes[dtype];
  const data = new array(values.length * parts);
  values.forEach((value, i) => {
    if (typeof value === "number") {
      data[i * parts] = value;
      return;
    }
    checkKeepsImaginary(op, "complex128", dtype);
    data[2 * i] = value.re;
    data[2 * i + 1] = value.im;
  });
  return fromHost(data, shape, dtype, device);
}

/** The shape of nested arrays, and their values in row-major order. */
export function flatten(op: string, nested: unknown): { shape: Shape; values: Scalar[] } {
  const shape: number[] = [];
  for (let level = nested; Array.isArray(level); level = level[0])
    checkRank(op, shape.push(level.length));
  checkShape(op, shape);
  const values: Scalar[] = [];
  const path: number[] = [];
  const visit = (value: unknown, depth: number): void => {
    const isList = Array.isArray(value);
    if (!isList && depth === shape.length) {
      values.push(checkScalar(op, "each element", value));
    } else if (isList && value.length === shape[depth]) {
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

export function toNested(source: TensorImpl): Nested<Scalar> {
  const data = toHost(source);
  const complex = dtypes[source.dtype].kind === "complex";
  let next = 0;
  const build = (depth: number): Nested<Scalar> => {
    if (depth < source.shape.length)
      return Array.from({ length: source.shape[depth] }, () => build(depth + 1));
    return complex ? { re: data[next++], im: data[next++] } : data[next++];
  };
  return build(0);
}

export function onlyElement(op: string, source: TensorImpl): Complex {
  if (source.size !== 1) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the tensor must have one element, but has the shape ${describe(source.shape)}. Use ` +
        "get() or toArray().",
    );
  }
  const [re, im = 0] = toHost(source);
  return { re, im };
}
