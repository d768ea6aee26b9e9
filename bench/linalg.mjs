// Times matmul, SVD, eigh and QR as linalg_numpy.py does, and prints a line of JSON.
// Usage: node linalg.mjs SIZE...
import { conj, linalg, matmul, random } from "@unitensor/core-tensor";
import { bestSeconds, report } from "./timing.mjs";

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
report(seconds);
