import { checkInteger } from "@unitensor/core-storage/validation";
import {
  abs,
  cpu,
  eye,
  matmul,
  random,
  scope,
  sum,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import type { SchmidtForm } from "./schmidt-form.js";

/** Samples that are drawn together, which bounds the memory. */
const BATCH = 1024;

/** The position that a uniform `draw` from 0 to 1 picks among some weights. */
function drawn(weights: readonly number[], draw: number): number {
  let rest = draw * weights.reduce((total, weight) => total + weight);
  const passed = weights.findIndex((weight) => {
    rest -= weight;
    return rest < 0;
  });
  return passed < 0 ? weights.findLastIndex((weight) => weight > 0) : passed;
}

/**
 * Draws a state s of one site for each sample, and returns the normalised environments that follow from that.
 * Each sample has a row of `environments`, and its branches are Σ_a environment[a] ket[a, s, b].
 */
function drawSite(environments: Tensor, ket: Tensor, draws: number[], chosen: number[][]): Tensor {
  const [left, d, right] = ket.shape;
  const branches = matmul(environments, ket.reshape([left, d * right])).reshape([-1, right]);
  const sizes = abs(branches).astype("float64");
  const weights = sum(sizes.mul(sizes), { axis: 1 }).toArray() as number[];
  const rows = chosen.map((states, sample) => {
    states.push(drawn(weights.slice(sample * d, (sample + 1) * d), draws[sample]));
    return sample * d + states[states.length - 1];
  });
  const norms = rows.map((row) => [Math.sqrt(weights[row])]);
  return branches.slice(rows).div(tensor(norms, { dtype: "float64", device: cpu }));
}

/** Independent product states, each with its Born probability, as the position of a state on each site. */
function drawSamples(
  { tensors, diagonals: [first] }: SchmidtForm,
  count: number,
  seed: number | undefined,
): number[][] {
  // On an infinite chain, the last draws choose a Schmidt state of the sites on the left.
  using draws = random.uniform([tensors.length + Number(Boolean(first)), count], {
    seed,
    dtype: "float64",
    device: cpu,
  });
  const weights = first
    ? scope(() => first.diagonal().toArray() as number[]).map((value) => value * value)
    : [1];
  const samples = Array.from({ length: count }, (): number[] => []);
  for (let from = 0; from < count; from += BATCH) {
    const batch = samples.slice(from, from + BATCH);
    const drawsFor = (site: number): number[] =>
      scope(() => draws.slice(site, `${from}:${from + BATCH}`).toArray() as number[]);
    const states = drawsFor(-1).map((draw) => drawn(weights, draw));
    let environments: Tensor = scope(() =>
      eye(weights.length, { dtype: "float64", device: cpu }).slice(states),
    );
    for (const [site, ket] of tensors.entries()) {
      using used = environments;
      environments = scope(() => drawSite(used, ket.toDense(), drawsFor(site), batch));
    }
    environments.dispose();
  }
  return samples;
}

/** The same, as the name of a state on each site. */
export function namedSamples(
  op: string,
  chain: Chain,
  form: SchmidtForm,
  { count = 1, seed }: { readonly count?: number; readonly seed?: number },
): string[][] {
  if (hasSpin(chain.symmetries))
    throw new ModelError(
      "NOT_CONSERVED",
      `${op}: a state that conserves S stands for a whole multiplet. Sample one member, as state.conserving(["Sz"]) gives it.`,
    );
  return drawSamples(form, checkInteger(op, "count", count, 1), seed).map((states) =>
    states.map((state, i) => {
      const { ancilla, physical } = chain.site(i);
      return physical.states[ancilla?.states[state].physical ?? state];
    }),
  );
}
