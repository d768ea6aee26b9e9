/** The sites j from which a spectral function is taken. */

import { integersFrom } from "../../../runtime/lists.js";
import type { Setting } from "../../file/schema.js";
import type { WrittenOperator } from "../../file/term-schema.js";

/** A site that stands for all of its kind, with their share of the sites. */
export interface SourceSite {
  readonly site: number;
  readonly weight: number;
}

/**
 * One for each kind of site and each position in the unit cell that has the operator, but the legs of a ladder are alike.
 * Each is the nearest to the middle of the lattice, and of several the last. The nearest of all comes first.
 */
export function sourcesOf({ chain, lattice }: Setting, operator: WrittenOperator): SourceSite[] {
  const all = integersFrom(0, chain.length - 1);
  const positions = all.map((i) => lattice.site(i).position);
  const [x, y] = [0, 1].map(
    (axis) => positions.reduce((sum, own) => sum + own[axis], 0) / chain.length,
  );
  // Rounding lets sites that are equally far be so.
  const distances = positions.map(([a, b]) => Math.round(1e9 * Math.hypot(a - x, b - y)));
  const having = all
    .filter((i) => chain.hasOperator(operator, i))
    .sort((i, j) => distances[i] - distances[j] || j - i);
  const areAlike = (i: number, j: number): boolean =>
    chain.site(i) === chain.site(j) &&
    (lattice.kind === "ladder" || lattice.site(i).basis === lattice.site(j).basis);
  const kinds: number[][] = [];
  for (const i of having)
    (kinds.find(([j]) => areAlike(i, j)) ?? kinds[kinds.push([]) - 1]).push(i);
  return kinds.map((own) => ({ site: own[0], weight: own.length / having.length }));
}
