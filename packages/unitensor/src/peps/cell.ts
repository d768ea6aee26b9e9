/** The geometry of a rectangular unit cell. Sides are numbered clockwise from the top, so that one formula serves all four. */
import { check, invalid, type Rule } from "./checks.js";

/** A site of the plane. x grows to the right, and y downwards. */
export type Position = readonly [x: number, y: number];
export type Size = readonly [width: number, height: number];
/** One value for all sites of a unit cell, or its rows from the top down. */
export type Rows<Value> = Value | readonly (readonly Value[])[];

/** The leg of a site's tensor on each side. */
const SIDES = ["up", "right", "down", "left"];
const STEPS: readonly Position[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
/** The order of the axes of a dense tensor. */
export const LEGS: readonly string[] = ["up", "left", "down", "right"];
/** The legs of a state's tensor, in the order of a dense one. */
export const STATE_LEGS: readonly string[] = ["site", ...LEGS];
const MAX_CELL_SITES = 64;

export const wrapped = (i: number, length: number): number => ((i % length) + length) % length;
export const legOn = (side: number): string => SIDES[wrapped(side, 4)];
/** The legs in clockwise order, beginning on a side. */
export const legsFrom = (side: number): string[] => SIDES.map((_, k) => legOn(side + k));

/** The site that lies `count` steps towards a side. */
export function moved([x, y]: Position, side: number, count = 1): Position {
  const [right, down] = STEPS[wrapped(side, 4)];
  return [x + count * right, y + count * down];
}

export const positionRule: Rule = [
  "two integers, as [x, y]",
  (value) => Array.isArray(value) && value.length === 2 && [...value].every(Number.isSafeInteger),
];

/** Row by row. */
export const positionsIn = ([width, height]: Size): Position[] =>
  Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);

/** The place in `positionsIn` of the site of the cell of which this one is a copy. */
export const indexIn = ([width, height]: Size, [x, y]: Position): number =>
  wrapped(y, height) * width + wrapped(x, width);

export const rowsOf = <Value>([width, height]: Size, values: readonly Value[]): Value[][] =>
  Array.from({ length: height }, (_, y) => values.slice(y * width, (y + 1) * width));

/** The smallest rectangle that holds some sites. */
export function rectangleOf(sites: readonly Position[]): { origin: Position; size: Size } {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((extreme) => extreme(...sites.map((at) => at[axis]))),
  );
  return { origin: [left, top], size: [right - left + 1, bottom - top + 1] };
}

/** The same sites, moved by whole cells so that the first lies in the cell. */
export function intoCell([width, height]: Size, sites: readonly Position[]): Position[] {
  const [[left, top]] = sites;
  return sites.map(([x, y]) => [x - left + wrapped(left, width), y - top + wrapped(top, height)]);
}

export function checkCellSize(op: string, size: Size): void {
  check(op, "the size", size, [
    `[width, height], with at least one site and at most ${MAX_CELL_SITES}`,
    () => positionRule[1](size) && Math.min(...size) > 0 && size[0] * size[1] <= MAX_CELL_SITES,
  ]);
}

/** The value of each site, row by row. */
export function valuesIn<Value>(op: string, name: string, size: Size, rows: Rows<Value>): Value[] {
  if (!Array.isArray(rows)) return positionsIn(size).map(() => rows as Value);
  const [width, height] = size;
  if (
    rows.length === height &&
    [...rows].every((row) => Array.isArray(row) && row.length === width)
  )
    return rows.flatMap((row) => [...row]);
  throw invalid(
    op,
    `${name} must be one for all sites, or a list of the cell's ${height} rows with ${width} in each.`,
  );
}
