/** A sum of terms, as the matrices that act on the tensors of a state. */
import { conj, eye, kron, linalg, matmul, scope, type Tensor } from "@unitensor/core-tensor";
import { LegError, UniTensor } from "../index.js";
import { ModelError } from "../mps/index.js";
import { indexIn, intoCell, type Position, rectangleOf } from "./cell.js";
import { shown } from "./checks.js";
import { isOdd, type Peps } from "./peps.js";
import type { Plane } from "./plane.js";
import { adjointOf, IN_FLOAT64, isComplex, normOf } from "./tensors.js";
import {
  halfTurnOf,
  type LocalOperator,
  matrixOf,
  type PlaneTerm,
  type Product,
  productsOf,
  ROUNDING,
  realIfPossible,
} from "./terms.js";

export interface Hamiltonian {
  /** Their expectation values add up to the energy per site. */
  readonly operators: readonly LocalOperator[];
  /** Those of one cell, on the spins as they are. */
  readonly ofCell: readonly LocalOperator[];
  /** About the largest change that the energy per site can have. Tolerances are relative to it. */
  readonly scale: number;
}

export const differ = (a: Tensor, b: Tensor): boolean =>
  normOf(a.sub(b)) > 100 * ROUNDING * (normOf(a) + normOf(b));

export function grouped<Item>(
  items: readonly Item[],
  sitesOf: (item: Item) => Position[],
): [Position[], Item[]][] {
  const groups = new Map<string, [Position[], Item[]]>();
  for (const item of items) {
    const sites = sitesOf(item);
    groups.set(String(sites), [sites, [...(groups.get(String(sites))?.[1] ?? []), item]]);
  }
  return [...groups.values()];
}

/** One for each set of sites of a cell. */
const operatorsOf = (op: string, plane: Plane, products: readonly Product[]): LocalOperator[] =>
  grouped(products, ({ sites }) => intoCell(plane.size, sites)).map(([sites, own]) => ({
    sites,
    matrix: matrixOf(op, plane, own),
  }));

/** What an operator is to the tensors of a state, before their turn. With `isMoved`, it stands on the other sublattice. */
export function unrotated(
  op: string,
  { plane, rotateSublattice }: Peps,
  { sites, matrix }: LocalOperator,
  isMoved = false,
): LocalOperator {
  if (!rotateSublattice) return { sites, matrix };
  return scope(() => {
    const turn = sites
      .map((at) => {
        const own = halfTurnOf(op, plane, at);
        return isOdd(at) === isMoved ? eye(own.shape[0], IN_FLOAT64) : own;
      })
      .reduce((a, b) => kron(a, b));
    return { sites, matrix: matmul(adjointOf(turn), matmul(matrix, turn)) };
  });
}

/** Where a state has the same density matrix as on these sites. */
export function representativeOf(state: Peps, sites: readonly Position[]): Position[] {
  const { period, symmetry } = state;
  if (!symmetry || sites.length !== 2) return intoCell(period, sites);
  return [
    [0, 0],
    [1, Math.min(...rectangleOf(sites).size) - 1],
  ];
}

/** The share of each site in every copy of the operators. A cell with an odd side has copies on both sublattices. */
export function sharesOf(
  op: string,
  state: Peps,
  operators: readonly LocalOperator[],
): LocalOperator[] {
  const { size, chain } = state.plane;
  const moves = state.rotateSublattice && size.some((side) => side % 2) ? [false, true] : [false];
  return operators.map((operator) => ({
    sites: operator.sites,
    matrix: moves
      .map((isMoved) => unrotated(op, state, operator, isMoved).matrix)
      .reduce((a, b) => a.add(b))
      .div(moves.length * chain.length),
  }));
}

const merged = (state: Peps, shares: readonly LocalOperator[]): LocalOperator[] =>
  grouped(shares, ({ sites }) => representativeOf(state, sites)).map(([sites, own]) => ({
    sites,
    matrix: own.map(({ matrix }) => matrix).reduce((a, b) => a.add(b)),
  }));

/** Their expectation values add up to that of the terms, per site. */
export function perSite(op: string, state: Peps, terms: readonly PlaneTerm[]): LocalOperator[] {
  return scope(() =>
    merged(state, sharesOf(op, state, operatorsOf(op, state.plane, productsOf(op, terms)))),
  );
}

function checkOperator(op: string, { size, chain }: Plane, { sites, matrix }: LocalOperator): void {
  const those = `${op}: the terms on ${shown(sites)}`;
  if (sites.length > 2)
    throw new ModelError(
      "INVALID_TERM",
      `${those} act on ${sites.length} sites, but a Hamiltonian on the plane has terms on one or two.`,
    );
  if (differ(matrix, adjointOf(matrix)))
    throw new ModelError("NOT_HERMITIAN", `${those} are not Hermitian. Add the conjugate term.`);
  const bonds = sites.map((at) => chain.bond(indexIn(size, at)));
  const [left, right] = ["'", ""].map((mark) => sites.map((_, k) => `${k}${mark}`));
  try {
    UniTensor.fromOperator(matrix, { left, right, bonds });
  } catch (error) {
    if (!(error instanceof LegError)) throw error;
    throw new ModelError(
      "NOT_CONSERVED",
      `${those} change ${chain.conserve.join(" or ")}. Conserve less, or check them.`,
    );
  }
}

/** The matrix on two sites of one kind, with those swapped. */
export function swapped(matrix: Tensor): Tensor {
  const dim = Math.sqrt(matrix.shape[0]);
  return matrix.reshape([dim, dim, dim, dim]).permute([1, 0, 3, 2]).reshape(matrix.shape);
}

/** The lowest and the highest eigenvalue. */
export function rangeOf(matrix: Tensor): [number, number] {
  const values = scope(() => [...(linalg.eigvalsh(matrix).toTypedArray() as Float64Array)]);
  return [values[0], values[values.length - 1]];
}

export function hamiltonianOf(op: string, state: Peps, terms: readonly PlaneTerm[]): Hamiltonian {
  return scope(() => {
    const all = operatorsOf(op, state.plane, productsOf(op, terms));
    for (const operator of all) checkOperator(op, state.plane, operator);
    const given = all.filter(({ matrix }) => normOf(matrix) > 0);
    // A real state sees only the real part.
    const operators = merged(state, sharesOf(op, state, given)).map(({ sites, matrix }) => ({
      sites,
      matrix: realIfPossible(
        state.symmetry && isComplex(matrix) ? matrix.add(conj(matrix)).div(2) : matrix,
      ),
    }));
    const spreads = operators.map(({ matrix }) => rangeOf(matrix)).map(([low, high]) => high - low);
    const zero: LocalOperator = {
      sites: [[0, 0]],
      matrix: eye(state.plane.chain.bond(0).dim, IN_FLOAT64).mul(0),
    };
    return {
      // Even without terms, the energy must depend on the state to have a gradient.
      operators: operators.length > 0 ? operators : [zero],
      ofCell: given,
      scale: spreads.reduce((sum, own) => sum + own, 0) / 2 || 1,
    };
  });
}
