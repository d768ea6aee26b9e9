// Matrices on which factorisations go wrong, and the measures of how wrong.
import { Matrix } from "./matrices.ts";

const range = (length, value) => Array.from({ length }, (_, i) => value(i));

/** Descending singular values, for any count. */
export const spectra = {
  graded: (n) => range(n, (i) => 10 ** ((-15 * i) / Math.max(n - 1, 1))),
  clustered: (n) => range(n, (i) => (i < n / 2 ? 1 : 1e-3) - i * 1e-15),
  repeated: (n) => range(n, () => 1),
  "rank-deficient": (n) => range(n, (i) => (i < n / 3 ? 1 / (i + 1) : 0)),
  "rank one": (n) => range(n, (i) => (i === 0 ? 1 : 0)),
  zero: (n) => range(n, () => 0),
};

export function withSingularValues(rows, columns, values, complex, seed) {
  const left = Matrix.isometry(rows, values.length, complex, seed);
  const right = Matrix.isometry(columns, values.length, complex, seed + 1);
  return left.map((x, _, j) => x * values[j]).times(right.adjoint());
}

export const hermitianPart = (a) => a.plus(a.adjoint()).map((x) => x / 2);

export function withEigenvalues(values, complex, seed) {
  const vectors = Matrix.isometry(values.length, values.length, complex, seed);
  return hermitianPart(vectors.map((x, _, j) => x * values[j]).times(vectors.adjoint()));
}

/** Each turns a random matrix into one with a troublesome pattern of entries. */
export const patterns = {
  random: (a) => a,
  "graded rows": (a) => a.map((x, i) => x * 10 ** ((-15 * i) / a.rows)),
  "graded columns, rising": (a) => a.map((x, _, j) => x * 10 ** ((15 * j) / a.columns - 15)),
  "graded into underflow": (a) =>
    a.map((x, i, j) => x * 10 ** ((-330 * (i + j)) / (a.rows + a.columns))),
  "zero rows and columns": (a) => a.map((x, i, j) => (i % 3 === 0 || j % 4 === 1 ? 0 : x)),
  sparse: (a) => a.map((x) => (Math.abs(x) > 0.97 ? x : 0)),
  ones: (a) => Matrix.of(a.rows, a.columns, () => 1),
  diagonal: (a) => a.map((x, i, j) => (i === j ? x : 0)),
  shift: (a) => Matrix.of(a.rows, a.columns, (i, j) => (j === i + 1 ? 1 : 0)),
  hilbert: (a) => Matrix.of(a.rows, a.columns, (i, j) => 1 / (i + j + 1)),
  kahan: (a) => Matrix.of(a.rows, a.columns, (i, j) => 0.93 ** i * (i === j ? 1 : -0.36 * (j > i))),
  wilkinson: (a) =>
    Matrix.of(a.rows, a.columns, (i, j) =>
      i === j ? Math.abs(i - (a.rows >> 1)) : +(Math.abs(i - j) === 1),
    ),
};

/** The relative Frobenius residual of `rebuild(unit)`, which gives the product divided by `unit`. */
function residual(a, rebuild) {
  const unit = a.largest() || 1;
  const scaled = a.map((x) => x / unit);
  return rebuild(unit).plus(scaled, -1).norm() / (scaled.norm() || 1);
}

const orthogonality = (q) => q.adjoint().times(q).distance(Matrix.identity(q.columns));

/** The larger of the residual and the loss of orthogonality. */
export function svdError(input, factors) {
  const [a, u, vh] = [input, factors.u, factors.vh].map((t) => Matrix.from(t));
  const s = factors.s.toArray();
  const rebuild = (unit) => u.map((x, _, j) => x * (s[j] / unit)).times(vh);
  return Math.max(residual(a, rebuild), orthogonality(u), orthogonality(vh.adjoint()));
}

export function qrError(input, factors) {
  const [a, q, r] = [input, factors.q, factors.r].map((t) => Matrix.from(t));
  return Math.max(
    residual(a, (unit) => q.times(r.map((x) => x / unit))),
    orthogonality(q),
  );
}

export function eighError(input, factors) {
  const [a, v] = [input, factors.vectors].map((t) => Matrix.from(t));
  const values = factors.values.toArray();
  const rebuild = (unit) => v.map((x, _, j) => x * (values[j] / unit)).times(v.adjoint());
  return Math.max(residual(a, rebuild), orthogonality(v));
}
