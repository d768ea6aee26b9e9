/** Runs a loop over strided views, one line of elements at a time. */
import { ruleOf } from "@unitensor/core-storage";
import type { View } from "@unitensor/core-storage/backend";
import { type Axis, simplifyAxes } from "@unitensor/core-storage/backend";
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

/** Visits every element once, in no particular order. */
export function forEachLine(
  shape: readonly number[],
  views: readonly CpuView[],
  visit: LineVisitor,
): void {
  if (shape.includes(0)) return;
  const parts = views.map((view) => ruleOf(view.storage.dtype).parts);
  const at = views.map((view, i) => view.offset * parts[i]);
  const axes = simplifyAxes(
    shape,
    views.map((view, i) => view.strides.map((stride) => stride * parts[i])),
  );
  const line = axes.pop() ?? { size: 1, strides: parts };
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
  for (let done = 0; done < line.size; done += STRIP) {
    const start = at.map((position, i) => position + done * line.strides[i]);
    visitAll(
      axes,
      { size: Math.min(STRIP, line.size - done), strides: line.strides },
      start,
      visit,
    );
  }
}

/** Calls `loop` on views of one shape, with `extra` as its last argument. */
export function runLoop(loop: Loop, views: readonly CpuView[], extra?: number): void {
  const call = loop as (...args: unknown[]) => void;
  const [a, b, c, d] = views.map((view) => view.storage.data);
  const visitors: LineVisitor[] = [
    (n, at, steps) => call(n, a, at[0], steps[0], b, at[1], steps[1]),
    (n, at, steps) => call(n, a, at[0], steps[0], b, at[1], steps[1], c, at[2], steps[2], extra),
    (n, at, steps) =>
      call(n, a, at[0], steps[0], b, at[1], steps[1], c, at[2], steps[2], d, at[3], steps[3]),
  ];
  forEachLine(views[0].shape, views, visitors[views.length - 2]);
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
