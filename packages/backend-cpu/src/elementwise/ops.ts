/** The back end's methods on strided views, each with the loop for its op and dtype. */
import {
  type BuiltinDType,
  type DType,
  definitionOf,
  type NumberArray,
  ruleOf,
} from "@unitensor/core-storage";
import {
  type BinaryOp,
  type IndexedView,
  type ReduceOp,
  simplifyAxes,
  sizeOf,
  type UnaryOp,
} from "@unitensor/core-storage/backend";
import { customLoops } from "../custom/loops.js";
import {
  binaryLoops,
  castLoops,
  gatherLoops,
  multiplyAddLoops,
  reduceLoops,
  rowsLoops,
  scanLoops,
  scatterAddLoops,
  unaryLoops,
  whereLoops,
} from "../generated/loops.js";
import { tryFold } from "../simd/folds.js";
import { MIN_BULK_COPY, tryKernel } from "../simd/maps.js";
import type { CpuStorage } from "../storage.js";
import {
  type CpuView,
  forEachLastAxis,
  forEachLine,
  type Loop,
  loopVisitor,
  runLoop,
} from "./lines.js";

type Row = Readonly<Partial<Record<BuiltinDType, Loop>>>;

/** The core asks only for dtypes that an op accepts, so a row lacks only the custom ones. */
function loopIn(row: Row, { storage: { dtype } }: CpuView, custom: (dtype: DType) => Loop): Loop {
  return definitionOf(dtype) ? custom(dtype) : (row[dtype as BuiltinDType] as Loop);
}

const MAX_ROW = 2 * MIN_BULK_COPY;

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
  if (sizeOf(target.shape) >= MIN_BULK_COPY && tryRows(source, target)) return;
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
    else if (n >= MIN_BULK_COPY && steps[0] === 0 && steps[1] === 1 && unit === 1)
      z.fill(x[at[0]], at[1], at[1] + n);
    else call(n, x, at[0], steps[0], z, at[1], steps[1]);
  });
}

/** As `copy`, but a kernel may move a storage into its heap. So it is not for a caller that holds on to a storage's array. */
export function copyMovingStorages(source: CpuView, target: CpuView): void {
  const { dtype } = target.storage;
  const isBuiltin = !definitionOf(dtype) && !definitionOf(source.storage.dtype);
  const loop = isBuiltin && castLoops[source.storage.dtype as BuiltinDType][dtype as BuiltinDType];
  if (dtype === source.storage.dtype || !loop || !tryKernel(dtype, loop, [source, target]))
    copy(source, target);
}

function map(op: string, loop: Loop, views: readonly CpuView[]): void {
  if (!tryKernel(op, loop, views)) runLoop(loop, views);
}

export function unary(op: UnaryOp, source: CpuView, target: CpuView): void {
  map(
    op,
    loopIn(unaryLoops[op], source, (dtype) => customLoops.unary(op, dtype)),
    [source, target],
  );
}

function binaryLoop(op: BinaryOp, left: CpuView): Loop {
  return loopIn(binaryLoops[op], left, (dtype) => customLoops.binary(op, dtype));
}

export function binary(op: BinaryOp, left: CpuView, right: CpuView, target: CpuView): void {
  const { storage, offset, strides } = right;
  const isScalarPower =
    op === "pow" && ruleOf(storage.dtype).kind === "real" && !strides.some(Boolean);
  const exponent = isScalarPower ? storage.data[offset] : undefined;
  if (exponent === 2) unary("square", left, target);
  else map(exponent === 0.5 ? "root" : op, binaryLoop(op, left), [left, right, target]);
}

/** Adds products to a target, which may repeat its elements. */
export function multiplyAdd(left: CpuView, right: CpuView, target: CpuView): void {
  runLoop(loopIn(multiplyAddLoops, left, customLoops.multiplyAdd), [left, right, target]);
}

export function where(condition: CpuView, left: CpuView, right: CpuView, target: CpuView): void {
  map("where", loopIn(whereLoops, left, customLoops.where), [condition, left, right, target]);
}

export function gather(source: IndexedView<CpuStorage>, target: CpuView): void {
  const views = [source.indices, source, target];
  const byElements = loopVisitor(
    loopIn(gatherLoops, source, customLoops.gather),
    views,
    source.stride,
  );
  const { array, bytes, parts } = ruleOf(source.storage.dtype);
  const [indices, x, z] = views.map(({ storage }) => storage.data as NumberArray);
  forEachLine(target.shape, views, (n, at, steps) => {
    const isRow = n >= MIN_BULK_COPY && steps[0] === 0 && steps[1] === parts && steps[2] === parts;
    const from = at[1] + indices[at[0]] * source.stride * parts;
    if (isRow && array && bytes >= 1) z.set(x.subarray(from, from + n * parts), at[2]);
    else byElements(n, at, steps);
  });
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
  return [shape[shape.length - 1], strides[shape.length - 1] * storage.parts];
}

export function reduce(op: ReduceOp, source: CpuView, target: CpuView): void {
  const loop = loopIn(reduceLoops[op], source, (dtype) => customLoops.reduce(op, dtype)) as (
    ...args: unknown[]
  ) => void;
  if (tryFold(op, loop, source, target)) return;
  const [count, step] = lastAxis(source);
  const [x, z] = [source.storage.data, target.storage.data];
  forEachLastAxis(source, target, (from, to) => loop(count, x, from, step, z, to));
}

export function scan(op: "add" | "mul", source: CpuView, target: CpuView): void {
  const first = (view: CpuView): CpuView => ({ ...view, shape: view.shape.with(-1, 1) });
  copy(first(source), first(target));
  const own = scanLoops[op][source.storage.dtype as BuiltinDType];
  const loop = (own ?? binaryLoop(op, source)) as (...args: unknown[]) => void;
  const [[count, step], [, zStep]] = [lastAxis(source), lastAxis(target)];
  const [x, z] = [source.storage.data, target.storage.data];
  forEachLastAxis(source, target, (from, to) => {
    if (own) loop(count - 1, x, from + step, step, z, to + zStep, zStep);
    // A binary loop works in order, so it can take each result as its next left operand.
    else loop(count - 1, z, to, zStep, x, from + step, step, z, to + zStep, zStep);
  });
}
