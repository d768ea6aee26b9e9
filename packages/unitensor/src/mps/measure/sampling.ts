import {
  abs,
  cpu,
  matmul,
  ones,
  random,
  scope,
  sum,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import type { SchmidtForm } from "./schmidt-form.js";

/** Samples that are drawn together, which bounds the memory. */
const BATCH = 1024;

/**
 * Draws a state s of one site for each sample, and returns the normalised environments that follow from that.
 * Each sample has a row of `environments`, and its branches are Σ_a environment[a] ket[a, s, b].
 */
function drawSite(environments: Tensor, ket: Tensor, draws: number[], chosen: number[][]): Tensor {
  const [left, d, right] = ket.shape;
  const branches = matmul(environments, ket.reshape([left, d * right])).reshape([-1, right]);
  const sizes = abs(branches).astype("float64");
  const weights = sum(sizes.mul(sizes), { axis: 1 }).toTypedArray() as Float64Array;
  const rows = chosen.map((states, sample) => {
    const own = weights.subarray(sample * d, (sample + 1) * d);
    let rest = draws[sample] * own.reduce((total, weight) => total + weight);
    const passed = own.findIndex((weight) => {
      rest -= weight;
      return rest < 0;
    });
    states.push(passed < 0 ? own.findLastIndex((weight) => weight > 0) : passed);
    return sample * d + states[states.length - 1];
  });
  const norms = rows.map((row) => [Math.sqrt(weights[row])]);
  return branches.slice(rows).div(tensor(norms, { dtype: "float64", device: cpu }));
}

/** Independent product states, each with its Born probability, as the position of a state on each site. */
export function drawSamples(
  { tensors }: SchmidtForm,
  count: number,
  seed: number | undefined,
): number[][] {
  using draws = random.uniform([tensors.length, count], { seed, dtype: "float64", device: cpu });
  const samples = Array.from({ length: count }, (): number[] => []);
  for (let from = 0; from < count; from += BATCH) {
    const batch = samples.slice(from, from + BATCH);
    let environments: Tensor = ones([batch.length, 1], { dtype: "float64", device: cpu });
    for (const [site, ket] of tensors.entries()) {
      using used = environments;
      using own = draws.slice(site, `${from}:${from + BATCH}`);
      environments = scope(() => drawSite(used, ket.toDense(), own.toArray() as number[], batch));
    }
    environments.dispose();
  }
  return samples;
}
