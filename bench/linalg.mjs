// Times matmul, SVD, eigh and QR as linalg_numpy.py does, and prints a line of JSON.
// Usage: node linalg.mjs SIZE...
import { conj, linalg, matmul, random, scope } from "@unitensor/core-tensor";

/** The best of at least three calls, or of as many as fit in a second. */
function bestSeconds(compute) {
  let best = Infinity;
  const end = performance.now() + 1000;
  for (let calls = 0; calls < 3 || performance.now() < end; calls++) {
    const began = performance.now();
    scope(() => void compute());
    best = Math.min(best, (performance.now() - began) / 1000);
  }
  return best;
}

const seconds = {};
for (const size of process.argv.slice(2).map(Number)) {
  for (const dtype of ["float64", "complex128"]) {
    const [a, b] = [1, 2].map((seed) => random.normal([size, size], { dtype, seed }));
    const hermitian = a.add(conj(a.permute([1, 0])));
    const ops = {
      matmul: () => matmul(a, b),
      svd: () => linalg.svd(a),
      eigh: () => linalg.eigh(hermitian),
      qr: () => linalg.qr(a),
    };
    for (const [op, compute] of Object.entries(ops))
      seconds[`${op} ${dtype} ${size}`] = bestSeconds(compute);
  }
}
console.log(
  JSON.stringify({ seconds, peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
);
