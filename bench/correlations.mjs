// Times the whole matrix of correlations in the chain job's ground state, and prints a line of JSON as job.mjs does.
import { profiled } from "@unitensor/core-tensor";
import { dmrg } from "unitensor/mps";
import { heisenberg } from "./heisenberg.mjs";
import { printJob } from "./job-line.mjs";

const { hamiltonian, start } = heisenberg({ length: 100, states: 2, symmetric: true });
const { state } = await dmrg(hamiltonian, start, { truncate: { maxDim: 256 } });
const { result, profile } = await profiled(() => state.correlations("Sz", "Sz"));
const sum = result.flat().reduce((total, { re }) => total + Math.abs(re), 0);
printJob(sum / result.length, profile);
