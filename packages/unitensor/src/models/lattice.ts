/** Numbers the sites of a lattice along a chain, and finds their neighbours. */

import {
  checkInteger,
  checkNoOptions,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  suggest,
} from "@unitensor/core-storage/validation";
import { overLimit } from "../runtime/machine.js";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import { MAX_SITES, wrapped } from "./chain.js";
import { ModelError, noSuchSite } from "./errors.js";

type Point = readonly [x: number, y: number];

/** The lattice vectors, and the sites of one unit cell. Nearest neighbours are 1 apart. */
interface Geometry {
  readonly steps: readonly Point[];
  readonly basis: readonly Point[];
}

const H = Math.sqrt(3) / 2;
// biome-ignore format: a row for each lattice
const geometries = {
  chain: { steps: [[1, 0]], basis: [[0, 0]] },
  ladder: { steps: [[1, 0]], basis: [[0, 0], [0, 1]] },
  square: { steps: [[1, 0], [0, 1]], basis: [[0, 0]] },
  triangular: { steps: [[H, 0.5], [0, 1]], basis: [[0, 0]] },
  honeycomb: { steps: [[1.5, H], [0, 2 * H]], basis: [[0, 0], [0.5, H]] },
  kagome: { steps: [[2 * H, 1], [0, 2]], basis: [[0, 0], [0, 1], [H, 0.5]] },
} as const satisfies Record<string, Geometry>;

export type LatticeKind = keyof typeof geometries;
export const latticeKinds = Object.keys(geometries) as LatticeKind[];

export interface LatticeOptions {
  /** The cells along each direction: one number for a chain or a ladder, and otherwise two. */
  readonly size: readonly number[];
  /** For each direction. Open if left out. */
  readonly periodic?: readonly boolean[];
  /** Repeats the lattice without end along the first direction, so that pairs reach past `length`. */
  readonly infinite?: boolean;
}

export interface LatticeSite {
  /** The position of its cell along each direction. */
  readonly cell: readonly number[];
  /** Its place in the cell. */
  readonly basis: number;
  /** In the plane, where nearest neighbours are 1 apart. */
  readonly position: readonly [x: number, y: number];
}

export interface NeighbourOptions {
  /** 1 for nearest neighbours, 2 for the next distance, and so on. 1 if left out. */
  readonly order?: number;
  /** Only the pairs along one line. Lines are numbered from 0, by their angle from the x axis. */
  readonly direction?: number;
}

/** The displacement from a site of one unit cell to a site of another. */
interface Hop {
  readonly from: number;
  readonly to: number;
  readonly cells: readonly number[];
  readonly distance: number;
  /** Of its line, from 0 to just under π. */
  readonly angle: number;
}

const MAX_ORDER = 50;
const rounded = (value: number): number => Math.round(value * 1e9) / 1e9;
const distinct = (values: readonly number[]): number[] =>
  [...new Set(values)].sort((a, b) => a - b);

function positionOf({ steps, basis }: Geometry, cell: readonly number[], place: number): Point {
  return steps.reduce(
    ([x, y], step, axis) => [x + cell[axis] * step[0], y + cell[axis] * step[1]],
    basis[place],
  );
}

/** Each pair of neighbours of some order once, from the site that has the lower number on an open lattice. */
function hopsOf(geometry: Geometry, order: number): Hop[] {
  const range = Array.from({ length: 2 * order + 3 }, (_, i) => i - order - 1);
  const offsets =
    geometry.steps.length === 1
      ? range.map((x) => [x])
      : range.flatMap((x) => range.map((y) => [x, y]));
  const places = [...geometry.basis.keys()];
  const hops = offsets.flatMap((cells) =>
    places.flatMap((from) =>
      places.flatMap((to): Hop[] => {
        if (!(([...cells, to - from].find((step) => step !== 0) ?? 0) > 0)) return [];
        const [x, y] = positionOf(geometry, cells, to).map((end, axis) =>
          rounded(end - geometry.basis[from][axis]),
        );
        const angle = Math.round(1e6 * ((Math.atan2(y, x) + Math.PI) % Math.PI));
        return [{ from, to, cells, distance: Math.round(1e6 * Math.hypot(x, y)), angle }];
      }),
    ),
  );
  const wanted = distinct(hops.map(({ distance }) => distance))[order - 1];
  return hops.filter(({ distance }) => distance === wanted);
}

/** Sites in the plane. Their numbers run through a cell, then along the last direction. Made by {@link lattice}. */
export class Lattice {
  readonly kind: LatticeKind;
  readonly size: readonly number[];
  readonly periodic: readonly boolean[];
  readonly infinite: boolean;
  /** The number of sites. */
  readonly length: number;
  readonly #geometry: Geometry;

  /** @internal */
  constructor(kind: LatticeKind, { size, periodic, infinite }: Required<LatticeOptions>) {
    this.kind = kind;
    this.size = Object.freeze([...size]);
    this.periodic = Object.freeze([...periodic]);
    this.infinite = infinite;
    this.#geometry = geometries[kind];
    this.length = size.reduce((count, cells) => count * cells, this.#geometry.basis.length);
    Object.freeze(this);
  }

  site(i: number): LatticeSite {
    checkNoOptions("site", arguments, 1);
    if (!Number.isInteger(i) || (!this.infinite && (i < 0 || i >= this.length)))
      throw noSuchSite("site", i, this.length);
    const [places, width = 1] = [this.#geometry.basis.length, this.size[1]];
    const index = Math.floor(i / places);
    const along = Math.floor(index / width);
    const cell = [along, index - along * width].slice(0, this.size.length);
    const basis = i - index * places;
    return { cell, basis, position: positionOf(this.#geometry, cell, basis) };
  }

  /** The shortest distance between two sites, also around periodic directions. */
  distance(i: number, j: number): number {
    checkNoOptions("distance", arguments, 2);
    const [from, to] = [this.site(i), this.site(j)];
    const turns = (axis: number): number[] =>
      this.periodic[axis] ? [0, -1, 1, -2, 2].map((n) => n * this.size[axis]) : [0];
    // The steps are not at right angles, so the nearest periodic image along the second depends on the first.
    const [first, second] = this.#geometry.steps;
    const lengths = turns(0).flatMap((dx) => {
      const x = to.position[0] - from.position[0] + dx * first[0];
      const y = to.position[1] - from.position[1] + dx * first[1];
      const period = this.periodic[1] ? this.size[1] * second[1] : Infinity;
      return Math.hypot(x, Number.isFinite(period) ? y - period * Math.round(y / period) : y);
    });
    return Math.min(...lengths);
  }

  /**
   * The pairs of neighbours. Each comes once, also if the sites are neighbours both ways around.
   * The second site lies further along the lattice, if need be around it.
   */
  neighbours(options: NeighbourOptions = {}): [number, number][] {
    return this.bonds(options).pairs;
  }

  /**
   * The pairs of neighbours, with one that is `repeated` by a second bond, and a site on which a bond is `closed`.
   *
   * @internal
   */
  bonds(options: NeighbourOptions): {
    pairs: [number, number][];
    repeated?: number[];
    closed?: number;
  } {
    const op = "neighbours";
    checkOptions(op, options, ["order", "direction"], KEY_SYNONYMS);
    const { order = 1, direction } = options;
    if (checkInteger(op, "order", order, 1) > MAX_ORDER)
      throw invalidArgument(op, "order", `at most ${MAX_ORDER}`, order);
    const all = hopsOf(this.#geometry, order);
    const angles = distinct(all.map(({ angle }) => angle));
    if (direction !== undefined && checkInteger(op, "direction", direction, 0) >= angles.length)
      throw invalidArgument(op, "direction", `from 0 to ${angles.length - 1}`, direction);
    const hops = all.filter(({ angle }) => direction === undefined || angle === angles[direction]);
    const pairs = new Map<string, [number, number]>();
    let [repeated, closed]: [number[]?, number?] = [];
    for (let i = 0; i < this.length; i++) {
      const { cell, basis } = this.site(i);
      for (const hop of hops.filter(({ from }) => from === basis)) {
        const j = this.#indexOf(cell, hop);
        if (j === i) closed ??= i;
        if (j === undefined || j === i) continue;
        const key = `${Math.min(i, j)} ${Math.max(i, j)}`;
        if (pairs.has(key)) repeated ??= pairs.get(key);
        else pairs.set(key, [i, j]);
      }
    }
    return { pairs: [...pairs.values()], repeated, closed };
  }

  /** The site that a hop from this unit cell reaches, unless it leaves the lattice. */
  #indexOf(cell: readonly number[], hop: Hop): number | undefined {
    let index = 0;
    for (const [axis, cells] of this.size.entries()) {
      const moved = cell[axis] + hop.cells[axis];
      const position = this.periodic[axis] ? wrapped(moved, cells) : moved;
      if (position < 0 || (position >= cells && !(axis === 0 && this.infinite))) return undefined;
      index = index * cells + position;
    }
    return index * this.#geometry.basis.length + hop.to;
  }
}

/**
 * @example
 * const cylinder = lattice("square", { size: [8, 4], periodic: [false, true] });
 * const terms = cylinder.neighbours().map(([i, j]) => [1, "Sz", i, "Sz", j]);
 */
export function lattice(kind: LatticeKind, options: LatticeOptions): Lattice {
  const op = "lattice";
  if (!latticeKinds.includes(kind))
    throw new ModelError(
      "UNKNOWN_LATTICE",
      `${op}: there is no kind of lattice ${describe(kind)}. ${suggest(kind, latticeKinds)}`,
    );
  checkOptions(op, options, ["size", "periodic", "infinite"], KEY_SYNONYMS);
  const { steps } = geometries[kind];
  const { size, periodic = steps.map(() => false), infinite = false } = options;
  const expected = `a list with one for each direction: ${steps.length} for a ${kind} lattice`;
  for (const [name, list] of Object.entries({ size, periodic }))
    if (!Array.isArray(list) || list.length !== steps.length)
      throw invalidArgument(op, name, expected, list);
  for (const cells of size) checkInteger(op, "each size", cells, 1);
  for (const flag of periodic) checkOptional(op, "each of periodic", flag, "boolean");
  checkOptional(op, "infinite", infinite, "boolean");
  if (infinite && periodic[0])
    throw invalidArgument(op, "periodic[0]", "false on an infinite lattice", true);
  const made = new Lattice(kind, { size, periodic, infinite });
  if (made.length <= MAX_SITES) return made;
  throw overLimit(op, `there are ${made.length} sites, but a chain has at most ${MAX_SITES}.`);
}
