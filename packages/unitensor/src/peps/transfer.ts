/** What the transfer matrix along a row or a column gives: correlations, and the correlation length. */
import { scope } from "@unitensor/core-tensor";
import { arnoldi, contract, Network, UniTensor } from "../index.js";
import type { Boundary, Place, Tiling } from "./boundary.js";
import { LEGS, legsFrom, moved, type Position } from "./cell.js";
import { IN_FLOAT64, release, withoutCharges } from "./tensors.js";

/** 0 for x, and 1 for y. It is also the side that lies on the left of a line along that axis. */
type Axis = 0 | 1;

export interface Line {
  readonly origin: Position;
  readonly axis: Axis;
  readonly distance: number;
}

/** On the eigenvalues of the transfer matrix. Two that are closer count as degenerate. */
const TOLERANCE = 1e-9;

const lineEnd = new Network({
  tensors: { first: ["previous", "a"], edge: ["a", "middle", "b"], last: ["b", "next"] },
  output: ["previous", "middle", "next"],
});

/**
 *     ┌── above ──
 *     x     │
 *     └── below ──
 */
const edgeTransfer = new Network({
  tensors: { x: ["a", "b"], above: ["a", "inner", "top"], below: ["bottom", "inner", "b"] },
  output: ["top", "bottom"],
  order: [["x", "above"], "below"],
});

/** All that lies beyond one side of a site, with its legs in clockwise order. */
function endOf(
  tiling: Tiling,
  { corners, edges }: Boundary,
  side: number,
  at: Position,
): UniTensor {
  const [own, next] = [side, side + 1].map((each) => tiling.index(each, at));
  return lineEnd.contract({ first: corners[own], edge: edges[own], last: corners[next] });
}

/**
 * Takes a site into the vector beyond its `side`, which is a chain of three legs in clockwise order. Other legs of the
 * site's tensor stay open, and get a `mark`.
 *
 *     next ──── after ── next
 *               │
 *     middle ── site ─── middle
 *               │
 *     previous ─ before ─ previous
 */
function absorbed(
  tiling: Tiling,
  { edges }: Boundary,
  vector: UniTensor,
  { side, at }: Place,
  site: UniTensor,
  mark = "",
): UniTensor {
  const [near, first, far, last] = legsFrom(side);
  const [after, before] = [1, -1].map((turn) => edges[tiling.index(side + turn, at)]);
  const names = { [near]: "b", [first]: "d", [far]: "middle", [last]: "e" };
  return scope(() =>
    [
      after.relabel({ previous: "c", inner: "d" }),
      site.relabel((label) => (LEGS.includes(label) ? names[label] : `${label} ${mark}`)),
      before.relabel({ inner: "e", next: "a" }),
    ].reduce(
      (sum, own) => contract(sum, own),
      vector.relabel({ previous: "a", middle: "b", next: "c" }),
    ),
  );
}

/**
 * For each distance from 1 on: the line with the tensor `first` at its origin and that of `lastAt` at that distance, over
 * the same line without them. It has their open legs, in order.
 */
export function contractLines(
  tiling: Tiling,
  boundary: Boundary,
  { origin, axis, distance }: Line,
  first: UniTensor,
  lastAt: (at: Position) => UniTensor,
): UniTensor[] {
  const [ahead, behind] = [axis + 1, axis + 3];
  const across = (vector: UniTensor, at: Position, site = tiling.tensor(at)): UniTensor =>
    absorbed(tiling, boundary, vector, { side: behind, at }, site, "first");
  const closed = (vector: UniTensor, at: Position, site: UniTensor): UniTensor => {
    const place = { side: ahead, at };
    const end = absorbed(tiling, boundary, endOf(tiling, boundary, ahead, at), place, site, "last");
    return contract(vector, end.relabel({ previous: "next", next: "previous" }));
  };
  return scope(() => {
    const start = endOf(tiling, boundary, behind, origin);
    let vectors = [across(start, origin), across(start, origin, first)];
    return Array.from({ length: distance }, (_, k) => {
      const [at, old] = [moved(origin, ahead, k + 1), vectors];
      const { line, next } = scope(() => {
        const norm = closed(old[0], at, tiling.tensor(at)).toDense();
        return {
          line: closed(old[1], at, lastAt(at)).div(norm),
          next: old.map((vector) => across(vector, at).div(old[0].norm())),
        };
      });
      release(old);
      vectors = next;
      return line;
    });
  });
}

/** From the two leading eigenvalues of the transfer matrix between the edges above and below a cut. All charges count. */
async function lengthAlong(
  tiling: Tiling,
  { edges }: Boundary,
  axis: Axis,
  origin: Position,
  signal?: AbortSignal,
): Promise<number> {
  const pairs = Array.from({ length: tiling.size[axis] }, (_, k) => {
    const at = moved(origin, axis + 1, k);
    const [above, below] = [tiling.index(axis, at), tiling.index(axis + 2, moved(at, axis))];
    return { above: withoutCharges(edges[above]), below: withoutCharges(edges[below]) };
  });
  const bonds = [pairs[0].above.bond("previous"), pairs[0].below.bond("next")];
  using start = UniTensor.random({ labels: ["top", "bottom"], bonds, seed: 0, ...IN_FLOAT64 });
  try {
    if (bonds[0].dim * bonds[1].dim < 2) return 0;
    const { values, vectors } = await arnoldi(
      (vector) =>
        scope(() => pairs.reduce((x, pair) => edgeTransfer.contract({ x, ...pair }), vector)),
      start,
      { count: 2, which: "largestMagnitude", tolerance: TOLERANCE, signal },
    );
    release(vectors);
    const [leading, second = 0] = values.map(({ re, im }) => Math.hypot(re, im));
    const gap = Math.abs(Math.log(leading / second));
    return gap < TOLERANCE ? Infinity : pairs.length / gap;
  } finally {
    release(pairs.flatMap(Object.values));
  }
}

/** The longest along any row or column, in sites. */
export async function correlationLengthOf(
  tiling: Tiling,
  boundary: Boundary,
  signal?: AbortSignal,
): Promise<number> {
  let longest = 0;
  for (const axis of (tiling.isSymmetric ? [0] : [0, 1]) as Axis[])
    for (let line = 0; line < tiling.size[1 - axis]; line++) {
      const origin = moved([0, 0], 2 - axis, line);
      longest = Math.max(longest, await lengthAlong(tiling, boundary, axis, origin, signal));
    }
  return longest;
}
