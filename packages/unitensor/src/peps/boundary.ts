/** The corners and edges that stand for the infinite network around each site of a unit cell. */
import { heldValues } from "@unitensor/core-storage";
import { scope, type Tensor } from "@unitensor/core-tensor";
import { bond, outer, UniTensor } from "../index.js";
import { indexIn, type Position, positionsIn, type Size, wrapped } from "./cell.js";
import { IN_FLOAT64, normalised, release } from "./tensors.js";

/** One side of one site. */
export interface Place {
  readonly side: number;
  readonly at: Position;
}

/** The tensors of a unit cell, row by row, each with the legs up, left, down and right. */
export class Tiling {
  readonly size: Size;
  readonly tensors: readonly UniTensor[];
  /** Whether it has one real tensor with the square's symmetry, so that one side stands for all four. */
  readonly isSymmetric: boolean;
  /** Those that have a corner and an edge of their own. */
  readonly places: readonly Place[];

  constructor(size: Size, tensors: readonly UniTensor[], isSymmetric: boolean) {
    this.size = size;
    this.tensors = tensors;
    this.isSymmetric = isSymmetric;
    this.places = (isSymmetric ? [0] : [0, 1, 2, 3]).flatMap((side) =>
      positionsIn(size).map((at) => ({ side, at })),
    );
  }

  tensor(at: Position): UniTensor {
    return this.tensors[indexIn(this.size, at)];
  }

  /** Where the tensors of any side of any site stand in a list that follows `places`. */
  index(side: number, at: Position): number {
    return this.isSymmetric ? 0 : wrapped(side, 4) * this.tensors.length + indexIn(this.size, at);
  }

  [heldValues](): UniTensor[] {
    return [...this.tensors];
  }

  [Symbol.dispose](): void {
    release(this[heldValues]());
  }
}

/**
 * For each place, the edge on that side of the site, and the corner before it. Their legs run clockwise: a corner has
 * `previous` and `next`, and an edge has `previous`, `inner` and `next`, in that order. Each has the norm 1.
 *
 *     C0 ── T0 ── C1
 *     │     │     │
 *     T3 ── a ─── T1
 *     │     │     │
 *     C3 ── T2 ── C2
 */
export interface Boundary {
  readonly corners: readonly UniTensor[];
  readonly edges: readonly UniTensor[];
  /** Those in which its projectors were found. */
  readonly subspaces?: readonly (Tensor | undefined)[];
}

export const tensorsOf = ({ corners, edges }: Boundary): UniTensor[] => [...corners, ...edges];

export const heldBy = (boundary: Boundary): Disposable[] => [
  ...tensorsOf(boundary),
  ...(boundary.subspaces ?? []).flatMap((own) => own ?? []),
];

export function boundaryOf(tensors: readonly UniTensor[]): Boundary {
  return {
    corners: tensors.slice(0, tensors.length / 2),
    edges: tensors.slice(tensors.length / 2),
  };
}

/** The boundary of dimension 1 that closes each leg with a vector, whose leg is `inner`. */
export function productBoundary(tiling: Tiling, vectorAt: (place: Place) => UniTensor): Boundary {
  const { symmetries } = tiling.tensors[0];
  const sectors = [{ charge: symmetries.map(() => 0), dim: 1 }];
  const unit = bond(symmetries.length > 0 ? { direction: "in", symmetries, sectors } : { dim: 1 });
  const corner = (): UniTensor =>
    UniTensor.ones({ labels: ["previous", "next"], bonds: [unit, unit.flip()], ...IN_FLOAT64 });
  return scope(() => ({
    corners: tiling.places.map(corner),
    edges: tiling.places.map((place) =>
      normalised(outer(corner(), vectorAt(place)).permute(["previous", "inner", "next"])),
    ),
  }));
}
