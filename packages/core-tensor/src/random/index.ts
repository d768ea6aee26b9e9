/**
 * Random tensors. One seed gives the same numbers on every platform and device.
 *
 * @module
 */
import { cpu } from "@unitensor/backend-cpu";
import { type DType, dtypes } from "@unitensor/core-storage";
import { checkInteger } from "@unitensor/core-storage/validation";
import { type CreationOptions, type DefaultDType, resolveCreation } from "../defaults.js";
import { moveTo, toHost } from "../impl/copies.js";
import { TensorImpl } from "../impl/tensor-impl.js";
import { checkShape, type Shape } from "../shape.js";
import { type Tensor, wrap } from "../tensor.js";
import { Generator } from "./generator.js";

export interface RandomOptions<D extends DType = DType> extends CreationOptions<D> {
  /** Any safe integer. Without one, every call gives other numbers. */
  readonly seed?: number;
}

function sample(
  op: string,
  shape: Shape,
  options: RandomOptions,
  draw: (generator: Generator, dtype: DType) => number,
): TensorImpl {
  const { dtype, device } = resolveCreation(op, options, ["seed"]);
  const { seed = Math.floor(Math.random() * 2 ** 53) } = options;
  const generator = new Generator(checkInteger(op, "seed", seed));
  using host = TensorImpl.allocate(checkShape(op, shape), dtype, cpu);
  const data = toHost(host);
  for (let i = 0; i < data.length; i++) data[i] = draw(generator, dtype);
  return moveTo(host, device);
}

/** Numbers spread evenly over [0, 1). Both parts of a complex one are. */
export function uniform<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: RandomOptions<D> = {},
): Tensor<D> {
  return wrap(
    sample("random.uniform", shape, options, (generator, dtype) => {
      // Rounding down, since rounding to the nearest float32 could give 1.
      const spacing = dtypes[dtype].epsilon / 2;
      return Math.floor(generator.uniform() / spacing) * spacing;
    }),
  );
}

/** Normal numbers of mean 0 and variance 1. Each part of a complex one has variance 1/2. */
export function normal<D extends DType = DefaultDType>(
  shape: readonly number[],
  options: RandomOptions<D> = {},
): Tensor<D> {
  return wrap(
    sample("random.normal", shape, options, (generator, dtype) =>
      dtypes[dtype].kind === "complex" ? generator.normal() * Math.SQRT1_2 : generator.normal(),
    ),
  );
}
