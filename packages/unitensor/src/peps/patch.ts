/** Contracts a small rectangle of sites with the boundary around it. */
import { abs, log, scope } from "@unitensor/core-tensor";
import { type Binding, Network, type UniTensor } from "../index.js";
import type { Boundary, Tiling } from "./boundary.js";
import { legsFrom, moved, type Position, positionsIn, rectangleOf, type Size } from "./cell.js";

/** A tensor in place of a site's own. Any legs besides the four stay open, as do those around a site whose tensor is `null`. */
export interface Insertion {
  readonly at: Position;
  readonly tensor: UniTensor | null;
}

/** Each keeps its order of contraction and its programs. There are few, since patches are small. */
const networks = new Map<string, Network>();

/** The index between a site and its neighbour on a side. */
const linkOf = (at: Position, side: number): string => [at, moved(at, side)].sort().join(" ");

/**
 * The rectangle whose top left site is `origin`. A width or a height may be zero. The open legs of the result are those of
 * the insertions, in their order.
 */
export function contractPatch(
  tiling: Tiling,
  { corners, edges }: Boundary,
  origin: Position,
  [width, height]: Size,
  insertions: readonly Insertion[] = [],
): UniTensor {
  const indices: Record<string, string[]> = {};
  const bindings: Record<string, Binding> = {};
  const open = insertions.map((): string[] => []);
  const absolute = ([x, y]: Position): Position => [origin[0] + x, origin[1] + y];
  const put = (at: Position, binding: Binding, sides: number[], more: string[] = []): void => {
    indices[String(at)] = [...sides.map((side) => linkOf(at, side)), ...more];
    bindings[String(at)] = binding;
  };

  let start: Position = [0, 0];
  for (let side = 0; side < 4; side++) {
    const length = side % 2 === 0 ? width : height;
    const corner = corners[tiling.index(side, absolute(start))];
    put(moved(moved(start, side), side - 1), corner, [side + 2, side + 1]);
    for (let k = 0; k < length; k++) {
      const site = moved(start, side + 1, k);
      const edge = edges[tiling.index(side, absolute(site))];
      put(moved(site, side), edge, [side - 1, side + 2, side + 1]);
    }
    start = moved(start, side + 1, length - 1);
  }
  const [legs, sides] = [legsFrom(0), [0, 1, 2, 3]];
  for (const site of positionsIn([width, height])) {
    const k = insertions.findIndex(({ at }) => String(at) === String(absolute(site)));
    const tensor = k < 0 ? tiling.tensor(absolute(site)) : insertions[k].tensor;
    const others = tensor?.labels.filter((label) => !legs.includes(label)) ?? [];
    if (k >= 0)
      open[k] = tensor
        ? others.map((label) => `${label} ${k}`)
        : sides.map((side) => linkOf(site, side));
    if (tensor) put(site, [tensor, [...legs, ...others]], sides, open[k]);
  }

  const options = { tensors: indices, output: open.flat() };
  const key = JSON.stringify(options);
  const network = networks.get(key) ?? new Network(options);
  networks.set(key, network);
  return network.contract(bindings);
}

/** The smallest patch that holds the `sites`. */
export function contractAround(
  tiling: Tiling,
  boundary: Boundary,
  sites: readonly Position[],
  insertions: readonly Insertion[],
): UniTensor {
  const { origin, size } = rectangleOf(sites);
  return contractPatch(tiling, boundary, origin, size, insertions);
}

/**
 * ln |Z| per site, from the square of `side` × `side` sites at each place. The norms of the corners and the edges cancel against
 * the patches without sites. Every `side` gives the same, unless the boundary is a sum of states that take turns.
 */
export function logZOf(tiling: Tiling, boundary: Boundary, side = 1): number {
  const sites = positionsIn(tiling.size);
  const logOf = (at: Position, ...size: Size): number =>
    scope(() => log(abs(contractPatch(tiling, boundary, at, size).toDense())).item());
  const logs = sites.map(
    (at) => logOf(at, side, side) + logOf(at, 0, 0) - logOf(at, side, 0) - logOf(at, 0, side),
  );
  return logs.reduce((sum, own) => sum + own) / (sites.length * side ** 2);
}
