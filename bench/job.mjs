// Solves one model file with its profile, and prints a line of JSON. Usage: node bench/job.mjs PATH
import { readFileSync } from "node:fs";
import { factorizations } from "@unitensor/core-storage/backend";
import { cpuInfo, profiled } from "@unitensor/core-tensor";
import { readModel, solve } from "unitensor/study";

const model = readModel(readFileSync(process.argv[2], "utf8"));
const { result, profile } = await profiled(() => solve(model));
const total = (kinds, field) =>
  profile.work.reduce((sum, totals) => sum + (kinds.includes(totals.kind) ? totals[field] : 0), 0);
const Sz = result.quench?.local[0].re;
console.log(
  JSON.stringify({
    value: Sz ? Sz[Sz.length / 2] : result.energy,
    seconds: profile.seconds,
    productSeconds: total(["gemm"], "seconds"),
    productFlops: total(["gemm"], "flops"),
    factorisationSeconds: total(Object.keys(factorizations), "seconds"),
    cpu: cpuInfo(),
  }),
);
