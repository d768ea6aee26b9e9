export const MAX_RANK = 64;

/** The number of elements. */
export function sizeOf(shape: readonly number[]): number {
  let size = 1;
  // A zero wins even over a product that has overflowed.
  for (let axis = 0; axis < shape.length; axis++) size = shape[axis] === 0 ? 0 : size * shape[axis];
  return size;
}

export function rowMajorStrides(shape: readonly number[]): number[] {
  const strides = shape.map(() => 1);
  for (let axis = shape.length - 1; axis > 0; axis--) {
    strides[axis - 1] = strides[axis] * Math.max(shape[axis], 1);
  }
  return strides;
}

/** The position of every element of a strided array, in row-major order. */
export function positionsOf(
  shape: readonly number[],
  strides: readonly number[],
  offset: number,
): number[] {
  return shape.reduce(
    (positions, length, axis) =>
      positions.flatMap((position) =>
        Array.from({ length }, (_, i) => position + i * strides[axis]),
      ),
    [offset],
  );
}

/** The lowest and the highest position, relative to its offset, of a strided array that is not empty. */
export function extentOf(
  shape: readonly number[],
  strides: readonly number[],
): [lowest: number, highest: number] {
  let lowest = 0;
  let highest = 0;
  for (let axis = 0; axis < shape.length; axis++) {
    const reach = (shape[axis] - 1) * strides[axis];
    if (reach < 0) lowest += reach;
    else highest += reach;
  }
  return [lowest, highest];
}
