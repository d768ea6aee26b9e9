/** States and operators to and from their dense forms, in which site 0 is the slowest index. */
import { checkLength, isIntegral, ruleOf } from "@unitensor/core-storage";
import {
  concat,
  cpu,
  linalg,
  matmul,
  ones,
  scope,
  type Tensor,
  zeros,
} from "@unitensor/core-tensor";
import { zeroNorm } from "../../errors.js";
import { ModelError } from "../../models/errors.js";
import { Bond, plainBond } from "../../structure/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  type Symmetry,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";

/** The entries of a row of tensors, in the row-major order of their inner legs. */
export function joinedDense(op: string, tensors: readonly UniTensor[]): Tensor {
  const shape = tensors.flatMap((tensor) => tensor.shape.slice(1, -1));
  checkLength(
    op,
    shape.reduce((size, dim) => size * dim, 1),
  );
  return scope(() => {
    const start: Tensor = ones([1, 1], { dtype: tensors[0].dtype, device: tensors[0].device });
    const column = tensors.reduce((before, tensor) => {
      using used = before;
      const [left, right] = [tensor.shape[0], tensor.shape[tensor.shape.length - 1]];
      return scope(() => matmul(used, tensor.toDense().reshape([left, -1])).reshape([-1, right]));
    }, start);
    return column.reshape([-1]);
  });
}

/** The charge of each state of some legs together, with the last leg fastest. */
function chargesOf(symmetries: readonly Symmetry[], legs: readonly Bond[]): Charge[] {
  return legs.reduce(
    (charges, leg) =>
      charges.flatMap((before) =>
        Array.from({ length: leg.dim }, (_, state) =>
          addCharges(symmetries, before, leg.chargeAt(state), leg.sign),
        ),
      ),
    [zeroCharge(symmetries)],
  );
}

/** An isometry that spans the columns of a matrix, and does not mix the charges of its rows. */
function spanOf(
  matrix: Tensor,
  charges: readonly Charge[],
  negligible: number,
): { isometry: Tensor; rest: Tensor; sectors: Bond["sectors"] } {
  const groups = new Map<number | string, number[]>();
  for (const [row, charge] of charges.entries())
    groups.set(chargeKey(charge), [...(groups.get(chargeKey(charge)) ?? []), row]);
  const parts = [...groups.values()].flatMap((rows) => {
    const { u, s, vh } = linalg.svd(matrix.slice(rows));
    const dim = (s.toArray() as number[]).filter((value) => value > negligible).length;
    if (dim === 0) return [];
    const columns = zeros([charges.length, dim], { dtype: matrix.dtype, device: cpu });
    for (const [i, row] of rows.entries()) columns.slice(row).assign(u.slice(i, `:${dim}`));
    return [
      {
        columns,
        rest: vh.slice(`:${dim}`).mul(s.slice(`:${dim}`).reshape([dim, 1])),
        charge: charges[rows[0]],
        dim,
      },
    ];
  });
  return {
    isometry: concat(
      parts.map(({ columns }) => columns),
      { axis: 1 },
    ),
    rest: concat(parts.map(({ rest }) => rest)),
    sectors: parts.map(({ charge, dim }) => ({ charge, dim })),
  };
}

/**
 * The row of tensors with these inner legs whose entries, in row-major order, are those of `dense`.
 * It is on the CPU.
 */
export function splitDense(
  op: string,
  dense: Tensor,
  legs: readonly (readonly Bond[])[],
  labels: readonly string[],
): UniTensor[] {
  const { symmetries } = legs[0][0];
  return scope(() => {
    let rest = (isIntegral(dense.dtype) ? dense.astype("float64") : dense).to(cpu).reshape([1, -1]);
    const norm = linalg.norm(rest).item();
    if (norm === 0) throw zeroNorm(op, "the dense form");
    let left = new Bond("in", symmetries, [{ charge: zeroCharge(symmetries), dim: 1 }]);
    return legs.map((inner, site) => {
      const charges = chargesOf(symmetries, [left, ...inner]);
      const span = spanOf(
        rest.reshape([charges.length, -1]),
        charges,
        32 * ruleOf(rest.dtype).epsilon * norm,
      );
      const right =
        symmetries.length > 0
          ? new Bond("out", symmetries, span.sectors)
          : plainBond(span.isometry.shape[1], "out");
      const isLast = site === legs.length - 1;
      if (isLast && right.dim > 1) {
        throw new ModelError(
          "NOT_CONSERVED",
          `${op}: the dense form has parts of the charges ${right.charges.join("; ")}, but must have one charge. Keep one part, or conserve less.`,
        );
      }
      const bonds = [left, ...inner, right];
      [left, rest] = [right.flip(), span.rest];
      const values = isLast ? span.isometry.mul(rest) : span.isometry;
      return UniTensor.from(values.reshape(bonds.map(({ dim }) => dim)), { labels, bonds });
    });
  });
}

/** A matrix on some sites, with its row and its column on each of them side by side. */
export function interleaved(matrix: Tensor, dims: readonly number[]): Tensor {
  const order = dims.flatMap((_, i) => [i, dims.length + i]);
  return scope(() =>
    matrix
      .reshape([...dims, ...dims])
      .permute(order)
      .reshape([-1]),
  );
}

/** Undoes `interleaved`. */
export function asMatrix(entries: Tensor, dims: readonly number[]): Tensor {
  const order = [0, 1].flatMap((side) => dims.map((_, i) => 2 * i + side));
  const size = dims.reduce((product, dim) => product * dim, 1);
  return scope(() =>
    entries
      .reshape(dims.flatMap((dim) => [dim, dim]))
      .permute(order)
      .reshape([size, size]),
  );
}
