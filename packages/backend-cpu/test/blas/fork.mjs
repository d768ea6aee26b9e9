// One thread multiplies while the other starts processes. The argument names the one that multiplies.
import { execFileSync } from "node:child_process";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const { multiplier, products } = workerData ?? {
  multiplier: process.argv[2],
  products: new Int32Array(new SharedArrayBuffer(4)),
};
const ENOUGH = 40;

if (process.argv[3] === "late") {
  const { matmul, ones } = await import("@unitensor/core-tensor");
  matmul(ones([600, 600]), ones([600, 600]));
}
if (isMainThread) new Worker(new URL(import.meta.url), { workerData: { multiplier, products } });
if (isMainThread === (multiplier === "main")) {
  const { cpuInfo, matmul, ones, scope, sum } = await import("@unitensor/core-tensor");
  const a = ones([600, 600]);
  const totals = new Set();
  while (Atomics.add(products, 0, 1) < ENOUGH) totals.add(scope(() => sum(matmul(a, a)).item()));
  console.log(JSON.stringify({ totals: [...totals], threads: cpuInfo().blas.threads }));
} else {
  while (Atomics.load(products, 0) <= ENOUGH) execFileSync("/bin/true");
}
