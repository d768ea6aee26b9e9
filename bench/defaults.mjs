// Runs DMRG with nothing but maxDim given, and prints a line of JSON.
import { dmrg, lattice, Mpo, Mps, sites } from "unitensor/mps";
import { exchange, heisenberg, neel } from "./heisenberg.mjs";

const models = {
  chain: () => ({ ...heisenberg({ length: 100, states: 2, symmetric: true }), maxDim: 128 }),
  hubbard() {
    const chain = sites("electron", 32, { conserve: ["N", "Sz"] });
    const hops = lattice("chain", { size: [32] })
      .neighbours()
      .flatMap((pair) => [pair, pair.toReversed()])
      .flatMap(([i, j]) => ["up", "dn"].map((spin) => [-1, `Cdag${spin}`, i, `C${spin}`, j]));
    const repulsion = Array.from({ length: 32 }, (_, i) => [4, "Nupdn", i]);
    return {
      hamiltonian: Mpo.fromTerms(chain, [...hops, ...repulsion]),
      start: Mps.product(chain, neel(32)),
      maxDim: 256,
    };
  },
  cylinder() {
    const chain = sites("spin-1/2", 32, { conserve: ["Sz"] });
    const terms = lattice("square", { size: [8, 4], periodic: [false, true] })
      .neighbours()
      .flatMap(exchange);
    return {
      hamiltonian: Mpo.fromTerms(chain, terms),
      start: Mps.product(chain, neel(32)),
      maxDim: 256,
    };
  },
};

const began = performance.now();
const { hamiltonian, start, maxDim } = models[process.argv[2]]();
const { energy, converged, sweeps } = await dmrg(hamiltonian, start, { truncate: { maxDim } });
console.log(
  JSON.stringify({
    seconds: (performance.now() - began) / 1000,
    energy,
    converged,
    sweeps: sweeps.length,
  }),
);
