/** The frequencies that belong to the entries of a transform. */
import { type DType, DTypeError, ruleOf } from "@unitensor/core-storage";
import {
  checkInteger,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { type CreationOptions, type DefaultDType, resolveCreation } from "../defaults.js";
import { created } from "../functions/creation.js";
import { roll } from "../functions/joining.js";
import { generate } from "../impl/elements.js";
import { checkAxes, checkShape } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";

export interface FrequencyOptions<D extends DType = DType> extends CreationOptions<D> {
  /** The spacing of the samples; 1 if left out. */
  readonly d?: number;
}

type Frequencies = <D extends DType = DefaultDType>(
  n: number,
  options?: FrequencyOptions<D>,
) => NoInfer<Tensor<D>>;
type Shift = <D extends DType>(
  x: Tensor<D>,
  options?: { readonly axes?: number | readonly number[] },
) => Tensor<D>;

function frequencies(op: string, isHalf: boolean): Frequencies {
  return (n, options = {}) => {
    const { dtype, device } = resolveCreation(op, options, ["d"]);
    const { d = 1 } = options;
    checkInteger(op, "n", n, 1);
    if (checkNumber(op, "d", d) === 0) throw invalidArgument(op, "d", "other than 0", d);
    if (ruleOf(dtype).kind !== "real")
      throw new DTypeError(
        "DTYPE_MISMATCH",
        `${op}: the dtype is ${dtype}, but must be a real float.`,
      );
    const shape = checkShape(op, [isHalf ? Math.floor(n / 2) + 1 : n]);
    return created(
      op,
      generate(op, shape, dtype, device, (k) => (isHalf || 2 * k < n ? k : k - n) / (n * d)),
      options,
    );
  };
}

function shifting(op: string, sign: number): Shift {
  return (x, options = {}) => {
    const { shape } = implOf(op, x);
    checkOptions(op, options, ["axes"]);
    const axis = checkAxes(op, [options.axes ?? [...shape.keys()]].flat(), shape);
    return roll(
      x,
      axis.map((own) => sign * Math.floor(shape[own] / 2)),
      { axis },
    );
  };
}

/** Those of `fft` on `n` samples, in cycles per unit of the spacing: zero, the positive ones, and then the negative ones. */
export const fftfreq: Frequencies = frequencies("fft.fftfreq", false);
/** Those of `rfft`. */
export const rfftfreq: Frequencies = frequencies("fft.rfftfreq", true);
/** Moves the frequency zero to the middle of some axes, or of all. */
export const fftshift: Shift = shifting("fft.fftshift", 1);
export const ifftshift: Shift = shifting("fft.ifftshift", -1);
