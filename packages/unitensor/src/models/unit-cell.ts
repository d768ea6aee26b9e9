/** The unit cell of a lattice in the plane, and the displacements between its sites and those of other cells. */

import { checkOptions, describe, invalidArgument } from "@unitensor/core-storage/validation";
import { overLimit } from "../runtime/machine.js";
import { combinations } from "../structure/blocks.js";
import { ModelError } from "./errors.js";

export type Point = readonly [x: number, y: number];

/** A lattice of your own. */
export interface UnitCell {
  /** The one or two lattice vectors, each as `[x, y]`. */
  readonly vectors: readonly (readonly number[])[];
  /** The position of each site of a cell. One site at the origin if left out. */
  readonly basis?: readonly (readonly number[])[];
}

/** A unit cell that has been checked. */
export interface Geometry {
  readonly vectors: readonly Point[];
  readonly basis: readonly Point[];
  /** Distances and angles that differ by less than this share are equal. */
  readonly tolerance: number;
}

/** The displacement from a site of one unit cell to a site of another. */
export interface Hop {
  readonly from: number;
  readonly to: number;
  readonly cells: readonly number[];
}

interface MeasuredHop extends Hop {
  readonly distance: number;
  /** Of its line, from about 0 to just under π. */
  readonly angle: number;
}

const H = Math.sqrt(3) / 2;
// biome-ignore format: a row for each lattice
const geometries = {
  chain: { vectors: [[1, 0]], basis: [[0, 0]] },
  ladder: { vectors: [[1, 0]], basis: [[0, 0], [0, 1]] },
  square: { vectors: [[1, 0], [0, 1]], basis: [[0, 0]] },
  triangular: { vectors: [[H, 0.5], [0, 1]], basis: [[0, 0]] },
  honeycomb: { vectors: [[1.5, H], [0, 2 * H]], basis: [[0, 0], [0.5, H]] },
  kagome: { vectors: [[2 * H, 1], [0, 2]], basis: [[0, 0], [0, 1], [H, 0.5]] },
} as const satisfies Record<string, UnitCell>;

export type LatticeKind = keyof typeof geometries;
export const latticeKinds = Object.keys(geometries) as LatticeKind[];

const EXACT = 1e-9;
/** Users type √3 / 2 as 0.866. */
const TYPED = 1e-3;
const MAX_BASIS = 256;
const MAX_HOPS = 4_000_000;

const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];

export const builtInGeometry = (kind: LatticeKind): Geometry => ({
  ...geometries[kind],
  tolerance: EXACT,
});

export function geometryOf(op: string, cell: UnitCell): Geometry {
  checkOptions(op, cell, ["vectors", "basis"]);
  const pointsOf = (name: string, list: UnitCell["vectors"], most: number): Point[] => {
    const isPoint = (point: readonly number[]): boolean =>
      Array.isArray(point) && [1, 2].includes(point.length) && [...point].every(Number.isFinite);
    if (
      !Array.isArray(list) ||
      list.length === 0 ||
      list.length > most ||
      ![...list].every(isPoint)
    )
      throw invalidArgument(op, name, `a list of 1 to ${most} points, each as [x, y]`, list);
    return list.map(([x, y = 0]) => [x, y]);
  };
  const vectors = pointsOf("vectors", cell.vectors, 2);
  const basis = pointsOf("basis", cell.basis ?? [[0, 0]], MAX_BASIS);
  const [a, b] = vectors;
  if (!(b ? Math.abs(cross(a, b)) > TYPED * Math.hypot(...a) * Math.hypot(...b) : dot(a, a) > 0))
    throw new ModelError(
      "UNKNOWN_LATTICE",
      `${op}: the lattice vectors ${describe(vectors)} are linearly dependent. Give vectors that are neither zero nor parallel.`,
    );
  return { vectors, basis, tolerance: TYPED };
}

export function positionOf(
  { vectors, basis }: Geometry,
  cell: readonly number[],
  place: number,
): Point {
  return vectors.reduce(
    ([x, y], vector, axis) => [x + cell[axis] * vector[0], y + cell[axis] * vector[1]],
    basis[place],
  );
}

/** For each vector a, the one whose scalar product is 1 with a and 0 with the other. */
export function dualVectors([a, b]: readonly Point[]): Point[] {
  if (b === undefined) return [[a[0] / dot(a, a), a[1] / dot(a, a)]];
  const area = cross(a, b);
  return [
    [b[1] / area, -b[0] / area],
    [-a[1] / area, a[0] / area],
  ];
}

/** For each direction, the most cells that a hop of some length can cross. */
export function reachOf({ vectors, basis }: Geometry, length: number): number[] {
  return dualVectors(vectors).map((dual) => {
    const places = basis.map((point) => dot(point, dual));
    return Math.ceil(length * Math.hypot(...dual) + Math.max(...places) - Math.min(...places));
  });
}

/** Each pair of sites within a distance once, from the site that has the lower number on an open lattice. */
export function hopsWithin(op: string, geometry: Geometry, radius: number): MeasuredHop[] {
  const { basis, tolerance } = geometry;
  const reach = reachOf(geometry, radius);
  if (reach.reduce((count, cells) => count * (2 * cells + 1), basis.length ** 2) > MAX_HOPS)
    throw overLimit(op, `a cell has more than ${MAX_HOPS} pairs within the distance ${radius}.`);
  const ranges = reach.map((most) => Array.from({ length: 2 * most + 1 }, (_, i) => i - most));
  const pairs = combinations([[...basis.keys()], [...basis.keys()]]);
  return combinations(ranges).flatMap((cells) =>
    pairs.flatMap(([from, to]) => {
      if (!(([...cells, to - from].find((step) => step !== 0) ?? 0) > 0)) return [];
      const [x, y] = positionOf(geometry, cells, to).map((end, axis) => end - basis[from][axis]);
      const angle = ((Math.atan2(y, x) + Math.PI + tolerance) % Math.PI) - tolerance;
      const distance = Math.hypot(x, y);
      return distance <= radius ? { from, to, cells, distance, angle } : [];
    }),
  );
}

/** Hops in groups of an equal value, ascending. Each group keeps its order. */
function grouped(
  hops: readonly MeasuredHop[],
  key: "distance" | "angle",
  tolerance: number,
): MeasuredHop[][] {
  const [groupOf, groups] = [new Map<number, MeasuredHop[]>(), [] as MeasuredHop[][]];
  let least = -Infinity;
  for (const value of hops.map((hop) => hop[key]).sort((a, b) => a - b)) {
    if (value - least > tolerance * (key === "angle" ? 1 : value)) {
      groups.push([]);
      least = value;
    }
    groupOf.set(value, groups[groups.length - 1]);
  }
  for (const hop of hops) groupOf.get(hop[key])?.push(hop);
  return groups;
}

/** The hops to the neighbours of some order, and the same by their lines. */
export function shellOf(
  op: string,
  geometry: Geometry,
  order: number,
): { hops: Hop[]; lines: Hop[][] } {
  const { vectors, tolerance } = geometry;
  for (let radius = Math.min(...vectors.map((own) => Math.hypot(...own))); ; radius *= 1.5) {
    // The last shell may be cut off.
    const shells = grouped(hopsWithin(op, geometry, radius), "distance", tolerance);
    const hops = shells[order - 1];
    if (shells.length > order) return { hops, lines: grouped(hops, "angle", tolerance) };
  }
}
