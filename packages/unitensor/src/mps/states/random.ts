/** Random states with a given total charge. */
import { describe } from "@unitensor/core-storage/validation";
import { cpu, type DType } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { Bond } from "../../structure/bond.js";
import { addCharges, type Charge, chargeKey, zeroCharge } from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { MPS_LEGS } from "./canonical.js";

/** The most charges on a bond. Those further from an even filling are left out. */
const MAX_SECTORS = 200;

/** A charge on a bond, with its share of the product states on one side. */
type Counts = Map<number | string, { readonly charge: Charge; share: number }>;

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

/** The counts one site further, in the direction of `sign`, for the charges that `choose` keeps. */
function step(
  chain: Chain,
  site: number,
  counts: Counts,
  sign: number,
  choose: (charges: Charge[]) => Charge[],
): Counts {
  const reached: Counts = new Map();
  for (const { charge: before, share } of counts.values()) {
    for (const added of chain.site(site).charges) {
      const charge = addCharges(chain.symmetries, before, added, sign);
      reached.set(chargeKey(charge), {
        charge,
        share: share + (reached.get(chargeKey(charge))?.share ?? 0),
      });
    }
  }
  const kept = choose([...reached.values()].map(({ charge }) => charge)).flatMap(
    (charge) => reached.get(chargeKey(charge)) ?? [],
  );
  const sum = kept.reduce((total, { share }) => total + share, 0);
  return new Map(
    kept.map(({ charge, share }) => [chargeKey(charge), { charge, share: share / sum }]),
  );
}

/** The incoming bonds, on which each charge has room in proportion to the product states that pass it. */
function bondsFor(op: string, chain: Chain, total: Charge, maxDim: number): Bond[] {
  const { symmetries, length } = chain;
  const only = (charge: Charge): Counts => new Map([[chargeKey(charge), { charge, share: 1 }]]);
  const even = evenFilling(chain, total);
  const fromLeft = [only(zeroCharge(symmetries))];
  for (let site = 0; site < length; site++) {
    const offset = (charge: Charge): number =>
      Math.hypot(
        ...charge.map((value, k) => (symmetries[k].modulus === 0 ? value - even[site + 1][k] : 0)),
      );
    fromLeft.push(
      step(chain, site, fromLeft[site], 1, (charges) =>
        charges.sort((a, b) => offset(a) - offset(b)).slice(0, MAX_SECTORS),
      ),
    );
  }
  if (!fromLeft[length].has(chargeKey(total))) {
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: no state of ${chain} has the charge ${describe(total)}. The charge of Sz is twice the spin.`,
    );
  }
  const fromRight: Counts[] = [];
  fromRight[length] = only(total);
  for (let site = length - 1; site >= 0; site--)
    fromRight[site] = step(chain, site, fromRight[site + 1], -1, (charges) =>
      charges.filter((charge) => fromLeft[site].has(chargeKey(charge))),
    );
  return fromRight.map((counts, i) => {
    const weights = Array.from(
      counts,
      ([key, { share }]) => share * (fromLeft[i].get(key)?.share ?? 0),
    );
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
  options: { charge: Charge; maxDim: number; seed: number; dtype: DType },
): UniTensor[] {
  const { charge, maxDim, seed, dtype } = options;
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
