/** Plans for sums of flat vectors, which all have `length` elements. */
import type { GemmStep, MatrixLayout } from "@unitensor/core-tensor/blocks";
import { move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

const START = { offset: 0, strides: [1] };
const row = (length: number, offset = 0): MatrixLayout => ({
  offset,
  rowStride: length,
  columnStride: 1,
});

/** target[slot] = conj(left) · right */
function dot(length: number, left: number, right: number, target: number, slot: number): GemmStep {
  const products = [
    { m: 1, n: 1, k: length, left: row(length), right: row(1), target: row(1, slot) },
  ];
  return { kind: "gemm", left, right, target, products, conjugateLeft: true };
}

/** target += weights[slot] vector */
function addMultiple(
  length: number,
  weights: number,
  slot: number,
  vector: number,
  target: number,
): GemmStep {
  const products = [
    { m: 1, n: length, k: 1, left: row(1, slot), right: row(length), target: row(length) },
  ];
  return { kind: "gemm", left: weights, right: vector, target, products, accumulate: true };
}

/**
 * Gram-Schmidt, done twice, since once is not enough when little of a vector remains. Takes `count`
 * orthonormal vectors and one more. Gives the rest of that one, and a list of its overlaps with the
 * others followed by the squared norm of the rest.
 */
export function planOrthogonalization(count: number, length: number): ProgramPlan {
  return plans.get(`orthogonalize ${count} ${length}`, () => {
    const builder = new ProgramBuilder();
    const basis = Array.from({ length: count }, () => builder.buffer("input", length));
    const vector = builder.buffer("input", length);
    const rest = builder.buffer("output", length);
    const summary = builder.buffer("output", count + 1);
    const [corrections, weights] = [0, 1].map(() => builder.buffer("temporary", count));

    builder.copy(vector, rest, [move([length], START, START)]);
    for (const overlaps of count > 0 ? [summary, corrections] : []) {
      for (const [i, known] of basis.entries())
        builder.steps.push(dot(length, known, rest, overlaps, i));
      builder.copy(overlaps, weights, [{ ...move([count], START, START), scale: -1 }]);
      for (const [i, known] of basis.entries())
        builder.steps.push(addMultiple(length, weights, i, known, rest));
    }
    builder.steps.push(dot(length, rest, rest, summary, count));
    return new ProgramPlan(builder);
  });
}
