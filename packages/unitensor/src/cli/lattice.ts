import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";

/**
 * The pairs of neighbours on a grid whose last direction counts fastest. Each pair comes once, so a
 * direction of length 2 is the same whether it is periodic or not.
 */
export function neighbours(
  size: readonly number[],
  periodic: readonly boolean[],
): [number, number][] {
  const strides = rowMajorStrides(size);
  const pairs: [number, number][] = [];
  for (let site = 0; site < sizeOf(size); site++) {
    size.forEach((length, axis) => {
      const position = Math.floor(site / strides[axis]) % length;
      if (position + 1 < length) pairs.push([site, site + strides[axis]]);
      else if (periodic[axis] && length > 2) pairs.push([site, site - position * strides[axis]]);
    });
  }
  return pairs;
}
