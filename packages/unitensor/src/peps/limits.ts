/** Refuses sizes that cannot fit in memory. */
import { LimitError } from "@unitensor/core-tensor";
import type { Peps } from "./peps.js";

/** What the memory of a network depends on. */
export interface Extent {
  /** That of the legs between sites, and so D² for a state. */
  readonly legDim: number;
  readonly siteDim: number;
  readonly sites: number;
  /** An iteration holds them all at once. */
  readonly corners: number;
}

/** A square matrix of this many rows is about the largest that the wasm kernels can factorise. */
const MAX_ROWS = 6000;
/** In all tensors of the cell with their physical legs open, and in all enlarged corners. Real ones then take 2 GB. */
const MAX_ENTRIES = 2 ** 28;

export const extentOf = ({ tensors, symmetry }: Peps, bondDim: number): Extent => ({
  legDim: bondDim ** 2,
  siteDim: Math.max(...tensors.map((own) => own.bond("site").dim)),
  sites: tensors.length,
  corners: symmetry ? 1 : 4 * tensors.length,
});

export const largestEnvironment = ({ legDim, corners }: Extent): number =>
  Math.floor(Math.min(MAX_ROWS, Math.sqrt(MAX_ENTRIES / corners)) / legDim);

export function checkExtent(op: string, extent: Extent, environmentDim: number): void {
  const { legDim, siteDim, sites } = extent;
  const refuse = (text: string): LimitError => new LimitError("LIMIT_EXCEEDED", `${op}: ${text}`);
  if (sites * legDim ** 4 * siteDim ** 2 > MAX_ENTRIES)
    throw refuse(
      `with legs of dimension ${legDim} in the network, the tensors of the cell would not fit in memory. Lower the bond dimension.`,
    );
  if (environmentDim > largestEnvironment(extent))
    throw refuse(
      `an environment of dimension ${environmentDim} would not fit in memory. With this cell and legs of dimension ${legDim} in the network, it can have at most ${largestEnvironment(extent)}.`,
    );
}
