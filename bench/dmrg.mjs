// Runs one DMRG workload, the same as dmrg_numpy.py does, and prints a line of JSON.
import { readFileSync } from "node:fs";
import { dmrg } from "unitensor/mps";
import { fixedSweeps, heisenberg } from "./heisenberg.mjs";

const workloads = JSON.parse(readFileSync(new URL("workloads.json", import.meta.url), "utf8"));
const workload = workloads[process.argv[2]];
const peakMegabytes = () => (process.resourceUsage().maxRSS * 1024) / 1e6;
const sweepMegabytes = [];

const began = performance.now();
const { hamiltonian, start } = heisenberg(workload);
const { energy, sweeps } = await dmrg(hamiltonian, start, {
  ...fixedSweeps(workload.bonds),
  onSweep: () => void sweepMegabytes.push(peakMegabytes()),
});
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
