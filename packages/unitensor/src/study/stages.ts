/** The progress of a stage: one search or evolution, with a checkpoint of its own. */
import { InfiniteMpo } from "../mps/infinite/mpo.js";
import type { Mpo } from "../mps/mpo/mpo.js";
import type { RunOptions } from "./task.js";

export interface Stage {
  /** Names its checkpoint. */
  readonly name: string;
  readonly title: string;
  /** What it counts, such as `sweep`. */
  readonly unit: string;
  /** Of the table that shows its progress. */
  readonly header: string;
}

export const largestOf = (dims: readonly number[]): number =>
  dims.reduce((a, b) => Math.max(a, b), 1);

/** `done` units were made in an earlier run. */
export function announce(
  { onStage, print }: RunOptions,
  { name, title, unit, header }: Stage,
  hamiltonian: Mpo | InfiniteMpo,
  done: number,
): void {
  // `bondDims` lacks the bond between two unit cells.
  const outer = hamiltonian instanceof InfiniteMpo ? hamiltonian.tensor(0).shape[0] : 1;
  const mpoDim = largestOf([outer, ...hamiltonian.bondDims]);
  onStage?.({ name, done, mpoDim });
  const resumed = done > 0 ? `, resumed after ${unit} ${done}` : "";
  print?.("", `${title}, with MPO dimension ${mpoDim}${resumed}`, header);
}
