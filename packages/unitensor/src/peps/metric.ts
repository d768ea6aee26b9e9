/**
 * The preconditioner of the optimiser, after Phys. Rev. B 113, 125111. The entries of a tensor
 * weigh very differently in the state, which leaves long plateaus in the energy. In the metric N of its environment they weigh alike.
 *
 *     ⟨ψ|ψ⟩ = ⟨A|N|A⟩ = 1        P = (N + δ)^(−1/2)
 */
import { maximum, pow, scope } from "@unitensor/core-tensor";
import { contract, eigh, inner, UniTensor } from "../index.js";
import type { Boundary } from "./boundary.js";
import { LEGS, positionsIn } from "./cell.js";
import { DoubleLayer } from "./double-layer.js";
import { contractPatch } from "./patch.js";
import type { Peps } from "./peps.js";

const primed = (label: string): string => `${label}'`;
const PRIMED = LEGS.map(primed);
const UNPRIME = Object.fromEntries(LEGS.map((leg) => [primed(leg), leg]));
const SWAP = { ...UNPRIME, ...Object.fromEntries(LEGS.map((leg) => [leg, primed(leg)])) };

/** Applies a matrix on the four legs between sites. */
export const onLegs = (matrix: UniTensor, tensor: UniTensor): UniTensor =>
  scope(() => contract(matrix, tensor).relabel(UNPRIME).permute(tensor.labels));

/** P for each tensor of a state, which have the norm 1. `boundary` is its fixed point, and `floor` is δ. */
export function preconditionersOf(state: Peps, boundary: Boundary, floor: number): UniTensor[] {
  using layer = new DoubleLayer(state);
  return positionsIn(state.period).map((at, i) =>
    scope(() => {
      const around = contractPatch(layer, boundary, at, [1, 1], [{ at, tensor: null }]);
      const split = ["up", "right", "down", "left"].reduce(
        (own, leg, k) => own.split(around.labels[k], [leg, primed(leg)]),
        around,
      );
      const ket = state.tensors[i];
      const metric = split.div(inner(ket, onLegs(split, ket)));
      // A truncated environment is Hermitian and positive only nearly.
      const { vectors, values } = eigh(metric.add(metric.dagger().relabel(SWAP)).div(2), {
        left: PRIMED,
        right: LEGS,
        labels: ["a", "b"],
      });
      const weights = values.diagonal();
      const roots = UniTensor.diagonal(pow(maximum(weights, 0).add(floor), -1 / 2), {
        labels: values.labels,
        bond: values.bond("a"),
      });
      return contract(contract(vectors, roots), vectors.dagger().relabel({ ...UNPRIME, a: "b" }));
    }),
  );
}
