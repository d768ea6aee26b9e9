import { checkInteger, checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import { linalg, scope, type Tensor } from "@unitensor/core-tensor";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import { checkTwoLabels } from "../structure/legs.js";
import type { At, Each, Labels, Legs, Swap, Track, Untracked } from "../tensor/label-types.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { Factoring, flatten, readSpectra } from "./factoring.js";
import { checkTruncation, select, type Truncation } from "./truncation.js";

export interface SvdOptions<Left extends Labels = Labels, New extends Labels = Labels>
  extends linalg.SpectralOptions {
  /** The legs that go to `u`, in this order. The others go to `vh`, in the order that they have. */
  readonly left: Left;
  /** The new leg of `u`, and that of `vh`. `s` has both. */
  readonly labels: New;
  readonly truncate?: Truncation;
}

export interface RandomizedSvdOptions<Left extends Labels = Labels, New extends Labels = Labels>
  extends Pick<SvdOptions<Left, New>, "left" | "labels">,
    Omit<linalg.RandomizedSvdOptions, "rank"> {
  readonly truncate: Truncation & { readonly maxDim: number };
}

export interface SvdResult<
  U extends string = Untracked,
  S extends string = Untracked,
  V extends string = Untracked,
> {
  readonly u: UniTensor<U>;
  /** Diagonal and real, descending within each sector, and not renormalised. */
  readonly s: UniTensor<S>;
  readonly vh: UniTensor<V>;
  /** Those that were kept, descending, over all sectors. That of a multiplet comes once for each of its states. */
  readonly singularValues: number[];
  readonly discardedValues: number[];
  /** The sum of the dropped squares over the sum of all squares. */
  readonly discardedWeight: number;
}

/** The flat factors of all matrices, which have `ranks` states. */
interface Factors {
  readonly factors: readonly Tensor[];
  readonly ranks: readonly number[];
  /** That of the tensor, if the factors are not complete. */
  readonly norm?: number;
}

function truncatedSvd(
  op: string,
  tensor: UniTensor,
  options: SvdOptions,
  factorize: (factoring: Factoring) => Factors,
): SvdResult {
  const { left, truncate = {} } = options;
  const labels = checkTwoLabels(op, options.labels);
  checkTruncation(op, truncate);
  const factoring = Factoring.of(op, partsOf(op, tensor), left, labels);
  return scope(() => {
    const {
      factors: [u, s, vh],
      ranks,
      norm,
    } = onBehalfOf(op, () => factorize(factoring));
    const { kept, singularValues, discardedValues, discardedWeight } = select(
      op,
      {
        charges: factoring.plan.charges,
        sizes: factoring.plan.sizes,
        values: readSpectra(s, ranks),
        norm,
      },
      truncate,
    );
    const cut = { ranks, kept };
    return {
      u: factoring.left(u, labels[0], cut),
      s: factoring.diagonal(s, labels, cut),
      vh: factoring.right(vh, labels[1], cut),
      singularValues: [...singularValues],
      discardedValues: [...discardedValues],
      discardedWeight,
    };
  });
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
export function svd<L extends string, const T extends Labels, const New extends Labels>(
  tensor: UniTensor<L>,
  options: SvdOptions<Legs<T, L>, New>,
): SvdResult<Track<Each<T> | At<New, 0>>, Track<Each<New>>, Swap<L, Each<T>, At<New, 1>>> {
  const op = "svd";
  partsOf(op, tensor);
  checkOptions(op, options, ["left", "labels", "truncate", "broadening"], KEY_SYNONYMS);
  return truncatedSvd(op, tensor, options, (factoring) => {
    const { broadening, truncate: { maxDim = Infinity, minPerSector = 0 } = {} } = options;
    const { ranks } = factoring.plan;
    const isTruncated = minPerSector === 0 && maxDim < ranks.reduce((sum, rank) => sum + rank);
    return {
      factors: factoring.factorize("svd", { broadening, keep: isTruncated ? maxDim : undefined }),
      ranks,
    };
  });
}

/**
 * As `svd`, from a random sketch of each sector that is `truncate.maxDim` wide and a little more.
 * `discardedValues` has only those that were found, and `discardedWeight` counts the others too.
 */
export function randomizedSvd<L extends string, const T extends Labels, const New extends Labels>(
  tensor: UniTensor<L>,
  options: RandomizedSvdOptions<Legs<T, L>, New>,
): SvdResult<Track<Each<T> | At<New, 0>>, Track<Each<New>>, Swap<L, Each<T>, At<New, 1>>> {
  const op = "randomizedSvd";
  partsOf(op, tensor);
  checkOptions(
    op,
    options,
    ["left", "labels", "truncate", "oversampling", "powerIterations", "seed"],
    KEY_SYNONYMS,
  );
  const { truncate, oversampling, powerIterations, seed } = options;
  // One more singular value shows whether the truncation would split a multiplet.
  const rank = checkInteger(op, "truncate.maxDim", truncate?.maxDim, 1) + 1;
  return truncatedSvd(op, tensor, options, (factoring) => {
    const each = factoring
      .matrices()
      .map((matrix) => linalg.randomizedSvd(matrix, { rank, oversampling, powerIterations, seed }));
    return {
      factors: (["u", "s", "vh"] as const).map((name) =>
        flatten(each.map((result) => result[name])),
      ),
      ranks: each.map(({ s }) => s.size),
      norm: factoring.plan.ranks.some((full) => full > rank) ? tensor.norm().item() : undefined,
    };
  });
}
