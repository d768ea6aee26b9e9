/** Tensors with a regular pattern. */

import {
  type Complex,
  checkLength,
  type Device,
  type DType,
  isComplex,
  isFloatDType,
  isIntegral,
  promote,
  scope,
} from "@unitensor/core-storage";
import { checkElement } from "@unitensor/core-storage/internal";
import {
  checkInteger,
  checkNumber,
  checkOptional,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { type CreationOptions, type DefaultDType, resolveCreation } from "../defaults.js";
import { copyInto } from "../impl/copies.js";
import { fromScalars, generate } from "../impl/elements.js";
import { filledInPieces } from "../impl/pieces.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { diagonal } from "../impl/views.js";
import { checkShape } from "../shape.js";
import type { Tensor } from "../tensor.js";
import { created, numbersAndOptions, oneOf } from "./creation.js";

/** Evenly spaced doubles, cast to a dtype that is known to hold them. */
function ramp(
  count: number,
  first: number,
  step: number,
  last: number,
  dtype: DType,
  device: Device,
): TensorImpl {
  return filledInPieces([count], "float64", dtype, device, (values, start) => {
    for (let i = 0; i < values.length; i++) values[i] = first + (start + i) * step;
    if (start + values.length === count) values[values.length - 1] = last;
  });
}

/**
 * The values from `start` (0 if left out) up to but without `stop`, `step` apart. Numbers give the
 * default float dtype, and bigints int64.
 */
export function arange<D extends DType = DefaultDType>(
  stop: number,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function arange<D extends DType = DefaultDType>(
  start: number,
  stop: number,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function arange<D extends DType = DefaultDType>(
  start: number,
  stop: number,
  step: number,
  options?: CreationOptions<D>,
): NoInfer<Tensor<D>>;
export function arange<D extends DType = "int64">(
  ...args: [...bounds: bigint[], options: CreationOptions<D>] | bigint[]
): NoInfer<Tensor<D>>;
export function arange(...args: unknown[]): Tensor {
  const op = "arange";
  const [bounds, options] = numbersAndOptions<CreationOptions>(args);
  const { dtype, device } = resolveCreation(op, options);
  const whole = bounds.length > 0 && bounds.every((bound) => typeof bound === "bigint");
  if (bounds.length > 3)
    throw invalidArgument(op, "the arguments", "at most a start, a stop and a step", bounds);
  const [first, last, stride] =
    bounds.length === 1 ? [0, bounds[0], 1] : [bounds[0], bounds[1], bounds[2] ?? 1];
  if (!whole) for (const bound of [first, last, stride]) checkNumber(op, "each bound", bound);
  if (Number(stride) === 0) throw invalidArgument(op, "the step", "other than 0", stride);
  const [start, stop, step] = [first, last, stride] as number[];
  const direction = step > 0 ? 1n : -1n;
  const steps = whole
    ? Number((BigInt(stop) - BigInt(start) + BigInt(step) - direction) / BigInt(step))
    : Math.ceil((stop - start) / step);
  const count = Math.max(steps, 0);
  checkLength(op, count);
  const valueAt = (i: number): number | bigint =>
    whole ? BigInt(start) + BigInt(i) * BigInt(step) : start + i * step;
  const held = options.dtype ?? (whole ? "int64" : dtype);
  if (count > 0) checkElement(op, held, valueAt(count - 1));
  const [origin, spacing] = [Number(start), Number(step)];
  const areWhole = [origin, spacing, origin + count * spacing, count * spacing].every(
    Number.isSafeInteger,
  );
  if (
    count === 0 ||
    !(areWhole ? isIntegral(held) || isFloatDType(held) : !whole && isFloatDType(held))
  )
    return created(op, generate(op, [count], held, device, valueAt), options);
  checkElement(op, held, start);
  return created(
    op,
    ramp(count, origin, spacing, origin + (count - 1) * spacing, held, device),
    options,
  );
}

export interface LinspaceOptions<D extends DType = DType> extends CreationOptions<D> {
  /** Whether `stop` is the last value; true if left out. */
  readonly endpoint?: boolean;
}

/** `count` evenly spaced values from `start` to `stop`. */
export function linspace<D extends DType = DefaultDType>(
  start: number,
  stop: number,
  count: number,
  options?: LinspaceOptions<D>,
): NoInfer<Tensor<D>>;
export function linspace<D extends DType = "complex64" | "complex128">(
  start: number | Complex,
  stop: number | Complex,
  count: number,
  options?: LinspaceOptions<D>,
): NoInfer<Tensor<D>>;
export function linspace(
  start: number | Complex,
  stop: number | Complex,
  count: number,
  options: LinspaceOptions = {},
): Tensor {
  const op = "linspace";
  const placement = resolveCreation(op, options, ["endpoint"]);
  const { endpoint = true } = options;
  checkOptional(op, "endpoint", endpoint, "boolean");
  checkLength(op, checkInteger(op, "the count", count, 0));
  const complex = isComplex(start) || isComplex(stop);
  const [from, to] = [start, stop].map((bound) =>
    (isComplex(bound) ? [bound.re, bound.im] : [bound, 0]).map((part) =>
      checkNumber(op, "each bound", part),
    ),
  );
  const steps = Math.max(endpoint ? count - 1 : count, 1);
  const at = (i: number, part: number): number =>
    i === steps ? to[part] : from[part] + i * (to[part] / steps - from[part] / steps);
  const dtype =
    options.dtype ?? (complex ? promote(placement.dtype, "complex64") : placement.dtype);
  if (!complex && count > 0 && isFloatDType(dtype)) {
    for (const i of [0, count - 1]) checkElement(op, dtype, at(i, 0));
    const spacing = to[0] / steps - from[0] / steps;
    return created(
      op,
      ramp(count, from[0], spacing, at(count - 1, 0), dtype, placement.device),
      options,
    );
  }
  const valueAt = (i: number): number | Complex =>
    complex ? { re: at(i, 0), im: at(i, 1) } : at(i, 0);
  return created(op, generate(op, [count], dtype, placement.device, valueAt), options);
}

export interface EyeOptions<D extends DType = DType> extends CreationOptions<D> {
  /** How far the ones lie above the main diagonal. */
  readonly k?: number;
}

/** A matrix with ones on a diagonal. It is square unless `columns` is given. */
export function eye<D extends DType = DefaultDType>(
  rows: number,
  options?: EyeOptions<D>,
): NoInfer<Tensor<D>>;
export function eye<D extends DType = DefaultDType>(
  rows: number,
  columns: number,
  options?: EyeOptions<D>,
): NoInfer<Tensor<D>>;
export function eye(...args: unknown[]): Tensor {
  const op = "eye";
  const [[rows, columns = rows, surplus], options] = numbersAndOptions<EyeOptions>(args);
  if (surplus !== undefined)
    throw invalidArgument(op, "the last argument", "options, such as { k: 1 }", surplus);
  const { dtype, device } = resolveCreation(op, options, ["k"]);
  const shape = checkShape(
    op,
    [rows, columns].map((size) => checkInteger(op, "a size", size, 0)),
  );
  return scope(() => {
    const result = TensorImpl.allocate(shape, dtype, device, true);
    copyInto(
      diagonal(result, 0, 1, checkInteger(op, "k", options.k ?? 0)),
      fromScalars(op, [oneOf(op, dtype)], [], dtype, device),
    );
    return created(op, result, options);
  });
}
