import {
  type DType,
  DTypeError,
  isIntegral,
  promote,
  type RealOf,
  ruleOf,
  scope,
} from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { flip } from "../functions/axes.js";
import { conj, real } from "../functions/elementwise.js";
import { concat } from "../functions/joining.js";
import { kernelDType } from "../impl/arithmetic.js";
import * as views from "../impl/views.js";
import * as primitives from "../primitives.js";
import type { Complexified } from "../result-types.js";
import { checkAxes, checkShape } from "../shape.js";
import { rangeAlong } from "../slicing.js";
import { implOf, type Tensor, wrap } from "../tensor.js";

export interface FftOptions {
  /** The length to which the axis is cut, or padded with zeros. For a real result, it is the length of that. */
  readonly n?: number;
  /** The last if left out. */
  readonly axis?: number;
  /** The direction that is divided by the length: `"backward"` if left out. With `"ortho"`, both are divided by its root. */
  readonly norm?: "backward" | "ortho" | "forward";
}

export interface FftnOptions extends Pick<FftOptions, "norm"> {
  /** The `n` of each axis. It needs `axes`, and −1 takes an axis as it is. */
  readonly s?: readonly number[];
  /** All if left out. */
  readonly axes?: readonly number[];
}

/** Which side is real, and so has a spectrum whose second half mirrors the first. */
type Kind = "complex" | "fromReal" | "toReal";

/** The result of a transform, in the direction `isInverse`, whose exponent has this `sign`. */
interface Transform {
  readonly op: string;
  readonly kind: Kind;
  readonly sign: 1 | -1;
  readonly isInverse: boolean;
}

type ToComplex<Options> = <D extends DType>(
  x: Tensor<D>,
  options?: Options,
) => Tensor<Complexified<D>>;
type ToReal<Options> = <D extends DType>(
  x: Tensor<D>,
  options?: Options,
) => Tensor<RealOf<Complexified<D>>>;

const halfOf = (length: number): number => Math.floor(length / 2) + 1;

/** Cut short, or padded with zeros. */
function resized(x: Tensor, axis: number, length: number): Tensor {
  const kept = rangeAlong(axis, `:${Math.min(length, x.shape[axis])}`);
  if (length <= x.shape[axis]) return x.slice(...kept);
  return wrap(
    primitives.embed(implOf("fft", x), checkShape("fft", x.shape.with(axis, length)), (array) =>
      views.slice(array, kept),
    ),
  );
}

/** The whole spectrum of `length` real values, from its first half. */
function mirrored(x: Tensor, axis: number, length: number): Tensor {
  const half = resized(x, axis, halfOf(length));
  return concat(
    [half, conj(flip(half.slice(...rangeAlong(axis, `1:${Math.ceil(length / 2)}`)), { axis }))],
    { axis },
  );
}

function complexDTypeFor({ op, kind }: Transform, dtype: DType): DType {
  const own = ruleOf(kernelDType(op, dtype)).kind;
  if (own !== "custom" && (own !== "complex" || kind !== "fromReal"))
    return isIntegral(dtype) ? "complex128" : promote(dtype, "complex64");
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: the values are ${dtype}, but must be ${own === "custom" ? "of a built-in dtype. Convert them with astype()" : "real. Take real() first, or use fft.fft"}.`,
  );
}

function transformed(
  transform: Transform,
  x: Tensor,
  { s, axes: given, norm = "backward" }: FftnOptions,
): Tensor<never> {
  const { op, kind, sign, isInverse } = transform;
  const { shape, dtype } = implOf(op, x);
  if (!["backward", "ortho", "forward"].includes(norm))
    throw invalidArgument(op, "norm", '"backward", "ortho" or "forward"', norm);
  const axes = checkAxes(op, given ?? [...shape.keys()], shape);
  if (axes.length === 0 && kind !== "complex")
    throw invalidArgument(op, "the axes", "at least one", axes);
  const last = axes[axes.length - 1];
  const lengths = axes.map((axis, k) => {
    const usual = kind === "toReal" && axis === last ? 2 * (shape[axis] - 1) : shape[axis];
    return checkInteger(op, `the length for axis ${axis}`, s?.[k] ?? usual, 1);
  });
  const complex = complexDTypeFor(transform, dtype);
  const size = lengths.reduce((product, length) => product * length, 1);
  const divisor =
    norm === "ortho" ? Math.sqrt(size) : isInverse === (norm === "backward") ? size : 1;
  const steps = axes.map((axis, k) => ({ axis, length: lengths[k] }));
  return scope(() => {
    let values: Tensor = dtype === complex && axes.length > 0 ? x : x.astype(complex);
    // The real axis is transformed while it is real.
    for (const { axis, length } of kind === "toReal" ? steps : steps.toReversed()) {
      const own = axis === last ? kind : "complex";
      const whole = (own === "toReal" ? mirrored : resized)(values, axis, length);
      values = wrap(primitives.fft(implOf(op, whole), axis, sign));
      if (own === "fromReal") values = resized(values, axis, halfOf(length)).clone();
      if (own === "toReal") values = real(values);
    }
    return (divisor === 1 ? values : values.div(divisor)) as Tensor<never>;
  });
}

function alongOne(
  name: string,
  kind: Kind,
  sign: 1 | -1,
): (x: Tensor, options?: FftOptions) => Tensor<never> {
  const transform = { op: `fft.${name}`, kind, sign, isInverse: name.startsWith("i") };
  return (x, options = {}) => {
    checkOptions(transform.op, options, ["n", "axis", "norm"]);
    const { n, axis = -1, norm } = options;
    return transformed(transform, x, { s: n === undefined ? n : [n], axes: [axis], norm });
  };
}

function alongMany(
  name: string,
  kind: Kind,
  sign: 1 | -1,
): (x: Tensor, options?: FftnOptions) => Tensor<never> {
  const op = `fft.${name}`;
  return (x, options = {}) => {
    checkOptions(op, options, ["s", "axes", "norm"]);
    const { s, axes, norm } = options;
    for (const [key, list] of Object.entries({ s, axes }))
      if (list !== undefined) checkArray(op, key, list);
    if (s && s.length !== axes?.length)
      throw invalidArgument(
        op,
        "axes",
        `given, with one for each of the lengths ${describe(s)}`,
        axes,
      );
    const own = checkAxes(op, axes ?? [], implOf(op, x).shape);
    const lengths = s?.map((length, k) => (length === -1 ? x.shape[own[k]] : length));
    return transformed({ op, kind, sign, isInverse: sign > 0 }, x, { s: lengths, axes, norm });
  };
}

/** Σ x[j] exp(−2πi jk/n) along one axis. */
export const fft: ToComplex<FftOptions> = alongOne("fft", "complex", -1);
export const ifft: ToComplex<FftOptions> = alongOne("ifft", "complex", 1);
/** The first ⌊n/2⌋ + 1 values of the transform of real ones. The others are their conjugates. */
export const rfft: ToComplex<FftOptions> = alongOne("rfft", "fromReal", -1);
/** The inverse of `rfft`. Without `n`, the result has an even length. */
export const irfft: ToReal<FftOptions> = alongOne("irfft", "toReal", 1);
/** The real transform of a Hermitian signal, from its first half. */
export const hfft: ToReal<FftOptions> = alongOne("hfft", "toReal", -1);
export const ihfft: ToComplex<FftOptions> = alongOne("ihfft", "fromReal", 1);
export const fftn: ToComplex<FftnOptions> = alongMany("fftn", "complex", -1);
export const ifftn: ToComplex<FftnOptions> = alongMany("ifftn", "complex", 1);
/** As `rfft` along the last of the axes, and as `fft` along the others. */
export const rfftn: ToComplex<FftnOptions> = alongMany("rfftn", "fromReal", -1);
export const irfftn: ToReal<FftnOptions> = alongMany("irfftn", "toReal", 1);
