// Reads and solves a quench of 32 spins, and prints a line of JSON. Usage: node bench/drive-job.mjs METHOD MAX_DIM constant|driven
import { readModel, solve } from "unitensor/study";

const [method, maxDim, kind] = process.argv.slice(2);
// The drive is weak, so that the bonds grow as they do without it.
const J = kind === "driven" ? "1 + 0.01 * sin(3 * time)" : 1;
const model = {
  ...{
    parameters: { J: 1 },
    site: "spin-1/2",
    length: 32,
    conserve: ["Sz"],
    state: ["up", "down"],
  },
  terms: [{ on: "bonds", coefficient: "J", ops: ["S", "S"] }],
  quench: {
    from: "state",
    parameters: { J },
    time: 4,
    step: 0.05,
    every: 10,
    method,
    truncate: { maxDim },
  },
  measure: { local: ["Sz"] },
};
const began = performance.now();
await solve(readModel(JSON.stringify(model)));
console.log(JSON.stringify({ seconds: (performance.now() - began) / 1000 }));
