// Times the whole matrix of correlations in the chain job's ground state, and prints a line of JSON as job.mjs does.
import { dmrg } from "unitensor/mps";
import { heisenberg } from "./heisenberg.mjs";
import { printJob } from "./job-line.mjs";

const { hamiltonian, start } = heisenberg({ length: 100, states: 2, symmetric: true });
const { state } = await dmrg(hamiltonian, start, { truncate: { maxDim: 256 } });
await printJob(() => {
  const rows = state.correlations("Sz", "Sz");
  return rows.flat().reduce((sum, { re }) => sum + Math.abs(re), 0) / rows.length;
});
