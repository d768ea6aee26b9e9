/** Random states with a given total charge. */

import { describe } from "@unitensor/core-storage/validation";
import { cpu, type DType } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { Bond } from "../../structure/bond.js";
import { type Charge, hasSpin, spinOf } from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { MPS_LEGS } from "./canonical.js";
import { fillingsOf } from "./fillings.js";

/** The incoming bonds, on which each charge has room in proportion to the product states that pass it. */
function bondsFor(op: string, chain: Chain, total: Charge, maxDim: number): Bond[] {
  const bonds = fillingsOf(chain, total);
  if (bonds === undefined)
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: no state of ${chain} has the charge ${describe(total)}. The charge of ${hasSpin(chain.symmetries) ? "S" : "Sz"} is twice the spin.`,
    );
  return bonds.map((fillings, i) => {
    const weights = fillings.map(({ shares }) => shares.left * shares.right);
    const sum = weights.reduce((all, weight) => all + weight) || 1;
    const room = (i === 0 || i === chain.length ? 0 : maxDim) / sum;
    const sectors = fillings.map(({ charge }, k) => ({
      charge,
      dim: Math.max(
        1,
        Math.ceil((room * weights[k]) / (spinOf(chain.symmetries, charge) + 1) - 1e-9),
      ),
    }));
    return new Bond("in", chain.symmetries, sectors);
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
