/** Counts in bins, made on the host. Each bin has its lower edge, and the last also its upper one. */
import { checkLength, ShapeError, scope } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkInteger,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { sameShape } from "../shape.js";
import { implOf, isTensor, type Tensor } from "../tensor.js";
import { tensor } from "./creation.js";

/** A number of equal bins, or the edges themselves, ascending. */
export type Bins = number | readonly number[] | Tensor;
type Range = readonly [low: number, high: number];

export interface Weighting {
  /** What each sample counts for, in the shape of the samples. */
  readonly weights?: Tensor;
  /** Scales the result so that its integral is 1. */
  readonly density?: boolean;
}

export interface HistogramOptions extends Weighting {
  /** 10 if left out. */
  readonly bins?: Bins;
  /** What equal bins cover; all samples if left out. */
  readonly range?: Range;
}

export interface Histogram2dOptions extends Weighting {
  /** One count for both directions, or the bins of each. */
  readonly bins?: number | readonly [Bins, Bins];
  readonly range?: readonly [Range, Range];
}

function numbersOf(op: string, x: Tensor): Float64Array {
  implOf(op, x);
  return scope(() => x.detach().astype("float64").toTypedArray());
}

function edgesOf(op: string, samples: Float64Array, bins: Bins = 10, range?: Range): Float64Array {
  if (typeof bins !== "number") {
    const edges = isTensor(bins)
      ? numbersOf(op, bins)
      : Float64Array.from(Array.isArray(bins) ? bins : [], (edge) =>
          typeof edge === "number" ? edge : Number.NaN,
        );
    if (edges.length > 1 && edges.every((edge, i) => i === 0 || edge > edges[i - 1])) return edges;
    throw invalidArgument(op, "bins", "a count, or at least two edges that ascend", bins);
  }
  checkLength(op, checkInteger(op, "bins", bins, 1));
  const extent =
    samples.length > 0
      ? [samples.reduce((a, b) => Math.min(a, b)), samples.reduce((a, b) => Math.max(a, b))]
      : [0, 1];
  const [from, to] = Array.isArray(range) ? range : range === undefined ? extent : [];
  if (!(Number.isFinite(from) && Number.isFinite(to) && Number.isFinite(to - from) && from <= to))
    throw invalidArgument(
      op,
      "the range",
      "two numbers that ascend, a finite distance apart",
      range ?? extent,
    );
  const [low, high] = from === to ? [from - 0.5, to + 0.5] : [from, to];
  return new Float64Array(bins + 1).map((_, i) =>
    i === bins ? high : low + i * ((high - low) / bins),
  );
}

/** NaN for a sample outside the edges. */
function binOf(edges: Float64Array, sample: number): number {
  let [low, high] = [0, edges.length - 1];
  if (!(sample >= edges[low] && sample <= edges[high])) return Number.NaN;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sample < edges[middle]) high = middle;
    else low = middle;
  }
  return low;
}

function count(
  op: string,
  coordinates: readonly Tensor[],
  bins: readonly (Bins | undefined)[],
  ranges: readonly (Range | undefined)[],
  { weights, density }: Weighting,
): [Tensor<"int64" | "float64">, ...Tensor<"float64">[]] {
  checkOptional(op, "density", density, "boolean");
  const samples = coordinates.map((x) => numbersOf(op, x));
  const amounts = weights === undefined ? undefined : numbersOf(op, weights);
  const [{ shape: sampleShape, device }] = coordinates;
  const misfit = [...coordinates, weights].find((x) => x && !sameShape(x.shape, sampleShape));
  if (misfit)
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes ${describe(sampleShape)} and ${describe(misfit.shape)} must be equal.`,
    );
  const edges = samples.map((values, axis) => edgesOf(op, values, bins[axis], ranges[axis]));
  const shape = edges.map(({ length }) => length - 1);
  checkLength(op, sizeOf(shape));
  let totals = new Float64Array(sizeOf(shape));
  for (let i = 0; i < samples[0].length; i++) {
    const bin = edges.reduce(
      (place, list, axis) => place * shape[axis] + binOf(list, samples[axis][i]),
      0,
    );
    if (!Number.isNaN(bin)) totals[bin] += amounts?.[i] ?? 1;
  }
  if (density) {
    const total = totals.reduce((a, b) => a + b);
    const widths = edges.map((list) => Array.from(list.subarray(1), (edge, i) => edge - list[i]));
    const volumes = widths.reduce((outer, inner) => outer.flatMap((a) => inner.map((b) => a * b)));
    totals = totals.map((value, bin) => value / total / volumes[bin]);
  }
  return [
    tensor(totals, { shape, device, dtype: weights || density ? "float64" : "int64" }),
    ...edges.map((list) => tensor(list.slice(), { device })),
  ];
}

/** The counts are int64, or float64 with `weights` or `density`. */
export function histogram(
  samples: Tensor,
  options: HistogramOptions = {},
): { counts: Tensor<"int64" | "float64">; edges: Tensor<"float64"> } {
  checkOptions("histogram", options, ["bins", "range", "weights", "density"]);
  const [counts, edges] = count("histogram", [samples], [options.bins], [options.range], options);
  return { counts, edges };
}

/** As `histogram`, for the points (x, y). The rows of the counts are the bins of x. */
export function histogram2d(
  x: Tensor,
  y: Tensor,
  options: Histogram2dOptions = {},
): { counts: Tensor<"int64" | "float64">; xEdges: Tensor<"float64">; yEdges: Tensor<"float64"> } {
  const op = "histogram2d";
  checkOptions(op, options, ["bins", "range", "weights", "density"]);
  const { bins = 10, range = [undefined, undefined] } = options;
  const each = typeof bins === "number" ? [bins, bins] : bins;
  if (each?.length !== 2 || range?.length !== 2)
    throw invalidArgument(op, "bins and range", "pairs, with an entry for x and one for y", {
      bins,
      range,
    });
  const [counts, xEdges, yEdges] = count(op, [x, y], each, range, options);
  return { counts, xEdges, yEdges };
}
