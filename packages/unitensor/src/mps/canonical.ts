/** Canonical forms of a state's tensors, which are on the CPU. */
import { scope } from "@unitensor/core-tensor";
import { contract } from "../contract.js";
import { zeroNorm } from "../errors.js";
import { svd } from "../linalg/svd.js";
import { qr } from "../linalg/triangular.js";
import type { UniTensor } from "../unitensor.js";

/** A normalised state, as tensors that are isometries from their `left` legs. */
export interface RightCanonical {
  readonly tensors: readonly UniTensor[];
  /** The diagonal tensor of singular values on the left of each site but the first, as (l, left). */
  readonly diagonals: readonly UniTensor[];
  /** The same values as numbers. */
  readonly spectra: readonly (readonly number[])[];
}

/** Dividing at every site keeps the norm of a long chain from overflowing. */
function normalised(op: string, tensor: UniTensor): UniTensor {
  const norm = tensor.norm().item();
  if (norm === 0) throw zeroNorm(op, "the state");
  return tensor.div(norm);
}

export function rightCanonical(op: string, given: readonly UniTensor[]): RightCanonical {
  return scope(() => {
    const tensors = given.map((tensor) => normalised(op, tensor));
    const diagonals: UniTensor[] = [];
    const spectra: number[][] = [];
    for (let i = tensors.length - 1; i > 0; i--) {
      [tensors[i - 1], diagonals[i], tensors[i], spectra[i]] = scope(() => {
        const { u, s, vh, singularValues } = svd(tensors[i], {
          left: ["left"],
          labels: ["l", "r"],
        });
        const absorbed = contract(
          tensors[i - 1],
          contract(u.relabel({ left: "right" }), s),
        ).relabel({ r: "right" });
        const results = [
          normalised(op, absorbed),
          s.relabel({ r: "left" }),
          vh.relabel({ r: "left" }),
          singularValues,
        ] as const;
        tensors[i - 1].dispose();
        tensors[i].dispose();
        return results;
      });
    }
    return { tensors, diagonals, spectra };
  });
}

/** The right-canonical form whose singular values are the Schmidt values of each bond. */
export function schmidtForm(op: string, given: readonly UniTensor[]): RightCanonical {
  return scope(() => {
    const tensors = given.map((tensor) => normalised(op, tensor));
    for (let i = 0; i + 1 < tensors.length; i++) {
      [tensors[i], tensors[i + 1]] = scope(() => {
        const { q, r } = qr(tensors[i], { left: ["left", "site"], label: "k" });
        const absorbed = contract(r.relabel({ right: "left" }), tensors[i + 1]).relabel({
          k: "left",
        });
        const results = [q.relabel({ k: "right" }), normalised(op, absorbed)];
        tensors[i].dispose();
        tensors[i + 1].dispose();
        return results;
      });
    }
    return rightCanonical(op, tensors);
  });
}
