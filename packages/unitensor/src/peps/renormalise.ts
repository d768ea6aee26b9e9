/** One iteration of CTMRG, which grows the boundary on all four sides at once. */
import { scope } from "@unitensor/core-tensor";
import { Network, type Truncation, type UniTensor } from "../index.js";
import type { Boundary, Tiling } from "./boundary.js";
import { legsFrom, moved } from "./cell.js";
import { NEXT, obliqueProjectors, PREVIOUS, symmetricProjectors } from "./projectors.js";
import { projectorsInSubspace } from "./subspace.js";

/**
 * All diagrams are those of the top side.
 *
 *     corner ── after ── next
 *     │         │
 *     before ── site ─── nextInner
 *     │         │
 *     previous  previousInner
 */
const enlargedCorner = new Network({
  tensors: {
    corner: ["a", "b"],
    before: ["previous", "left", "a"],
    after: ["b", "up", "next"],
    site: ["up", "nextInner", "previousInner", "left"],
  },
  output: [...PREVIOUS, ...NEXT],
  order: [["before", ["corner", "after"]], "site"],
});

const newCorner = new Network({
  tensors: {
    first: ["a", "b", "previous"],
    corner: ["a", "b", "c", "d"],
    last: ["c", "d", "next"],
  },
  output: ["previous", "next"],
  order: ["first", ["corner", "last"]],
});

/**
 *                  ┌── edge ──┐
 *     previous ── first  │   last ── next
 *                  └── site ──┘
 *                      inner
 */
const newEdge = new Network({
  tensors: {
    first: ["left", "a", "previous"],
    edge: ["a", "up", "b"],
    site: ["up", "right", "inner", "left"],
    last: ["right", "b", "next"],
  },
  output: ["previous", "inner", "next"],
  order: [[["last", "edge"], "site"], "first"],
});

export interface Iteration {
  /** Its tensors are not normalised. */
  readonly boundary: Boundary;
  /** That of the projectors of each place. */
  readonly spectra: readonly (readonly number[])[];
  /** The largest of any place. */
  readonly discardedWeight: number;
}

/** Rounding would otherwise let the two ends drift apart. */
const mirrored = (own: UniTensor): UniTensor =>
  own.add(own.relabel({ previous: "next", next: "previous" }));

/** If the boundary needs gradients, the result has those of `projectors.ts`. If not, an `accuracy` lets large corners be factorised in part. */
export function renormalise(
  tiling: Tiling,
  old: Boundary,
  truncate: Truncation,
  accuracy?: number,
): Iteration {
  const { places, isSymmetric } = tiling;
  return scope(() => {
    const enlarged = places.map(({ side, at }, i) =>
      enlargedCorner.contract({
        corner: old.corners[i],
        before: old.edges[tiling.index(side - 1, at)],
        after: old.edges[i],
        site: [tiling.tensor(at), legsFrom(side)],
      }),
    );
    // Those of a place cut the bonds between its site and the next one clockwise.
    const projectors = places.map(({ side, at }, i) => {
      const [first, second] = [i, tiling.index(side + 1, moved(at, side + 1))].map(
        (own) => enlarged[own],
      );
      const search = accuracy === undefined ? undefined : { accuracy, guess: old.subspaces?.[i] };
      return scope(
        () =>
          (search &&
            projectorsInSubspace(isSymmetric ? [first] : [first, second], truncate, search)) ??
          (isSymmetric
            ? symmetricProjectors(first, truncate)
            : obliqueProjectors(first, second, truncate)),
      );
    });
    const corners = places.map(({ side, at }) => {
      const absorbed = moved(moved(at, side), side - 1);
      const i = tiling.index(side, absorbed);
      if (projectors[i].corner) return projectors[i].corner;
      return newCorner.contract({
        first: projectors[tiling.index(side - 1, moved(absorbed, side + 2))].previous,
        corner: enlarged[i],
        last: projectors[i].next,
      });
    });
    const edges = places.map(({ side, at }) => {
      const absorbed = moved(at, side);
      const i = tiling.index(side, absorbed);
      return newEdge.contract({
        first: projectors[tiling.index(side, moved(absorbed, side - 1))].previous,
        edge: old.edges[i],
        site: [tiling.tensor(absorbed), legsFrom(side)],
        last: projectors[i].next,
      });
    });
    return {
      boundary: {
        corners: isSymmetric && !projectors[0].subspace ? corners.map(mirrored) : corners,
        edges: isSymmetric ? edges.map(mirrored) : edges,
        subspaces: projectors.map(({ subspace }) => subspace),
      },
      spectra: projectors.map(({ spectrum }) => spectrum),
      discardedWeight: Math.max(...projectors.map(({ discardedWeight }) => discardedWeight)),
    };
  });
}
