// The values in data/version-1. Those files were written once, by `save`, and must never be rewritten.
import { bond, FermionParity, U1, UniTensor } from "unitensor";
import { arange, tensor } from "unitensor/core";
import { Mpo, Mps, sites } from "unitensor/mps";
import { heisenberg } from "./mps/models.ts";

export function samples() {
  const sectors = [
    [1, 1, 2],
    [0, 0, 1],
    [1, 1, 1],
    [-1, 1, 1],
  ].map(([n, parity, dim]) => ({ charge: [n, parity], dim }));
  const leg = bond({ direction: "in", symmetries: [U1, FermionParity], sectors });
  const legs = {
    labels: ["a", "b", "ψ", "d"],
    bonds: [leg, leg.flip(), leg, leg.flip()],
    charge: [1, 1],
  };
  const counting = arange(625).reshape([5, 5, 5, 5]).mul({ re: 1, im: -0.5 });
  const chain = sites("spin-1", 3, { conserve: ["Sz"] });
  return {
    fermionic: UniTensor.from(counting, { ...legs, tolerance: 1e9 }),
    fused: UniTensor.from(counting, { ...legs, tolerance: 1e9 })
      .fuse(["a", "b"], "ab")
      .dagger(),
    diagonal: UniTensor.diagonal(arange(5, { dtype: "float32" }), {
      labels: ["l", "r"],
      bond: leg,
    }),
    dense: UniTensor.from(tensor([[1n, 2n, 2n ** 62n]]), { labels: ["i", "j"] }),
    mps: Mps.product(chain, ["up", "0", "up"]),
    mpo: Mpo.fromTerms(chain, heisenberg(3)),
  };
}

export const isDiagonal = (t) => String(t).split("\n")[0].includes("diagonal");
