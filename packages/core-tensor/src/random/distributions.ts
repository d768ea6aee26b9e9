/** Tensors of independent random numbers. */
import {
  type DType,
  DTypeError,
  type DTypeRule,
  isIntegral,
  ruleOf,
} from "@unitensor/core-storage";
import { decodeFloat, encodeFloat } from "@unitensor/core-storage/backend";
import { checkElement } from "@unitensor/core-storage/internal";
import { checkInteger, checkNumber, invalidArgument } from "@unitensor/core-storage/validation";
import {
  type CreationOptions,
  type DefaultDType,
  type Placement,
  resolveCreation,
} from "../defaults.js";
import { created } from "../functions/creation.js";
import { filledInPieces } from "../impl/pieces.js";
import { checkShape, type Shape } from "../shape.js";
import type { Tensor } from "../tensor.js";
import { type SeedOptions, streamOf } from "./generator.js";
import type { Stream } from "./stream.js";

export interface RandomOptions<D extends DType = DType> extends CreationOptions<D>, SeedOptions {}

export interface UniformOptions<D extends DType = DType> extends RandomOptions<D> {
  /** 0 if left out. */
  readonly low?: number;
  /** 1 if left out. */
  readonly high?: number;
}

export interface NormalOptions<D extends DType = DType> extends RandomOptions<D> {
  /** 0 if left out. */
  readonly mean?: number;
  /** 1 if left out. */
  readonly std?: number;
}

export interface IntegerOptions<D extends DType = DType> extends RandomOptions<D> {
  /** 0 if left out. */
  readonly low?: number | bigint;
  /** One more than the largest. */
  readonly high: number | bigint;
}

/** Has `fill` write the entries of a host array of the dtype `drawn`, and converts it. */
function sample<D extends DType>(
  op: string,
  shape: Shape,
  options: RandomOptions,
  { dtype, device }: Placement,
  drawn: DType,
  fill: (stream: Stream, entries: never) => void,
): Tensor<D> {
  const stream = streamOf(op, options);
  const filled = filledInPieces(checkShape(op, shape), drawn, dtype, device, (entries) =>
    fill(stream, entries as never),
  );
  return created(op, filled, options);
}

/** The dtype in which floats are drawn. */
function floatsFor(op: string, dtype: DType): DType {
  if (!isIntegral(dtype)) return ruleOf(dtype).kind === "complex" ? "complex128" : "float64";
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: ${dtype} holds no fractions. Use random.integers().`,
  );
}

/** Numbers spread evenly from `low` up to but without `high`. Both parts of a complex one are. */
export function uniform<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: UniformOptions<D> = {},
): NoInfer<Tensor<D>> {
  const op = "random.uniform";
  const placement = resolveCreation(op, options, ["seed", "generator", "low", "high"]);
  const { dtype } = placement;
  const { low = 0, high = 1 } = options;
  checkNumber(op, "high", high, checkNumber(op, "low", low));
  // Rounding down, since rounding to the nearest narrow float could give 1.
  const spacing = Math.max(ruleOf(dtype).epsilon, Number.EPSILON) / 2;
  const drawn = floatsFor(op, dtype);
  for (const bound of [low, high]) checkElement(op, dtype, bound);
  const { array, format } = ruleOf(dtype);
  return sample(op, shape, options, placement, drawn, (stream, values: Float64Array) => {
    stream.fillUniform(values);
    if (low !== 0 || high !== 1 || spacing > 2 ** -53)
      spread(values, low, high, spacing, format, array === Float32Array);
  });
}

function spread(
  values: Float64Array,
  low: number,
  high: number,
  spacing: number,
  format: DTypeRule["format"],
  isSingle: boolean,
): void {
  const steps = 1 / spacing;
  for (let i = 0; i < values.length; i++) {
    const share = Math.floor(values[i] * steps) * spacing;
    const value = low * (1 - share) + high * share;
    const rounded = isSingle ? Math.fround(value) : value;
    const isTooLarge = format
      ? decodeFloat(format, encodeFloat(format, value)) >= high
      : rounded >= high;
    // What rounds up to `high` takes the place of what would have rounded up to `low`.
    values[i] = value;
    if (isTooLarge) values[i] = low;
  }
}

function rescale(values: Float64Array, width: number, mean: number, isComplex: boolean): void {
  for (let i = 0; i < values.length; i++)
    values[i] = values[i] * width + (isComplex && i % 2 === 1 ? 0 : mean);
}

/** Normal numbers. For a complex one, each part has half the variance, and the mean is real. */
export function normal<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: NormalOptions<D> = {},
): NoInfer<Tensor<D>> {
  const op = "random.normal";
  const placement = resolveCreation(op, options, ["seed", "generator", "mean", "std"]);
  const { dtype } = placement;
  const { mean = 0, std = 1 } = options;
  checkNumber(op, "mean", mean);
  const complex = ruleOf(dtype).kind === "complex";
  const width = checkNumber(op, "std", std, 0) * (complex ? Math.SQRT1_2 : 1);
  return sample(
    op,
    shape,
    options,
    placement,
    floatsFor(op, dtype),
    (stream, values: Float64Array) => {
      stream.fillNormal(values);
      if (width !== 1 || mean !== 0) rescale(values, width, mean, complex);
    },
  );
}

/** Whole numbers from `low` up to but without `high`, all equally likely. They are int64 unless `dtype` is given. */
export function integers<D extends DType = "int64">(
  shape: readonly number[],
  options: IntegerOptions<D>,
): NoInfer<Tensor<D>> {
  const op = "random.integers";
  const { device } = resolveCreation(op, options, ["seed", "generator", "low", "high"]);
  const { dtype = "int64" } = options;
  const [low, high] = [options.low ?? 0, options.high].map((bound) =>
    typeof bound === "bigint" ? bound : BigInt(checkInteger(op, "low and high", bound)),
  );
  if (high <= low) throw invalidArgument(op, "high", `greater than low, ${low}`, options.high);
  const drawn = low < 0n ? "int64" : "uint64";
  for (const bound of [low, high - 1n])
    for (const holder of [dtype, drawn] as const) checkElement(op, holder, bound);
  const count = high - low;
  if (count <= 2 ** 32 && low > -(2 ** 50) && low < 2 ** 50)
    return sample(
      op,
      shape,
      options,
      { dtype, device },
      "float64",
      (stream, values: Float64Array) => stream.fillBelow(values, Number(low), Number(count)),
    );
  return sample(op, shape, options, { dtype, device }, drawn, (stream, values: BigInt64Array) => {
    for (let i = 0; i < values.length; i++) values[i] = low + stream.below(count);
  });
}
