/** The unit cell of a state in a workspace. */

import { scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { numbersOf } from "../../krylov/numbers.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import { matrixOf, ResidentState, readMatrices, tensorOf } from "../sectors/sites.js";

/** Isometries from the right, and the diagonal matrix of Schmidt values before the first. */
export interface UnitCell {
  readonly state: ResidentState;
  readonly schmidt: SectorMatrix;
}

/** A copy of a cell on the CPU, in another workspace. */
export const copiedTo = (workspace: Workspace, { state, schmidt }: UnitCell): UnitCell => ({
  state: ResidentState.of(workspace, state.tensors()),
  schmidt: matrixOf(workspace, "left", tensorOf(schmidt)),
});

/** The same, from any device to the CPU. */
export async function readCell(host: Workspace, { state, schmidt }: UnitCell): Promise<UnitCell> {
  const [values, ...tensors] = await readMatrices([schmidt, ...state.sites]);
  return { state: ResidentState.of(host, tensors), schmidt: matrixOf(host, "left", values) };
}

/** Those of a cell on the CPU, for each state of its first bond. */
export const schmidtValuesOf = ({ schmidt }: UnitCell): number[] =>
  scope(() => numbersOf(tensorOf(schmidt).diagonal())).map(({ re }) => re);
