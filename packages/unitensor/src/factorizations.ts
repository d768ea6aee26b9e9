import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { scope, type Tensor } from "@unitensor/core-tensor";
import { axesOf, checkLabels } from "./legs.js";
import type { Parts } from "./parts.js";
import { FactorizationPlan } from "./plans/factorization.js";
import { checkTruncation, select, type Truncation } from "./truncation.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

export interface SvdOptions {
  /** The legs that go to `u`, in this order. The others go to `vh`, in the order that they have. */
  readonly left: readonly string[];
  /** The new leg of `u`, and that of `vh`. `s` has both. */
  readonly labels: readonly [string, string];
  readonly truncate?: Truncation;
}

export interface SvdResult {
  readonly u: UniTensor;
  /** Diagonal and real, descending within each sector, and not renormalised. */
  readonly s: UniTensor;
  readonly vh: UniTensor;
  /** Those that were kept, descending, over all sectors. */
  readonly singularValues: number[];
  readonly discardedValues: number[];
  /** The sum of the dropped squares over the sum of all squares. */
  readonly discardedWeight: number;
}

export interface QrOptions {
  /** The legs that go to `q`, in this order. The others go to `r`, in the order that they have. */
  readonly left: readonly string[];
  /** The new leg, which both factors have. */
  readonly label: string;
}

export interface QrResult {
  readonly q: UniTensor;
  readonly r: UniTensor;
}

/** Checks the legs, and returns the plan and a function that makes the outer factors into tensors. */
function prepare(
  op: "svd" | "qr",
  { labels, structure }: Parts,
  left: readonly string[],
  [leftLabel, rightLabel]: readonly string[],
): {
  plan: FactorizationPlan;
  assemble(factors: readonly Tensor[], kept: readonly number[]): UniTensor[];
} {
  const rowAxes = axesOf(op, "left", labels, left);
  // A new label that either factor has already would be summed over when they are joined again.
  checkLabels(op, "the old and the new labels", [...labels, ...new Set([leftLabel, rightLabel])]);
  const factorLabels = [
    [...left, leftLabel],
    [rightLabel, ...labels.filter((label) => !left.includes(label))],
  ];
  const plan = FactorizationPlan.of(op, structure, rowAxes);
  const assemble = (factors: readonly Tensor[], kept: readonly number[]): UniTensor[] => {
    const scatter = plan.planFactors(kept);
    return scatter
      .run(op, factors)
      .map((data, i) => wrap({ labels: factorLabels[i], structure: scatter.results[i], data }));
  };
  return { plan, assemble };
}

/**
 * Splits a tensor into `u`, `s` and `vh`. `u` and `s` have charge zero, and `vh` has the tensor's.
 * The new leg is last and outgoing on `u`, and first and incoming on `vh`; its sectors ascend by
 * charge. In each column of each sector of `u`, the first entry of largest magnitude is real and
 * positive.
 *
 * @throws {LegError} If `left` names a missing leg, or a new label is already in use.
 * @throws {NumericalError} If an entry is NaN or infinite.
 * @example
 * const { u, s, vh } = svd(theta, { left: ["a", "p"], labels: ["l", "r"], truncate: { maxDim: 64 } });
 */
export function svd(tensor: UniTensor, options: SvdOptions): SvdResult {
  const op = "svd";
  const parts = partsOf(op, tensor);
  checkOptions(op, options, ["left", "labels", "truncate"]);
  const { left, truncate = {} } = options;
  const labels = checkLabels(op, "labels", options.labels);
  if (labels.length !== 2)
    throw invalidArgument(op, "labels", "two labels, for the legs of s", labels);
  checkTruncation(op, truncate);
  const { plan, assemble } = prepare(op, parts, left, labels);
  return scope(() => {
    const [lefts, values, rights] = plan.factorize(parts.data);
    const all = values.astype("float64").toTypedArray();
    let end = 0;
    const spectra = plan.ranks.map((rank) => {
      end += rank;
      return all.subarray(end - rank, end);
    });
    const { kept, ...summary } = select(spectra, truncate);
    const [u, vh] = assemble([lefts, rights], kept);
    const diagonal = plan.planValues(kept);
    const s = wrap({ labels, structure: diagonal.results[0], data: diagonal.run(op, [values])[0] });
    return { u, s, vh, ...summary };
  });
}

/**
 * Splits a tensor into an isometry `q`, of charge zero, and `r`, whose diagonal is not negative in
 * any sector. The new leg is last and outgoing on `q`, and first and incoming on `r`.
 *
 * @throws {LegError} If `left` names a missing leg, or the new label is already in use.
 * @throws {NumericalError} If an entry is NaN or infinite.
 */
export function qr(tensor: UniTensor, options: QrOptions): QrResult {
  const op = "qr";
  const parts = partsOf(op, tensor);
  checkOptions(op, options, ["left", "label"]);
  const { left, label } = options;
  if (typeof label !== "string") throw invalidArgument(op, "label", "a string", label);
  const { plan, assemble } = prepare(op, parts, left, [label, label]);
  const [q, r] = scope(() => assemble(plan.factorize(parts.data), plan.ranks));
  return { q, r };
}
