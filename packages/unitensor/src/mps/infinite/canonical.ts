/** The canonical form of a unit cell, and its energy. What is made here stays in the workspace until that is emptied. */
import { ruleOf } from "@unitensor/core-storage";
import { boundary, type Environment, extend } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { End } from "../sectors/basis.js";
import { diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, type SiteMatrix, turned } from "../sectors/sites.js";
import { isometryOf, moveCentreLeft } from "../sectors/split.js";
import { leadingMode, transferMatrix, type UnitCell } from "./transfer.js";

/** In epsilons. States of less weight are noise, and would add false eigenvalues to the transfer matrix. */
const ROUNDING = 64;

/** The eigenpairs of a positive matrix whose values exceed what `leastOf` makes of them all. */
export async function eigenpairsAbove(
  matrix: SectorMatrix,
  leastOf: (values: number[]) => number,
): Promise<{ vectors: SectorMatrix; values: number[] }> {
  let kept: number[][] = [];
  const vectors = await isometryOf(matrix, ({ values }) => {
    const lists = values.map((own: Float64Array) => [...own]);
    const least = leastOf(lists.flat());
    kept = lists.map((own) => own.filter((value) => value > least));
    return kept.map(({ length }) => length);
  });
  return { vectors, values: kept.flat() };
}

/** The eigenpairs of a fixed point of the transfer matrix, without those that are rounding errors. */
async function fixedPoint(
  end: End,
  state: ResidentState,
  guess: SectorMatrix,
): ReturnType<typeof eigenpairsAbove> {
  const { epsilon } = ruleOf(guess.workspace.dtype);
  const { vector } = await leadingMode(transferMatrix(end, state), guess.buffer);
  return await eigenpairsAbove(vector, () => ROUNDING * epsilon);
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

/**
 * Brings a unit cell that is nearly right-canonical into Schmidt form at its first bond. `centre` is a guess at the
 * orthogonality centre on that bond.
 */
export async function canonicalCell(given: ResidentState, centre: SectorMatrix): Promise<UnitCell> {
  const { workspace } = centre;
  const right = await fixedPoint("right", given, diagonalBeside(centre));
  const power = (vectors: SectorMatrix, exponent: number): SectorMatrix =>
    vectors.times(
      diagonalBeside(
        vectors,
        right.values.map((value) => value ** exponent),
      ),
    );
  // With the fixed point X X†, the cell X⁻¹ · A · X is right-canonical. Its centre is C X, so (C X)† (C X) is near its left fixed point.
  const root = power(right.vectors.conjugate, 0.5);
  const state = gaugeTransform(power(right.vectors, -0.5), given, root);
  await moveCentreLeft(state, state.sites.length - 1, 0);
  // What is left of the first site is a multiple of an isometry.
  const first = state.get("right", 0);
  const scale = Math.sqrt(first.columns.dim / (await workspace.inner(first.buffer)).re);
  state.set(
    0,
    new SectorMatrix(first, workspace.combine([[first.buffer, scale]]), 0) as SiteMatrix,
  );

  const weighted = centre.times(root);
  const guess = weighted.adjoint.times(weighted, 1, "left");
  const { vectors, values } = await fixedPoint("left", state, guess);
  const total = values.reduce((sum, value) => sum + value);
  return {
    state: gaugeTransform(vectors.conjugate, state, vectors),
    schmidt: diagonalBeside(
      vectors,
      values.map((value) => Math.sqrt(value / total)),
    ),
  };
}

/** The expectation value per site of an operator whose terms are no longer than the cell. */
export async function energyOf(
  { state, schmidt }: UnitCell,
  operators: readonly JordanTensor[],
): Promise<number> {
  const through = (start: Environment): Environment =>
    operators.reduceRight(
      (old, operator, i) => extend(old, operator, state.get("right", i)),
      start,
    );
  const last = state.get("right", operators.length - 1);
  const second = through(boundary(last, undefined, operators[0].dims.left - 1));
  // Only the terms that begin in the first of two cells count.
  const both = through({ ...second, channels: second.channels.with(0, undefined) });
  const terms = new EffectiveHamiltonian(boundary(state.get("left", 0)), both);
  const { re } = await schmidt.workspace.inner(schmidt.buffer, terms.times(schmidt).buffer);
  return re / operators.length;
}
