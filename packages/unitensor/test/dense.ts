// Labelled dense arrays in plain loops: the reference for symmetric tensors.
import { Matrix } from "#support/matrices.ts";

export function* indicesOf(shape) {
  if (shape.includes(0)) return;
  const index = shape.map(() => 0);
  for (let axis = 0; axis >= 0; ) {
    yield [...index];
    for (axis = shape.length - 1; axis >= 0 && ++index[axis] === shape[axis]; axis--)
      index[axis] = 0;
  }
}

/** The dense form of a tensor as a matrix, with the legs `rows` down and `columns` across. */
export function asMatrix(t, rows, columns = t.labels.filter((label) => !rows.includes(label))) {
  const dense = t.toDense();
  const flat = Matrix.from(dense, 1);
  const offsets = (labels) => {
    const axes = labels.map((label) => t.labels.indexOf(label));
    return Array.from(indicesOf(axes.map((axis) => t.shape[axis])), (index) =>
      index.reduce((sum, i, k) => sum + i * dense.strides[axes[k]], 0),
    );
  };
  const [down, across] = [offsets(rows), offsets(columns)];
  return Matrix.of(down.length, across.length, (i, j) => flat.at(0, down[i] + across[j]));
}

/** The largest difference between two tensors with the same labels. */
export const distance = (a, b) => asMatrix(a, a.labels).distance(asMatrix(b, a.labels));

/** Whether the charges allow the entry at a dense index, from the sectors as they were given. */
export function isAllowed({ bonds, symmetries, charge }, index) {
  return symmetries.every(({ modulus }, k) => {
    const flow = bonds.reduce((sum, { sectors, direction }, axis) => {
      const charges = sectors.flatMap((sector) => Array(sector.dim).fill(sector.charge[k]));
      return sum + (direction === "in" ? 1 : -1) * charges[index[axis]];
    }, -charge[k]);
    return (modulus === 0 ? flow : flow % modulus) === 0;
  });
}
