// Solves a job with Sz or with S conserved, and prints a line of JSON. With MAXDIM, it times the last of a few sweeps at that bond.
// Usage: node bench/spin-job.mjs JOB Sz|S [MAXDIM]
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";

const SECTORS = { chain: "{ S: 0 }", hubbard: "{ N: 28, S: 0 }", cylinder: "{ S: 0 }" };

const [name, quantity, maxDim] = process.argv.slice(2);
let text = readFileSync(new URL(`jobs/${name}.yaml`, import.meta.url), "utf8");
if (quantity === "S")
  text = text.replace(/^(conserve:.*)Sz/m, "$1S").replace(/^state:.*/m, `sector: ${SECTORS[name]}`);
if (maxDim) {
  const bonds = [16, 8, 4, 2, 1, 1].map((share) => maxDim / share);
  const settings = `truncate: { maxDim: [${bonds}] }, maxSweeps: ${bonds.length}, tolerance: 0, search: false, extrapolate: false`;
  text = text.replace(/^dmrg:.*/m, `dmrg: { ${settings} }`);
}
const { energy, seconds, sweeps } = await solve(readModel(text));
const peakMegabytes = process.resourceUsage().maxRSS / 1024;
console.log(
  JSON.stringify({ energy, seconds: maxDim ? sweeps.at(-1).seconds : seconds, peakMegabytes }),
);
