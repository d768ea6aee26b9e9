import { type DType, type Promote, ShapeError, scope } from "@unitensor/core-storage";
import { checkOptions, describe, onBehalfOf } from "@unitensor/core-storage/validation";
import { type AxisOptions, moveaxis } from "../functions/axes.js";
import { roll } from "../functions/joining.js";
import { checkAxis } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";

/** The cross product of vectors of three entries along an axis; the last if left out. The other axes broadcast. */
export function cross<A extends DType, B extends DType>(
  a: Tensor<A>,
  b: Tensor<B>,
  options: AxisOptions = {},
): Tensor<Promote<A, B>> {
  const op = "cross";
  const shapes = [implOf(op, a).shape, implOf(op, b).shape];
  checkOptions(op, options, ["axis"]);
  const { axis = -1 } = options;
  if (shapes.some((shape) => shape[checkAxis(op, axis, shape)] !== 3))
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes ${describe(shapes[0])} and ${describe(shapes[1])} must both have 3 entries along axis ${axis}.`,
    );
  const turned = (x: Tensor, places: number): Tensor =>
    roll(moveaxis(x, axis, -1), -places, { axis: -1 });
  return onBehalfOf(op, () =>
    scope(() =>
      moveaxis(
        turned(a, 1)
          .mul(turned(b, 2))
          .sub(turned(a, 2).mul(turned(b, 1))),
        -1,
        axis,
      ),
    ),
  ) as Tensor<Promote<A, B>>;
}
