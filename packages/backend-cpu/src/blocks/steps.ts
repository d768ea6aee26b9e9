/** Turns block lists into the tables that the wasm kernels read, and runs them in scratch. */
import type { FloatDType } from "@unitensor/core-storage";
import type { BlockProduct, BlockStep, CopyStep, GemmStep } from "@unitensor/core-storage/backend";
import { simplifyAxes } from "../axes.js";
import { asBlasProduct, type BlasProduct, multiplyWithBlas } from "../blas/gemm.js";
import type { Blas } from "../blas/library.js";
import { ACCUMULATE, CONJUGATE, CONJUGATE_RIGHT, type Kernels } from "../wasm/kernels.js";
import type { Scratch } from "../wasm/scratch.js";

/** Where a program's buffers, and the table of the current step, lie in scratch. */
export interface Frame {
  readonly scratch: Scratch;
  readonly kernels: Kernels;
  readonly addresses: readonly number[];
  readonly lengths: readonly number[];
  readonly table: number;
}

/** The work space of GEMM starts the scratch. */
const GEMM_WORK = 0;

export interface CompiledStep {
  /** The caller copies this to `frame.table` before `run`. */
  readonly table: Int32Array;
  run(frame: Frame): void;
}

const UNIT_AXIS = { size: 1, strides: [1, 1] };

/** The table starts with the distinct scales; `Block` in `assembly/copy.ts` describes the rest. */
function compileCopy({ blocks, source, target, accumulate, conjugate }: CopyStep): CompiledStep {
  const scales = new Map<number, number>();
  const rows: number[] = [];
  for (const {
    shape,
    sourceOffset,
    sourceStrides,
    targetOffset,
    targetStrides,
    scale = 1,
  } of blocks) {
    const axes = simplifyAxes(shape, [sourceStrides, targetStrides]);
    // In a transposition, the kernel should see the contiguous axes of both sides.
    const contiguous = axes.findIndex(({ strides }) => strides[0] === 1);
    if (contiguous >= 0 && contiguous < axes.length - 2)
      axes.splice(-1, 0, ...axes.splice(contiguous, 1));
    while (axes.length < 2) axes.unshift(UNIT_AXIS);
    if (!scales.has(scale)) scales.set(scale, scales.size);
    rows.push(axes.length, sourceOffset, targetOffset, scales.get(scale) as number);
    for (const { size, strides } of axes) rows.push(size, strides[0], strides[1]);
  }
  const table = new Int32Array(2 * scales.size + rows.length);
  new Float64Array(table.buffer, 0, scales.size).set([...scales.keys()]);
  table.set(rows, 2 * scales.size);
  return copyRunner(
    table,
    blocks.length,
    8 * scales.size,
    source,
    target,
    (accumulate ? ACCUMULATE : 0) | (conjugate ? CONJUGATE : 0),
  );
}

/** Apart from `compileCopy`, so that the closure keeps none of its lists alive. */
function copyRunner(
  table: Int32Array,
  count: number,
  scaleBytes: number,
  source: number,
  target: number,
  flags: number,
): CompiledStep {
  return {
    table,
    run({ kernels, addresses, table: start }: Frame): void {
      kernels.copyBlocks(
        count,
        start + scaleBytes,
        start,
        addresses[source],
        addresses[target],
        flags,
      );
    },
  };
}

/** The fields of `Product` in `assembly/gemm.ts`. */
function productRow({ m, n, k, left, right, target }: BlockProduct): number[] {
  return [
    m,
    n,
    k,
    left.offset,
    left.rowStride,
    left.columnStride,
    right.offset,
    right.rowStride,
    right.columnStride,
    target.offset,
    target.rowStride,
  ];
}

function compileGemm(step: GemmStep, dtype: FloatDType, blas: Blas | undefined): CompiledStep {
  const native: BlasProduct[] = [];
  const rows: number[] = [];
  for (const product of step.products) {
    const form = blas && asBlasProduct(product, step, dtype);
    if (form) native.push(form);
    else rows.push(...productRow(product));
  }
  const { left, right, target, accumulate = false } = step;
  const count = step.products.length - native.length;
  const flags =
    (accumulate ? ACCUMULATE : 0) |
    (step.conjugateLeft ? CONJUGATE : 0) |
    (step.conjugateRight ? CONJUGATE_RIGHT : 0);
  return {
    table: new Int32Array(rows),
    run({ scratch, kernels, addresses, lengths, table }: Frame): void {
      kernels.multiplyBlocks(
        count,
        table,
        addresses[left],
        addresses[right],
        addresses[target],
        flags,
        GEMM_WORK,
      );
      if (blas === undefined || native.length === 0) return;
      const buffers = [left, right, target].map((i) =>
        scratch.array(dtype, addresses[i], lengths[i]),
      );
      multiplyWithBlas(blas, dtype, native, buffers, accumulate);
    },
  };
}

export function compileStep(
  step: BlockStep,
  dtype: FloatDType,
  blas: Blas | undefined,
): CompiledStep {
  return step.kind === "copy" ? compileCopy(step) : compileGemm(step, dtype, blas);
}
