// One-site DMRG for the open Heisenberg chain, with Sz conserved, on the environments and the effective
// Hamiltonian that the library's own solvers use. Usage: node one-site-dmrg.mjs [SITES] [BOND_DIMENSION]
import { contract, inner, lanczos, lq, qr, svd } from "unitensor";
import { Environments, Mpo, Mps, sites } from "unitensor/mps";

const [length = 32, maxDim = 48] = process.argv.slice(2).map(Number);
const MAX_SWEEPS = 20;

const chain = sites("spin-1/2", length, { conserve: ["Sz"] });
const bonds = Array.from({ length: length - 1 }, (_, i) => [1, "S", i, "S", i + 1]);
const h = Mpo.fromTerms(chain, bonds);

// The start has only one state on each bond. Its tensors have the legs left, site and right.
const neel = Mps.product(
  chain,
  Array.from({ length }, (_, i) => (i % 2 ? "down" : "up")),
);
const tensors = Array.from({ length }, (_, i) => neel.tensor(i));
const environments = await Environments.of(h, neel);

/** A few Lanczos steps are enough, since the next sweep comes back to each site. */
async function lowest({ apply }, start) {
  const { values, vectors } = await lanczos(apply, start, {
    krylovDim: 6,
    restarts: 0,
    explore: false,
  });
  return { energy: values[0], tensor: vectors[0] };
}

/** Joins the right leg of one tensor to the left leg of the next. */
const join = (a, b) => contract(a.relabel({ right: "bond" }), b.relabel({ left: "bond" }));

/** Leaves an isometry on site i, and moves the rest on to the next site towards one end. */
function moveCentre(i, towards) {
  const options = { left: towards === "right" ? ["left", "site"] : ["left"], label: "new" };
  if (towards === "right") {
    const { q, r } = qr(tensors[i], options);
    tensors[i] = q.relabel({ new: "right" });
    tensors[i + 1] = join(r.relabel({ new: "left" }), tensors[i + 1]);
    environments.absorb("left", i, tensors[i]);
  } else {
    const { l, q } = lq(tensors[i], options);
    tensors[i] = q.relabel({ new: "left" });
    tensors[i - 1] = join(tensors[i - 1], l.relabel({ new: "right" }));
    environments.absorb("right", i, tensors[i]);
  }
}

/** An update of one site cannot widen a bond. So this one solves for two, and splits them again. */
async function widen(i) {
  const pair = join(tensors[i], tensors[i + 1].relabel({ site: "nextSite" }));
  const { tensor } = await lowest(environments.effective(i, { sites: 2 }), pair);
  const { u, s, vh } = svd(tensor, {
    left: ["left", "site"],
    labels: ["a", "b"],
    truncate: { maxDim, minSingularValue: 1e-12 },
  });
  tensors[i] = u.relabel({ a: "right" });
  tensors[i + 1] = contract(s, vh).relabel({ a: "left", nextSite: "site" });
  environments.absorb("left", i, tensors[i]);
}

/** Optimises each site in turn from one end of the chain to the other, and gives the last energy. */
async function pass(towards) {
  let energy;
  for (let step = 0; step < length - 1; step++) {
    const i = towards === "right" ? step : length - 1 - step;
    ({ energy, tensor: tensors[i] } = await lowest(environments.effective(i), tensors[i]));
    moveCentre(i, towards);
  }
  return energy;
}

// Each sweep of pairs at least doubles the bonds.
for (let dim = 1; dim < maxDim; dim *= 2) {
  for (let i = 0; i < length - 1; i++) await widen(i);
  await pass("left");
}

let sweeps = 0;
for (let before = Infinity, change = Infinity; change > 1e-10 && sweeps < MAX_SWEEPS; sweeps++) {
  await pass("right");
  const energy = await pass("left");
  [change, before] = [before - energy, energy];
}

// The centre is back on site 0, and has the norm 1.
const energy = inner(tensors[0], environments.effective(0).apply(tensors[0])).item();
environments.dispose();
const state = Mps.fromTensors(chain, tensors);
console.log(`energy: ${energy}`);
console.log(`variance: ${state.variance(h)}`);
console.log(`one-site sweeps: ${sweeps}`);
