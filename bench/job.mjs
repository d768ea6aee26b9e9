// Solves one model file with its profile, and prints a line of JSON. Usage: node bench/job.mjs PATH
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { printJob } from "./job-line.mjs";

const model = readModel(readFileSync(process.argv[2], "utf8"));

/** The charge that has crossed the cut at each point, from 64 states. */
const PUMPED = [0, -0.2301, -0.5, -0.7699, -1];

/** The largest error of those charges. */
async function pumped() {
  const charges = [];
  for (const point of model.points.keys())
    charges.push((await solve(model, { point })).meanCharges.N);
  return Math.max(...charges.map((charge, k) => Math.abs(charge - charges[0] - PUMPED[k])));
}

await printJob(async () => {
  if (model.points.length > 1) return await pumped();
  const { quench, dynamics, energy } = await solve(model);
  if (dynamics) return dynamics.re.at(-1)[dynamics.site];
  const Sz = quench?.local[0].re;
  return Sz ? Sz[Sz.length / 2] : energy;
});
