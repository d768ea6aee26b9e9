/** Numbers the sites of a lattice along a chain, and finds their neighbours. */

import {
  checkInteger,
  checkNoOptions,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  suggest,
} from "@unitensor/core-storage/validation";
import { overLimit } from "../runtime/machine.js";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import { combinations } from "../structure/blocks.js";
import { MAX_SITES, wrapped } from "./chain.js";
import { ModelError, noSuchSite } from "./errors.js";
import { numbersIn, type SiteOrder } from "./site-order.js";
import {
  builtInGeometry,
  dot,
  dualVectors,
  type Geometry,
  geometryOf,
  type Hop,
  hopsWithin,
  type LatticeKind,
  latticeKinds,
  type Point,
  positionOf,
  reachOf,
  shellOf,
  type UnitCell,
} from "./unit-cell.js";

export interface LatticeOptions {
  /** The cells along each direction: one number for a chain or a ladder, and otherwise two. */
  readonly size: readonly number[];
  /** For each direction. Open if left out. */
  readonly periodic?: readonly boolean[];
  /** Repeats the lattice without end along the first direction, so that pairs reach past `length`. */
  readonly infinite?: boolean;
  /** The cell (x, y + size[1]) is the cell (x + shift, y), where the second direction is periodic. 0 if left out. */
  readonly shift?: number;
  /** How the chain runs through the sites. `"columns"` if left out. */
  readonly order?: SiteOrder;
}

export interface LatticeSite {
  /** The position of its cell along each direction. */
  readonly cell: readonly number[];
  /** Its place in the cell. */
  readonly basis: number;
  /** In the plane. On the built-in lattices, nearest neighbours are 1 apart. */
  readonly position: readonly [x: number, y: number];
}

export interface NeighbourOptions {
  /** 1 for nearest neighbours, 2 for the next distance, and so on. 1 if left out. */
  readonly order?: number;
  /** Only the pairs along one line. Lines are numbered from 0, by their angle from the x axis. */
  readonly direction?: number;
}

/** Either the neighbours of an `order`, or the sites at a `displacement`. */
export interface CouplingOptions extends NeighbourOptions {
  /** The cells from the first site to the second, along each direction. */
  readonly displacement?: readonly number[];
  /** With `displacement`: the places of the two sites in their cells. It is needed where a cell has several. */
  readonly basis?: readonly number[];
}

/** A bond of a lattice. */
export interface Coupling {
  readonly sites: [number, number];
  /** For each direction, how often the way from the first site to the second crosses the periodic boundary forwards. */
  readonly winding: readonly number[];
}

const MAX_ORDER = 50;
const MAX_SHIFT = 100;
const MAX_PAIRS = 1_000_000;

/** The first bond of each pair of different sites. */
export function distinctPairs(couplings: readonly Coupling[]): Coupling[] {
  const pairs = new Map<string, Coupling>();
  for (const coupling of couplings) {
    const [i, j] = coupling.sites;
    const key = `${Math.min(i, j)} ${Math.max(i, j)}`;
    if (i !== j && !pairs.has(key)) pairs.set(key, coupling);
  }
  return [...pairs.values()];
}

/** Sites in the plane. Unless an `order` is given, their numbers run through a cell, then along the last direction. Made by {@link lattice}. */
export class Lattice {
  /** A unit cell of your own counts as a chain if it has one vector, and otherwise as a square lattice. */
  readonly kind: LatticeKind;
  readonly size: readonly number[];
  readonly periodic: readonly boolean[];
  readonly infinite: boolean;
  /** The number of sites. */
  readonly length: number;
  readonly #geometry: Geometry;
  readonly #shift: number;
  /** From the number of a site to that in the order of columns, and back. */
  readonly #order: Record<"to" | "from", readonly number[]> | undefined;

  /** @internal */
  constructor(
    kind: LatticeKind,
    geometry: Geometry,
    { size, periodic, infinite, shift, order }: Required<LatticeOptions>,
  ) {
    const op = "lattice";
    this.kind = kind;
    this.size = Object.freeze([...size]);
    this.periodic = Object.freeze([...periodic]);
    this.infinite = infinite;
    this.#geometry = geometry;
    this.#shift = shift;
    this.length = size.reduce((count, cells) => count * cells, geometry.basis.length);
    if (this.length > MAX_SITES)
      throw overLimit(op, `there are ${this.length} sites, but a chain has at most ${MAX_SITES}.`);
    if (order !== "columns") {
      const to = numbersIn(op, order, size, geometry.basis.length);
      this.#order = { to, from: [...to.keys()].sort((a, b) => to[a] - to[b]) };
    }
    Object.freeze(this);
  }

  /**
   * The number of sites in a cell.
   *
   * @internal
   */
  get basisSize(): number {
    return this.#geometry.basis.length;
  }

  site(i: number): LatticeSite {
    checkNoOptions("site", arguments, 1);
    if (!Number.isInteger(i) || (!this.infinite && (i < 0 || i >= this.length)))
      throw noSuchSite("site", i, this.length);
    const [number, width = 1] = [this.#renumbered("to", i), this.size[1]];
    const index = Math.floor(number / this.basisSize);
    const along = Math.floor(index / width);
    const cell = [along, index - along * width].slice(0, this.size.length);
    const basis = number - index * this.basisSize;
    return { cell, basis, position: positionOf(this.#geometry, cell, basis) };
  }

  /** The shortest distance between two sites, also around periodic directions. */
  distance(i: number, j: number): number {
    checkNoOptions("distance", arguments, 2);
    return Math.hypot(...this.shortestWay(i, j).vector);
  }

  /**
   * From a site to the nearest periodic image of another.
   *
   * @internal
   */
  shortestWay(i: number, j: number): { vector: Point; winding: number[] } {
    const [from, to] = [this.site(i).position, this.site(j).position];
    const [first, second] = this.#periods;
    const direct: Point = [to[0] - from[0], to[1] - from[1]];
    // The periods are not at right angles, so the nearest image along the second depends on the first.
    const wayAfter = (turns: number): { vector: Point; winding: number[] } => {
      const moved: Point = [direct[0] + turns * first[0], direct[1] + turns * first[1]];
      if (!this.periodic[1]) return { vector: moved, winding: [turns, 0] };
      const back = Math.round(dot(moved, second) / dot(second, second));
      const vector: Point = [moved[0] - back * second[0], moved[1] - back * second[1]];
      return { vector, winding: [turns, 0 - back] };
    };
    let best = wayAfter(0);
    const [dual] = dualVectors(this.#periods);
    const mostTurns = (): number =>
      Math.hypot(...best.vector) * Math.hypot(...dual) + Math.abs(dot(direct, dual));
    for (let turns = 1; this.periodic[0] && turns <= mostTurns(); turns++)
      for (const way of [-turns, turns].map(wayAfter))
        if (Math.hypot(...way.vector) < Math.hypot(...best.vector) * (1 - 1e-12)) best = way;
    return { vector: best.vector, winding: best.winding.slice(0, this.size.length) };
  }

  /**
   * The pairs of neighbours. Each comes once, also if the sites are neighbours both ways around.
   * The second site lies further along the lattice, if need be around it.
   */
  neighbours(options: NeighbourOptions = {}): [number, number][] {
    const op = "neighbours";
    checkOptions(op, options, ["order", "direction"], KEY_SYNONYMS);
    return distinctPairs(this.#along(this.#shell(op, options))).map(({ sites }) => sites);
  }

  /**
   * Every bond to a neighbour, or at a displacement. On a narrow cylinder, several may fall on one pair of sites.
   *
   * @example
   * lattice("honeycomb", { size: [4, 3] }).couplings({ basis: [1, 0], displacement: [1, 0] });
   */
  couplings(options: CouplingOptions = {}): Coupling[] {
    const op = "couplings";
    checkOptions(op, options, ["order", "direction", "displacement", "basis"], KEY_SYNONYMS);
    const { order, direction, displacement: cells } = options;
    if (cells === undefined && options.basis === undefined)
      return this.#along(this.#shell(op, options));
    const areWhole = (list: unknown, length: number): boolean =>
      Array.isArray(list) && list.length === length && [...list].every(Number.isSafeInteger);
    if (cells === undefined || !areWhole(cells, this.size.length))
      throw invalidArgument(op, "displacement", `a list of ${this.size.length} integers`, cells);
    if ((order ?? direction) !== undefined)
      throw invalidArgument(op, "displacement", "left out where neighbours are chosen", cells);
    const { basis = this.basisSize === 1 ? [0, 0] : [] } = options;
    if (!areWhole(basis, 2) || basis.some((place) => place < 0 || place >= this.basisSize)) {
      const expected = `two places in the cell, each from 0 to ${this.basisSize - 1}`;
      throw invalidArgument(op, "basis", expected, options.basis);
    }
    return this.#along([{ from: basis[0], to: basis[1], cells }]);
  }

  /**
   * All sites i < j up to a distance, by i and then by j, each with its shortest way.
   *
   * @internal
   */
  pairsWithin(op: string, within: number): Coupling[] {
    const { length, infinite } = this;
    const radius = within * (1 + this.#geometry.tolerance);
    const [along, across = 1] = reachOf(this.#geometry, radius).map((cells) => 2 * cells + 1);
    const takesAll = !infinite && !(along * across * this.basisSize < length);
    // About how many sites are within the distance of one.
    const near = takesAll ? length : along * Math.min(across, this.size[1] ?? 1) * this.basisSize;
    if (length * Math.floor(near / 2) > MAX_PAIRS)
      throw overLimit(op, `there are more than ${MAX_PAIRS} pairs. Limit them with within.`);
    const candidates = takesAll
      ? Array.from({ length }, (_, i) =>
          Array.from({ length: length - i - 1 }, (_, k) => [i, i + k + 1]),
        ).flat()
      : this.#along(hopsWithin(op, this.#geometry, radius)).map(({ sites }) => {
          const [i, j] = sites.toSorted((a, b) => a - b);
          return [wrapped(i, length), j + wrapped(i, length) - i];
        });
    const found = candidates.flatMap(([i, j]): Coupling[] => {
      const { vector, winding } = this.shortestWay(i, j);
      return Math.hypot(...vector) <= radius ? [{ sites: [i, j], winding }] : [];
    });
    return distinctPairs(found).sort(({ sites: a }, { sites: b }) => a[0] - b[0] || a[1] - b[1]);
  }

  /**
   * The momenta that fit the lattice if it is periodic, in one cell of the reciprocal lattice and with the last direction
   * fastest. Those of a ladder have 0 and π across it.
   */
  momenta(): [x: number, y: number][] {
    checkNoOptions("momenta", arguments);
    return this.twistedMomenta([]);
  }

  /**
   * The same for a wave that gains these phases on its way around each direction.
   *
   * @internal
   */
  twistedMomenta(twists: readonly number[]): [x: number, y: number][] {
    const duals = dualVectors(this.#periods);
    const counts = this.size.map((length, axis) =>
      Array.from({ length }, (_, n) => 2 * Math.PI * n + (twists[axis] ?? 0)),
    );
    return combinations(counts).flatMap((phases) => {
      const [x, y] = positionOf({ ...this.#geometry, vectors: duals, basis: [[0, 0]] }, phases, 0);
      return this.kind === "ladder" ? [0, Math.PI].map((across) => [x, across]) : [[x, y]];
    }) as [number, number][];
  }

  /** The translations that would take a site to itself, if all directions were periodic. */
  get #periods(): Point[] {
    const [[length, width], origin] = [this.size, { ...this.#geometry, basis: [[0, 0] as const] }];
    const cells = [
      [length, 0],
      [0 - this.#shift, width],
    ];
    return this.size.map((_, axis) => positionOf(origin, cells[axis], 0));
  }

  #renumbered(way: "to" | "from", i: number): number {
    const own = wrapped(i, this.length);
    return this.#order ? i - own + this.#order[way][own] : i;
  }

  #shell(op: string, { order = 1, direction }: NeighbourOptions): Hop[] {
    if (checkInteger(op, "order", order, 1) > MAX_ORDER)
      throw invalidArgument(op, "order", `at most ${MAX_ORDER}`, order);
    const { hops, lines } = shellOf(op, this.#geometry, order);
    if (direction === undefined) return hops;
    if (checkInteger(op, "direction", direction, 0) < lines.length) return lines[direction];
    throw invalidArgument(op, "direction", `from 0 to ${lines.length - 1}`, direction);
  }

  /** The bonds that some hops make from every site, but for those that leave the lattice. */
  #along(hops: readonly Hop[]): Coupling[] {
    const [length, width = 1] = this.size;
    const couplings: Coupling[] = [];
    for (let i = 0; i < this.length; i++) {
      const { cell, basis } = this.site(i);
      for (const { to, cells } of hops.filter(({ from }) => from === basis)) {
        const y = (cell[1] ?? 0) + (cells[1] ?? 0);
        const around = Math.floor(y / width);
        const x = cell[0] + cells[0] + around * this.#shift;
        const winding = [this.infinite ? 0 : Math.floor(x / length), around];
        if (winding.some((turns, axis) => turns !== 0 && !this.periodic[axis])) continue;
        const index = (x - winding[0] * length) * width + y - around * width;
        const j = this.#renumbered("from", index * this.basisSize + to);
        couplings.push({ sites: [i, j], winding: winding.slice(0, this.size.length) });
      }
    }
    return couplings;
  }
}

/**
 * A built-in lattice.
 *
 * @example
 * const cylinder = lattice("square", { size: [8, 4], periodic: [false, true] });
 * const terms = cylinder.neighbours().map(([i, j]) => [1, "Sz", i, "Sz", j]);
 */
export function lattice(kind: LatticeKind, options: LatticeOptions): Lattice;
/** The same, or a lattice with a unit cell of your own. */
export function lattice(kind: LatticeKind | UnitCell, options: LatticeOptions): Lattice;
export function lattice(kind: LatticeKind | UnitCell, options: LatticeOptions): Lattice {
  const op = "lattice";
  const name = latticeKinds.find((own) => own === kind);
  if (name === undefined && !isRecord(kind))
    throw new ModelError(
      "UNKNOWN_LATTICE",
      `${op}: there is no kind of lattice ${describe(kind)}. ${suggest(kind as string, latticeKinds)}`,
    );
  checkOptions(op, options, ["size", "periodic", "infinite", "shift", "order"], KEY_SYNONYMS);
  const geometry = name ? builtInGeometry(name) : geometryOf(op, kind as UnitCell);
  const { vectors } = geometry;
  const { size, periodic = vectors.map(() => false), infinite = false } = options;
  const { shift = 0, order = "columns" } = options;
  const expected = `a list with one for each direction: ${vectors.length} for ${name ? `a ${name}` : "this"} lattice`;
  for (const [key, list] of Object.entries({ size, periodic }))
    if (!Array.isArray(list) || list.length !== vectors.length)
      throw invalidArgument(op, key, expected, list);
  for (const cells of size) checkInteger(op, "each size", cells, 1);
  for (const flag of periodic) checkOptional(op, "each of periodic", flag, "boolean");
  checkOptional(op, "infinite", infinite, "boolean");
  if (infinite && periodic[0])
    throw invalidArgument(op, "periodic[0]", "false on an infinite lattice", true);
  if (!Number.isInteger(shift) || Math.abs(shift) > MAX_SHIFT)
    throw invalidArgument(op, "shift", `an integer from -${MAX_SHIFT} to ${MAX_SHIFT}`, shift);
  if (shift !== 0 && !periodic[1])
    throw invalidArgument(op, "shift", "0, unless the second direction is periodic", shift);
  const bravais = vectors.length === 1 ? "chain" : "square";
  return new Lattice(name ?? bravais, geometry, { size, periodic, infinite, shift, order });
}
