import { integersFrom } from "../runtime/lists.js";
import { combinations } from "../structure/blocks.js";
import type { Charge } from "../symmetry/symmetry.js";
import type { Chain } from "./chain.js";

/** Tells whether a charge holds an odd number of fermions, where the conserved quantities show that. */
export function fermionParityOf(chain: Chain): ((charge: Charge) => boolean) | undefined {
  const sites = integersFrom(0, chain.length - 1).map((i) => chain.site(i));
  return combinations(
    chain.symmetries.map(({ modulus: order }) => (order % 2 === 0 ? [0, 1] : [0])),
  )
    .map(
      (counts) => (charge: Charge) =>
        charge.reduce((sum, part, k) => sum + counts[k] * part, 0) % 2 !== 0,
    )
    .find((isOdd) =>
      sites.every((site) =>
        site.charges.every((charge, state) => isOdd(charge) === site.parity(state) < 0),
      ),
    );
}
