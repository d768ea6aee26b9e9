/** Turns block lists into the tables that the wasm kernels read, and the calls that run them. */
import { dtypes, type FloatDType } from "@unitensor/core-storage";
import type { BlockProduct, BlockStep, CopyStep, GemmStep } from "@unitensor/core-storage/backend";
import { simplifyAxes } from "@unitensor/core-storage/backend";
import { asBlasProduct } from "../blas/gemm.js";
import { blasThreads, type Settings } from "../settings.js";
import type { Call } from "../wasm/calls.js";
import { ACCUMULATE, CONJUGATE, CONJUGATE_RIGHT, PRODUCT_BYTES } from "../wasm/kernels.js";
import { cutProducts, type Share, shareOut } from "./shares.js";

/** Where a program's buffers, and the table of the current step, lie in scratch. */
export interface Frame {
  readonly addresses: readonly number[];
  readonly table: number;
}

export interface CompiledStep {
  /** It must be at `frame.table` while the calls run. */
  readonly table: Int32Array;
  readonly shares: readonly Share[];
  /** The kernel and its arguments, for some rows of the table. */
  callOf(frame: Frame, share: Share): Call;
}

const UNIT_AXIS = { size: 1, strides: [1, 1] };
/** Copying an element takes about as long as this many multiplications. */
export const COPY_COST = 8;

/** The table starts with the distinct scales; `Block` in `assembly/copy.ts` describes the rest. */
function compileCopy(step: CopyStep, dtype: FloatDType, threads: number): CompiledStep {
  const scales = new Map<number, number>();
  const rows: number[] = [];
  const starts: number[] = [];
  const costs: number[] = [];
  for (const {
    shape,
    sourceOffset,
    sourceStrides,
    targetOffset,
    targetStrides,
    scale = 1,
  } of step.blocks) {
    const axes = simplifyAxes(shape, [sourceStrides, targetStrides]);
    // In a transposition, the kernel should see the contiguous axes of both sides.
    const contiguous = axes.findIndex(({ strides }) => strides[0] === 1);
    if (contiguous >= 0 && contiguous < axes.length - 2)
      axes.splice(-1, 0, ...axes.splice(contiguous, 1));
    while (axes.length < 2) axes.unshift(UNIT_AXIS);
    if (!scales.has(scale)) scales.set(scale, scales.size);
    starts.push(rows.length);
    rows.push(axes.length, sourceOffset, targetOffset, scales.get(scale) as number);
    let cost = COPY_COST * dtypes[dtype].parts;
    for (const { size, strides } of axes) {
      rows.push(size, strides[0], strides[1]);
      cost *= size;
    }
    costs.push(cost);
  }
  const table = new Int32Array(2 * scales.size + rows.length);
  new Float64Array(table.buffer, 0, scales.size).set([...scales.keys()]);
  table.set(rows, 2 * scales.size);
  const shares = shareOut(costs, threads, (row) => 8 * scales.size + 4 * starts[row]);
  return { table, shares, callOf: copyCalls(step) };
}

/** Apart from `compileCopy`, so that the closure keeps none of its lists alive. */
function copyCalls({ source, target, accumulate, conjugate }: CopyStep): CompiledStep["callOf"] {
  const flags = (accumulate ? ACCUMULATE : 0) | (conjugate ? CONJUGATE : 0);
  return ({ addresses, table }, { count, offset, cost }) => ({
    kernel: "copyBlocks",
    args: [count, table + offset, table, addresses[source], addresses[target], flags],
    cost,
  });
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

function gemmCalls(
  { left, right, target, accumulate, conjugateLeft, conjugateRight }: GemmStep,
  kernel: Call["kernel"],
): CompiledStep["callOf"] {
  const flags =
    (accumulate ? ACCUMULATE : 0) |
    (conjugateLeft ? CONJUGATE : 0) |
    (conjugateRight ? CONJUGATE_RIGHT : 0);
  return ({ addresses, table }, { count, offset, cost, isLone }) => ({
    kernel,
    isLone,
    args: [count, table + offset, addresses[left], addresses[right], addresses[target], flags],
    cost,
  });
}

/** From this many multiplications on, a product keeps more of the library's threads busy than we have. */
const MIN_LONE_COST = 2 ** 27;

function compileGemm(step: GemmStep, dtype: FloatDType, { blas, threads }: Settings): CompiledStep {
  const weight = dtypes[dtype].parts ** 2;
  const costOf = ({ m, n, k }: BlockProduct): number => weight * m * n * k;
  const lone: BlockProduct[] = [];
  const others: BlockProduct[] = [];
  let usesBlas = false;
  for (const product of step.products) {
    const isNative = blas !== undefined && asBlasProduct(product, step, dtype) !== undefined;
    usesBlas ||= isNative;
    (isNative && costOf(product) >= MIN_LONE_COST && blasThreads() > 1 ? lone : others).push(
      product,
    );
  }
  const pieces = cutProducts(others, weight, threads, usesBlas ? "blas" : "wasm");
  const rows = pieces.concat(lone);
  const table = new Int32Array((PRODUCT_BYTES / 4) * rows.length);
  for (const [i, row] of rows.entries()) table.set(productRow(row), (PRODUCT_BYTES / 4) * i);
  const shares = shareOut(pieces.map(costOf), threads, (row) => PRODUCT_BYTES * row);
  for (let row = pieces.length; row < rows.length; row++)
    shares.push({ count: 1, offset: PRODUCT_BYTES * row, cost: costOf(rows[row]), isLone: true });
  return { table, shares, callOf: gemmCalls(step, usesBlas ? "blasMultiply" : "multiplyBlocks") };
}

export function compileStep(step: BlockStep, dtype: FloatDType, settings: Settings): CompiledStep {
  return step.kind === "copy"
    ? compileCopy(step, dtype, settings.threads)
    : compileGemm(step, dtype, settings);
}
