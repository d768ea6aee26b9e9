import { type DType, ruleOf } from "@unitensor/core-storage";
import { account, type BlockStep, sizeOf } from "@unitensor/core-storage/backend";

/** Tells a profile of a step that has run since `began`. */
export function accountForStep(step: BlockStep, dtype: DType, began: number): void {
  const { bytes, kind } = ruleOf(dtype);
  let [flops, elements] = [0, 0];
  if (step.kind === "copy") {
    for (const { shape } of step.blocks) elements += 2 * sizeOf(shape);
  } else {
    for (const { m, n, k } of step.products) {
      flops += (kind === "complex" ? 8 : 2) * m * n * k;
      elements += m * k + k * n + m * n;
    }
  }
  account(step.kind, began, flops, elements * bytes);
}
