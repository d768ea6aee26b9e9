/** The factorisations that are made of SVDs and contractions. */
import { checkArray, checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import { scope } from "@unitensor/core-tensor";
import { axesOf, checkLabels } from "../structure/legs.js";
import { contractPair } from "../tensor/contract.js";
import type { Each, Labels, Leg, Legs, Swap, Track, Untracked } from "../tensor/label-types.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { checkCount } from "./factoring.js";
import { svd } from "./svd.js";
import type { Truncation } from "./truncation.js";

export interface PolarOptions<Left extends Labels = Labels, New extends Labels = Labels> {
  /** The legs that stay on the isometry, in this order. */
  readonly left: Left;
  /** A new label for each of the other legs, in the order that they have. These join the factors. */
  readonly labels: New;
}

export interface PolarResult<W extends string = Untracked, P extends string = Untracked> {
  /** The `left` legs, then the new ones, which have the bonds of the other legs. It has the tensor's charge. */
  readonly isometry: UniTensor<W>;
  /** The new legs, then the other legs: a Hermitian operator without negative eigenvalues. */
  readonly positive: UniTensor<P>;
}

export interface HosvdOptions<Label extends string = string> {
  /** The legs of each factor. Legs in no group stay on the core. */
  readonly groups: readonly (readonly Label[])[];
  /** The new leg of each factor. */
  readonly labels: Labels;
  /** For all groups, or one for each. */
  readonly truncate?: Truncation | readonly Truncation[];
}

export interface HosvdResult {
  /** The new legs, then those in no group. It has the tensor's charge. */
  readonly core: UniTensor;
  /** For each group, the `u` of the tensor's SVD with that group on the left. */
  readonly factors: UniTensor[];
  readonly singularValues: number[][];
  /** Those of each SVD. Their sum bounds the squared relative error. */
  readonly discardedWeights: number[];
}

/** Two labels that are longer than all of `used`. */
function unusedLabels(used: Labels): [string, string] {
  const stem = used.join("");
  return [`${stem}l`, `${stem}r`];
}

/** The dagger of an isometry, twisted so that it cancels the isometry when it is summed over `legs` from the left. */
function inverseOf(isometry: UniTensor, legs: Labels): UniTensor {
  return isometry.dagger().twist(legs.filter((label) => isometry.bond(label).direction === "out"));
}

/**
 * The isometry that is nearest to a tensor, and the positive operator with which it contracts to that tensor.
 *
 * @example
 * const { isometry, positive } = polar(t, { left: ["a", "p"], labels: ["k"] }); // isometry(a, p, k) positive(k, b)
 */
export function polar<L extends string, const T extends Labels, const New extends Labels>(
  tensor: UniTensor<L>,
  options: PolarOptions<Legs<T, L>, New>,
): PolarResult<Track<Each<T> | Each<New>>, Swap<L, Each<T>, Each<New>>> {
  const op = "polar";
  const { labels: old } = partsOf(op, tensor);
  checkOptions(op, options, ["left", "labels"]);
  const { left, labels }: PolarOptions = options;
  axesOf(op, "left", old, left);
  const right = old.filter((label) => !left.includes(label));
  checkCount(
    op,
    "labels",
    checkLabels(op, "labels", labels),
    right.length,
    "leg that is not in left",
  );
  const [l, r] = unusedLabels(checkLabels(op, "the old and the new labels", [...old, ...labels]));
  return scope(() => {
    const { u, vh } = onBehalfOf(op, () => svd(tensor as UniTensor, { left, labels: [l, r] }));
    const isometry = contractPair(
      u,
      vh.relabel((label) => labels[right.indexOf(label)] ?? l),
    );
    // Not from the singular values, whose gradient would be incomplete where they coincide.
    const inverse = inverseOf(isometry, left).twist(
      labels.filter((label) => isometry.bond(label).direction === "in"),
    );
    const positive = contractPair(inverse, tensor as UniTensor);
    return { isometry, positive: positive.permute([...labels, ...right]) };
  });
}

/** The higher-order SVD: contracting `core` with every factor gives the tensor, up to truncation. */
export function hosvd<L extends string, N extends string>(
  tensor: UniTensor<L>,
  options: HosvdOptions<Leg<N, L>>,
): HosvdResult {
  const op = "hosvd";
  const { labels: old } = partsOf(op, tensor);
  checkOptions(op, options, ["groups", "labels", "truncate"]);
  const { groups, labels, truncate = {} }: HosvdOptions = options;
  checkArray(op, "groups", groups);
  for (const group of groups) checkArray(op, "each group", group);
  const grouped = groups.flat();
  axesOf(op, "the groups", old, grouped);
  checkCount(op, "labels", checkLabels(op, "labels", labels), groups.length, "group");
  const rules: readonly Truncation[] = Array.isArray(truncate)
    ? truncate
    : groups.map(() => truncate as Truncation);
  checkCount(op, "truncate", rules, groups.length, "group");
  const [spare] = unusedLabels(checkLabels(op, "the old and the new labels", [...old, ...labels]));
  return scope(() => {
    const results = groups.map((left, i) =>
      onBehalfOf(op, () =>
        svd(tensor as UniTensor, { left, labels: [labels[i], spare], truncate: rules[i] }),
      ),
    );
    const core = results.reduce(
      (rest: UniTensor, { u }, i) => contractPair(inverseOf(u, groups[i]), rest),
      tensor,
    );
    return {
      core: core.permute([...labels, ...old.filter((label) => !grouped.includes(label))]),
      factors: results.map(({ u }) => u),
      singularValues: results.map(({ singularValues }) => singularValues),
      discardedWeights: results.map(({ discardedWeight }) => discardedWeight),
    };
  });
}
