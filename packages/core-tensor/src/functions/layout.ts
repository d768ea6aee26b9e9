/** Image formats and batches. */
import { type DType, ShapeError, scope } from "@unitensor/core-storage";
import {
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Joined } from "../result-types.js";
import { checkMinRank } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { zeros } from "./creation.js";
import { concat, split } from "./joining.js";

const FORMATS = ["NCHW", "NHWC", "NWHC"] as const;

/** The order of the batch, channel, height and width axes. */
export type ImageFormat = (typeof FORMATS)[number];

/** A view with its four axes in another format's order. */
export function convertFormat<D extends DType>(
  x: Tensor<D>,
  options: { readonly from: ImageFormat; readonly to: ImageFormat },
): Tensor<D> {
  const op = "convertFormat";
  checkOptions(op, options, ["from", "to"]);
  for (const key of ["from", "to"] as const) {
    if (!FORMATS.includes(options[key]))
      throw invalidArgument(op, key, `one of ${describe(FORMATS)}`, options[key]);
  }
  if (implOf(op, x).shape.length !== 4)
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the shape is ${describe(x.shape)}, but ${options.from} has four axes.`,
    );
  return x.permute([...options.to].map((axis) => options.from.indexOf(axis)));
}

/**
 * Pieces of `size` entries along the first axis, and the `count` of entries that are valid. The
 * last piece is a copy if it must be padded with zeros, and all others are views.
 */
export function splitBatch<D extends DType>(
  x: Tensor<D>,
  options: { readonly size: number },
): { pieces: Tensor<D>[]; count: number } {
  const op = "splitBatch";
  const { shape, device } = implOf(op, x);
  checkMinRank(op, shape, 1);
  checkOptions(op, options, ["size"]);
  const [count, size] = [shape[0], checkInteger(op, "size", options.size, 1)];
  const sizes = Array.from({ length: Math.ceil(count / size) }, (_, i) =>
    Math.min(size, count - i * size),
  );
  const padded = (piece: Tensor<D>, i: number): Tensor<D> =>
    sizes[i] === size
      ? piece
      : (concat<DType>([
          piece,
          zeros(shape.with(0, size - sizes[i]), { dtype: x.dtype, device }),
        ]) as Tensor<D>);
  return { pieces: scope(() => split(x, sizes).map(padded)), count };
}

/** The first `count` entries of the pieces, joined along the first axis. */
export function mergeBatch<D extends DType>(
  pieces: readonly Tensor<D>[],
  options: { readonly count: number },
): Tensor<Joined<D>> {
  const op = "mergeBatch";
  checkOptions(op, options, ["count"]);
  const count = checkInteger(op, "count", options.count, 0);
  using whole = concat(pieces);
  if (count <= whole.shape[0]) return whole.slice(`:${count}`);
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: count is ${count}, but the pieces hold only ${whole.shape[0]} entries.`,
  );
}
