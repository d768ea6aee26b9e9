// Prints the time and the memory of this whole process. Usage: node bench/model-file.mjs library FILE | run FILE [FLAG...]
import { readFileSync, writeSync } from "node:fs";

if (process.argv[2] === "library") {
  const { dmrg, Mpo, Mps, sites } = await import("unitensor/mps");
  const model = JSON.parse(readFileSync(process.argv[3], "utf8"));
  const chain = sites(model.site, model.length, { conserve: model.conserve });
  const states = Array.from({ length: chain.length }, (_, i) => model.state[i % 2]);
  await dmrg(Mpo.fromTerms(chain, model.terms), Mps.product(chain, states), model.dmrg);
} else {
  const { main } = await import("../packages/unitensor/dist/cli/main.js");
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  if ((await main(process.argv)) !== 0) throw new Error("The run has failed.");
}
const peakMegabytes = process.resourceUsage().maxRSS / 1024;
writeSync(1, JSON.stringify({ seconds: performance.now() / 1000, peakMegabytes }));
