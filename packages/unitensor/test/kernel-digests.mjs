// Prints a digest of what the wasm kernels give in each dtype, called directly and through the solvers.
import { createHash } from "node:crypto";
import { lanczos } from "unitensor";
import { conj, cpuInfo, linalg, matmul, matrixTranspose, random } from "unitensor/core";
import { dmrg, Mpo, Mps, sites, tdvp } from "unitensor/mps";

// Runs the probe, which turns the joining on.
cpuInfo();

const digests = {};
function record(name, results) {
  const hash = createHash("sha256");
  for (const result of results.toBytes ? [results] : Object.values(results))
    hash.update(result.toBytes());
  digests[name] = hash.digest("hex");
}

const chain = sites("spin-1/2", 10);
const hamiltonian = Mpo.fromTerms(
  chain,
  Array.from({ length: 9 }, (_, i) => [
    [1, "Sx", i, "Sx", i + 1],
    [0.7, "Sz", i, "Sz", i + 1],
    [0.3, "Sx", i],
  ]).flat(),
);

for (const dtype of ["float32", "float64", "complex64", "complex128"]) {
  for (const n of [7, 33, 150]) {
    const normal = (...shape) => random.normal(shape, { dtype, seed: n + shape[0] });
    const [square, tall, vector] = [normal(n, n), normal(2 * n + 1, n), normal(n)];
    const hermitian = square.add(conj(matrixTranspose(square)));
    const results = {
      matmul: matmul(tall, square),
      "transposed matmul": matmul(conj(matrixTranspose(tall)), tall),
      "matrix times vector": matmul(tall, vector),
      "vector times matrix": matmul(vector, square),
      svd: linalg.svd(square),
      "tall svd": linalg.svd(tall),
      "wide svd": linalg.svd(matrixTranspose(tall)),
      qr: linalg.qr(tall),
      eigh: linalg.eigh(hermitian),
      eig: linalg.eig(square),
      solve: linalg.solve(square, hermitian),
      cholesky: linalg.cholesky(matmul(conj(matrixTranspose(tall)), tall)),
      lanczos: (await lanczos((v) => matmul(hermitian, v), vector)).vectors,
    };
    for (const [name, result] of Object.entries(results)) record(`${dtype} ${name} ${n}`, result);
  }
  const start = Mps.random(chain, { maxDim: 32, seed: 1, dtype });
  const options = { truncate: { maxDim: 24 } };
  const ground = await dmrg(hamiltonian, start, { ...options, maxSweeps: 2 });
  record(`${dtype} dmrg`, ground.state.toDense());
  const evolved = await tdvp(hamiltonian, start, { ...options, time: 0.1, steps: 1 });
  record(`${dtype} tdvp`, evolved.state.toDense());
}
console.log(JSON.stringify(digests));
