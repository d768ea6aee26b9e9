/** Finds the few channels, or mixtures of them, that a part of an operator reads. All is on the CPU. */
import { ruleOf } from "@unitensor/core-storage";
import { linalg, moveaxis, scope, type Tensor } from "@unitensor/core-tensor";
import { svd } from "../../linalg/svd.js";
import { contract } from "../../network/contract.js";
import { UniTensor } from "../../tensor/unitensor.js";

/** The norm of an operator's part on each channel of a leg. */
function weightsOf(operator: UniTensor, leg: string): Tensor {
  const axis = operator.labels.indexOf(leg);
  return scope(() =>
    linalg.norm(moveaxis(operator.toDense(), axis, 0).reshape([operator.shape[axis], -1]), {
      axis: 1,
    }),
  );
}

export function usedChannels(operator: UniTensor, leg: string): number[] {
  using weights = weightsOf(operator, leg);
  return (weights.toArray() as number[]).flatMap((weight, channel) =>
    weight > 0 ? [channel] : [],
  );
}

/** An operator that reads mixtures of an edge's channels, with the `mixer` (old, new) that makes them. */
export interface Narrowed {
  readonly mixer?: UniTensor;
  readonly operator: UniTensor;
}

/** The fewest mixtures for an operator whose other legs are those of sites. It must not be zero. */
export function narrowed(operator: UniTensor, leg: string): Narrowed {
  return scope(() => {
    const bond = operator.bond(leg);
    // Channels may differ in scale by any amount, and none may drown in the rounding of another.
    const weights = UniTensor.diagonal(weightsOf(operator, leg), {
      labels: ["old", leg],
      bond,
    });
    const { u, s, vh } = svd(
      contract(weights.pow(-1), operator).relabel({ old: leg }) as UniTensor,
      {
        left: [leg],
        labels: ["l", "r"],
        truncate: { minSingularValue: 8 * ruleOf(operator.dtype).epsilon * Math.sqrt(bond.dim) },
      },
    );
    if (s.shape[0] === bond.dim) return { operator };
    const reader: UniTensor = contract(s, vh).relabel({ l: leg });
    return { mixer: contract(weights, u), operator: reader.permute(operator.labels) };
  });
}
