/** A batch of factorisations for an input that needs gradients, taken apart into ops that are recorded. */
import { scope } from "@unitensor/core-storage";
import { type FactorizationSpec, factorizations } from "@unitensor/core-storage/backend";
import { concat } from "../functions/joining.js";
import { factorize } from "../linalg/factorize.js";
import type { Tensor } from "../tensor.js";

const flat = (x: Tensor): Tensor => x.reshape([x.size]);

export function factorizeRecorded(
  { kind, matrices }: FactorizationSpec,
  input: Tensor,
  broadening: number | undefined,
): Tensor[] {
  // An empty batch has empty factors, which are recorded like any others.
  const listed = matrices.length > 0 ? matrices : [{ offset: 0, rows: 0, columns: 0 }];
  return scope(() => {
    const each = listed.map(({ offset, rows, columns }) => {
      const matrix = flat(input).slice(`${offset}:${offset + rows * columns}`);
      return factorize(kind, matrix.reshape([rows, columns]), broadening);
    });
    return factorizations[kind].map((_, i) => concat(each.map((factors) => flat(factors[i]))));
  });
}
