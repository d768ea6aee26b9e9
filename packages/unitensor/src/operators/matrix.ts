import { promote } from "@unitensor/core-storage";
import { checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import {
  type Complex,
  type CreationOptions,
  scope,
  type Tensor,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { CREATION_KEYS } from "../tensor/factories.js";

export type Rows = readonly (readonly (number | Complex)[])[];

/** Without a `dtype`, the matrix has the default one, or its complex form if an entry is given as complex. */
export function matrixOf(op: string, rows: Rows, options: CreationOptions): Tensor {
  checkOptions(op, options, CREATION_KEYS);
  const real = scope(() => zeros([0]).dtype);
  const hasComplex = rows.some((row) => row.some((entry) => typeof entry !== "number"));
  const { dtype = hasComplex ? promote(real, "complex64") : real } = options;
  return onBehalfOf(op, () => tensor(rows, { ...options, dtype }));
}
