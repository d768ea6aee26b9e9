import type { GemmStep, MatrixLayout } from "@unitensor/core-tensor/blocks";
import { move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/**
 * Gram-Schmidt, done twice, since once is not enough when little of a vector remains. Takes `count`
 * orthonormal rows and a vector, all of `length` elements. Gives the rest of the vector, and a list
 * of its overlaps with the rows followed by the squared norm of that rest.
 */
export function planOrthogonalization(count: number, length: number): ProgramPlan {
  return plans.get(`orthogonalize ${count} ${length}`, () => {
    const builder = new ProgramBuilder();
    const rows = builder.buffer("input", count * length);
    const vector = builder.buffer("input", length);
    const rest = builder.buffer("output", length);
    const summary = builder.buffer("output", count + 1);
    const overlaps = builder.buffer("temporary", count);
    const weights = builder.buffer("temporary", count);
    const layout = (rowStride: number, offset = 0): MatrixLayout => ({
      offset,
      rowStride,
      columnStride: 1,
    });
    const dots = (left: number, m: number, target: number, offset: number): GemmStep => ({
      kind: "gemm",
      left,
      right: rest,
      target,
      conjugateLeft: true,
      products: [
        { m, n: 1, k: length, left: layout(length), right: layout(1), target: layout(1, offset) },
      ],
    });
    const start = { offset: 0, strides: [1] };

    builder.copy(vector, rest, [move([length], start, start)]);
    for (let pass = 0; pass < 2 && count > 0; pass++) {
      builder.steps.push(dots(rows, count, overlaps, 0));
      if (pass === 0) builder.copy(overlaps, summary, [move([count], start, start)]);
      builder.copy(overlaps, weights, [{ ...move([count], start, start), scale: -1 }]);
      const products = [
        {
          m: 1,
          n: length,
          k: count,
          left: layout(count),
          right: layout(length),
          target: layout(length),
        },
      ];
      builder.steps.push({
        kind: "gemm",
        left: weights,
        right: rows,
        target: rest,
        products,
        accumulate: true,
      });
    }
    builder.steps.push(dots(rest, 1, summary, count));
    return new ProgramPlan(builder);
  });
}
