/** Tensors of independent random numbers. */
import { cpu } from "@unitensor/backend-cpu";
import {
  type DType,
  DTypeError,
  type FloatArray,
  isFloatDType,
  isIntegral,
  ruleOf,
  scope,
} from "@unitensor/core-storage";
import { decodeFloat, encodeFloat } from "@unitensor/core-storage/backend";
import { checkElement } from "@unitensor/core-storage/internal";
import { checkInteger, checkNumber, invalidArgument } from "@unitensor/core-storage/validation";
import { type CreationOptions, type DefaultDType, resolveCreation } from "../defaults.js";
import { created } from "../functions/creation.js";
import { cast, moveTo, toHost } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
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

/** Fills a host array of the dtype `drawn`, whose entries `draw` gives, and converts it. */
function sample<D extends DType>(
  op: string,
  shape: Shape,
  options: RandomOptions,
  dtype: DType,
  drawn: DType,
  draw: (stream: Stream, entry: number) => number | bigint,
): Tensor<D> {
  const { device } = resolveCreation(op, { device: options.device });
  const stream = streamOf(op, options);
  return scope(() => {
    const host = TensorImpl.allocate(checkShape(op, shape), drawn, cpu);
    const data = toHost(host) as FloatArray;
    for (let i = 0; i < data.length; i++) data[i] = draw(stream, i) as number;
    return created(op, moveTo(cast(host, dtype), device), options);
  });
}

/** The dtype in which floats are drawn. */
function floatsFor(op: string, dtype: DType): DType {
  if (!isIntegral(dtype)) return isFloatDType(dtype) ? dtype : "float64";
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: ${dtype} holds no fractions. Use random.integers().`,
  );
}

/** Numbers spread evenly from `low` up to but without `high`. Both parts of a complex one are. */
export function uniform<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: UniformOptions<D> = {},
): Tensor<NoInfer<D>> {
  const op = "random.uniform";
  const { dtype } = resolveCreation(op, options, ["seed", "generator", "low", "high"]);
  const { low = 0, high = 1 } = options;
  checkNumber(op, "high", high, checkNumber(op, "low", low));
  // Rounding down, since rounding to the nearest narrow float could give 1.
  const spacing = Math.max(ruleOf(dtype).epsilon, Number.EPSILON) / 2;
  const drawn = floatsFor(op, dtype);
  for (const bound of [low, high]) checkElement(op, dtype, bound);
  const { array, format } = ruleOf(dtype);
  const rounded = (x: number): number =>
    format
      ? decodeFloat(format, encodeFloat(format, x))
      : array === Float32Array
        ? Math.fround(x)
        : x;
  return sample(op, shape, options, dtype, drawn, (stream) => {
    const share = Math.floor(stream.uniform() / spacing) * spacing;
    const value = low * (1 - share) + high * share;
    // What rounds up to `high` takes the place of what would have rounded up to `low`.
    return rounded(value) < high ? value : low;
  });
}

/** Normal numbers. For a complex one, each part has half the variance, and the mean is real. */
export function normal<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: NormalOptions<D> = {},
): Tensor<NoInfer<D>> {
  const op = "random.normal";
  const { dtype } = resolveCreation(op, options, ["seed", "generator", "mean", "std"]);
  const { mean = 0, std = 1 } = options;
  checkNumber(op, "mean", mean);
  const complex = ruleOf(dtype).kind === "complex";
  const width = checkNumber(op, "std", std, 0) * (complex ? Math.SQRT1_2 : 1);
  return sample(
    op,
    shape,
    options,
    dtype,
    floatsFor(op, dtype),
    (stream, entry) => stream.normal() * width + (complex && entry % 2 === 1 ? 0 : mean),
  );
}

/** Whole numbers from `low` up to but without `high`, all equally likely. They are int64 unless `dtype` is given. */
export function integers<D extends DType = "int64">(
  shape: readonly number[],
  options: IntegerOptions<D>,
): Tensor<NoInfer<D>> {
  const op = "random.integers";
  resolveCreation(op, options, ["seed", "generator", "low", "high"]);
  const { dtype = "int64" } = options;
  const [low, high] = [options.low ?? 0, options.high].map((bound) =>
    typeof bound === "bigint" ? bound : BigInt(checkInteger(op, "low and high", bound)),
  );
  if (high <= low) throw invalidArgument(op, "high", `greater than low, ${low}`, options.high);
  const drawn = low < 0n ? "int64" : "uint64";
  for (const bound of [low, high - 1n])
    for (const holder of [dtype, drawn] as const) checkElement(op, holder, bound);
  return sample(op, shape, options, dtype, drawn, (stream) => low + stream.below(high - low));
}
