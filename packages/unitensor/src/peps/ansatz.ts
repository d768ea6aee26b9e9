/** Finds terms that C4v or the rotation of a sublattice keeps a state from gaining from. */
import { conj, eye, matmul, scope, type Tensor } from "@unitensor/core-tensor";
import { rectangleOf } from "./cell.js";
import {
  differ,
  grouped,
  type Hamiltonian,
  rangeOf,
  representativeOf,
  sharesOf,
  swapped,
  unrotated,
} from "./hamiltonian.js";
import type { Peps } from "./peps.js";
import { adjointOf, IN_FLOAT64, isComplex, normOf } from "./tensors.js";
import { type LocalOperator, ROUNDING } from "./terms.js";

/** Whether the matrices are real, and alike on all the sites, bonds or diagonals of the cell. */
function suitSquare(state: Peps, shares: readonly LocalOperator[]): boolean {
  return grouped(shares, ({ sites }) => representativeOf(state, sites)).every(([sites, own]) => {
    const [{ matrix: first }] = own;
    const images = [conj(first), sites.length === 2 ? swapped(first) : first];
    return (
      own.length === sites.length * state.plane.chain.length &&
      ![...images, ...own.map(({ matrix }) => matrix)].some((other) => differ(first, other))
    );
  });
}

/**
 * A real tensor that is the same at both ends of a bond has ⟨O ⊗ O⟩ ≥ ⟨O⟩² for every real O. So it gains nothing from a part of
 * the bond's matrix that has this form with a positive weight.
 */
function opposesReflection({ sites, matrix }: LocalOperator): boolean {
  if (sites.length !== 2 || Math.min(...rectangleOf(sites).size) !== 1 || isComplex(matrix))
    return false;
  const dim = Math.sqrt(matrix.shape[0]);
  const identity = eye(dim, IN_FLOAT64).reshape([-1, 1]);
  const traceless = eye(dim ** 2, IN_FLOAT64).sub(matmul(identity, adjointOf(identity)).div(dim));
  const bySite = matrix.reshape([dim, dim, dim, dim]).permute([0, 2, 1, 3]).reshape(matrix.shape);
  const weights = matmul(traceless, matmul(bySite.add(adjointOf(bySite)), traceless));
  return rangeOf(weights)[1] > 1e3 * ROUNDING * normOf(matrix);
}

/** Why the ansatz of a state may not suit the terms. */
export const ansatzWarnings = (op: string, state: Peps, hamiltonian: Hamiltonian): string[] =>
  scope(() => warningsOf(op, state, hamiltonian));

function warningsOf(op: string, state: Peps, { ofCell: given, operators }: Hamiltonian): string[] {
  const isTurnedUnevenly = (own: LocalOperator): boolean =>
    differ(
      ...([false, true].map((isMoved) => unrotated(op, state, own, isMoved).matrix) as [
        Tensor,
        Tensor,
      ]),
    );
  const sharesTensors = state.period.some((side) => side % 2);
  if (state.rotateSublattice && sharesTensors && given.some(isTurnedUnevenly))
    return [
      "rotateSublattice reverses some terms on every second site, as it does a field along x or z, so a tensor for both sublattices gains nothing from them. Take a cell with even sides, without symmetry.",
    ];
  if (!state.symmetry) return [];
  if (!suitSquare(state, sharesOf(op, state, given)))
    return [
      "The terms are not real, or differ between sites or directions, while one tensor with C4v is real and the same in all. The energy may be far above the lowest. Leave out the symmetry.",
    ];
  return operators.some(opposesReflection)
    ? [
        "One real tensor with C4v gains nothing from a part of the terms on bonds, so the energy may be far above the lowest. An antiferromagnet needs rotateSublattice, and an easy plane must be that of x and z. Otherwise, leave out the symmetry.",
      ]
    : [];
}
