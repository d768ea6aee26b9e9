// Runs one DMRG workload, the same as dmrg_numpy.py does, and prints a line of JSON.
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";

const workloads = {
  W1: { length: 100, conserve: ["Sz"], maxDim: [16, 32, 64, 128, 256, 256, 256, 256] },
  W2: { length: 50, conserve: [], maxDim: [16, 32, 64, 128, 128, 128] },
};
const { length, conserve, maxDim } = workloads[process.argv[2]];

const began = performance.now();
const chain = sites("spin-1/2", length, { conserve });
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
  },
);
console.log(
  JSON.stringify({
    seconds: (performance.now() - began) / 1000,
    peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
    energy,
    sweepEnergies: sweeps.map((sweep) => sweep.energy),
    sweepSeconds: sweeps.map((sweep) => sweep.seconds),
  }),
);
