/** The matrix exponential, by scaling and squaring with the Padé approximant of degree 13. */

import {
  type DType,
  DTypeError,
  definitionOf,
  isIntegral,
  NumericalError,
  scope,
} from "@unitensor/core-storage";
import { checkNoOptions } from "@unitensor/core-storage/validation";
import { noGrad } from "../autodiff/graph.js";
import { ones } from "../functions/creation.js";
import { abs } from "../functions/elementwise.js";
import { stack, unstack } from "../functions/joining.js";
import { matmul } from "../functions/products.js";
import { eye } from "../functions/ranges.js";
import { max } from "../functions/reductions.js";
import { kernelDType } from "../impl/arithmetic.js";
import type { Factored } from "../result-types.js";
import type { Tensor } from "../tensor.js";
import { checkSquare } from "./factorize.js";
import { matrixNorm } from "./norms.js";
import { solve } from "./solving.js";

const DEGREE = 13;
/** Up to this size of a matrix, the approximant's backward error is under the rounding error of float64. */
const REACH = 4.25;
/** The leading coefficient of that error: 13!² / (26! 27!). */
const LEADING_ERROR = 1 / 1.13250775606021e35;

const coefficients = [1];
for (let k = 1; k <= DEGREE; k++)
  coefficients[k] = (coefficients[k - 1] * (DEGREE + 1 - k)) / (k * (2 * DEGREE + 1 - k));

const oneNorm = (a: Tensor): number => matrixNorm(a, { ord: 1 }).item();

/**
 * How often to halve the matrix. The norms of its powers allow fewer halvings than its own, which
 * would lose digits if it is far from normal: see Al-Mohy and Higham (2009).
 */
function halvingsFor(a: Tensor): number {
  const norm = oneNorm(a);
  if (!Number.isFinite(norm))
    throw new NumericalError(
      "NOT_FINITE",
      "expm: the matrix holds NaN or infinity, or its norm overflows.",
    );
  if (norm <= REACH) return 0;
  const unit = a.div(norm);
  const square = matmul(unit, unit);
  const fourth = matmul(square, square);
  const growth = Math.max(oneNorm(fourth) ** (1 / 4), oneNorm(matmul(fourth, square)) ** (1 / 6));
  // The powers may be small only by cancellation, so the error's first term is bounded without signs.
  const sizes = abs(unit);
  let sums: Tensor = ones([a.shape[0]], { dtype: sizes.dtype, device: a.device });
  let logPower = 0;
  for (let power = 0; power <= 2 * DEGREE && logPower > -Infinity; power++) {
    sums = matmul(sums, sizes);
    const largest = max(sums).item();
    logPower += Math.log2(largest);
    sums = sums.div(largest);
  }
  const forRounding = Math.log2(norm) + (logPower + Math.log2(LEADING_ERROR) + 53) / (2 * DEGREE);
  return Math.max(0, Math.ceil(Math.log2((norm * growth) / REACH)), Math.ceil(forRounding));
}

function exponential(matrix: Tensor): Tensor {
  const halvings = noGrad(() => scope(() => halvingsFor(matrix)));
  const a = matrix.mul(2 ** -halvings);
  const powers = [eye(a.shape[0], { dtype: a.dtype, device: a.device }), matmul(a, a)];
  for (const i of [1, 2]) powers.push(matmul(powers[i], powers[1]));
  const sumFrom = (first: number, terms: readonly Tensor[]): Tensor =>
    terms
      .map((power, i): Tensor => power.mul(coefficients[first + 2 * i]))
      .reduce((total, term) => total.add(term));
  const evenSeries = (first: number): Tensor =>
    matmul(powers[3], sumFrom(first + 8, powers.slice(1))).add(sumFrom(first, powers));
  const [even, odd] = [evenSeries(0), matmul(a, evenSeries(1))];
  let result: Tensor = solve(even.sub(odd), even.add(odd));
  for (let i = 0; i < halvings; i++) {
    using root = result;
    result = matmul(root, root);
  }
  return result;
}

/** The exponential of each matrix. It needs no eigenvectors, so a defective matrix is as good as any. */
export function expm<D extends DType>(a: Tensor<D>): Tensor<Factored<D>> {
  checkNoOptions("expm", arguments, 1);
  const size = checkSquare("expm", a);
  if (definitionOf(a.dtype)) {
    throw new DTypeError(
      "MISSING_OPERATION",
      `expm: the method has the precision of float64, and so does not take ${a.dtype}. Convert with astype().`,
    );
  }
  return scope(() => {
    const floats = a.astype(isIntegral(a.dtype) ? "float64" : kernelDType("expm", a.dtype));
    if (a.size === 0) return floats;
    return stack(
      unstack(floats.reshape([-1, size, size])).map((matrix) => scope(() => exponential(matrix))),
    ).reshape(a.shape);
  }) as Tensor<never>;
}
