import { type DType, type Promote, ShapeError, scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkInteger,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import * as primitives from "../primitives.js";
import { checkAxes, checkShape, sameShape } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { type AxisOptions, moveaxis } from "./axes.js";

/**
 * The matrix product over the last two axes; the axes before them broadcast. A vector acts as a row
 * on the left and as a column on the right.
 */
export function matmul<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Promote<A, B>> {
  checkNoOptions("matmul", arguments, 2);
  return wrap(primitives.matmul(implOf("matmul", a), implOf("matmul", b)));
}

/** The sum of conj(a) b over an axis, the last if left out; the others broadcast. */
export function vecdot<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
  options: AxisOptions = {},
): Tensor<Promote<A, B>> {
  const op = "vecdot";
  const [left, right] = [implOf(op, a), implOf(op, b)];
  checkOptions(op, options, ["axis"]);
  const { axis } = options;
  if (axis !== undefined) return scope(() => vecdot(moveaxis(a, axis, -1), moveaxis(b, axis, -1)));
  return wrap(primitives.vecdot(left, right));
}

export interface TensordotOptions {
  /** A count n pairs the last n axes of `a` with the first n of `b`; two lists pair their entries. 2 if left out. */
  readonly axes?: number | readonly [readonly number[], readonly number[]];
}

/** Sums over pairs of axes. The result has the other axes of `a`, then those of `b`. */
export function tensordot<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
  options: TensordotOptions = {},
): Tensor<Promote<A, B>> {
  const op = "tensordot";
  const shapes = [implOf(op, a).shape, implOf(op, b).shape];
  checkOptions(op, options, ["axes"]);
  const { axes = 2 } = options;
  if (typeof axes !== "number" && axes?.length !== 2)
    throw invalidArgument(op, "axes", "a count, or two lists of axes", axes);
  const run = (count: number, first: number): number[] =>
    Array.from({ length: Math.min(checkInteger(op, "axes", count, 0), 65) }, (_, i) => first + i);
  const summed = (typeof axes === "number" ? [run(axes, -axes), run(axes, 0)] : axes).map(
    (list, i) => checkAxes(op, [list].flat(), shapes[i]),
  );
  const free = shapes.map((shape, i) =>
    [...shape.keys()].filter((axis) => !summed[i].includes(axis)),
  );
  const [[innerA, innerB], [outerA, outerB]] = [summed, free].map((lists) =>
    lists.map((list, i) => list.map((axis) => shapes[i][axis])),
  );
  if (!sameShape(innerA, innerB)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the paired axes have the sizes ${describe(innerA)} and ${describe(innerB)}, but must agree.`,
    );
  }
  const shape = checkShape(op, [...outerA, ...outerB]);
  return scope(() => {
    const left = a.permute([...free[0], ...summed[0]]).reshape([sizeOf(outerA), sizeOf(innerA)]);
    return matmul(
      left,
      b.permute([...summed[1], ...free[1]]).reshape([sizeOf(innerB), sizeOf(outerB)]),
    ).reshape(shape);
  });
}

/** The matrix of all products of an element of `a` with one of `b`. Both are flattened. */
export function outer<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Promote<A, B>> {
  checkNoOptions("outer", arguments, 2);
  const [m, n] = [implOf("outer", a).size, implOf("outer", b).size];
  return scope(() => a.reshape([m, 1]).mul(b.reshape([1, n]) as Tensor)) as Tensor<Promote<A, B>>;
}

/** The Kronecker product. The tensor of lower rank gains axes of size 1 in front. */
export function kron<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Promote<A, B>> {
  checkNoOptions("kron", arguments, 2);
  const shapes = [implOf("kron", a).shape, implOf("kron", b).shape];
  const rank = Math.max(a.ndim, b.ndim);
  const [first, second] = shapes.map((shape) => [
    ...Array<number>(rank - shape.length).fill(1),
    ...shape,
  ]);
  const shape = checkShape(
    "kron",
    first.map((length, axis) => length * second[axis]),
  );
  const pairs = first
    .flatMap((length, axis) => [
      [length, 1],
      [1, second[axis]],
    ])
    .filter(([x, y]) => x * y !== 1);
  return scope(() =>
    a
      .reshape(pairs.map(([x]) => x))
      .mul(b.reshape(pairs.map(([, y]) => y)) as Tensor)
      .reshape(shape),
  ) as Tensor<Promote<A, B>>;
}
