/** Splits a two-site tensor, with the legs (left, site, next, right), back into two sites. */
import { ruleOf } from "@unitensor/core-storage";
import { scope } from "@unitensor/core-tensor";
import { svd } from "../../linalg/svd.js";
import type { Truncation } from "../../linalg/truncation.js";
import { contract } from "../../network/contract.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../environments.js";

/** Two normalised sites, of which the one at the `behind` end is an isometry. */
export interface Split {
  readonly first: UniTensor;
  readonly second: UniTensor;
  readonly discardedWeight: number;
  /** Those that were kept, descending, or none if they were not computed. */
  readonly singularValues: readonly number[];
}

const LEGS = { left: ["left", "site"], right: ["next", "right"] } as const;

function asSites(
  first: UniTensor,
  second: UniTensor,
  discardedWeight: number,
  singularValues: readonly number[] = [],
): Split {
  return {
    first: first.relabel({ [first.labels[2]]: "right" }),
    second: second.relabel({ [second.labels[0]]: "left", next: "site" }),
    discardedWeight,
    singularValues,
  };
}

export function splitBySvd(theta: UniTensor, behind: End, truncate: Truncation): Split {
  return scope(() => {
    const { u, s, vh, discardedWeight, singularValues } = svd(theta, {
      left: LEGS.left,
      labels: ["l", "r"],
      truncate,
    });
    const weights = s.div(s.norm());
    return behind === "left"
      ? asSites(u, contract(weights, vh), discardedWeight, singularValues)
      : asSites(contract(u, weights), vh, discardedWeight, singularValues);
  });
}

/** The reduced density matrix of the legs at one end, with the bra's legs primed. */
export function densityMatrix(ket: UniTensor, end: End): UniTensor {
  return scope(() => {
    const bra = ket
      .dagger()
      .relabel(Object.fromEntries(LEGS[end].map((label) => [label, `${label}'`])));
    return end === "left" ? contract(ket, bra) : contract(bra, ket);
  });
}

/** The rules for a density matrix, whose singular values are the squares of the state's. */
function squared(
  { maxDiscardedWeight = 0, minSingularValue = 0, ...counts }: Truncation,
  epsilon: number,
): Truncation {
  return {
    ...counts,
    minSingularValue: Math.max(minSingularValue ** 2, maxDiscardedWeight, 16 * epsilon),
  };
}

/** Keeps the leading states of `density`, as in White, Phys. Rev. B 72, 180403 (2005). */
export function splitByDensity(
  theta: UniTensor,
  density: UniTensor,
  behind: End,
  truncate: Truncation,
): Split {
  return scope(() => {
    const rules = squared(truncate, ruleOf(density.dtype).epsilon);
    const { u, vh } = svd(density, {
      left: density.labels.slice(0, 2),
      labels: ["l", "r"],
      truncate: rules,
    });
    const centre = behind === "left" ? contract(u.dagger(), theta) : contract(theta, vh.dagger());
    const norm = centre.norm().item();
    const discardedWeight = Math.max(0, 1 - norm ** 2);
    return behind === "left"
      ? asSites(u, centre.div(norm), discardedWeight)
      : asSites(centre.div(norm), vh, discardedWeight);
  });
}
