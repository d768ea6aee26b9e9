/** Reads and writes by index: integers and ranges, which give a view, and lists and masks, which choose elements. */
import { cpu } from "@unitensor/backend-cpu/internal";
import { ArgumentError, ShapeError, scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { reduce } from "./impl/arithmetic.js";
import { borrowed, contiguous, copyOf, fromHost, moveTo, toHost } from "./impl/copies.js";
import { fromScalars } from "./impl/elements.js";
import { checkPositions } from "./impl/indexed.js";
import { TensorImpl } from "./impl/tensor-impl.js";
import * as views from "./impl/views.js";
import { assign, type Choice, putChosen } from "./impl/writes.js";
import { reshape, select, take } from "./primitives.js";
import { broadcastShapes, type Shape, sameShape } from "./shape.js";

/** An integer, a range, `null` for a new axis, a list of indices, or a mask. The last two may be arrays. */
export type ArrayIndex = views.BasicIndex | readonly number[] | readonly boolean[] | TensorImpl;

/** The indices that take a `range` along one axis. */
export const rangeAlong = (axis: number, range: string): string[] => [
  ...Array<string>(axis).fill(":"),
  range,
];

/** A list of indices from a user, as an array on the CPU. */
export function indexList(op: string, list: readonly number[]): TensorImpl {
  const values = new Float64Array(list.length);
  for (let i = 0; i < values.length; i++) values[i] = views.checkWhole(op, list[i]);
  return fromHost(values, [list.length], "float64", cpu);
}

/** The row-major positions of the elements that are not zero. */
export function nonzeroPositions(x: TensorImpl): Int32Array {
  using onHost = moveTo(x, cpu);
  using bools = contiguous(onHost, "bool");
  using count = reduce("sum", bools, [...bools.shape.keys()], false);
  const flags = borrowed(bools) as Uint8Array;
  const positions = new Int32Array(Number(borrowed(count)[0]));
  // Without a branch, which a random mask would mispredict half of the time.
  let next = 0;
  for (let i = 0; i < flags.length && next < positions.length; i++) {
    positions[next] = i;
    next += (flags[i] + 255) >> 8;
  }
  return positions.subarray(0, next);
}

const isChoosing = (index: unknown): boolean => Array.isArray(index) || index instanceof TensorImpl;

function arrayOf(op: string, index: ArrayIndex): TensorImpl {
  if (index instanceof TensorImpl) return index;
  const list = index as readonly unknown[];
  return typeof list[0] === "boolean" && list.every((flag) => typeof flag === "boolean")
    ? fromScalars(op, list, [list.length], "bool", cpu)
    : indexList(op, list as number[]);
}

/** The row-major positions within `block` that tensors of indices choose together, one for each of its axes. */
function pairedPositions(
  op: string,
  arrays: readonly TensorImpl[],
  block: Shape,
): Pick<Choice, "positions" | "shape"> {
  if (arrays.length === 1) {
    const own = checkPositions(op, arrays[0], block[0], cpu);
    return { positions: (borrowed(own) as Int32Array).slice(0, own.size), shape: own.shape };
  }
  const shape = arrays.map((array) => array.shape).reduce((a, b) => broadcastShapes(op, a, b));
  const positions = new Int32Array(sizeOf(shape));
  for (const [k, array] of arrays.entries()) {
    const own = toHost(
      copyOf(checkPositions(op, array, block[k], cpu), "int32", shape),
    ) as Int32Array;
    for (let i = 0; i < own.length; i++) positions[i] = positions[i] * block[k] + own[i];
  }
  return { positions, shape };
}

/** The indices of a view that keeps whole the axes of all lists and masks, and what those then choose from it. It runs in a scope. */
function resolve(
  op: string,
  source: TensorImpl,
  indices: readonly ArrayIndex[],
): { basic: views.BasicIndex[]; choice?: Choice } {
  const given = indices.filter(isChoosing);
  if (given.length === 0) return { basic: indices as views.BasicIndex[] };
  const arrays = given.map((index) => arrayOf(op, index));
  const mask = arrays.find(({ dtype }) => dtype === "bool");
  const [first, last] = [indices.findIndex(isChoosing), indices.findLastIndex(isChoosing)];
  const keepsAxis = (index: ArrayIndex): boolean => typeof index === "string" || index === null;
  // NumPy would pair the entries of two lists, and others cross them, so neither is guessed.
  if (
    given.length > 1 &&
    (mask || given.some(Array.isArray) || indices.slice(first, last).some(keepsAxis))
  )
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `${op}: there are ${given.length} index lists and masks, but at most one is allowed. Give tensors of indices on neighbouring axes, which pair their entries and broadcast, so that a column and a row cross.`,
    );
  const rank = mask?.shape.length ?? 1;
  // A mask without axes chooses from a new one.
  const whole = rank === 0 ? [null] : Array<string>(rank).fill(":");
  const basic = indices.flatMap((index) =>
    isChoosing(index) ? whole : [index as views.BasicIndex],
  );
  const view = views.slice(source, basic, op);
  const axis = basic.slice(0, first).includes("...")
    ? view.shape.length - basic.slice(first).filter(keepsAxis).length
    : basic.slice(0, first).filter(keepsAxis).length;
  const block = view.shape.slice(axis, axis + whole.length * arrays.length);
  if (mask === undefined)
    return { basic, choice: { axis, block, ...pairedPositions(op, arrays, block) } };
  if (rank > 0 && !sameShape(mask.shape, block))
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the mask has the shape ${describe(mask.shape)}, but its axes of the tensor have ${describe(block)}.`,
    );
  const positions = nonzeroPositions(mask);
  return { basic, choice: { axis, block, positions, shape: [positions.length] } };
}

export function slice(source: TensorImpl, indices: readonly ArrayIndex[]): TensorImpl {
  const op = "slice";
  const viewBy = (basic: readonly views.BasicIndex[]): TensorImpl =>
    select(source, (array) => views.slice(array, basic));
  if (!indices.some(isChoosing)) return viewBy(indices as views.BasicIndex[]);
  return scope(() => {
    const { basic, choice } = resolve(op, source, indices);
    const [view, { axis, block, positions, shape }] = [viewBy(basic), choice as Choice];
    const merged = reshape(view, view.shape.toSpliced(axis, block.length, sizeOf(block)));
    return take(op, merged, fromHost(positions, shape, "int32", cpu), axis);
  });
}

/** Writes `values` where `slice` would read. */
export function put(target: TensorImpl, indices: readonly ArrayIndex[], values: TensorImpl): void {
  const op = "put";
  scope(() => {
    const { basic, choice } = resolve(op, target, indices);
    const view = views.slice(target, basic, op);
    if (choice) putChosen(op, view, choice, values);
    else assign(op, view, values);
  });
}
