/** What a `UniTensor` consists of, and the rearrangements that several of its operations need. */

import { describe } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import type { StoredTensor } from "@unitensor/core-tensor/blocks";
import { LegError } from "../errors.js";
import type { ProgramPlan } from "../plans/builder.js";
import { planPermutation, planSigns } from "../plans/rearrange.js";
import type { LegMove } from "../plans/recoupling.js";
import { pick } from "../structure/blocks.js";
import { checkAlike } from "../structure/legs.js";
import { checkSameCharge, type Structure } from "../structure/structure.js";
import { hasFermions, hasSpin } from "../symmetry/symmetry.js";

export interface Parts {
  readonly labels: readonly string[];
  readonly structure: Structure;
  /** The blocks, where the structure puts them. Never written to, and never shown to a user. */
  readonly data: Tensor;
  /** Given if they lie in a scratch file, from which `data` reads them. */
  readonly stored?: StoredTensor;
}

/** The legs in a new order, with a handle of its own on the data, and whole blocks unless `keepDiagonal`. */
export function permuted(
  op: string,
  { labels, structure, data }: Parts,
  order: readonly number[] = [...labels.keys()],
  keepDiagonal = false,
): Parts {
  if ((keepDiagonal || !structure.diagonal) && order.every((axis, i) => axis === i))
    return { labels, structure, data: data.contiguous() };
  return transformed(
    op,
    planPermutation(op, structure, order, keepDiagonal),
    [data],
    pick(labels, order),
  );
}

/** Runs a plan whose only output is the data of a tensor with these labels. */
export function transformed(
  op: string,
  plan: ProgramPlan,
  inputs: readonly Tensor[],
  labels: readonly string[],
): Parts {
  return { labels, structure: plan.results[0], data: plan.run(op, inputs)[0] };
}

/** The same legs, with a handle of its own on data that has taken fermionic signs, and any powers of 2j + 1. */
export function signed(
  op: string,
  { labels, structure, data }: Parts,
  braiding: Omit<LegMove, "axes">,
): Parts {
  const { symmetries } = structure;
  if (!hasFermions(symmetries) && !(braiding.powers && hasSpin(symmetries)))
    return { labels, structure, data: data.contiguous() };
  return transformed(op, planSigns(structure, braiding), [data], labels);
}

const OPERANDS = ["the first tensor", "the second"] as const;

/** Refuses tensors whose legs differ, but for those of `a` at `free`, and returns the axis of `b` for each leg of `a`. */
export function matchLegs(
  op: string,
  a: Omit<Parts, "data">,
  b: Omit<Parts, "data">,
  free: readonly number[] = [],
): number[] {
  const order = a.labels.map((label) => b.labels.indexOf(label));
  if (a.labels.length !== b.labels.length || order.includes(-1)) {
    throw new LegError(
      "LEG_MISSING",
      `${op}: the first tensor has the legs ${describe(a.labels)} and the second ${describe(b.labels)}, ` +
        "but both must have the same ones. Use relabel().",
    );
  }
  order.forEach((axis, i) => {
    if (!free.includes(i))
      checkAlike(op, a.labels[i], a.structure.bonds[i], b.structure.bonds[axis], OPERANDS);
  });
  return order;
}

/** Two tensors with the same legs and charge, both in one layout with the leg order of `a`. */
export function aligned(op: string, a: Parts, b: Parts): [Parts, Parts] {
  const order = matchLegs(op, a, b);
  checkSameCharge(op, a.structure, b.structure);
  const diagonal = a.structure.diagonal && b.structure.diagonal;
  return [permuted(op, a, undefined, diagonal), permuted(op, b, order, diagonal)];
}
