/** The back end's methods on strided views, each with the loop for its op and dtype. */
import {
  type BuiltinDType,
  type DType,
  definitionOf,
  type FloatArray,
  type HostArray,
  type NumberArray,
  ruleOf,
} from "@unitensor/core-storage";
import {
  type BinaryOp,
  type IndexedView,
  type ReduceOp,
  readElement,
  simplifyAxes,
  type UnaryOp,
} from "@unitensor/core-storage/backend";
import { membersOf, orderOf } from "../custom/arithmetic.js";
import { customLoops } from "../custom/loops.js";
import {
  binaryLoops,
  castLoops,
  gatherLoops,
  multiplyAddLoops,
  reduceLoops,
  rowsLoops,
  scatterAddLoops,
  unaryLoops,
  whereLoops,
  wholeArrayLoops,
} from "../generated/loops.js";
import type { CpuStorage } from "../storage.js";
import { type CpuView, forEachLastAxis, forEachLine, type Loop, runLoop } from "./lines.js";
import { MIN_PIECEWISE, partialSums, sumColumns } from "./sums.js";

type Row = Readonly<Partial<Record<BuiltinDType, Loop>>>;

/** The core asks only for dtypes that an op accepts, so a row lacks only the custom ones. */
function loopIn(row: Row, { storage: { dtype } }: CpuView, custom: (dtype: DType) => Loop): Loop {
  return definitionOf(dtype) ? custom(dtype) : (row[dtype as BuiltinDType] as Loop);
}

/** From this length on, `TypedArray.set` makes up for the cost of a subarray. */
const MIN_BULK_COPY = 64;
const MAX_ROW = 2 * MIN_BULK_COPY;
/** And from this one, a loop over whole arrays makes up for three. */
const MIN_WHOLE_ARRAY = 256;

/** Copies many short contiguous lines with one call for each plane of them, if the views have such. */
function tryRows(source: CpuView, target: CpuView): boolean {
  const { dtype } = source.storage;
  const loop = rowsLoops[dtype as BuiltinDType] as ((...args: unknown[]) => void) | undefined;
  if (loop === undefined || dtype !== target.storage.dtype || target.shape.length < 2) return false;
  const axes = simplifyAxes(target.shape, [source.strides, target.strides]);
  const line = axes.pop();
  if (line === undefined || line.size >= MAX_ROW || line.strides.some((stride) => stride !== 1))
    return false;
  const width = line.size * ruleOf(dtype).parts;
  const shape = axes.map(({ size }) => size);
  const outer = [source, target].map((view, i) => ({
    ...view,
    shape,
    strides: axes.map(({ strides }) => strides[i]),
  }));
  forEachLine(shape, outer, (n, at, steps) =>
    loop(n, source.storage.data, at[0], steps[0], target.storage.data, at[1], steps[1], width),
  );
  return true;
}

export function copy(source: CpuView, target: CpuView): void {
  if (tryRows(source, target)) return;
  const [from, to] = [source.storage.dtype, target.storage.dtype];
  const custom = definitionOf(from) ?? definitionOf(to);
  const loop = custom
    ? customLoops.cast(from, to)
    : castLoops[from as BuiltinDType][to as BuiltinDType];
  const call = loop as (...args: unknown[]) => void;
  const [x, z] = [source.storage.data, target.storage.data] as NumberArray[];
  const { array, bytes, parts } = ruleOf(from);
  const unit = from === to && array && bytes >= 1 ? parts : Number.NaN;
  forEachLine(target.shape, [source, target], (n, at, steps) => {
    if (n >= MIN_BULK_COPY && steps[0] === unit && steps[1] === unit)
      z.set(x.subarray(at[0], at[0] + n * unit), at[1]);
    else call(n, x, at[0], steps[0], z, at[1], steps[1]);
  });
}

export function unary(op: UnaryOp, source: CpuView, target: CpuView): void {
  runLoop(
    loopIn(unaryLoops[op], source, (dtype) => customLoops.unary(op, dtype)),
    [source, target],
  );
}

function binaryLoop(op: BinaryOp, left: CpuView): Loop {
  return loopIn(binaryLoops[op], left, (dtype) => customLoops.binary(op, dtype));
}

export function binary(op: BinaryOp, left: CpuView, right: CpuView, target: CpuView): void {
  const views = [left, right, target];
  const loop = binaryLoop(op, left) as (...args: unknown[]) => void;
  const whole = wholeArrayLoops[op]?.[left.storage.dtype as BuiltinDType] as
    | typeof loop
    | undefined;
  const [x, y, z] = views.map(({ storage }) => storage.data as FloatArray);
  forEachLine(target.shape, views, (n, at, steps) => {
    if (whole && n >= MIN_WHOLE_ARRAY && steps.every((step) => step === 1))
      whole(
        x.subarray(at[0], at[0] + n),
        y.subarray(at[1], at[1] + n),
        z.subarray(at[2], at[2] + n),
      );
    else loop(n, x, at[0], steps[0], y, at[1], steps[1], z, at[2], steps[2]);
  });
}

/** Adds products to a target, which may repeat its elements. */
export function multiplyAdd(left: CpuView, right: CpuView, target: CpuView): void {
  runLoop(loopIn(multiplyAddLoops, left, customLoops.multiplyAdd), [left, right, target]);
}

export function where(condition: CpuView, left: CpuView, right: CpuView, target: CpuView): void {
  runLoop(loopIn(whereLoops, left, customLoops.where), [condition, left, right, target]);
}

export function gather(source: IndexedView<CpuStorage>, target: CpuView): void {
  runLoop(
    loopIn(gatherLoops, source, customLoops.gather),
    [source.indices, source, target],
    source.stride,
  );
}

export function scatterAdd(source: CpuView, target: IndexedView<CpuStorage>): void {
  runLoop(
    loopIn(scatterAddLoops, source, customLoops.scatterAdd),
    [target.indices, source, target],
    target.stride,
  );
}

/** The length of a view's last axis, and the step along it in its host array. */
function lastAxis({ shape, strides, storage }: CpuView): [count: number, step: number] {
  return [shape[shape.length - 1], strides[shape.length - 1] * ruleOf(storage.dtype).parts];
}

export function reduce(op: ReduceOp, source: CpuView, target: CpuView): void {
  const loop = loopIn(reduceLoops[op], source, (dtype) => customLoops.reduce(op, dtype)) as (
    ...args: unknown[]
  ) => void;
  const [count, step] = lastAxis(source);
  const { dtype, data } = source.storage;
  const sumsDoubles = op === "sum" && dtype === "float64";
  if (sumsDoubles && step > 1) {
    const [x, z] = [data, target.storage.data] as Float64Array[];
    forEachLine(source.shape.slice(0, -1), [source, target], (n, at, steps) => {
      if (steps[0] === 1) sumColumns(n, count, x, at[0], step, z, at[1], steps[1]);
      else
        for (let i = 0; i < n; i++)
          loop(count, x, at[0] + i * steps[0], step, z, at[1] + i * steps[1]);
    });
    return;
  }
  const streams = sumsDoubles && step === 1 && count >= MIN_PIECEWISE;
  forEachLastAxis(source, target, (from, to) => {
    const sums = streams
      ? partialSums((data as Float64Array).subarray(from, from + count))
      : undefined;
    if (sums) loop(sums.length, sums, 0, 1, target.storage.data, to);
    else loop(count, data, from, step, target.storage.data, to);
  });
}

export function scan(op: "add" | "mul", source: CpuView, target: CpuView): void {
  const first = (view: CpuView): CpuView => ({ ...view, shape: view.shape.with(-1, 1) });
  copy(first(source), first(target));
  // A binary loop works in order, so it can take each result as its next left operand.
  const loop = binaryLoop(op, source) as (...args: unknown[]) => void;
  const [[count, step], [, targetStep]] = [lastAxis(source), lastAxis(target)];
  const [x, z] = [source.storage.data, target.storage.data];
  forEachLastAxis(source, target, (from, to) =>
    loop(count - 1, z, to, targetStep, x, from + step, step, z, to + targetStep, targetStep),
  );
}

function compareBuiltin(a: unknown, b: unknown): number {
  const [x, y] = [a, b] as number[];
  return x < y ? -1 : x > y ? 1 : Number(Number.isNaN(x)) - Number(Number.isNaN(y));
}

export function argsort(source: CpuView, target: CpuView, descending: boolean): void {
  const { dtype, data } = source.storage;
  const compare = definitionOf(dtype) ? orderOf(membersOf("sort", dtype)) : compareBuiltin;
  const [[count, step], [, targetStep]] = [lastAxis(source), lastAxis(target)];
  const { parts } = ruleOf(dtype);
  const sign = descending ? -1 : 1;
  const positions: HostArray = target.storage.data;
  forEachLastAxis(source, target, (from, to) => {
    const keys = Array.from({ length: count }, (_, i) =>
      readElement(dtype, data, (from + i * step) / parts),
    );
    const order = [...keys.keys()].sort((i, j) => sign * compare(keys[i], keys[j]));
    for (let i = 0; i < count; i++) positions[to + i * targetStep] = order[i];
  });
}
