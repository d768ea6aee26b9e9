/** The factorisations into an isometry and a triangle. */
import { checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import {
  diagonal,
  equal,
  expandDims,
  linalg,
  matrixTranspose,
  real,
  scope,
  type Tensor,
  where,
} from "@unitensor/core-tensor";
import { checkLabel, checkTwoLabels } from "../structure/legs.js";
import type { At, Each, Labels, Legs, One, Swap, Track, Untracked } from "../tensor/label-types.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { Factoring, flatten, unflatten } from "./factoring.js";

export interface QrOptions<Left extends Labels = Labels, K extends string = string> {
  /** The legs that go to the left factor, in this order. The others keep the order that they have. */
  readonly left: Left;
  /** The new leg, which both factors have. */
  readonly label: K;
}

export interface QdrOptions<Left extends Labels = Labels, New extends Labels = Labels> {
  /** The legs that go to `q`, in this order. The others go to `r`, in the order that they have. */
  readonly left: Left;
  /** The new leg of `q`, and that of `r`. `d` has both. */
  readonly labels: New;
}

export interface QrResult<Q extends string = Untracked, R extends string = Untracked> {
  readonly q: UniTensor<Q>;
  readonly r: UniTensor<R>;
}

export interface LqResult<L extends string = Untracked, Q extends string = Untracked> {
  readonly l: UniTensor<L>;
  readonly q: UniTensor<Q>;
}

export interface QdrResult<
  Q extends string = Untracked,
  D extends string = Untracked,
  R extends string = Untracked,
> extends QrResult<Q, R> {
  readonly d: UniTensor<D>;
}

function withOneLink(op: string, tensor: UniTensor, options: QrOptions): Factoring {
  const parts = partsOf(op, tensor);
  checkOptions(op, options, ["left", "label"]);
  return Factoring.of(op, parts, options.left, [checkLabel(op, "label", options.label)]);
}

/**
 * Splits a tensor into an isometry `q`, of charge zero, and `r`, whose diagonal is not negative in
 * any sector. The new leg is last and outgoing on `q`, and first and incoming on `r`.
 *
 * @throws {LegError} If `left` names a missing leg, or the new label is already in use.
 * @throws {NumericalError} If an entry is NaN or infinite.
 */
export function qr<L extends string, const T extends Labels, K extends string>(
  tensor: UniTensor<L>,
  options: QrOptions<Legs<T, L>, K>,
): QrResult<Track<Each<T> | One<K>>, Swap<L, Each<T>, One<K>>> {
  const factoring = withOneLink("qr", tensor, options);
  return scope(() => {
    const [q, r] = factoring.factorize("qr");
    return { q: factoring.left(q, options.label), r: factoring.right(r, options.label) };
  });
}

/** As `qr`, with a lower triangle `l` of charge zero on the left, and the isometry `q` on the right. */
export function lq<L extends string, const T extends Labels, K extends string>(
  tensor: UniTensor<L>,
  options: QrOptions<Legs<T, L>, K>,
): LqResult<Track<Each<T> | One<K>>, Swap<L, Each<T>, One<K>>> {
  const op = "lq";
  const factoring = withOneLink(op, tensor, options);
  return scope(() => {
    const each = onBehalfOf(op, () =>
      factoring.matrices().map((matrix) => linalg.qr(matrixTranspose(matrix))),
    );
    const transposed = (name: "q" | "r"): Tensor =>
      flatten(each.map((factors) => matrixTranspose(factors[name])));
    return {
      l: factoring.left(transposed("r"), options.label),
      q: factoring.right(transposed("q"), options.label),
    };
  });
}

/**
 * As `qr`, with the diagonal of the triangle taken out as `d`, which leaves ones on that of `r`.
 * Where it is exactly zero, `d` has a one and `r` keeps the zero, so that the product stays exact.
 */
export function qdr<L extends string, const T extends Labels, const New extends Labels>(
  tensor: UniTensor<L>,
  options: QdrOptions<Legs<T, L>, New>,
): QdrResult<Track<Each<T> | At<New, 0>>, Track<Each<New>>, Swap<L, Each<T>, At<New, 1>>> {
  const op = "qdr";
  const parts = partsOf(op, tensor);
  checkOptions(op, options, ["left", "labels"]);
  const labels = checkTwoLabels(op, options.labels);
  const factoring = Factoring.of(op, parts, options.left, labels);
  return scope(() => {
    const [q, r] = onBehalfOf(op, () => factoring.factorize("qr"));
    const triangles = unflatten(r, factoring.plan.ranks, factoring.plan.columns);
    const pivots = triangles
      .map((triangle): Tensor => real(diagonal(triangle)))
      .map((d) => where(equal(d, 0), 1, d));
    return {
      q: factoring.left(q, labels[0]),
      d: factoring.diagonal(flatten(pivots), labels),
      r: factoring.right(
        flatten(triangles.map((triangle, i) => triangle.div(expandDims(pivots[i], { axis: 1 })))),
        labels[1],
      ),
    };
  });
}
