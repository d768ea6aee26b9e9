// Spin models as whole matrices: the reference for MPOs, measurements and DMRG.
import { contract } from "unitensor";
import { Matrix } from "#support/matrices.ts";
import { asMatrix } from "./dense.ts";

function spinMatrices(raising, sz) {
  const plus = Matrix.of(sz.length, sz.length, (i, j) => (j === i + 1 ? raising : 0));
  const minus = plus.adjoint();
  return {
    Id: Matrix.identity(sz.length),
    Sz: Matrix.diagonal(sz),
    "S+": plus,
    "S-": minus,
    Sx: plus.plus(minus).map((x) => x / 2),
    Sy: Matrix.of(sz.length, sz.length, (i, j) => [0, (minus.at(i, j)[0] - plus.at(i, j)[0]) / 2]),
  };
}

const matrices = {
  "spin-1/2": spinMatrices(1, [0.5, -0.5]),
  "spin-1": spinMatrices(Math.SQRT2, [1, 0, -1]),
};

function kron(a, b) {
  return Matrix.of(a.rows * b.rows, a.rows * b.rows, (i, j) => {
    const [[p, q], [r, s]] = [
      a.at(Math.floor(i / b.rows), Math.floor(j / b.rows)),
      b.at(i % b.rows, j % b.rows),
    ];
    return [p * r - q * s, p * s + q * r];
  });
}

/** Site 0 is the most significant digit. */
export function matrixOfTerms({ kind, length }, terms) {
  const products = terms.map(([coefficient, ...rest]) => {
    const factors = Array(length).fill(matrices[kind].Id);
    for (let i = 0; i < rest.length; i += 2)
      factors[rest[i + 1]] = factors[rest[i + 1]].times(matrices[kind][rest[i]]);
    return factors.reduce(
      kron,
      Matrix.of(1, 1, () => [coefficient.re ?? coefficient, coefficient.im ?? 0]),
    );
  });
  return products.reduce((sum, product) => sum.plus(product));
}

/** An MPO as a matrix, or an MPS as a column. */
export function wholeOf(train) {
  const sites = Array.from({ length: train.length }, (_, i) => i);
  const names = (i) => (label) =>
    ({ left: `bond${i}`, right: `bond${i + 1}` })[label] ?? `${label}${i}`;
  const whole = sites
    .map((i) => train.tensor(i).relabel(names(i)))
    .reduce((a, b) => contract(a, b));
  return asMatrix(
    whole,
    sites.map((i) => (whole.labels.includes("site'0") ? `site'${i}` : `site${i}`)),
  );
}

export const exchange = (i, j, weight = 1) => [
  [weight, "Sz", i, "Sz", j],
  [weight / 2, "S+", i, "S-", j],
  [weight / 2, "S-", i, "S+", j],
];
export const heisenberg = (length) =>
  Array.from({ length: length - 1 }, (_, i) => exchange(i, i + 1)).flat();
export const neel = (length) => Array.from({ length }, (_, i) => (i % 2 === 0 ? "up" : "down"));
