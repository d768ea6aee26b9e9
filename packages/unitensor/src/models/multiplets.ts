/** The multiplets among the states of a site, where the total spin is conserved. All spins and projections are doubled. */

import type { Complex } from "@unitensor/core-tensor";
import {
  asComplex,
  type LocalMatrix,
  minus,
  modulus,
  nonZeroEntries,
  scaled,
} from "../runtime/complex.js";
import { clebschGordan, projectionsOf } from "../symmetry/su2.js";
import type { SiteType } from "./site-types.js";

/** The spin of each state's multiplet, or nothing unless the states come multiplet by multiplet, with the standard `S+`. */
export function spinsOfStates({ states, quantities, operators }: SiteType): number[] | undefined {
  const projections = quantities.get("Sz")?.charges ?? states.map(() => 0);
  const spins: number[] = [];
  while (spins.length < states.length) {
    const [first, spin] = [spins.length, projections[spins.length]];
    if (spin < 0 || projectionsOf(spin).some((m, i) => projections[first + i] !== m))
      return undefined;
    spins.push(...Array(spin + 1).fill(spin));
  }
  const isStandard = (operators.get("S+") ?? []).every((row, bra) =>
    row.every((value, ket) => {
      const [j, m] = [spins[ket], projections[ket]];
      const expected = bra === ket - 1 ? Math.sqrt((j - m) * (j + m + 2)) / 2 : 0;
      return modulus(minus(value, asComplex(expected))) < 1e-9;
    }),
  );
  return isStandard ? spins : undefined;
}

/** An entry of an operator, between the members of the multiplets of operators before it and after it. */
export interface CoupledEntry {
  readonly left: number;
  readonly bra: number;
  readonly ket: number;
  readonly right: number;
  readonly value: Complex;
}

/** The entries with which an operator, which may be a tensor operator, turns a product of the spin `before` into one of `after`. */
export function coupledEntries(
  {
    matrix,
    members = [matrix],
  }: { readonly matrix: LocalMatrix; readonly members?: readonly LocalMatrix[] },
  before: number,
  after: number,
): CoupledEntry[] {
  const spin = members.length - 1;
  const entries: CoupledEntry[] = [];
  for (let left = 0; left <= before; left++)
    for (const [member, own] of members.entries()) {
      const [m, q] = [before - 2 * left, spin - 2 * member];
      const [factor, right] = [clebschGordan(before, m, spin, q, after), (after - m - q) >> 1];
      for (const { bra, ket, value } of factor === 0 ? [] : nonZeroEntries(own))
        entries.push({ left, bra, ket, right, value: scaled(value, factor) });
    }
  return entries;
}
