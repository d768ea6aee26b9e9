/** The order in which a chain runs through the sites of a lattice. */

import { invalidArgument } from "@unitensor/core-storage/validation";
import { compareLists } from "../symmetry/symmetry.js";

/** A site's cell, its place in that, and the number of cells along each direction. */
type Rank = (x: number, y: number, basis: number, size: readonly number[]) => number[];

/** Sites are sorted by these lists. */
const ranks = {
  columns: (x, y, basis) => [x, y, basis],
  snake: (x, y, basis) => (x % 2 === 0 ? [x, y, basis] : [x, -y, -basis]),
  rows: (x, y, basis) => [y, basis, x],
  folded: (x, y, basis, [length]) => [Math.min(x, length - 1 - x), x, y, basis],
} satisfies Record<string, Rank>;

/** A name, or for each site of the chain the number that it has in the order `"columns"`. */
export type SiteOrder = keyof typeof ranks | readonly number[];
export const siteOrders = Object.keys(ranks) as (keyof typeof ranks)[];

/** For each site of the chain, its number in the order `"columns"`. A cell has so many `places`. */
export function numbersIn(
  op: string,
  order: SiteOrder,
  size: readonly number[],
  places: number,
): number[] {
  const [length, width = 1] = size;
  const all = Array.from({ length: length * width * places }, (_, i) => i);
  if (typeof order === "string" && siteOrders.includes(order)) {
    const keys = all.map((i) => {
      const cell = Math.floor(i / places);
      return ranks[order](Math.floor(cell / width), cell % width, i % places, size);
    });
    return all.sort((a, b) => compareLists(keys[a], keys[b]));
  }
  const given = new Set(Array.isArray(order) && order.length === all.length ? order : []);
  if (all.every((i) => given.has(i))) return [...given];
  const expected = `one of ${siteOrders.join(", ")}, or a list with each number from 0 to ${all.length - 1} once`;
  throw invalidArgument(op, "order", expected, order);
}
