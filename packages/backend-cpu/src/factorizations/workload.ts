import { type DType, ruleOf } from "@unitensor/core-storage";
import type {
  FactorizationKind,
  FactorizationSpec,
  Prepared,
  Region,
} from "@unitensor/core-storage/backend";
import { account, startClock } from "@unitensor/core-storage/backend";
import type { CpuStorage } from "../storage.js";

/** With all factors formed, for a real matrix whose longer side is m. */
export const flopsOf: Readonly<Record<FactorizationKind, (m: number, n: number) => number>> = {
  svd: (m, n) => Math.min(14 * m + 8 * n, 6 * m + 20 * n) * n * n,
  qr: (m, n) => 4 * (m - n / 3) * n * n,
  eigh: (n) => 9 * n ** 3,
  eig: (n) => 25 * n ** 3,
  lu: (m, n) => (m - n / 3) * n * n,
  cholesky: (n) => n ** 3 / 3,
  solve: (m, n) => (2 * (m - n) + (2 * n) / 3) * n * n,
};

/** The same batch, which tells a profile of its work. */
export function countedBatch(
  batch: Prepared<CpuStorage>,
  { kind, matrices }: FactorizationSpec,
  dtype: DType,
): Prepared<CpuStorage> {
  return {
    run(inputs: readonly Region<CpuStorage>[], outputs: readonly CpuStorage[]): void {
      const began = startClock();
      batch.run(inputs, outputs);
      if (began === undefined) return;
      const rule = ruleOf(dtype);
      let flops = 0;
      let bytes = outputs.reduce(
        (sum, output) => sum + output.length * ruleOf(output.dtype).bytes,
        0,
      );
      for (const { rows, columns } of matrices) {
        flops +=
          (rule.kind === "complex" ? 4 : 1) *
          flopsOf[kind](Math.max(rows, columns), Math.min(rows, columns));
        bytes += rows * columns * rule.bytes;
      }
      account(kind, began, flops, bytes);
    },
  };
}
