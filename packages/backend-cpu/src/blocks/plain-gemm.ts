import type { DType } from "@unitensor/core-storage";
import {
  type GemmStep,
  hostArray,
  type MatrixLayout,
  type Prepared,
  type Region,
  startClock,
} from "@unitensor/core-storage/backend";
import type { CpuView } from "../elementwise/lines.js";
import { copy, multiplyAdd } from "../elementwise/ops.js";
import { CpuStorage } from "../storage.js";
import { accountForStep } from "./workload.js";

/** Grouped products in JavaScript loops, for integers, booleans and custom dtypes. */
export function preparePlainGemm(step: GemmStep, dtype: DType): Prepared<CpuStorage> {
  const { products, accumulate } = step;
  const zero = CpuStorage.adopt(dtype, hostArray(dtype, 1), 1);
  return {
    run([left, right]: readonly Region<CpuStorage>[], [storage]: readonly CpuStorage[]): void {
      const began = startClock();
      for (const { m, n, k, ...layouts } of products) {
        const target = {
          storage,
          offset: layouts.target.offset,
          shape: [m, n],
          strides: [layouts.target.rowStride, 1],
        };
        if (!accumulate) copy({ ...target, storage: zero, offset: 0, strides: [0, 0] }, target);
        // Row by row, each is a sum over k of whole rows, along which the loop runs.
        const view = (
          { storage, offset }: Region<CpuStorage>,
          layout: MatrixLayout,
          i: number,
          strides: number[],
        ): CpuView => ({
          storage,
          offset: offset + layout.offset + i * layout.rowStride,
          shape: [k, n],
          strides,
        });
        for (let i = 0; i < m; i++) {
          multiplyAdd(
            view(left, layouts.left, i, [layouts.left.columnStride, 0]),
            view(right, layouts.right, 0, [layouts.right.rowStride, layouts.right.columnStride]),
            view({ storage, offset: 0 }, layouts.target, i, [0, 1]),
          );
        }
      }
      if (began !== undefined) accountForStep(step, dtype, began);
    },
  };
}
