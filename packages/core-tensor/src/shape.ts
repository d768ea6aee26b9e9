import { checkLength, LimitError, ShapeError } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { extentOf, MAX_RANK } from "@unitensor/core-storage/internal";
import { checkInteger, describe } from "@unitensor/core-storage/validation";

export type Shape = readonly number[];

export { extentOf, MAX_RANK };

export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((length, axis) => length === b[axis]);
}

export function checkRank(op: string, rank: number): void {
  if (rank > MAX_RANK) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${op}: a tensor has at most ${MAX_RANK} axes, but this one would have more. Merge some.`,
    );
  }
}

/** Returns a copy of `shape` if a tensor can have it, and throws otherwise. */
export function checkShape(op: string, shape: Shape): Shape {
  const copy = Array.isArray(shape) ? [...shape] : undefined;
  if (!copy?.every((length) => Number.isSafeInteger(length) && length >= 0)) {
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: a shape is an array of integers from 0 up, such as [2, 3], but this is ${describe(shape)}.`,
    );
  }
  checkRank(op, copy.length);
  checkLength(op, sizeOf(copy));
  return copy;
}

/** The axes as numbers from 0 up. Negative ones count from the end, and none may repeat. */
export function checkAxes(op: string, axes: readonly number[], shape: Shape): number[] {
  const rank = shape.length;
  const checked = [...axes].map((axis) =>
    checkInteger(op, "an axis", axis) < 0 ? axis + rank : axis,
  );
  if (checked.some((axis, i) => axis < 0 || axis >= rank || checked.indexOf(axis) < i)) {
    throw new ShapeError(
      "INVALID_AXIS",
      `${op}: the axes ${describe(axes)} do not fit the shape ${describe(shape)}. Each must be at ` +
        `least ${-rank} and less than ${rank}, and none may repeat.`,
    );
  }
  return checked;
}

export function checkAxis(op: string, axis: number, shape: Shape): number {
  return checkAxes(op, [axis], shape)[0];
}

/** Refuses a shape that has fewer than `rank` axes. */
export function checkMinRank(op: string, shape: Shape, rank: number): void {
  if (shape.length >= rank) return;
  throw new ShapeError(
    "INVALID_SHAPE",
    `${op}: the tensor has the shape ${describe(shape)}, but needs at least ${rank} ${rank === 1 ? "axis" : "axes"}. Reshape it.`,
  );
}

/** The shape that both broadcast to, by NumPy's rule. */
export function broadcastShapes(op: string, a: Shape, b: Shape): Shape {
  if (b.length === 0 || sameShape(a, b)) return a;
  const rank = Math.max(a.length, b.length);
  const shape = (a.length === rank ? a : b).map((_, axis) => {
    const left = a.at(axis - rank) ?? 1;
    const right = b.at(axis - rank) ?? 1;
    if (left === right || right === 1) return left;
    if (left === 1) return right;
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes ${describe(a)} and ${describe(b)} do not broadcast. Counted from the last ` +
        "axis, sizes must be equal or 1; reshape or permute one operand.",
    );
  });
  checkLength(op, sizeOf(shape));
  return shape;
}
