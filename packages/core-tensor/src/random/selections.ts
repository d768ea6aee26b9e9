/** Random choices among the slices of a tensor. */
import { cpu } from "@unitensor/backend-cpu/internal";
import { type DType, scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { AxisOptions } from "../functions/axes.js";
import { fromHost } from "../impl/copies.js";
import { toScalars } from "../impl/elements.js";
import { take } from "../primitives.js";
import { checkAxis, checkShape, type Shape } from "../shape.js";
import { implOf, isTensor, type Tensor, wrap } from "../tensor.js";
import { type SeedOptions, streamOf } from "./generator.js";
import type { Stream } from "./stream.js";

export interface ShuffleOptions extends AxisOptions, SeedOptions {}

export interface ChoiceOptions extends ShuffleOptions {
  /** Whether a slice may come more than once. True if left out. */
  readonly replace?: boolean;
  /** The weight of each slice. They need not add up to 1, and are equal if left out. */
  readonly p?: Tensor | readonly number[];
}

const below = (stream: Stream, count: number): number => Math.floor(stream.uniform() * count);

/** The first `count` of a permutation, by the method of Fisher and Yates. */
function permuted(stream: Stream, length: number, count: number): Int32Array {
  const order = Int32Array.from({ length }, (_, i) => i);
  for (let i = 0; i < count; i++) {
    const other = i + below(stream, length - i);
    [order[i], order[other]] = [order[other], order[i]];
  }
  return order.slice(0, count);
}

function weighted(stream: Stream, weights: readonly number[], count: number): Int32Array {
  let total = 0;
  const sums = weights.map((weight) => (total += weight));
  return Int32Array.from({ length: count }, () => {
    const drawn = stream.uniform() * total;
    let [low, high] = [0, sums.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sums[middle] > drawn) high = middle;
      else low = middle + 1;
    }
    return low;
  });
}

/** The order in which events of these rates first come is that of draws without replacement. */
function weightedOnce(stream: Stream, weights: readonly number[], count: number): Int32Array {
  const times = weights.map((weight) => (weight > 0 ? stream.exponential() / weight : Infinity));
  return Int32Array.from(
    [...times.keys()].sort((a, b) => times[a] - times[b] || 0).slice(0, count),
  );
}

function checkWeights(op: string, p: NonNullable<ChoiceOptions["p"]>, length: number): number[] {
  const weights =
    isTensor(p) && p.ndim === 1
      ? toScalars(implOf(op, p)).map(Number)
      : Array.isArray(p)
        ? [...p]
        : [];
  const largest = weights.reduce((most, weight) => Math.max(most, weight), 0);
  if (
    weights.length === length &&
    largest > 0 &&
    weights.every((weight) => Number.isFinite(weight) && weight >= 0)
  )
    return weights.map((weight) => weight / largest);
  throw invalidArgument(op, "p", `${length} finite weights from 0 up, not all of them 0`, p);
}

const taken = <D extends DType>(
  op: string,
  x: Tensor<D>,
  positions: Int32Array,
  shape: Shape,
  axis: number,
): Tensor<D> =>
  scope(() => wrap(take(op, implOf(op, x), fromHost(positions, shape, "int32", cpu), axis)));

/** A copy with the slices along an axis in a random order; the first axis if left out. */
export function shuffle<D extends DType>(x: Tensor<D>, options: ShuffleOptions = {}): Tensor<D> {
  const op = "random.shuffle";
  const { shape } = implOf(op, x);
  checkOptions(op, options, ["axis", "seed", "generator"]);
  const axis = checkAxis(op, options.axis ?? 0, shape);
  return taken(
    op,
    x,
    permuted(streamOf(op, options), shape[axis], shape[axis]),
    [shape[axis]],
    axis,
  );
}

/** Random slices along an axis, the first if left out, whose place `shape` takes. */
export function choice<D extends DType>(
  x: Tensor<D>,
  shape: readonly number[],
  options: ChoiceOptions = {},
): Tensor<D> {
  const op = "random.choice";
  const source = implOf(op, x);
  checkOptions(op, options, ["axis", "replace", "p", "seed", "generator"]);
  const { replace = true, p } = options;
  checkOptional(op, "replace", replace, "boolean");
  const [axis, own] = [checkAxis(op, options.axis ?? 0, source.shape), checkShape(op, shape)];
  const [length, count] = [source.shape[axis], sizeOf(own)];
  const weights = p === undefined ? p : checkWeights(op, p, length);
  const available = weights?.filter(Boolean).length ?? length;
  if (count > available && (!replace || available === 0))
    throw invalidArgument(
      op,
      "the number of choices",
      `at most ${available}, which is that of the slices that can be drawn`,
      count,
    );
  const stream = streamOf(op, options);
  if (weights)
    return taken(op, x, (replace ? weighted : weightedOnce)(stream, weights, count), own, axis);
  const positions = replace
    ? Int32Array.from({ length: count }, () => below(stream, length))
    : permuted(stream, length, count);
  return taken(op, x, positions, own, axis);
}
