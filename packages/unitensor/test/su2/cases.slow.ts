import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { byEachMethod } from "../mps/reference-cases.ts";
import { checkSector, sectors } from "./cases.ts";

test.each(byEachMethod(sectors))("$name, by $method", checkSector);

test.each([
  ["spin-2", [1, 1]],
  ["spin-3/2", [0.9, 1.1]],
  ["spin-3/2", [1.1, 0.9]],
])(
  "the infinite %s chain with the couplings %j has the entropy that Sz gives it",
  async (kind, couplings) => {
    const terms = couplings.map((weight, i) => [weight, "S", i, "S", i + 1]);
    const entropies = [];
    for (const name of ["S", "Sz"]) {
      const cell = sites(kind, 2, { conserve: [name] });
      const start = InfiniteMps.inSector(cell, { [name]: 0 });
      const { state, warnings } = await idmrg(InfiniteMpo.fromTerms(cell, terms), start, {
        truncate: { maxDim: 100 },
      });
      expect(warnings).toEqual([]);
      entropies.push(state.entropy(0));
    }
    expect(entropies[0]).toBeCloseTo(entropies[1], 1);
  },
);
