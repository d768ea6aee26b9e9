import { SU2 } from "../index.js";
import { type Chain, type SiteKind, type SitesOptions, sites } from "../mps/index.js";
import { checkCellSize, indexIn, type Position, positionsIn, type Size } from "./cell.js";
import { check, checkOptions, invalid, renamed, shown } from "./checks.js";

const FERMIONIC: readonly SiteKind[] = ["fermion", "electron", "t-J"];
/** From a site to its first and its second neighbours, so that each pair comes once. */
const HOPS: readonly (readonly Position[])[] = [
  [
    [1, 0],
    [0, 1],
  ],
  [
    [1, 1],
    [-1, 1],
  ],
];

/** The infinite square lattice, as a rectangular unit cell of sites. Made by {@link plane}. */
export class Plane {
  readonly size: Size;
  /** The sites of the cell, row by row. It has their states, bonds and operators. */
  readonly chain: Chain;
  readonly #kinds: readonly SiteKind[];
  readonly #nMax: number | undefined;

  /** @internal */
  constructor(size: Size, chain: Chain, kinds: readonly SiteKind[], nMax?: number) {
    this.size = Object.freeze([...size]);
    this.chain = chain;
    this.#kinds = structuredClone(kinds);
    this.#nMax = nMax;
    Object.freeze(this);
  }

  /** Those of the cell, row by row. */
  get positions(): Position[] {
    return positionsIn(this.size);
  }

  /** The pairs of first neighbours of one cell, or with `order: 2` its diagonals. The second site may lie in another cell. */
  neighbours(options: { readonly order?: 1 | 2 } = {}): [Position, Position][] {
    checkOptions("neighbours", options, {
      order: ["1 or 2", (value) => value === 1 || value === 2],
    });
    return this.positions.flatMap(([x, y]) =>
      HOPS[(options.order ?? 1) - 1].map(([right, down]): [Position, Position] => [
        [x, y],
        [x + right, y + down],
      ]),
    );
  }

  /**
   * A chain of these sites that conserves nothing, on which their terms can be multiplied out.
   *
   * @internal
   */
  chainOn(positions: readonly Position[]): Chain {
    const kinds = positions.map((at) => this.#kinds[indexIn(this.size, at) % this.#kinds.length]);
    return sites(kinds, kinds.length, { nMax: kinds.includes("boson") ? this.#nMax : undefined });
  }
}

export function checkPlane(op: string, given: Plane): void {
  check(op, "the plane", given, ["made by plane()", (value) => value instanceof Plane]);
}

/**
 * The plane with a unit cell of `[width, height]` sites. A list of kinds is repeated to fill the cell, row by row.
 *
 * @throws {ArgumentError} For fermionic sites, and for the total spin `"S"`.
 * @example
 * plane("spin-1/2", [2, 2], { conserve: ["Sz"] });
 */
export function plane(
  kind: SiteKind | readonly SiteKind[],
  size: Size,
  options: SitesOptions = {},
): Plane {
  const op = "plane";
  checkCellSize(op, size);
  const chain = renamed(op, () => sites(kind, size[0] * size[1], options));
  const kinds: SiteKind[] = [kind].flat();
  const fermion = kinds.findIndex((own) =>
    typeof own === "string" ? FERMIONIC.includes(own) : own.odd?.length,
  );
  if (fermion >= 0)
    throw invalid(
      op,
      `the site ${shown(chain.kind(fermion))} is fermionic, but the plane takes only spins and bosons. Solve fermions on a cylinder.`,
    );
  if (chain.symmetries.includes(SU2))
    throw invalid(op, "the plane cannot conserve the total spin S. Conserve Sz, or nothing.");
  return new Plane(size, chain, kinds, options.nMax);
}
