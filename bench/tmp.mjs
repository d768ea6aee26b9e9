import { profiled } from "unitensor/core";
import { dmrg } from "unitensor/mps";
import { fixedSweeps, heisenberg } from "./heisenberg.mjs";

const t = performance.now();
const { hamiltonian, start } = heisenberg({ length: 100, states: 2, symmetric: true });
const t1 = performance.now();
const run = () => dmrg(hamiltonian, start, fixedSweeps(JSON.parse(process.argv[2])));
const { result, value, profile } = process.argv[3] ? await profiled(run) : { result: await run() };
const r = result ?? value;
console.log(
  t1 - t,
  performance.now() - t1,
  r.sweeps.map((s) => s.seconds.toFixed(2)).join(" "),
  process.cpuUsage(),
  profile?.work,
);
