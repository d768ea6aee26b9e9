import { factorizations } from "@unitensor/core-storage/backend";
import { cpuInfo, profiled } from "@unitensor/core-tensor";

async function unprofiled(job) {
  const began = performance.now();
  const result = await job();
  return { result, profile: { seconds: (performance.now() - began) / 1000, work: [] } };
}

/** Runs a job, and prints the value that it returns as a line of JSON, with its profile unless PROFILE is "off". */
export async function printJob(job) {
  const { result: value, profile } = await (process.env.PROFILE === "off" ? unprofiled : profiled)(
    job,
  );
  const { seconds, work } = profile;
  const total = (kinds, field) =>
    work.reduce((sum, totals) => sum + (kinds.includes(totals.kind) ? totals[field] : 0), 0);
  console.log(
    JSON.stringify({
      value,
      seconds,
      productSeconds: total(["gemm"], "seconds"),
      productFlops: total(["gemm"], "flops"),
      factorisationSeconds: total(Object.keys(factorizations), "seconds"),
      peakMegabytes: process.resourceUsage().maxRSS / 1024,
      cpu: cpuInfo(),
    }),
  );
}
