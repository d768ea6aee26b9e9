/** Gradients of the factorisations. In the comments, a bar marks a cotangent. */
import { NumericalError, ruleOf } from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";
import { diagonal } from "../functions/axes.js";
import { abs, conj, imag, negative, real } from "../functions/elementwise.js";
import { argsort, takeAlongAxis } from "../functions/indexing.js";
import { concat, split } from "../functions/joining.js";
import { diagonalMatrices, tril, triu } from "../functions/matrices.js";
import { equal, where } from "../functions/pairwise.js";
import { matmul } from "../functions/products.js";
import { arange } from "../functions/ranges.js";
import { argmax, max, sum } from "../functions/reductions.js";
import { unpackLu } from "../linalg/decompositions.js";
import { adjoint, asColumns, asRows } from "../linalg/factorize.js";
import { solve } from "../linalg/solving.js";
import type { Tensor } from "../tensor.js";
import type { Context, Rules } from "./context.js";
import { nonZero } from "./elementwise-rules.js";

type Spectral = Context<{ broadening?: number }>;

const product = (...factors: Tensor[]): Tensor => factors.reduce((a, b) => matmul(a, b));
const hermitianPart = (a: Tensor): Tensor => a.add(adjoint(a)).mul(0.5);
const skewPart = (a: Tensor): Tensor => a.sub(adjoint(a)).mul(0.5);
/** x a⁻ᴴ */
const overAdjoint = (x: Tensor, a: Tensor): Tensor => adjoint(solve(a, adjoint(x)));
/** At (i, j), value j less value i. */
const gapsOf = (values: Tensor): Tensor => asRows(values).sub(asColumns(values));

/** A reciprocal that goes smoothly to 0 for arguments that are small beside the largest of `values`. */
function broadenedInverse({ parameters }: Spectral, values: Tensor): (x: Tensor) => Tensor {
  const { broadening = ruleOf(values.dtype).epsilon ** 0.75 } = parameters;
  const unit = asColumns(nonZero(max(abs(values.detach()), { axis: -1, keepDims: true })));
  return (x: Tensor): Tensor => {
    const relative = x.div(unit);
    return conj(relative)
      .div(nonZero(real(relative.mul(conj(relative))).add(broadening ** 2)))
      .div(unit);
  };
}

/** For each column, the imaginary part of vᴴ v̄: how the result would change with its phase. */
const phaseSlope = (vectors: Tensor, cotangent: Tensor): Tensor =>
  imag(sum(conj(vectors).mul(cotangent), { axis: -2, keepDims: true }));

/** Adds the effect of keeping each column's largest entry real, which takes up all of `slope`. */
function withFixedPhases(vectors: Tensor, cotangent: Tensor, slope: Tensor): Tensor {
  if (ruleOf(vectors.dtype).kind !== "complex") return cotangent;
  const values = vectors.detach();
  const pivots = argmax(where(equal(imag(values), 0), real(values), 0), {
    axis: -2,
    keepDims: true,
  });
  const isPivot = equal(
    asColumns(arange(values.shape[values.ndim - 2], { dtype: "int32", device: values.device })),
    pivots,
  );
  return cotangent.sub(
    where(
      isPivot,
      slope.mul({ re: 0, im: 1 }).div(real(takeAlongAxis(vectors, pivots, { axis: -2 }))),
      0,
    ),
  );
}

function svd(context: Spectral): Tensor {
  const [u, s, vh] = [0, 1, 2].map(context.output);
  const byValues = diagonalMatrices(context.cotangent(1));
  if (!context.isUsed(0) && !context.isUsed(2)) return product(u, byValues, vh);
  const [v, vBar] = [vh, context.cotangent(2)].map(adjoint);
  const uBar = withFixedPhases(
    u,
    context.cotangent(0),
    phaseSlope(u, context.cotangent(0)).add(phaseSlope(v, vBar)),
  );
  const [left, right] = [matmul(adjoint(u), uBar), matmul(vh, vBar)];
  const invert = broadenedInverse(context, s);
  const together = skewPart(left.add(right)).mul(invert(gapsOf(s)));
  const apart = skewPart(left.sub(right)).mul(invert(asRows(s).add(asColumns(s))));
  const inside = product(u, byValues.add(together).add(apart), vh);
  const [rows, columns] = context.inputs[0].shape.slice(-2);
  // The longer factor can also turn out of its own span.
  if (rows > columns)
    return inside.add(matmul(uBar.sub(matmul(u, left)).mul(invert(asRows(s))), vh));
  return rows < columns
    ? inside.add(matmul(u.mul(invert(asRows(s))), adjoint(vBar.sub(matmul(v, right)))))
    : inside;
}

/** Vᴴ V̄, for eigenvectors whose phases are fixed. */
function overlapsOf({ output, cotangent }: Spectral): Tensor {
  return matmul(
    adjoint(output(1)),
    withFixedPhases(output(1), cotangent(1), phaseSlope(output(1), cotangent(1))),
  );
}

function eigh(context: Spectral): Tensor {
  const [values, vectors] = [0, 1].map(context.output);
  const byVectors = skewPart(overlapsOf(context)).mul(
    broadenedInverse(context, values)(gapsOf(values)),
  );
  return product(vectors, byVectors.add(diagonalMatrices(context.cotangent(0))), adjoint(vectors));
}

function eig(context: Spectral): Tensor {
  const [values, vectors] = [0, 1].map(context.output);
  const overlaps = overlapsOf(context);
  const atUnitNorm = overlaps.sub(
    matmul(adjoint(vectors), vectors).mul(asRows(real(diagonal(overlaps)))),
  );
  const byVectors = atUnitNorm.mul(conj(broadenedInverse(context, values)(gapsOf(values))));
  return solve(
    adjoint(vectors),
    matmul(byVectors.add(diagonalMatrices(context.cotangent(0))), adjoint(vectors)),
  );
}

/** The leading square of each matrix, and the rest along an axis. */
function squareAndRest(a: Tensor, axis: -1 | -2): Tensor[] {
  const rank = Math.min(...a.shape.slice(-2));
  return split(a, [rank, (a.shape.at(axis) as number) - rank], { axis });
}

function qr({ output, cotangent }: Context): Tensor {
  const q = output(0);
  const [[r, beside], [rBar, besideBar]] = [output(1), triu(cotangent(1))].map((factor) =>
    squareAndRest(factor, -1),
  );
  // The columns beside the triangle are Qᴴ times those of the matrix.
  const qBar = cotangent(0).add(product(q, beside, adjoint(besideBar)));
  const m = matmul(r, adjoint(rBar)).sub(matmul(adjoint(qBar), q));
  const below = tril(m, { k: -1 });
  const mirrored = below.add(adjoint(below)).add(diagonalMatrices(real(diagonal(m))));
  return concat([overAdjoint(qBar.add(matmul(q, mirrored)), r), matmul(q, besideBar)], {
    axis: -1,
  });
}

function lu({ output, cotangent }: Context): Tensor {
  const [lower, upper] = unpackLu(output(0));
  const [[l, below], [lBar, belowBar]] = [
    lower,
    tril(cotangent(0), { k: -1 }).slice("...", `:${lower.shape.at(-1)}`),
  ].map((factor) => squareAndRest(factor, -2));
  const [[u, beside], [uBar, besideBar]] = [
    upper,
    triu(cotangent(0)).slice("...", `:${upper.shape.at(-2)}`, ":"),
  ].map((factor) => squareAndRest(factor, -1));
  const [byBeside, byBelow] = [solve(adjoint(l), besideBar), overAdjoint(belowBar, u)];
  const inL = matmul(adjoint(l), lBar.sub(matmul(byBeside, adjoint(beside))));
  const inU = matmul(uBar.sub(matmul(adjoint(below), byBelow)), adjoint(u));
  const bySquare = overAdjoint(solve(adjoint(l), tril(inL, { k: -1 }).add(triu(inU))), u);
  const whole =
    byBelow.size > 0
      ? concat([bySquare, byBelow], { axis: -2 })
      : concat([bySquare, byBeside], { axis: -1 });
  return takeAlongAxis(whole, asColumns(argsort(output(1))), { axis: -2 });
}

function cholesky({ output, cotangent }: Context): Tensor {
  const l = output();
  const m = matmul(adjoint(l), tril(cotangent()));
  const half = tril(m).sub(diagonalMatrices(diagonal(m)).mul(0.5));
  return hermitianPart(adjoint(solve(adjoint(l), adjoint(solve(adjoint(l), half)))));
}

function solved({ input, output, cotangent }: Context): Tensor {
  const byRightSide = solve(adjoint(squareAndRest(input(), -1)[0]), cotangent());
  return concat([negative(matmul(byRightSide, adjoint(output()))), byRightSide], { axis: -1 });
}

/** Rewords the error of a rule that solves with a factor. */
function needingFullRank(
  name: string,
  rule: (context: Context) => Tensor,
): (context: Context) => Tensor {
  return (context) => {
    try {
      return rule(context);
    } catch (cause) {
      if (!(cause instanceof NumericalError && cause.code === "SINGULAR")) throw cause;
      throw new NumericalError(
        "SINGULAR",
        `grad: the gradient of ${name} needs a matrix of full rank, but this one is singular. Use svd() instead.`,
        { cause },
      );
    }
  };
}

export const factorizationRules: Rules<FactorizationKind> = {
  svd,
  qr: needingFullRank("qr", qr),
  eigh,
  eig,
  lu: needingFullRank("lu or det", lu),
  cholesky,
  solve: solved,
};
