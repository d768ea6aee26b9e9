/** Runs a loop over strided views, one line of elements at a time. */
import type { View } from "@unitensor/core-storage/backend";
import { type Axis, simplifyAxes, sizeOf } from "@unitensor/core-storage/backend";
import type { CpuStorage } from "../storage.js";

export type CpuView = View<CpuStorage>;

/**
 * Takes a count, then each operand's host array, position and step, and perhaps more. Positions and
 * steps count entries of the array, or for 4-bit dtypes elements.
 */
export type Loop = (...args: never[]) => void;

/** Visits `n` elements of each view, which start at `at` and lie `steps` apart in its host array. */
export type LineVisitor = (n: number, at: readonly number[], steps: readonly number[]) => void;

/** A line that jumps through an operand is cut to this length, so that its neighbours find the cache warm. */
const STRIP = 64;
/** Lines that are shorter cost more to begin than to run, so the next axis takes their place. */
const MIN_LINE = 8;

function visitAll(axes: readonly Axis[], line: Axis, at: number[], visit: LineVisitor): void {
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

function visitStrips(
  axes: readonly Axis[],
  { size, strides }: Axis,
  strip: number,
  at: readonly number[],
  visit: LineVisitor,
): void {
  for (let done = 0; done < size; done += strip) {
    const start = at.map((position, i) => position + done * strides[i]);
    visitAll(axes, { size: Math.min(strip, size - done), strides }, start, visit);
  }
}

/** The step through a view that is one row-major run or one repeated element, and NaN for any other. */
function stepThrough(shape: readonly number[], { strides, storage }: CpuView): number {
  let isRun = true;
  let isRepeated = true;
  for (let axis = shape.length - 1, expected = 1; axis >= 0; expected *= shape[axis--]) {
    if (shape[axis] === 1) continue;
    isRun &&= strides[axis] === expected;
    isRepeated &&= strides[axis] === 0;
  }
  return isRun ? storage.parts : isRepeated ? 0 : Number.NaN;
}

/** Visits every element once, in no particular order. */
export function forEachLine(
  shape: readonly number[],
  views: readonly CpuView[],
  visit: LineVisitor,
): void {
  const size = sizeOf(shape);
  if (size === 0) return;
  const at = views.map(({ offset, storage }) => offset * storage.parts);
  const steps = views.map((view) => stepThrough(shape, view));
  if (steps.every((step) => step >= 0)) {
    visit(size, at, steps);
    return;
  }
  const parts = views.map(({ storage }) => storage.parts);
  const axes = simplifyAxes(
    shape,
    views.map((view, i) => view.strides.map((stride) => stride * parts[i])),
  );
  const line = axes.pop() ?? { size: 1, strides: parts };
  const outer = axes.at(-1);
  if (line.size < MIN_LINE && outer && outer.size > line.size && outer.strides.at(-1) !== 0) {
    visitStrips(axes.with(-1, line), outer, 4 * STRIP, at, visit);
    return;
  }
  const jumping = line.strides.findIndex((stride) => Math.abs(stride) > STRIP);
  const across =
    jumping < 0
      ? -1
      : axes.findIndex(({ strides }) => Math.abs(strides[jumping]) === parts[jumping]);
  if (across < 0) {
    visitAll(axes, line, at, visit);
    return;
  }
  axes.push(...axes.splice(across, 1));
  visitStrips(axes, line, STRIP, at, visit);
}

/** Calls `loop` on each line of the views, with `extra` as its last argument. */
export function loopVisitor(loop: Loop, views: readonly CpuView[], extra?: number): LineVisitor {
  const call = loop as (...args: unknown[]) => void;
  const a = views[0].storage.data;
  const b = views[1].storage.data;
  if (views.length === 2) return (n, at, steps) => call(n, a, at[0], steps[0], b, at[1], steps[1]);
  const c = views[2].storage.data;
  if (views.length === 3)
    return (n, at, steps) =>
      call(n, a, at[0], steps[0], b, at[1], steps[1], c, at[2], steps[2], extra);
  const d = views[3].storage.data;
  return (n, at, steps) =>
    call(n, a, at[0], steps[0], b, at[1], steps[1], c, at[2], steps[2], d, at[3], steps[3]);
}

export function runLoop(loop: Loop, views: readonly CpuView[], extra?: number): void {
  forEachLine(views[0].shape, views, loopVisitor(loop, views, extra));
}

/** Calls `visit` with the position of each line along the last axis of `source`, and its place in `target`. */
export function forEachLastAxis(
  source: CpuView,
  target: CpuView,
  visit: (from: number, to: number) => void,
): void {
  forEachLine(source.shape.slice(0, -1), [source, target], (n, at, steps) => {
    for (let i = 0; i < n; i++) visit(at[0] + i * steps[0], at[1] + i * steps[1]);
  });
}
