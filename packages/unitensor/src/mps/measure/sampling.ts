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
import type { SchmidtForm } from "../states/canonical.js";

/** Samples that are drawn together, which bounds the memory. */
const BATCH = 1024;

/** Draws a state of one site for each row of `edges`, and returns the edges that follow from that. */
function drawSite(
  edges: Tensor,
  ket: Tensor,
  draws: ArrayLike<number>,
  chosen: number[][],
): Tensor {
  const [[count], [left, d, right]] = [edges.shape, ket.shape];
  const branches = matmul(edges, ket.reshape([left, d * right])).reshape([count * d, right]);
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
  return branches.slice(rows).div(
    tensor(
      rows.map((row) => [Math.sqrt(weights[row])]),
      { dtype: "float64", device: cpu },
    ),
  );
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
    const start: Tensor = ones([batch.length, 1], { dtype: "float64", device: cpu });
    const end = tensors.reduce((edges, ket, site) => {
      using used = edges;
      return scope(() =>
        drawSite(
          used,
          ket.toDense(),
          draws.slice(site, `${from}:${from + BATCH}`).toArray() as number[],
          batch,
        ),
      );
    }, start);
    end.dispose();
  }
  return samples;
}
