/** The canonical form of a unit cell. What is made here stays in the workspace until that is emptied. */

import { ruleOf } from "@unitensor/core-storage";
import { diagonalBeside, type SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, turned } from "../sectors/sites.js";
import { isometryOf, moveCentre } from "../sectors/split.js";
import type { UnitCell } from "./cell.js";
import { type TransferMatrix, transferMatrix } from "./transfer.js";
import { leadingMode } from "./transfer-solvers.js";

/** In epsilons. States of less weight are noise, and would add false eigenvalues to the transfer matrix. */
const ROUNDING = 64;

type Eigenpairs = { vectors: SectorMatrix; values: number[] };

/** The eigenpairs of a positive matrix whose values exceed what `leastOf` makes of them all. */
export async function eigenpairsAbove(
  matrix: SectorMatrix,
  leastOf: (values: number[]) => number,
): Promise<Eigenpairs> {
  let kept: number[][] = [];
  const vectors = await isometryOf(matrix, ({ values }) => {
    const lists = values.map((own: Float64Array) => [...own]);
    const least = leastOf(lists.flat());
    kept = lists.map((own) => own.filter((value) => value > least));
    return kept.map(({ length }) => length);
  });
  return { vectors, values: kept.flat() };
}

/** The eigenpairs of a fixed point, without those that are rounding errors. As an SVD finds them, its phase does not matter. */
async function fixedPoint(transfer: TransferMatrix, guess: SectorMatrix): Promise<Eigenpairs> {
  const { vector } = await leadingMode(transfer, guess.buffer);
  return await eigenpairsAbove(vector, () => ROUNDING * ruleOf(guess.workspace.dtype).epsilon);
}

/** The eigenvectors, each times a power of its value. */
function timesPower({ vectors, values }: Eigenpairs, exponent: number): SectorMatrix {
  const powers = values.map((value) => value ** exponent);
  return vectors.times(diagonalBeside(vectors, powers));
}

/** The unit cell firstᵀ · cell · last, as a copy. */
export function gaugeTransform(
  first: SectorMatrix,
  { sites }: ResidentState,
  last: SectorMatrix,
): ResidentState {
  const state = new ResidentState(sites.map(turned));
  state.set(sites.length - 1, state.get("left", sites.length - 1).times(last, 1, "left"));
  state.set(0, state.get("right", 0).times(first, 1, "right"));
  return state;
}

/** With the right fixed point X X†, the cell X⁻¹ · A · X has the identity in its place, and the centre C X. */
async function rightGauged(
  state: ResidentState,
  centre: SectorMatrix,
): Promise<{ state: ResidentState; centre: SectorMatrix }> {
  const { workspace, columns } = centre;
  const [transfer, identity] = [transferMatrix("right", state), diagonalBeside(centre)];
  const { buffer, flat } = transfer.layout;
  transfer.apply(identity.buffer, buffer);
  workspace.run((tasks) => tasks.add(flat, identity.flat, -1));
  const defect = Math.sqrt((await workspace.inner(buffer)).re / columns.size);
  if (defect <= ROUNDING * ruleOf(workspace.dtype).epsilon) return { state, centre };
  const { vectors, values } = await fixedPoint(transfer, identity);
  const root = timesPower({ vectors: vectors.conjugate, values }, 0.5);
  const inverse = timesPower({ vectors, values }, -0.5);
  return { state: gaugeTransform(inverse, state, root), centre: centre.times(root) };
}

/** Takes over a unit cell, and brings it into Schmidt form at its first bond, with a `guess` at the centre there. `norm` is that of the cell that was given. */
export async function canonicalCell(
  given: ResidentState,
  guess: SectorMatrix,
): Promise<UnitCell & { norm: number }> {
  const { state, centre } = await rightGauged(given, guess);
  await moveCentre(state, state.sites.length - 1, 0);
  // What is left of the first site is a multiple of an isometry.
  const first = state.get("right", 0);
  const { re: weight } = await first.workspace.inner(first.buffer);
  state.set(0, first.scaled(Math.sqrt(first.columns.size / weight)));

  const density = centre.adjoint.times(centre, 1, "left");
  const { vectors, values } = await fixedPoint(transferMatrix("left", state), density);
  const total = values.reduce((sum, value) => sum + value);
  const schmidt = diagonalBeside(
    vectors,
    values.map((value) => Math.sqrt(value / total)),
  );
  return {
    state: gaugeTransform(vectors.conjugate, state, vectors),
    schmidt,
    norm: Math.sqrt(weight / first.columns.size),
  };
}
