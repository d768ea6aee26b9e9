/** From the numbered sites of a model file to the positions of the plane. */
import type { Lattice } from "../../../models/lattice.js";
import type { Product } from "../../../models/terms.js";
import { type Position, positionsIn, rowsOf, type Size } from "../../../peps/cell.js";
import { isOdd, Peps } from "../../../peps/peps.js";
import { type Plane, plane } from "../../../peps/plane.js";
import type { PlaneTerm } from "../../../peps/terms.js";
import { integersFrom } from "../../../runtime/lists.js";
import type { Setting } from "../../file/schema.js";
import type { PepsFile } from "./schema.js";

export const positionOf = (lattice: Lattice, site: number): Position => lattice.site(site).position;

/** The number of each site of the cell, row by row. */
function numbersOf(lattice: Lattice): number[] {
  const positions = integersFrom(0, lattice.length - 1).map((i) => String(positionOf(lattice, i)));
  return positionsIn(lattice.size as Size).map((at) => positions.indexOf(String(at)));
}

export function planeOf({ chain, lattice }: Setting): Plane {
  const { site, conserve, nMax } = chain.description;
  const pattern = [site].flat();
  const kinds = numbersOf(lattice).map((i) => pattern[i % pattern.length]);
  return plane(kinds, lattice.size as Size, { conserve, nMax });
}

export const planeTerms = (lattice: Lattice, products: readonly Product[]): PlaneTerm[] =>
  products.map(({ coefficient, factors }) => [
    coefficient,
    ...factors.flatMap(({ matrix, site }) => [matrix, positionOf(lattice, site)]),
  ]);

/** Without a `state`, each site has its first state, or in a cell that can hold a checkerboard, its first or its last. */
export function productOf(
  { chain, lattice, state = [] }: Setting,
  cell: Plane,
  { symmetry, rotateSublattice }: PepsFile,
): Peps {
  const alternates = !symmetry && !rotateSublattice && cell.size.every((side) => side % 2 === 0);
  const states = numbersOf(lattice).map(
    (i) =>
      state[i] ?? chain.site(i).states.at(alternates && isOdd(positionOf(lattice, i)) ? -1 : 0),
  );
  return Peps.product(cell, rowsOf(cell.size, states), { symmetry, rotateSublattice });
}
