// Solves one model file with its profile, and prints a line of JSON. Usage: node bench/job.mjs PATH
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { printJob } from "./job-line.mjs";

const model = readModel(readFileSync(process.argv[2], "utf8"));
await printJob(async () => {
  const { quench, dynamics, energy } = await solve(model);
  if (dynamics) return dynamics.re.at(-1)[dynamics.site];
  const Sz = quench?.local[0].re;
  return Sz ? Sz[Sz.length / 2] : energy;
});
