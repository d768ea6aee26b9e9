/** One axis of a loop over several strided arrays of the same shape. */
export interface Axis {
  size: number;
  /** One stride for each array. */
  readonly strides: readonly number[];
}

/**
 * The fewest axes that visit the same elements: those of size 1 are dropped, the rest are ordered
 * by the strides of the last array (the target), and neighbours that act as one are merged.
 */
export function simplifyAxes(
  shape: readonly number[],
  strides: readonly (readonly number[])[],
): Axis[] {
  const target = strides.length - 1;
  const sorted: Axis[] = [];
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] === 1) continue;
    const step = Math.abs(strides[target][axis]);
    let place = sorted.length;
    for (; place > 0 && Math.abs(sorted[place - 1].strides[target]) < step; place--) {
      sorted[place] = sorted[place - 1];
    }
    sorted[place] = { size: shape[axis], strides: strides.map((list) => list[axis]) };
  }
  const merged: Axis[] = [];
  for (const axis of sorted) {
    const outer = merged.at(-1);
    if (outer?.strides.every((stride, i) => stride === axis.size * axis.strides[i])) {
      axis.size *= outer.size;
      merged.pop();
    }
    merged.push(axis);
  }
  return merged;
}
