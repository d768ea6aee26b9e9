import { cpu } from "@unitensor/backend-cpu/internal";
import {
  type DType,
  type ElementOf,
  type Scalar,
  ShapeError,
  scope,
} from "@unitensor/core-storage";
import {
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { checkShape } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { full, tensor, zeros } from "./creation.js";
import { take } from "./indexing.js";
import { concat } from "./joining.js";

const modulo = (index: number, period: number): number => ((index % period) + period) % period || 0;

/** The element of an axis of `length` that stands at an index beyond it. */
const SOURCES = {
  edge: (index: number, length: number) => Math.min(Math.max(index, 0), length - 1),
  wrap: modulo,
  reflect: (index: number, length: number) =>
    Math.min(modulo(index, 2 * length - 2), modulo(-index, 2 * length - 2)),
  symmetric: (index: number, length: number) =>
    Math.min(modulo(index, 2 * length), modulo(-1 - index, 2 * length)),
};

export interface PadOptions<D extends DType = DType> {
  /** `"constant"` if left out. `"reflect"` mirrors at the last element, and `"symmetric"` repeats that. */
  readonly mode?: "constant" | keyof typeof SOURCES;
  /** The constant; zero if left out. */
  readonly value?: Scalar | ElementOf<D>;
}

/** With more elements at both ends of each axis. The `widths` are one count, one pair (before, after), or such a pair for each axis. */
export function pad<D extends DType>(
  x: Tensor<D>,
  widths: number | readonly [number, number] | readonly (readonly [number, number])[],
  options: PadOptions<D> = {},
): Tensor<D> {
  const op = "pad";
  const { shape, dtype, device } = implOf(op, x);
  checkOptions(op, options, ["mode", "value"]);
  const { mode = "constant", value } = options;
  if (mode !== "constant" && !Object.hasOwn(SOURCES, mode))
    throw invalidArgument(
      op,
      "mode",
      `one of ${describe(["constant", ...Object.keys(SOURCES)])}`,
      mode,
    );
  if (mode !== "constant" && value !== undefined)
    throw invalidArgument(op, "value", `left out with the mode "${mode}"`, value);
  const pair = Array.isArray(widths) ? widths : [widths, widths];
  const pairs = (
    pair.length > 0 && !Array.isArray(pair[0]) ? shape.map(() => pair) : pair
  ) as (readonly number[])[];
  if (pairs.length !== shape.length || pairs.some((own) => own?.length !== 2))
    throw invalidArgument(
      op,
      "the widths",
      `one count, one pair of counts, or ${shape.length} pairs`,
      widths,
    );
  for (const width of pairs.flat()) checkInteger(op, "each width", width, 0);
  const whole = checkShape(
    op,
    shape.map((length, axis) => length + pairs[axis][0] + pairs[axis][1]),
  );
  const padded = (values: Tensor, [before, after]: readonly number[], axis: number): Tensor => {
    if (before + after === 0) return values;
    if (mode === "constant") {
      const [first, last] = [before, after]
        .map((width) => values.shape.with(axis, width))
        .map((own) =>
          value === undefined ? zeros(own, { dtype, device }) : full(own, value, { dtype, device }),
        );
      return concat([first, values, last], { axis });
    }
    if (shape[axis] === 0)
      throw new ShapeError(
        "INVALID_SHAPE",
        `${op}: axis ${axis} is empty, and so only the mode "constant" can pad it.`,
      );
    const sources = Int32Array.from({ length: whole[axis] }, (_, i) =>
      SOURCES[mode](i - before, shape[axis]),
    );
    return take(values, tensor(sources, { device: cpu }), { axis });
  };
  return onBehalfOf(op, () => scope(() => pairs.reduce(padded, x.clone()))) as Tensor<D>;
}
