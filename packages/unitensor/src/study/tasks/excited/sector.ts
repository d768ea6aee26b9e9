import type { Chain } from "../../../models/chain.js";
import { addCharges, type Charge, chargeKey, zeroCharge } from "../../../symmetry/symmetry.js";

/** Counting gives up at so many charges on one bond, and leaves the refusal to the solver. */
const MAX_CHARGES = 1000;

/** For each bond, how far the sites on its right can move each charge, down or up as `pick` is min or max. */
function reachOf(moves: Charge[][], zero: Charge, pick: (...values: number[]) => number): Charge[] {
  const reach = [zero];
  for (const [i, site] of moves.toReversed().entries())
    reach.push(reach[i].map((sum, k) => sum + pick(0, ...site.map((move) => move[k]))));
  return reach.reverse();
}

/** The number of product states, or with SU(2) of multiplets, with the charge of `start`, where that is found to be at most `limit`. */
export function smallSectorSize(
  chain: Chain,
  start: readonly number[],
  limit: number,
): number | undefined {
  const { symmetries } = chain;
  const moves = start.map((state, i) => {
    const { charges } = chain.site(i);
    return charges.map((charge) => addCharges(symmetries, charge, charges[state], -1));
  });
  const zero = zeroCharge(symmetries);
  const [least, most] = [reachOf(moves, zero, Math.min), reachOf(moves, zero, Math.max)];
  let counts = new Map([[chargeKey(zero), { excess: zero, count: 1 }]]);
  let [size, filled] = [1, zero];
  for (const [i, site] of moves.entries()) {
    const canReturn = (value: number, k: number): boolean =>
      symmetries[k].modulus > 0 || (least[i + 1][k] <= -value && -value <= most[i + 1][k]);
    const next: typeof counts = new Map();
    for (const { excess: before, count } of counts.values())
      for (const [state, move] of site.entries()) {
        if (!chain.site(i).canFollow(addCharges(symmetries, filled, before), state)) continue;
        const excess = addCharges(symmetries, before, move);
        const key = chargeKey(excess);
        if (excess.every(canReturn))
          next.set(key, { excess, count: count + (next.get(key)?.count ?? 0) });
      }
    counts = next;
    filled = addCharges(symmetries, filled, chain.site(i).charges[start[i]]);
    // These are the states of the sector that agree with the start on all later sites.
    size = counts.get(chargeKey(zero))?.count ?? 0;
    if (size > limit || counts.size > MAX_CHARGES) return undefined;
  }
  return size;
}
