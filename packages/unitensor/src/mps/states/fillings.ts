/** The ways in which a total charge can be spread over a chain. With SU(2), fusion paths take the place of product states. */

import { cpu, random, scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import type { Extent } from "../../models/terms.js";
import { cached } from "../../runtime/memo.js";
import { addCharges, type Charge, chargeKey, zeroCharge } from "../../symmetry/symmetry.js";

/** The most charges on a bond. Those further from an even filling are left out. */
const MAX_CHARGES = 200;
/** A long chain gets fewer, to bound the memory. */
const [MIN_CHARGES, MAX_FILLINGS] = [16, 100_000];

/** The charge of the sites on the left of a bond. */
export interface Filling {
  readonly charge: Charge;
  /** How far each of its numbers is from an even filling, and the norm of that. */
  readonly offsets: readonly number[];
  readonly distance: number;
  /** Its shares of the product states on the left and on the right. */
  readonly shares: { left: number; right: number };
  /** By state of the next site. It has holes where no product state has the total. */
  readonly next: (Filling | undefined)[];
}

/** For each bond, the ends too, the fillings that product states of one total charge pass, from the most even on. */
export type Fillings = readonly (readonly Filling[])[];

/** For each bond, the charge of the sites on its left, were the total spread evenly. */
function evenFilling(chain: Chain, total: Charge): number[][] {
  const sums = (pick: (...values: number[]) => number): number[][] => {
    const bonds = [[...zeroCharge(chain.symmetries)]];
    for (let i = 0; i < chain.length; i++)
      bonds.push(
        bonds[i].map((sum, k) => sum + pick(...chain.site(i).charges.map((charge) => charge[k]))),
      );
    return bonds;
  };
  const [least, most] = [sums(Math.min), sums(Math.max)];
  const [low, high] = [least[chain.length], most[chain.length]];
  return least.map((charge, i) =>
    charge.map(
      (value, k) => value + ((most[i][k] - value) * (total[k] - low[k])) / (high[k] - low[k] || 1),
    ),
  );
}

function normalise(fillings: readonly Filling[], side: "left" | "right"): void {
  const sum = fillings.reduce((total, { shares }) => total + shares[side], 0);
  for (const { shares } of fillings) shares[side] /= sum;
}

/** Nothing if no product state has the `total` charge. On an infinite chain, a fusion path may begin at any spin. */
export function fillingsOf(
  chain: Chain,
  total: Charge,
  extent: Extent = "finite",
  most = MAX_CHARGES,
): Fillings | undefined {
  const { symmetries, length } = chain;
  const even = evenFilling(chain, total);
  const fillingAt = (bond: number, charge: Charge, left = 0): Filling => {
    const offsets = charge.map((own, k) => (symmetries[k].modulus === 0 ? own - even[bond][k] : 0));
    return {
      charge,
      offsets,
      distance: Math.hypot(...offsets),
      shares: { left, right: 0 },
      next: [],
    };
  };
  const bonds = [[fillingAt(0, zeroCharge(symmetries), 1)]];
  for (let site = 0; site < length; site++) {
    const reached = new Map<number | string, Filling>();
    for (const { charge: before, shares, next } of bonds[site])
      for (const [state, added] of chain.site(site).charges.entries()) {
        if (extent === "finite" && !chain.site(site).canFollow(before, state)) {
          next.push(undefined);
          continue;
        }
        const charge = addCharges(symmetries, before, added);
        const after = cached(reached, chargeKey(charge), () => fillingAt(site + 1, charge));
        after.shares.left += shares.left;
        next.push(after);
      }
    bonds.push([...reached.values()].sort((a, b) => a.distance - b.distance).slice(0, most));
    normalise(bonds[site + 1], "left");
  }
  bonds[length] = bonds[length].filter(({ charge }) => chargeKey(charge) === chargeKey(total));
  if (bonds[length].length === 0) return undefined;
  bonds[length][0].shares.right = 1;
  for (let site = length - 1; site >= 0; site--) {
    const open = new Set(bonds[site + 1]);
    for (const { shares, next } of bonds[site])
      for (const [state, after] of next.entries())
        if (after && open.has(after)) shares.right += after.shares.right;
        else next[state] = undefined;
    bonds[site] = bonds[site].filter(({ next }) => next.some(Boolean));
    normalise(bonds[site], "right");
  }
  return bonds;
}

/** `fillingsOf`, in memory that hardly grows with the length. */
export function nearlyEvenFillings(
  chain: Chain,
  total: Charge,
  extent?: Extent,
): Fillings | undefined {
  const share = Math.floor(MAX_FILLINGS / chain.length);
  return fillingsOf(chain, total, extent, Math.min(MAX_CHARGES, Math.max(MIN_CHARGES, share)));
}

/** The state of each site on the path that always takes the filling of the least `cost`. */
export function pathThrough(
  bonds: Fillings,
  cost: (filling: Filling, site: number, state: number) => number,
): number[] {
  let [filling] = bonds[0];
  return bonds.slice(1).map((_, site) => {
    const costs = filling.next.map((after, state) => after && cost(after, site, state));
    const state = costs.indexOf(Math.min(...costs.filter((own) => own !== undefined)));
    filling = filling.next[state] as Filling;
    return state;
  });
}

/** The state of each site on a random path. Each path is as likely. */
export function randomPath(bonds: Fillings, seed: number): number[] {
  const most = bonds.reduce((dim, [{ next }]) => Math.max(dim, next.length), 1);
  const draws = scope(() =>
    random.uniform([bonds.length, most], { seed, dtype: "float64", device: cpu }).toArray(),
  ) as number[][];
  // Of several exponential waiting times, each is the first in proportion to its rate.
  return pathThrough(
    bonds,
    ({ shares }, site, state) => -Math.log(draws[site][state]) / shares.right,
  );
}
