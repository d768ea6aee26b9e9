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

async function basisOf(kind, a) {
  const workspace = new Workspace({ device: cpu, dtype: a.dtype });
  const target = workspace.allocate().append(a.shape[0], 5);
  await workspace.orthonormalize(kind, [workspace.upload(a).view(0, ...a.shape)], () => [target]);
  return workspace.download(target.buffer);
}

async function resultsIn(dtype) {
  const normal = (...shape) => random.normal(shape, { dtype, seed: shape.at(-1) });
  const [batch, square] = [normal(6, 64, 48), normal(4, 64, 64)];
  const { u, s, vh } = linalg.svd(batch);
  const { values, vectors } = linalg.eigh(square.add(conj(matrixTranspose(square))));
  const scaled = (left, weights) => left.mul(weights.reshape([weights.shape[0], 1, -1]));
  return [
    matmul(normal(400, 380), normal(380, 390)),
    matmul(normal(40, 90, 91), normal(40, 91, 92)),
    s,
    matmul(scaled(u, s), vh),
    values,
    matmul(scaled(vectors, values), conj(matrixTranspose(vectors))),
    ...Object.values(linalg.qr(batch)),
    await basisOf("qr", normal(70, 60)),
    // A gap after each of the first values makes their vectors well conditioned.
    await basisOf("svd", normal(270, 260).mul(gaps.astype(dtype))),
  ];
}

const gaps = random.uniform([260], { seed: 1, dtype: "float32" });
for (let i = 0; i < 5; i++) gaps.set([i], 64 / 2 ** i);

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
