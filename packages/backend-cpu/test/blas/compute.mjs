// Prints how far the results with the BLAS are from those of the wasm kernels, in units of the dtype's rounding error.
import {
  abs,
  configureCpu,
  conj,
  cpu,
  cpuInfo,
  linalg,
  matmul,
  matrixTranspose,
  max,
  random,
} from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";

async function basisOf(a) {
  const workspace = new Workspace({ device: cpu, dtype: a.dtype });
  const target = workspace.allocate().append(a.shape[0], 5);
  await workspace.orthonormalize("qr", [workspace.upload(a).view(0, ...a.shape)], () => [target]);
  return workspace.download(target.buffer);
}

async function resultsIn(dtype) {
  const normal = (...shape) => random.normal(shape, { dtype, seed: shape.at(-1) });
  // Smaller matrices would not go to LAPACK.
  const n = dtype.startsWith("complex") ? 64 : 192;
  const [batch, square] = [normal(3, n + 16, n), normal(3, n, n)];
  const { u, s, vh } = linalg.svd(batch);
  const { values, vectors } = linalg.eigh(square.add(conj(matrixTranspose(square))));
  const scaled = (left, weights) => left.mul(weights.reshape([weights.shape[0], 1, -1]));
  return [
    matmul(normal(400, 380), normal(380, 390)),
    ...(process.env.LONE_SVD ? [linalg.svd(normal(420, 410)).s] : []),
    matmul(normal(40, 90, 91), normal(40, 91, 92)),
    s,
    matmul(scaled(u, s), vh),
    values,
    matmul(scaled(vectors, values), conj(matrixTranspose(vectors))),
    ...Object.values(linalg.qr(batch)),
    await basisOf(normal(n + 10, n)),
  ];
}

const epsilons = {
  float32: 2 ** -23,
  float64: 2 ** -52,
  complex64: 2 ** -23,
  complex128: 2 ** -52,
};
const dtypes = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(epsilons);
const info = cpuInfo();
const found = [];
for (const dtype of dtypes) found.push(await resultsIn(dtype));
configureCpu({ blas: "off" });
const errors = [];
for (const [i, dtype] of dtypes.entries())
  for (const [k, expected] of (await resultsIn(dtype)).entries()) {
    const distance = max(abs(found[i][k].sub(expected))).item();
    errors.push(distance / max(abs(expected)).item() / epsilons[dtype]);
  }
console.log(JSON.stringify({ ...info, error: String(Math.max(...errors)) }));
