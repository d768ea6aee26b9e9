/** States and operators to and from their dense forms, in which site 0 is the slowest index. */

import { checkLength, isIntegral, ruleOf } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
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
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { cached } from "../../runtime/memo.js";
import { Bond, plainBond } from "../../structure/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  hasSpin,
  type Symmetry,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { checkShape } from "../../tensor/factories.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { MPO_LEGS } from "../mpo/sparse-tensor.js";
import { unitBond } from "./canonical.js";
import { closed, multipletSpanOf } from "./dense-multiplets.js";

/** The entries of a row of tensors, in the row-major order of their inner legs. Of a multiplet, they are its highest member's. */
export function joinedDense(op: string, tensors: readonly UniTensor[]): Tensor {
  checkLength(op, sizeOf(tensors.flatMap((tensor) => tensor.shape.slice(1, -1))));
  return scope(() => {
    const start: Tensor = ones([1, 1], { dtype: tensors[0].dtype, device: tensors[0].device });
    const column = tensors.reduce((before, tensor) => {
      using used = before;
      const [left, right] = [tensor.shape[0], tensor.shape[tensor.shape.length - 1]];
      return scope(() => matmul(used, tensor.toDense().reshape([left, -1])).reshape([-1, right]));
    }, start);
    const size = column.shape[1];
    return size === 1 ? column.reshape([-1]) : column.slice(":", 0).mul(Math.sqrt(size));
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
    cached(groups, chargeKey(charge), () => []).push(row);
  const columns: Tensor[] = [];
  const rests: Tensor[] = [];
  const sectors: { charge: Charge; dim: number }[] = [];
  for (const rows of groups.values()) {
    const { u, s, vh } = linalg.svd(matrix.slice(rows));
    const dim = (s.toArray() as number[]).filter((value) => value > negligible).length;
    if (dim === 0) continue;
    const block = zeros([charges.length, dim], { dtype: matrix.dtype, device: cpu });
    for (const [i, row] of rows.entries()) block.slice(row).assign(u.slice(i, `:${dim}`));
    columns.push(block);
    rests.push(vh.slice(`:${dim}`).mul(s.slice(`:${dim}`).reshape([dim, 1])));
    sectors.push({ charge: charges[rows[0]], dim });
  }
  return { isometry: concat(columns, { axis: 1 }), rest: concat(rests), sectors };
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
    let left = unitBond(symmetries);
    return legs.map((inner, site) => {
      const isLast = site === legs.length - 1;
      const negligible = 32 * ruleOf(rest.dtype).epsilon * norm;
      if (hasSpin(symmetries)) {
        const rows = sizeOf([left, ...inner].map(({ dim }) => dim));
        const span = multipletSpanOf(
          op,
          rest.reshape([rows, -1]),
          [left, ...inner],
          labels,
          negligible,
        );
        [left, rest] = [span.isometry.bond("right").flip(), span.rest];
        return isLast ? closed(op, span.isometry, rest, negligible) : span.isometry;
      }
      const charges = chargesOf(symmetries, [left, ...inner]);
      const span = spanOf(rest.reshape([charges.length, -1]), charges, negligible);
      const right =
        symmetries.length > 0
          ? new Bond("out", symmetries, span.sectors)
          : plainBond(span.isometry.shape[1], "out");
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

/**
 * The MPO tensors of a matrix on some sites, of which the first listed is its slowest index. They are on the
 * CPU, by ascending site. `name` is what messages call the matrix. It belongs in a `scope`.
 */
export function splitMatrix(
  op: string,
  name: string,
  chain: Chain,
  matrix: Tensor,
  sites: readonly number[],
): UniTensor[] {
  const dims = sites.map((site) => chain.bond(site).dim);
  checkShape(op, name, [sizeOf(dims), sizeOf(dims)], matrix);
  const ascending = [...sites.keys()].sort((i, j) => sites[i] - sites[j]);
  const order = ascending.flatMap((k) => [k, sites.length + k]);
  const legs = ascending.map((k) => [chain.bond(sites[k]), chain.bond(sites[k]).flip()]);
  const interleaved = matrix.reshape([...dims, ...dims]).permute(order);
  return splitDense(op, interleaved, legs, Object.keys(MPO_LEGS));
}

/** The matrix of a row of MPO tensors. It belongs in a `scope`. */
export function joinedMatrix(op: string, tensors: readonly UniTensor[]): Tensor {
  const dims = tensors.map(({ shape }) => shape[1]);
  const order = [0, 1].flatMap((side) => dims.map((_, i) => 2 * i + side));
  const interleaved = joinedDense(op, tensors).reshape(dims.flatMap((dim) => [dim, dim]));
  return interleaved.permute(order).reshape([sizeOf(dims), sizeOf(dims)]);
}
