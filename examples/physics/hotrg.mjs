// ln Z of the square-lattice Ising model by the higher-order tensor renormalisation group, and the
// energy as its derivative. Usage: node hotrg.mjs [BETA] [BOND_DIMENSION]
import { bond, contract, eigh, grad, UniTensor, Zn } from "unitensor";
import { cosh, log, sinh, stack, tensor } from "unitensor/core";

const beta = tensor(Number(process.argv[2] ?? 0.4), { requiresGrad: true });
const maxDim = Number(process.argv[3] ?? 10);
const STEPS = 30;

// exp(β s s') = cosh β + s s' sinh β, and the sum over a spin leaves an even number of sinh terms.
const parity = bond({
  direction: "in",
  symmetries: [Zn(2)],
  sectors: [0, 1].map((charge) => ({ charge: [charge], dim: 1 })),
});
let t = UniTensor.ones({
  labels: ["l", "r", "u", "d"],
  bonds: [parity, parity.flip(), parity, parity.flip()],
}).scale(2);
for (const leg of t.labels) {
  const weights = UniTensor.diagonal(stack([cosh(beta), sinh(beta)]), {
    labels: ["new", leg],
    bond: t.bond(leg),
  });
  t = contract(weights.pow(0.5), t).relabel({ new: leg });
}

/** Merges two rows of tensors into one, and turns the lattice for the next step. */
function coarsen(site) {
  const column = contract(site.relabel({ d: "m" }), site.relabel({ u: "m", l: "l2", r: "r2" }))
    .fuse(["l", "l2"], "L")
    .fuse(["r", "r2"], "R");
  const density = contract(column, column.dagger().relabel({ L: "L'" }));
  const { vectors } = eigh(density, {
    left: ["L"],
    right: ["L'"],
    labels: ["k", "k'"],
    truncate: { maxDim },
  });
  const projected = contract(
    contract(vectors.dagger().relabel({ k: "l" }), column),
    vectors.relabel({ L: "R", k: "r" }),
  );
  return projected.relabel({ l: "u", r: "d", u: "l", d: "r" });
}

let lnZ = tensor(0);
for (let step = 0; step < STEPS; step++) {
  const size = t.trace("l", "r").trace("u", "d").toDense();
  lnZ = lnZ.add(log(size).div(2 ** step));
  t = coarsen(t.div(size));
}

const [slope] = grad(lnZ, [beta]);
console.log(`ln Z per site: ${lnZ.item()}`);
console.log(`energy per site: ${-slope.item()}`);
