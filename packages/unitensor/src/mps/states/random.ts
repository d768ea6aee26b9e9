/** Random states with a given total charge. */
import { describe } from "@unitensor/core-storage/validation";
import { cpu, type DType } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { cached } from "../../runtime/memo.js";
import { Bond } from "../../structure/bond.js";
import { addCharges, type Charge, chargeKey, zeroCharge } from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { MPS_LEGS } from "./canonical.js";

/** The most charges on a bond. Those further from an even filling are left out. */
const MAX_SECTORS = 200;

/** A charge on a bond, with its share of the product states on one side. */
type Count = { readonly charge: Charge; share: number };
type Counts = Map<number | string, Count>;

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

/** The charges that one more site leads to, in the direction of `sign`. Their shares are not normalised. */
function step(chain: Chain, site: number, counts: Counts, sign: number): Count[] {
  const reached: Counts = new Map();
  for (const { charge: before, share } of counts.values()) {
    for (const added of chain.site(site).charges) {
      const charge = addCharges(chain.symmetries, before, added, sign);
      cached(reached, chargeKey(charge), () => ({ charge, share: 0 })).share += share;
    }
  }
  return [...reached.values()];
}

function normalised(kept: readonly Count[]): Counts {
  const sum = kept.reduce((total, { share }) => total + share, 0);
  return new Map(
    kept.map(({ charge, share }) => [chargeKey(charge), { charge, share: share / sum }]),
  );
}

/** The incoming bonds, on which each charge has room in proportion to the product states that pass it. */
function bondsFor(op: string, chain: Chain, total: Charge, maxDim: number): Bond[] {
  const { symmetries, length } = chain;
  const even = evenFilling(chain, total);
  const fromLeft = [normalised([{ charge: zeroCharge(symmetries), share: 1 }])];
  for (let site = 0; site < length; site++) {
    const offset = ({ charge }: Count): number =>
      Math.hypot(
        ...charge.map((value, k) => (symmetries[k].modulus === 0 ? value - even[site + 1][k] : 0)),
      );
    const reached = step(chain, site, fromLeft[site], 1).sort((a, b) => offset(a) - offset(b));
    fromLeft.push(normalised(reached.slice(0, MAX_SECTORS)));
  }
  if (!fromLeft[length].has(chargeKey(total))) {
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: no state of ${chain} has the charge ${describe(total)}. The charge of Sz is twice the spin.`,
    );
  }
  const fromRight: Counts[] = [];
  fromRight[length] = normalised([{ charge: total, share: 1 }]);
  for (let site = length - 1; site >= 0; site--) {
    const isReachable = ({ charge }: Count): boolean => fromLeft[site].has(chargeKey(charge));
    fromRight[site] = normalised(step(chain, site, fromRight[site + 1], -1).filter(isReachable));
  }
  return fromRight.map((counts, i) => {
    const weights = [...counts].map(([key, own]) => own.share * (fromLeft[i].get(key)?.share ?? 0));
    const room =
      (i === 0 || i === length ? 0 : maxDim) / (weights.reduce((sum, weight) => sum + weight) || 1);
    const sectors = [...counts.values()].map(({ charge }, k) => ({
      charge,
      dim: Math.max(1, Math.ceil(room * weights[k] - 1e-9)),
    }));
    return new Bond("in", symmetries, sectors);
  });
}

/** On the CPU, and with bonds that are still to be truncated to `maxDim`. */
export function randomTensors(
  op: string,
  chain: Chain,
  { charge, maxDim, seed, dtype }: { charge: Charge; maxDim: number; seed: number; dtype: DType },
): UniTensor[] {
  const bonds = bondsFor(op, chain, charge, maxDim);
  return bonds.slice(1).map((right, i) =>
    UniTensor.random({
      labels: Object.keys(MPS_LEGS),
      bonds: [bonds[i], chain.bond(i), right.flip()],
      seed: (seed * 2 ** 17 + i) % Number.MAX_SAFE_INTEGER,
      dtype,
      device: cpu,
    }),
  );
}
