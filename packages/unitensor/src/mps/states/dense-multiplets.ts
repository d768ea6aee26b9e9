/** The steps by which a dense form is split into a row of tensors with SU(2). */

import { concat, cpu, linalg, matmul, matrixTranspose, type Tensor } from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import { ModelError } from "../../models/errors.js";
import { modulus, scaled, simplest } from "../../runtime/complex.js";
import { Bond, fusedBond } from "../../structure/bond.js";
import { UniTensor } from "../../tensor/unitensor.js";

/** An isometry that spans the columns of a matrix whose rows are the states of some legs. It has those legs, and then a new one. */
export function multipletSpanOf(
  op: string,
  matrix: Tensor,
  legs: readonly Bond[],
  labels: readonly string[],
  negligible: number,
): { isometry: UniTensor; rest: Tensor } {
  const fused = fusedBond(op, legs);
  const [ends, inner] = [["fused", "right"], labels.slice(0, -1)];
  const identity: UniTensor = UniTensor.identity({
    labels: ends,
    bond: fused,
    dtype: matrix.dtype,
    device: cpu,
  });
  const coupling = identity.split("fused", inner).toDense().reshape([fused.dim, fused.dim]);
  const coupled = matmul(matrixTranspose(coupling), matrix);
  const spans = fused.space.sectors.flatMap(({ charge, dim, size, runs: [{ start }] }) => {
    const { u, s, vh } = linalg.svd(
      coupled.slice(`${start}:${start + dim * size}`).reshape([dim, -1]),
    );
    const kept = (s.toArray() as number[]).filter((value) => value > negligible).length;
    if (kept === 0) return [];
    const rest = vh.slice(`:${kept}`).mul(s.slice(`:${kept}`).reshape([kept, 1]));
    const values = u.slice(":", `:${kept}`).mul(Math.sqrt(size));
    return { charge, dim: kept, rest: rest.reshape([kept * size, -1]), values };
  });
  const blocks = spans.map(({ charge, values }) => ({
    charges: { fused: charge, right: charge },
    values,
  }));
  const bonds = [fused, new Bond("out", fused.symmetries, spans)];
  const isometry: UniTensor = UniTensor.fromBlocks(blocks, { labels: ends, bonds });
  return { isometry: isometry.split("fused", inner), rest: concat(spans.map(({ rest }) => rest)) };
}

/** The last tensor with SU(2), times the one amplitude that is left. A state may be any member of one multiplet. */
export function closed(
  op: string,
  isometry: UniTensor,
  rest: Tensor,
  negligible: number,
): UniTensor {
  const right = isometry.bond("right");
  const amplitudes = numbersOf(rest.reshape([-1])).filter((value) => modulus(value) > negligible);
  const isState = isometry.labels.length === 3;
  if (amplitudes.length === 1 && (isState || right.dim === 1))
    return isometry.scale(simplest(scaled(amplitudes[0], right.dim ** -0.5)));
  throw new ModelError(
    "NOT_CONSERVED",
    `${op}: the dense form ${isState ? "has no definite charges, total spin and Sz" : "is not invariant under spin rotations, or has no definite charge"}. Conserve less.`,
  );
}
