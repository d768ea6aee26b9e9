/** With the key `peps`, the lattice of a model file is the unit cell of the infinite plane. */
import { wrapped } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import {
  type Coupling,
  type CouplingOptions,
  Lattice,
  type LatticeSite,
  lattice,
} from "../../models/lattice.js";
import type { SiteOrder } from "../../models/site-order.js";
import { builtInGeometry, type Point } from "../../models/unit-cell.js";
import { checkCellSize, type Size } from "../../peps/cell.js";
import type { Reading } from "./schema.js";
import type { Source } from "./source.js";

const OP = "model";
/** Terms reach no further than the next cell, so that three cells to a row can number all that they touch. */
const CELLS_IN_ROW = 3;
const MEASURED = ["local", "correlations", "distance", "observables", "bondEnergies"];

const tooFar = (): ModelError =>
  new ModelError(
    "NOT_NEIGHBOURS",
    `${OP}: the term reaches too far. With peps, its sites must be first or second neighbours.`,
  );

/** Numbers the sites of the eight cells around it as if those lay on an infinite chain, so that terms are written and checked as there. */
export class PlaneCell extends Lattice {
  readonly #cylinder: Lattice;

  constructor(size: readonly number[], order: SiteOrder = "columns") {
    const options = { size, order, infinite: true, shift: 0 };
    const cylinder = lattice("square", { ...options, periodic: [false, true] });
    super("square", builtInGeometry("square"), { ...options, periodic: [false, false] });
    this.#cylinder = cylinder;
  }

  override site(i: number): LatticeSite {
    const own = wrapped(i, this.length);
    const cells = (i - own) / this.length;
    const down = Math.round(cells / CELLS_IN_ROW);
    const [x, y] = super.site(own).cell;
    const cell = [
      x + (cells - down * CELLS_IN_ROW) * this.size[0],
      y + down * this.size[1],
    ] as const;
    return { cell, basis: 0, position: cell };
  }

  override shortestWay(i: number, j: number): { vector: Point; winding: number[] } {
    const [from, to] = [i, j].map((own) => this.site(own).position);
    return { vector: [to[0] - from[0], to[1] - from[1]], winding: [] };
  }

  override couplings(options: CouplingOptions = {}): Coupling[] {
    const { order = 1, displacement = [] } = options;
    if (order > 2 || displacement.some((step) => Math.abs(step) > 1)) throw tooFar();
    return this.#cylinder.couplings(options).map(({ sites: [i, j], winding: [, down] }) => ({
      sites: [i, j + down * CELLS_IN_ROW * this.length],
      winding: [],
    }));
  }

  override pairsWithin(_: string, within: number): Coupling[] {
    if (within >= 2) throw tooFar();
    const orders = [1, 2].filter((order) => Math.sqrt(order) <= within * (1 + 1e-9));
    return orders.flatMap((order) => this.couplings({ order }));
  }
}

export const isPlane = (source: Source): boolean => source.at("peps") !== undefined;

/** Nothing if the file has a key that is not for the plane. `ofChains` are those of the other tasks. */
export function planeCellOf(
  { source, file }: Reading,
  ofChains: readonly string[],
): PlaneCell | undefined {
  const before = source.complaints;
  const refuse = (...path: string[]): undefined =>
    source.complain(
      path,
      `${path.join(".")} is not for the infinite plane. Remove it, or peps.`,
      "key",
    );
  for (const key of [...ofChains, "mpoTolerance"]) if (source.at(key) !== undefined) refuse(key);
  for (const [key, value] of Object.entries(file.measure ?? {}))
    if (value && !MEASURED.includes(key)) refuse("measure", key);
  for (const [k, entry] of (file.measure?.correlations ?? []).entries())
    if (!Array.isArray(entry) && entry.string !== undefined)
      source.complain(
        ["measure", "correlations", k],
        "with peps, a correlation can have no string.",
      );
  if (source.at("infinite") !== undefined && file.infinite === false)
    source.complain(["infinite"], "with peps, the plane is infinite. Remove this key.");

  const cell = "Give its unit cell, such as lattice: { kind: square, size: [2, 2] }.";
  if (source.at("length") !== undefined || source.at("lattice") === undefined)
    return source.complain(
      [source.at("length") === undefined ? "peps" : "length"],
      `peps is for the infinite square lattice, which has no length. ${cell}`,
    );
  if (file.lattice === undefined) return undefined;
  const { kind, size, order, periodic = [true], ...others } = file.lattice;
  if (kind !== "square")
    return source.complain(["lattice", "kind"], `peps is only for the square lattice. ${cell}`);
  for (const [key, value] of Object.entries(others))
    if (value !== undefined) refuse("lattice", key);
  if (periodic.includes(false))
    source.complain(
      ["lattice", "periodic"],
      "with peps, the cell repeats in both directions. Remove periodic.",
    );
  source.attempt(["lattice", "size"], () => checkCellSize(OP, size as unknown as Size));
  if (source.complaints > before) return undefined;
  return source.attempt(["lattice"], () => new PlaneCell(size, order));
}
