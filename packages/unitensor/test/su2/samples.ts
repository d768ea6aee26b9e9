// The values in data/version-2. Those files were written once, by `save`, and must never be rewritten.
import { bond, FermionNumber, SU2, UniTensor } from "unitensor";
import { arange } from "unitensor/core";
import { InfiniteMps, Mpo, Mps, sites } from "unitensor/mps";
import { heisenberg } from "../mps/models.ts";

export function samples() {
  const sectors = [
    [1, 1],
    [0, 0],
    [1, 1],
    [0, 2],
  ].map((charge) => ({ charge, dim: 1 }));
  const leg = bond({ direction: "in", symmetries: [FermionNumber, SU2], sectors });
  const legs = {
    labels: [..."abcde"],
    bonds: [leg, leg.flip(), leg, leg, leg.flip()],
    charge: [1, 0],
    tolerance: Infinity,
  };
  const dense = arange(8 ** 5)
    .div(8 ** 5)
    .reshape([8, 8, 8, 8, 8]);
  const half = { ...legs, labels: [..."abcd"], bonds: legs.bonds.slice(0, 4), charge: [0, 0] };
  const chain = sites("spin-1", 4, { conserve: ["S"] });
  const mpo = Mpo.fromTerms(chain, heisenberg(4));
  return {
    trees: UniTensor.from(dense.mul(dense).mul({ re: 1, im: -0.5 }), { ...legs, charge: [0, 0] }),
    fused: UniTensor.from(dense.slice(3), half).fuse(["c", "a", "b"], "cab"),
    mpo,
    mps: Mps.inSector(chain, { S: 1 }).apply(mpo),
    "infinite-mps": InfiniteMps.inSector(sites("spin-1", 1, { conserve: ["S"] }), { S: 0 }),
  };
}
