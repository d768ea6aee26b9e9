import { factorizations } from "@unitensor/core-storage/backend";
import { cpuInfo } from "@unitensor/core-tensor";

/** Prints a job's value and profile as a line of JSON. */
export function printJob(value, { seconds, work }) {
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
