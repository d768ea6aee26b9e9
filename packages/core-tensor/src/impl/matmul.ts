import { cpu, stackProduct } from "@unitensor/backend-cpu/internal";
import {
  checkLength,
  type DType,
  isFloatDType,
  promote,
  ShapeError,
} from "@unitensor/core-storage";
import type { BlockProduct, MatrixLayout, View } from "@unitensor/core-storage/backend";
import {
  positionsOf,
  rowMajorStrides,
  simplifyAxes,
  sizeOf,
} from "@unitensor/core-storage/backend";
import { isWatched } from "@unitensor/core-storage/internal";
import { describe } from "@unitensor/core-storage/validation";
import { ProgramImpl } from "../blocks/program-impl.js";
import { broadcastShapes, extentOf, type Shape } from "../shape.js";
import { binary, kernelDType } from "./arithmetic.js";
import { copyOf } from "./copies.js";
import { commonDevice, TensorImpl } from "./tensor-impl.js";

/** A stack of matrices as the flat stretch of storage that it spans, and the layout of each in that. */
function asFlatStack(stack: TensorImpl, batch: Shape, dtype: DType): [TensorImpl, MatrixLayout[]] {
  const [lowest, highest] = extentOf(stack.shape, stack.strides);
  const span = highest - lowest + 1;
  // Strides cost nothing, but a back end may copy all of the stretch, gaps and all.
  if (
    stack.dtype !== dtype ||
    span > 2 * stack.size ||
    (span > stack.size && isWatched(stack.storage.impl))
  ) {
    using packed = copyOf(stack, dtype);
    return asFlatStack(packed, batch, dtype);
  }
  const strides = stack.stridesIn([...batch, ...stack.shape.slice(-2)]);
  const [rowStride, columnStride] = strides.slice(-2);
  return [
    stack.view([span], [1], stack.offset + lowest),
    positionsOf(batch, strides, -lowest).map((offset) => ({ offset, rowStride, columnStride })),
  ];
}

/** The matrices as a view of three axes, if they are evenly spaced. */
function asStack(x: TensorImpl, batch: Shape): View | undefined {
  const rank = x.shape.length;
  const [rows, columns] = [x.shape[rank - 2], x.shape[rank - 1]];
  const { storage, offset, strides } =
    batch.length > 0 ? x.operand([...batch, rows, columns]) : x.operand();
  const axes = batch.length > 0 ? simplifyAxes(batch, [strides, rowMajorStrides(batch)]) : [];
  if (axes.length > 1) return undefined;
  return {
    storage,
    offset,
    shape: [sizeOf(batch), rows, columns],
    strides: [axes[0]?.strides[0] ?? 0, x.strides[rank - 2], x.strides[rank - 1]],
  };
}

/** The CPU multiplies small matrices and vectors without a program, which would take longer to prepare than to run. */
function withoutProgram(
  a: TensorImpl,
  b: TensorImpl,
  batch: Shape,
  shape: Shape,
  conjugateLeft: boolean,
): TensorImpl | undefined {
  if (a.device !== cpu || a.dtype !== b.dtype || !isFloatDType(a.dtype)) return undefined;
  const left = asStack(a, batch);
  const right = asStack(b, batch);
  const multiply = left && right && stackProduct(left, right, conjugateLeft);
  return (
    multiply &&
    TensorImpl.filledBy(shape, a.dtype, cpu, (result) => multiply(result.target().storage))
  );
}

/** Multiplies stacks of matrices, whose inner sizes agree, into an array of `shape`. */
function multiplyStacks(
  op: string,
  a: TensorImpl,
  b: TensorImpl,
  batch: Shape,
  shape: Shape,
  conjugateLeft: boolean,
): TensorImpl {
  const device = commonDevice(op, [a, b]);
  const dtype = promote(a.dtype, b.dtype, op);
  for (const operand of [a, b]) kernelDType(op, operand.dtype);
  const size = sizeOf(shape);
  checkLength(op, size);
  if (size === 0 || a.size === 0) return TensorImpl.allocate(shape, dtype, device, true);
  // An outer product has no sum, and a kernel for products would spend its time on beginning each.
  if (a.shape.at(-1) === 1 && !conjugateLeft && isFloatDType(dtype)) {
    using products = binary("mul", a, b);
    // A sum begins at zero, and so is never −0.
    using zero = TensorImpl.allocate([], dtype, device, true);
    return new TensorImpl(binary("add", products, zero).storage, shape);
  }
  return (
    withoutProgram(a, b, batch, shape, conjugateLeft) ??
    byProgram(op, a, b, batch, shape, dtype, conjugateLeft)
  );
}

function byProgram(
  op: string,
  a: TensorImpl,
  b: TensorImpl,
  batch: Shape,
  shape: Shape,
  dtype: DType,
  conjugateLeft: boolean,
): TensorImpl {
  const [m, k] = a.shape.slice(-2);
  const n = b.shape[b.shape.length - 1];
  const size = sizeOf(shape);
  const [leftData, lefts] = asFlatStack(a, batch, dtype);
  using left = leftData;
  const [rightData, rights] = asFlatStack(b, batch, dtype);
  using right = rightData;
  const products = lefts.map(
    (layout, i): BlockProduct => ({
      m,
      n,
      k,
      left: layout,
      right: rights[i],
      target: { offset: i * m * n, rowStride: n, columnStride: 1 },
    }),
  );
  using program = new ProgramImpl({
    buffers: [
      { role: "input", length: left.size },
      { role: "input", length: right.size },
      { role: "output", length: size },
    ],
    steps: [{ kind: "gemm", left: 0, right: 1, target: 2, products, conjugateLeft }],
    needsZeros: [false, false, false],
  });
  return new TensorImpl(program.run(op, [left, right])[0].storage, shape);
}

function withUnitAxis(x: TensorImpl, axis: number): TensorImpl {
  return x.view(x.shape.toSpliced(axis, 0, 1), x.strides.toSpliced(axis, 0, 1));
}

function mismatch(op: string, a: TensorImpl, b: TensorImpl, rule: string): ShapeError {
  return new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: the shapes ${describe(a.shape)} and ${describe(b.shape)} do not fit: ${rule}.`,
  );
}

export function matmul(a: TensorImpl, b: TensorImpl): TensorImpl {
  const rows = a.shape.slice(-2, -1);
  const columns = b.shape.length > 1 ? b.shape.slice(-1) : [];
  if (a.shape.length === 0 || b.shape.length === 0) {
    throw mismatch("matmul", a, b, "each needs at least one axis. To scale a tensor, use mul()");
  }
  if (a.shape.at(-1) !== b.shape.at(-1 - columns.length)) {
    throw mismatch("matmul", a, b, "the first must have as many columns as the second has rows");
  }
  if (a.shape.length === 2 && b.shape.length === 2)
    return multiplyStacks("matmul", a, b, [], [rows[0], columns[0]], false);
  using left = rows.length > 0 ? a.view() : withUnitAxis(a, 0);
  using right = columns.length > 0 ? b.view() : withUnitAxis(b, 1);
  const batch = broadcastShapes("matmul", left.shape.slice(0, -2), right.shape.slice(0, -2));
  return multiplyStacks("matmul", left, right, batch, [...batch, ...rows, ...columns], false);
}

export function vecdot(a: TensorImpl, b: TensorImpl): TensorImpl {
  if (a.shape.length === 0 || a.shape.at(-1) !== b.shape.at(-1)) {
    throw mismatch("vecdot", a, b, "they need last axes of equal size");
  }
  using left = withUnitAxis(a, a.shape.length - 1);
  using right = withUnitAxis(b, b.shape.length);
  const batch = broadcastShapes("vecdot", a.shape.slice(0, -1), b.shape.slice(0, -1));
  return multiplyStacks("vecdot", left, right, batch, batch, true);
}
