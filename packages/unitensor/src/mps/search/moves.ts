/** The ways in which an operator on one site can change its state. */

import type { Chain } from "../../models/chain.js";
import type { Site } from "../../models/site.js";
import { cached } from "../../runtime/memo.js";
import { clebschGordan, projectionsOf } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  compareLists,
  isZeroCharge,
  negatedCharge,
  withSpin,
} from "../../symmetry/symmetry.js";

/** Electrons have four: one of either spin, a spin flip and a pair. */
const MAX_HOPS = 4;
/** A move joins a state to this many of the following ones, which keeps the operators of a large site sparse. */
const MAX_DISTANCE = 3;

/** The changes that add one charge, and are all fermionic or all not. It also stands for their reverse. */
export interface Move {
  readonly charge: Charge;
  readonly isOdd: boolean;
  /** With SU(2), it is a tensor operator of this doubled spin. */
  readonly spin: number;
  /** On each kind of site, the states that it leads to and from. Those are the first of their multiplets. */
  readonly pairs: Map<Site, [bra: number, ket: number][]>;
}

/** The entries of one pair of a move. Each belongs to a `member` of the tensor operator. */
export function entriesOfPair(
  { spins, projections }: Site,
  { spin }: Move,
  [to, from]: readonly number[],
): { member: number; bra: number; ket: number; value: number }[] {
  return projectionsOf(spin).flatMap((q, member) =>
    projectionsOf(spins[from]).flatMap((m, i) => {
      const value = clebschGordan(spins[from], m, spin, q, spins[to]);
      return value === 0
        ? []
        : { member, bra: to + (projections[to] - m - q) / 2, ket: from + i, value };
    }),
  );
}

/** `fields` keep the charge of a site. `hops` change it, and are the most frequent that are no multiple of another. */
export function movesOf(chain: Chain): { fields: Move[]; hops: Move[] } {
  const { symmetries, length } = chain;
  const found = new Map<string, Move>();
  for (const site of new Set(Array.from({ length }, (_, i) => chain.site(i))))
    for (const [a, own] of site.charges.entries())
      for (let b = Math.max(0, a - MAX_DISTANCE); b <= a; b++) {
        const { spins, projections } = site;
        // Within a multiplet, the spin itself is a move.
        const spin = a === b ? 2 : Math.abs(spins[a] - spins[b]);
        if (projections[a] < spins[a] || projections[b] < spins[b] || (a === b && spins[a] === 0))
          continue;
        const change = withSpin(symmetries, addCharges(symmetries, own, site.charges[b], -1), spin);
        const reverse = negatedCharge(symmetries, change);
        const rises = compareLists(change, reverse) >= 0;
        const [charge, isOdd] = [rises ? change : reverse, site.parity(a) !== site.parity(b)];
        const { pairs } = cached(found, `${charge} ${isOdd}`, () => ({
          charge,
          isOdd,
          spin,
          pairs: new Map(),
        }));
        cached(pairs, site, () => []).push(rises ? [a, b] : [b, a]);
      }
  const countOf = ({ pairs }: Move): number => [...pairs.values()].flat().length;
  const moves = [...found.values()].sort((a, b) => countOf(b) - countOf(a));
  const isMultiple = ({ charge }: Move, k: number): boolean =>
    moves
      .slice(0, k)
      .some((other) =>
        [2, 3].some((times) => isZeroCharge(addCharges(symmetries, charge, other.charge, -times))),
      );
  const hops = moves.filter((move, k) => !isZeroCharge(move.charge) && !isMultiple(move, k));
  return {
    fields: moves.filter(({ charge }) => isZeroCharge(charge)),
    hops: hops.slice(0, MAX_HOPS),
  };
}
