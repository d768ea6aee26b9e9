import { cpu } from "@unitensor/core-tensor";
import { largestBond, type SiteTensors, tensorsOf } from "../mps/site-tensors.js";
import { checkRoom, expectedUse, type Load } from "./footprint.js";
import type { Run } from "./task.js";

export interface Stage {
  /** Names its checkpoint. */
  readonly name: string;
  readonly title: string;
  /** What it counts, such as `sweep`. */
  readonly unit: string;
  /** Of the table that shows its progress. */
  readonly header: string;
}

/** `done` units were made in an earlier run. */
export function announce(
  run: Run,
  { name, title, unit, header }: Stage,
  hamiltonian: SiteTensors,
  done: number,
  load?: Load,
): void {
  const { onStage, print, lattice, device = cpu } = run;
  const mpoDim = largestBond(tensorsOf(hamiltonian));
  const finite = lattice.infinite ? undefined : load && { chain: hamiltonian.chain, ...load };
  if (finite) checkRoom(run, finite);
  const use = finite && device === cpu ? [expectedUse(run, mpoDim, finite)] : [];
  onStage?.({ name, done, mpoDim, infinite: lattice.infinite });
  const resumed = done > 0 ? `, resumed after ${unit} ${done}` : "";
  print?.("", `${title}, with MPO dimension ${mpoDim}${resumed}`, ...use, header);
}
