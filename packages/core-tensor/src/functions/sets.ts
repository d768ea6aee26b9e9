/** The distinct values of a tensor. Each NaN differs from all others, and −0 equals 0. The values are read on the host. */
import { type DType, ruleOf, scope } from "@unitensor/core-storage";
import {
  checkNoOptions,
  checkOptional,
  checkOptions,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { implOf, isTensor, type Operand, type Tensor } from "../tensor.js";
import { full, ones, zeros } from "./creation.js";
import { imag, isnan, logicalNot, real } from "./elementwise.js";
import { argsort, nonzero, take } from "./indexing.js";
import { concat } from "./joining.js";
import { equal, less, notEqual, where } from "./pairwise.js";
import { any } from "./reductions.js";
import { cumulativeSum, diff } from "./sequences.js";

export interface UniqueResult<D extends DType = DType> {
  /** Ascending, with NaN last. Complex ones are ordered by their real parts first. */
  readonly values: Tensor<D>;
  /** Where each first comes, in row-major order. */
  readonly indices: Tensor<"int64">;
  /** For each element, the position of its value. It has the shape of the input. */
  readonly inverseIndices: Tensor<"int64">;
  readonly counts: Tensor<"int64">;
}

function orderOf(flat: Tensor): Tensor<"int64"> {
  if (ruleOf(flat.dtype).kind !== "complex") return argsort(flat);
  // The sort is stable, so the last key decides first.
  return [real(flat), isnan(flat)].reduce<Tensor<"int64">>(
    (order, key) => take(order, argsort(take(key, order))),
    argsort(imag(flat)),
  );
}

function unique<D extends DType, Key extends keyof UniqueResult>(
  op: string,
  x: Tensor<D>,
  keys: readonly Key[],
): Pick<UniqueResult<D>, Key> {
  const { size, shape, device } = implOf(op, x);
  const compute = (): Pick<UniqueResult<D>, Key> => {
    const flat: Tensor = x.reshape([size]);
    const order = orderOf(flat.detach());
    const sorted = take(flat, order);
    const isFirst = concat([
      ones([Math.min(size, 1)], { dtype: "bool", device }),
      notEqual(sorted.slice("1:"), sorted.slice(":-1")),
    ]);
    const [firsts] = nonzero(isFirst);
    const parts = {
      values: () => take(sorted, firsts),
      indices: () => take(order, firsts),
      inverseIndices(): Tensor {
        const inverse = zeros([size], { dtype: "int64", device });
        inverse.put([order], cumulativeSum(isFirst, { dtype: "int32" }).sub(1));
        return inverse.reshape(shape);
      },
      counts: () => diff(firsts, { append: full([1], size, { dtype: "int64", device }) }),
    };
    return Object.fromEntries(keys.map((key) => [key, parts[key]()])) as never;
  };
  return onBehalfOf(op, () => scope(compute));
}

export function uniqueAll<D extends DType>(x: Tensor<D>): UniqueResult<D> {
  checkNoOptions("uniqueAll", arguments, 1);
  return unique("uniqueAll", x, ["values", "indices", "inverseIndices", "counts"]);
}

export function uniqueCounts<D extends DType>(
  x: Tensor<D>,
): Pick<UniqueResult<D>, "values" | "counts"> {
  checkNoOptions("uniqueCounts", arguments, 1);
  return unique("uniqueCounts", x, ["values", "counts"]);
}

export function uniqueInverse<D extends DType>(
  x: Tensor<D>,
): Pick<UniqueResult<D>, "values" | "inverseIndices"> {
  checkNoOptions("uniqueInverse", arguments, 1);
  return unique("uniqueInverse", x, ["values", "inverseIndices"]);
}

export function uniqueValues<D extends DType>(x: Tensor<D>): Tensor<D> {
  checkNoOptions("uniqueValues", arguments, 1);
  return unique("uniqueValues", x, ["values"]).values;
}

/** Signed integers and uint64 would promote to float64, which rounds. Where their ranges differ, neither can equal the other. */
function inOneDType(a: Tensor, b: Tensor): Tensor[] {
  const isSigned = (own: Tensor): boolean => ruleOf(own.dtype).kind === "signed";
  if (![a, b].some(isSigned) || (a.dtype !== "uint64" && b.dtype !== "uint64")) return [a, b];
  return [a, b].map((own) => {
    const wrapped = own.astype("int64");
    return where(less(wrapped, 0), isSigned(own) ? -1n : -2n, wrapped);
  });
}

/** For each element of `x`, whether it equals any of `candidates`, or with `invert` none. */
export function isin(
  x: Operand,
  candidates: Operand,
  options: { readonly invert?: boolean } = {},
): Tensor<"bool"> {
  const op = "isin";
  checkOptions(op, options, ["invert"]);
  const { invert = false } = options;
  checkOptional(op, "invert", invert, "boolean");
  return scope(() => {
    if (!isTensor(x) || !isTensor(candidates)) {
      const matches = onBehalfOf(op, () => equal(x, candidates));
      const found = isTensor(x) ? matches : any(matches);
      return invert ? logicalNot(found) : found;
    }
    const [sought, known] = inOneDType(x.detach(), candidates.detach());
    const both = onBehalfOf(op, () => concat([sought, known], { axis: null }));
    const { inverseIndices } = unique(op, both, ["inverseIndices"]);
    const answers = full([both.size], invert, { dtype: "bool", device: both.device });
    answers.put([inverseIndices.slice(`${sought.size}:`)], !invert);
    return take(answers, inverseIndices.slice(`:${sought.size}`)).reshape(sought.shape);
  });
}
