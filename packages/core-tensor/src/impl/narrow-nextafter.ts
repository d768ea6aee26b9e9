import { type DType, type FloatFormat, ruleOf, scope } from "@unitensor/core-storage";
import { encodeFloat } from "@unitensor/core-storage/backend";
import type { Shape } from "../shape.js";
import { copyOf, fromHost } from "./copies.js";
import { toScalars } from "./elements.js";
import type { TensorImpl } from "./tensor-impl.js";

/** `nextafter` for 16-bit floats, on the host: a step of the float32 kernel would round away. */
export function nextNarrowFloat(
  x: TensorImpl,
  y: TensorImpl,
  shape: Shape,
  dtype: DType,
): TensorImpl {
  const format = ruleOf(dtype).format as FloatFormat;
  const [starts, goals] = scope(() =>
    [x, y].map((operand) => toScalars(copyOf(operand, dtype, shape)) as number[]),
  );
  const bits = Uint16Array.from(starts, (start, i) => {
    const goal = goals[i];
    if (!(start < goal || start > goal))
      return encodeFloat(format, start === goal ? goal : Number.NaN);
    if (start === 0) return encodeFloat(format, goal < 0 ? -0 : 0) + 1;
    return encodeFloat(format, start) + (start < goal === start > 0 ? 1 : -1);
  });
  return fromHost(bits, shape, dtype, x.device);
}
