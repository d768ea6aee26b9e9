import { checkNoOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { NumericalError } from "@unitensor/core-tensor";
import { byMagnitude, checkTruncation, select, type Truncation } from "./truncation.js";

export interface TruncatedSpectrum {
  /** The positions of the values that stay, from the largest magnitude down. */
  readonly kept: number[];
  /** The sum of the dropped squares over the sum of all. */
  readonly discardedWeight: number;
}

/**
 * Applies the rules of truncation to the magnitudes of real values, for a factorisation of your own.
 *
 * @throws {NumericalError} If a value is NaN or infinite.
 * @example
 * truncateSpectrum([0.1, -0.8, 0.5], { maxDim: 2 }).kept; // [1, 2]
 */
export function truncateSpectrum(
  values: readonly number[] | Float32Array | Float64Array,
  truncate: Truncation,
): TruncatedSpectrum {
  const op = "truncateSpectrum";
  checkNoOptions(op, arguments, 2);
  const isTyped = values instanceof Float64Array || values instanceof Float32Array;
  if (!isTyped && !(Array.isArray(values) && [...values].every((own) => typeof own === "number")))
    throw invalidArgument(op, "the values", "a list of real numbers", values);
  checkTruncation(op, truncate);
  const magnitudes = new Float64Array(values).map(Math.abs);
  if (!magnitudes.every(Number.isFinite))
    throw new NumericalError("NOT_FINITE", `${op}: the values hold NaN or infinity.`);
  const { order, sorted } = byMagnitude(magnitudes);
  const { kept, discardedWeight } = select(op, { charges: [[]], values: [sorted] }, truncate);
  return { kept: order.slice(0, kept[0]), discardedWeight };
}
