// Prints the time and the memory of this whole process. Usage: node bench/model-file.mjs library FILE | run FILE [FLAG...]
import { readFileSync, writeSync } from "node:fs";

if (process.argv[2] === "library") {
  const { dmrg, Mpo, Mps, sites } = await import("unitensor/mps");
  const model = JSON.parse(readFileSync(process.argv[3], "utf8"));
  const chain = sites(model.site, model.length, { conserve: model.conserve });
  const states = Array.from({ length: chain.length }, (_, i) => model.state[i % 2]);
  await dmrg(Mpo.fromTerms(chain, model.terms), Mps.product(chain, states), model.dmrg);
} else {
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  await import(new URL("bin/unitensor.js", import.meta.resolve("unitensor/package.json")).href);
}
const peakMegabytes = process.resourceUsage().maxRSS / 1024;
writeSync(1, JSON.stringify({ seconds: performance.now() / 1000, peakMegabytes }));
