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

/** The charge of each state of a bond, from the sectors as they were given. */
export const chargesOf = ({ sectors }) =>
  sectors.flatMap(({ charge, dim }) => Array(dim).fill(charge));

export const isOdd = (symmetries, charge) =>
  symmetries.filter(({ name }, k) => name.startsWith("Fermion") && charge[k] % 2 !== 0).length %
    2 ===
  1;

/**
 * The dense form of a tensor as a matrix, with the legs `rows` down and `columns` across. Fermions
 * take the signs for bringing the legs into `order`, and a minus where one of `twisted` is odd.
 */
export function asMatrix(
  t,
  rows,
  columns = t.labels.filter((label) => !rows.includes(label)),
  { order = [...rows, ...columns], twisted = [] } = {},
) {
  const dense = t.toDense();
  const flat = Matrix.from(dense, 1);
  const parities = t.bonds.map((leg) =>
    chargesOf(leg).map((charge) => isOdd(t.symmetries, charge)),
  );
  const [down, across] = [rows, columns].map((labels) => {
    const axes = labels.map((label) => t.labels.indexOf(label));
    return Array.from(indicesOf(axes.map((axis) => t.shape[axis])), (index) => ({
      offset: index.reduce((sum, i, k) => sum + i * dense.strides[axes[k]], 0),
      odd: labels.filter((_, k) => parities[axes[k]][index[k]]),
    }));
  });
  return Matrix.of(down.length, across.length, (i, j) => {
    const odd = [...down[i].odd, ...across[j].odd];
    let minuses = odd.filter((label) => twisted.includes(label)).length;
    for (const x of odd)
      for (const y of odd)
        if (t.labels.indexOf(x) < t.labels.indexOf(y) && order.indexOf(x) > order.indexOf(y))
          minuses++;
    return flat.at(0, down[i].offset + across[j].offset).map((part) => (-1) ** minuses * part);
  });
}

/** As `asMatrix`, without any signs. */
export const entriesOf = (t, rows, columns) => asMatrix(t, rows, columns, { order: t.labels });

/** The matrix of v ↦ contract(t, v), where v has the legs `right`. */
export const asOperator = (t, left, right) =>
  asMatrix(t, left, right, {
    order: [...left, ...right.toReversed()],
    twisted: right.filter((label) => t.bond(label).direction === "in"),
  });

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
