/** Runs the generated loops over strided views, one line of elements at a time. */
import { dtypes } from "@unitensor/core-storage";
import type { BinaryOp, ReduceOp, UnaryOp, View } from "@unitensor/core-storage/backend";
import { simplifyAxes } from "../axes.js";
import { binaryLoops, castLoops, reduceLoops, unaryLoops } from "../generated/loops.js";
import type { CpuStorage } from "../storage.js";
import type { ReduceLoop, UnaryLoop } from "./loop-types.js";

type CpuView = View<CpuStorage>;

/** Visits `n` elements of each view, which start at `at` and lie `steps` apart in its host array. */
type LineVisitor = (n: number, at: readonly number[], steps: readonly number[]) => void;

function forEachLine(
  shape: readonly number[],
  views: readonly CpuView[],
  visit: LineVisitor,
): void {
  if (shape.includes(0)) return;
  const parts = views.map((view) => dtypes[view.storage.dtype].parts);
  const at = views.map((view, i) => view.offset * parts[i]);
  const axes = simplifyAxes(
    shape,
    views.map((view, i) => view.strides.map((stride) => stride * parts[i])),
  );
  const line = axes.pop() ?? { size: 1, strides: parts };
  const index = axes.map(() => 0);
  for (;;) {
    visit(line.size, at, line.strides);
    let axis = axes.length - 1;
    for (; axis >= 0; axis--) {
      const { size, strides } = axes[axis];
      const moved = ++index[axis] < size ? 1 : 1 - size;
      for (let i = 0; i < at.length; i++) at[i] += moved * strides[i];
      if (index[axis] < size) break;
      index[axis] = 0;
    }
    if (axis < 0) return;
  }
}

/** From this length on, `TypedArray.set` makes up for the cost of a subarray. */
const MIN_BULK_COPY = 64;

export function copy(source: CpuView, target: CpuView): void {
  const { data: x, dtype } = source.storage;
  const z = target.storage.data;
  const loop = castLoops[dtype][target.storage.dtype] as UnaryLoop;
  const unit = dtype === target.storage.dtype ? dtypes[dtype].parts : Number.NaN;
  forEachLine(target.shape, [source, target], (n, at, steps) => {
    if (n >= MIN_BULK_COPY && steps[0] === unit && steps[1] === unit) {
      z.set(x.subarray(at[0], at[0] + n * unit), at[1]);
    } else {
      loop(n, x, at[0], steps[0], z, at[1], steps[1]);
    }
  });
}

export function unary(op: UnaryOp, source: CpuView, target: CpuView): void {
  const loop = unaryLoops[op][source.storage.dtype];
  forEachLine(target.shape, [source, target], (n, at, steps) =>
    loop(n, source.storage.data, at[0], steps[0], target.storage.data, at[1], steps[1]),
  );
}

export function binary(op: BinaryOp, left: CpuView, right: CpuView, target: CpuView): void {
  const loop = binaryLoops[op][left.storage.dtype];
  const [x, y, z] = [left.storage.data, right.storage.data, target.storage.data];
  forEachLine(target.shape, [left, right, target], (n, at, steps) =>
    loop(n, x, at[0], steps[0], y, at[1], steps[1], z, at[2], steps[2]),
  );
}

export function reduce(op: ReduceOp, source: CpuView, target: CpuView): void {
  const { data, dtype } = source.storage;
  const loop = reduceLoops[op][dtype] as ReduceLoop;
  const last = target.shape.length;
  const count = source.shape[last];
  const step = source.strides[last] * dtypes[dtype].parts;
  forEachLine(target.shape, [source, target], (n, at, steps) => {
    for (let i = 0; i < n; i++) {
      loop(count, data, at[0] + i * steps[0], step, target.storage.data, at[1] + i * steps[1]);
    }
  });
}
