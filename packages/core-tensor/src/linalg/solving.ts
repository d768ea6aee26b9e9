/** Linear systems, inverses and determinants. */
import { cpu } from "@unitensor/backend-cpu/internal";
import {
  type DType,
  type Promote,
  promote,
  type RealOf,
  realOf,
  ruleOf,
  ShapeError,
  scope,
} from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptions,
  describe,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { isTracked, record } from "../autodiff/graph.js";
import { broadcastTo, diagonal } from "../functions/axes.js";
import { tensor } from "../functions/creation.js";
import { abs, log, reciprocal, sign } from "../functions/elementwise.js";
import { concat } from "../functions/joining.js";
import { triu } from "../functions/matrices.js";
import { bitwiseAnd, greater, where } from "../functions/pairwise.js";
import { matmul } from "../functions/products.js";
import { eye } from "../functions/ranges.js";
import { countNonzero, prod, sum } from "../functions/reductions.js";
import { fromHost } from "../impl/copies.js";
import type { Factored } from "../result-types.js";
import { broadcastShapes, checkMinRank } from "../shape.js";
import { implOf, type Tensor, wrap } from "../tensor.js";
import { svd } from "./decompositions.js";
import { adjoint, asColumns, asRows, checkSquare, factorize } from "./factorize.js";

/** Runs `compute` on `b` as matrices with as many rows as `a`. A vector counts as one column. */
function withRightSide(
  op: string,
  a: Tensor,
  b: Tensor,
  compute: (columns: Tensor) => Tensor,
): Tensor {
  const { shape } = implOf(op, b);
  if (shape.at(shape.length > 1 ? -2 : -1) !== a.shape.at(-2)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the matrix has the shape ${describe(a.shape)} and the right side ${describe(shape)}, but they need equally many rows.`,
    );
  }
  return shape.length > 1 ? compute(b) : compute(asColumns(b)).slice("...", 0);
}

/**
 * The `x` with `a x = b`, where `b` is one vector, or matrices whose batch axes broadcast.
 *
 * @throws {NumericalError} If `a` is singular: a pivot is zero, or only the rounding error of its terms.
 */
export function solve<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
): Tensor<Factored<Promote<A, B>>> {
  checkNoOptions("solve", arguments, 2);
  checkSquare("solve", a);
  return scope(() =>
    withRightSide("solve", a, b, (columns) => {
      const batch = broadcastShapes("solve", a.shape.slice(0, -2), columns.shape.slice(0, -2));
      return factorize(
        "solve",
        concat(
          [a, columns].map((x) => broadcastTo(x, [...batch, ...x.shape.slice(-2)])),
          { axis: -1 },
        ),
      )[0];
    }),
  ) as Tensor<Factored<Promote<A, B>>>;
}

/** @throws {NumericalError} If `a` is singular. */
export function inv<D extends DType>(a: Tensor<D>): Tensor<Factored<D>> {
  checkNoOptions("inv", arguments, 1);
  using identity = eye(checkSquare("inv", a), { dtype: a.dtype as DType, device: a.device });
  return onBehalfOf("inv", () => solve(a as Tensor, identity)) as Tensor<Factored<D>>;
}

/** A whole power of each matrix. A negative one is that of the inverse. */
export function matrixPower<D extends DType>(
  a: Tensor<D>,
  exponent: number,
): Tensor<D | Factored<D>> {
  checkNoOptions("matrixPower", arguments, 2);
  const size = checkSquare("matrixPower", a);
  checkInteger("matrixPower", "the exponent", exponent);
  return scope(() => {
    let base: Tensor = exponent < 0 ? onBehalfOf("matrixPower", () => inv(a)) : a;
    let result: Tensor | undefined;
    for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
      if (rest % 2 === 1) result = result ? matmul(result, base) : base.clone();
      if (rest > 1) base = matmul(base, base);
    }
    // Choosing the identity over `a` leaves a record, so that the gradient is zero and not an error.
    const { dtype, device } = a;
    return (result ??
      where(tensor(true, { device }), eye(size, { dtype, device }), a)) as Tensor<D>;
  });
}

/** The sign of each permutation along the last axis. */
function parityOf(order: Tensor): Tensor {
  if (order.device !== cpu) {
    const inversions = countNonzero(triu(greater(asColumns(order), asRows(order))), {
      axis: [-2, -1],
    });
    return bitwiseAnd(inversions, 1).mul(-2).add(1);
  }
  const places = (order.toTypedArray() as Int32Array).slice();
  const [batch, n] = [order.shape.slice(0, -1), order.shape[order.ndim - 1]];
  const signs = new Float64Array(sizeOf(batch)).fill(1);
  // Each exchange puts one row in its place.
  for (let at = 0; at < places.length; at++) {
    const first = at - (at % n);
    for (let other = first + places[at]; other !== at; other = first + places[at]) {
      places[at] = places[other];
      places[other] = other - first;
      signs[first / n] *= -1;
    }
  }
  return wrap(fromHost(signs, batch, "float64", cpu));
}

/** The pivots, and the sign of the exchanges of rows, whose product is the determinant. */
function pivotsOf(op: string, a: Tensor): { pivots: Tensor; parity: Tensor } {
  checkSquare(op, a);
  const [packed, order] = onBehalfOf(op, () => factorize("lu", a));
  const pivots: Tensor = diagonal(packed);
  return { pivots, parity: parityOf(order).astype(pivots.dtype) };
}

export function det<D extends DType>(a: Tensor<D>): Tensor<Factored<D>> {
  checkNoOptions("det", arguments, 1);
  return scope(() => {
    const { pivots, parity } = pivotsOf("det", a);
    return prod(pivots, { axis: -1 }).mul(parity) as Tensor<Factored<D>>;
  });
}

/** The determinant as `sign * exp(logabsdet)`, which cannot overflow. A singular matrix gives 0 and −∞. */
export function slogdet<D extends DType>(
  a: Tensor<D>,
): { sign: Tensor<Factored<D>>; logabsdet: Tensor<RealOf<Factored<D>>> } {
  checkNoOptions("slogdet", arguments, 1);
  return scope(() => {
    const { pivots, parity } = pivotsOf("slogdet", a);
    return {
      sign: prod(sign(pivots), { axis: -1 }).mul(parity) as Tensor<never>,
      logabsdet: sum(log(abs(pivots)), { axis: -1 }) as Tensor<never>,
    };
  });
}

export interface RankOptions {
  /** Singular values up to this times the largest count as zero. If left out, epsilon times the longer side. */
  readonly rtol?: number;
}

function rankRevealed(
  op: string,
  a: Tensor,
  options: RankOptions,
): { s: Tensor; counts: Tensor<"bool">; u: Tensor; inverseLeft(): Tensor } {
  checkMinRank(op, implOf(op, a).shape, 2);
  checkOptions(op, options, ["rtol"]);
  const { u, s, vh } = svd(a);
  const { rtol = ruleOf(s.dtype).epsilon * Math.max(...a.shape.slice(-2)) } = options;
  const counts = greater(s, s.slice("...", ":1").mul(checkNumber(op, "rtol", rtol, 0)));
  const inverseLeft = (): Tensor => adjoint(vh).mul(asRows(where(counts, reciprocal(s), 0)));
  return { s, counts, u, inverseLeft };
}

export function matrixRank(a: Tensor, options: RankOptions = {}): Tensor<"int64"> {
  return scope(() => countNonzero(rankRevealed("matrixRank", a, options).counts, { axis: -1 }));
}

/** The pseudo-inverse. */
export function pinv<D extends DType>(
  a: Tensor<D>,
  options: RankOptions = {},
): Tensor<Factored<D>> {
  return scope(() => {
    const source = implOf("pinv", a);
    const { u, inverseLeft } = rankRevealed("pinv", a.detach(), options);
    const inverse = implOf("pinv", matmul(inverseLeft(), adjoint(u)));
    return wrap<Factored<D>>(record("pinv", {}, inverse, [source], [source, inverse]));
  });
}

export interface LstsqResult<D extends DType = DType> {
  readonly solution: Tensor<D>;
  readonly rank: Tensor<"int64">;
  readonly singularValues: Tensor<RealOf<D>>;
}

/** Of the `x` that bring `a x` nearest to `b`, the one of least norm. `b` is as in `solve`. */
export function lstsq<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
  options: RankOptions = {},
): LstsqResult<Factored<Promote<A, B>>> {
  return scope(() => {
    const common = promote(implOf("lstsq", a).dtype, implOf("lstsq", b).dtype, "lstsq");
    // The matrix is factorised as precisely as the solution is held, but a real one stays real.
    const dtype = ruleOf(a.dtype).kind === "complex" ? common : realOf(common);
    const matrix: Tensor = dtype === a.dtype ? a : a.astype(dtype);
    const { s, counts, u, inverseLeft } = rankRevealed("lstsq", matrix, options);
    const solution = withRightSide("lstsq", a, b, (columns) =>
      isTracked(implOf("lstsq", a))
        ? matmul(pinv(matrix, options), columns)
        : matmul(inverseLeft(), matmul(adjoint(u), columns)),
    );
    return { solution, rank: countNonzero(counts, { axis: -1 }), singularValues: s } as never;
  });
}
