// Models as whole matrices: the reference for MPOs, measurements and the solvers.
import { contract } from "unitensor";
import { Matrix } from "#support/matrices.ts";
import { asMatrix } from "../dense.ts";

export function kron(a, b) {
  return Matrix.of(a.rows * b.rows, a.rows * b.rows, (i, j) => {
    const [[p, q], [r, s]] = [
      a.at(Math.floor(i / b.rows), Math.floor(j / b.rows)),
      b.at(i % b.rows, j % b.rows),
    ];
    return [p * r - q * s, p * s + q * r];
  });
}

const above = (size, entry) => Matrix.of(size, size, (i, j) => (j === i + 1 ? entry(j) : 0));

function spinOperators(plus, Sz) {
  const minus = plus.adjoint();
  return {
    Sz,
    "S+": plus,
    "S-": minus,
    Sx: plus.plus(minus).map((x) => x / 2),
    Sy: Matrix.of(Sz.rows, Sz.rows, (i, j) => [0, (minus.at(i, j)[0] - plus.at(i, j)[0]) / 2]),
  };
}

/** The operators of a site with `size` states, and the sign that a fermionic one leaves on it. */
function siteOf(kind, size) {
  const counts = [...Array(size).keys()];
  const Id = Matrix.identity(size);
  const [c, sign] = [above(2, () => 1), Matrix.diagonal([1, -1])];
  if (kind === "fermion") return { sign, Id, C: c, Cdag: c.adjoint(), N: Matrix.diagonal(counts) };
  if (kind === "boson") {
    const B = above(size, Math.sqrt);
    return { sign: Id, Id, B, Bdag: B.adjoint(), N: Matrix.diagonal(counts) };
  }
  if (kind === "electron") {
    const [Cup, Cdn] = [kron(Matrix.identity(2), c), kron(c, sign)];
    const [Nup, Ndn] = [Cup, Cdn].map((lower) => lower.adjoint().times(lower));
    const Sz = Nup.plus(Ndn.map((x) => -x)).map((x) => x / 2);
    const [Cdagup, Cdagdn, Ntot, Nupdn] = [
      Cup.adjoint(),
      Cdn.adjoint(),
      Nup.plus(Ndn),
      Nup.times(Ndn),
    ];
    return {
      sign: kron(sign, sign),
      Id,
      Cup,
      Cdn,
      Cdagup,
      Cdagdn,
      Nup,
      Ndn,
      Ntot,
      Nupdn,
      ...spinOperators(Cdagup.times(Cdn), Sz),
    };
  }
  const S = (size - 1) / 2;
  const plus = above(size, (j) => Math.sqrt(S * (S + 1) - (S - j) * (S - j + 1)));
  return { sign: Id, Id, ...spinOperators(plus, Matrix.diagonal(counts.map((k) => S - k))) };
}

export const range = (count) => [...Array(count).keys()];
export const operatorsAt = (chain, i) =>
  Object.keys(siteOf(chain.kind(i), chain.bond(i).dim)).slice(1);

/** Site 0 is the most significant digit. */
export function matrixOfTerms(chain, terms) {
  const all = range(chain.length).map((i) => siteOf(chain.kind(i), chain.bond(i).dim));
  const products = terms.map(([coefficient, ...rest]) => {
    const factors = all.map(({ Id }) => Id);
    for (let k = 0; k < rest.length; k += 2) {
      const [name, site] = rest.slice(k);
      for (let i = 0; i < site && name.startsWith("C"); i++)
        factors[i] = factors[i].times(all[i].sign);
      factors[site] = factors[site].times(all[site][name]);
    }
    return factors.reduce(
      kron,
      Matrix.of(1, 1, () => [coefficient.re ?? coefficient, coefficient.im ?? 0]),
    );
  });
  return products.reduce((sum, product) => sum.plus(product));
}

/** A term and its adjoint. */
export function withConjugate([coefficient, ...rest]) {
  const adjoint = (name) =>
    ({ "S+": "S-", "S-": "S+" })[name] ??
    (/^[BC]dag/.test(name) ? name.replace("dag", "") : name.replace(/^[BC]/, "$&dag"));
  const reversed = range(rest.length / 2)
    .reverse()
    .flatMap((k) => [adjoint(rest[2 * k]), rest[2 * k + 1]]);
  return [
    [coefficient, ...rest],
    [{ re: coefficient.re ?? coefficient, im: -(coefficient.im ?? 0) }, ...reversed],
  ];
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
