/** The dense entries of a tensor with SU(2), whose blocks hold one number for each choice of multiplets and fusion tree. */

import { isIntegral, realOf, ruleOf } from "@unitensor/core-storage";
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import { abs, max, scope, type Tensor, tensor } from "@unitensor/core-tensor";
import { LegError, notAbelian } from "../errors.js";
import { invariantOf, planMultiplets } from "../plans/dense-multiplets.js";
import type { Bond } from "../structure/bond.js";
import { positionIn } from "../structure/layout.js";
import { type Location, locate } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";

/** In epsilons of the largest entry: what rounding may leave of an invariant tensor after its projection. */
const ROUNDING = 256;

/** Between the flat data of whole blocks and the flat dense form. */
export function converted(
  op: string,
  structure: Structure,
  values: Tensor,
  into: "dense" | "blocks",
): Tensor {
  const { plan, basis } = planMultiplets(op, structure, into);
  const dtype = isIntegral(values.dtype) ? "float64" : realOf(values.dtype);
  using coefficients = tensor(basis, { dtype, device: values.device });
  return plan.run(op, [values, coefficients])[0];
}

/** Refuses a dense form that differs from its invariant part by more than `tolerance` and rounding. */
export function checkInvariant(op: string, given: Tensor, invariant: Tensor, tolerance = 0): void {
  if (given.size === 0 || tolerance === Infinity) return;
  const [defect, largest] = scope(() =>
    [invariant.reshape(given.shape).sub(given), invariant].map((own) =>
      max(abs(own.detach())).item(),
    ),
  );
  if (defect <= tolerance + ROUNDING * ruleOf(invariant.dtype).epsilon * largest) return;
  throw new LegError(
    "FORBIDDEN_ENTRY",
    `${op}: the entries differ by up to ${defect.toPrecision(3)} from those of a tensor that is invariant under SU2 and has ` +
      "the given charge. Check the directions, and that the states of each multiplet descend in m.",
  );
}

/** The positions in the data that make up one dense entry of a tensor with whole blocks, each with its weight. */
export function summandsOf(
  { pattern, blocks }: Structure,
  places: readonly Location[],
): { position: number; weight: number }[] {
  return pattern.blocksWith(places.map(({ sector }) => sector)).flatMap((block) => {
    const strides = rowMajorStrides(pattern.spinsOf(block).map((spin) => spin + 1));
    const members = places.map(({ member }) => member);
    const weight = invariantOf(pattern, block)[positionIn({ offset: 0, strides }, members)];
    const position = positionIn(
      blocks[block],
      places.map(({ offset }) => offset),
    );
    return weight === 0 ? [] : [{ position, weight }];
  });
}

/** The first state of each multiplet in a list of states, which must take whole multiplets. */
export function multipletsAmong(
  op: string,
  name: string,
  leg: Bond,
  given: Iterable<number>,
): number[] {
  const states = [...given];
  const firsts: number[] = [];
  for (let i = 0; i < states.length; ) {
    const { sector, member } = locate(leg.space, states[i]);
    const [first, { size }] = [states[i] - member, leg.space.sectors[sector]];
    for (let k = 0; k < size; k++)
      if (states[i++] !== first + k)
        throw notAbelian(
          op,
          `the states ${first} to ${first + size - 1} of ${name} form one multiplet, which cannot be cut`,
          "Take all of them in order, or slice toDense()",
        );
    firsts.push(first);
  }
  return firsts;
}
