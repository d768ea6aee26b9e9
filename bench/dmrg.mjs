// Runs one DMRG workload, the same as dmrg_numpy.py does, and prints a line of JSON.
import { readFileSync } from "node:fs";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";

const workloads = JSON.parse(readFileSync(new URL("workloads.json", import.meta.url), "utf8"));
const { length, states, symmetric, bonds: maxDim } = workloads[process.argv[2]];
const peakMegabytes = () => (process.resourceUsage().maxRSS * 1024) / 1e6;
const sweepMegabytes = [];

const began = performance.now();
const chain = sites(states === 2 ? "spin-1/2" : "spin-1", length, {
  conserve: symmetric ? ["Sz"] : [],
});
const terms = Array.from({ length: length - 1 }, (_, i) => [
  [1, "Sz", i, "Sz", i + 1],
  [0.5, "S+", i, "S-", i + 1],
  [0.5, "S-", i, "S+", i + 1],
]);
const neel = Array.from({ length }, (_, i) => (i % 2 === 0 ? "up" : "down"));
const { energy, sweeps } = await dmrg(
  Mpo.fromTerms(chain, terms.flat()),
  Mps.product(chain, neel),
  {
    truncate: { maxDim, minSingularValue: 1e-14 },
    maxSweeps: maxDim.length,
    tolerance: 0,
    eigensolver: { krylovDim: 4, restarts: 0 },
    mixer: false,
    onSweep: () => void sweepMegabytes.push(peakMegabytes()),
  },
);
console.log(
  JSON.stringify({
    seconds: (performance.now() - began) / 1000,
    peakMegabytes: peakMegabytes(),
    sweepMegabytes,
    energy,
    sweepEnergies: sweeps.map((sweep) => sweep.energy),
    sweepSeconds: sweeps.map((sweep) => sweep.seconds),
  }),
);
