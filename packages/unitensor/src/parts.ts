/** What a `UniTensor` consists of, and the rearrangements that several of its operations need. */
import { describe } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { pick } from "./blocks.js";
import { LegError } from "./errors.js";
import { checkAlike } from "./legs.js";
import { planPermutation } from "./plans/rearrange.js";
import type { Structure } from "./structure.js";
import { groupName } from "./symmetry.js";

export interface Parts {
  readonly labels: readonly string[];
  readonly structure: Structure;
  /** The blocks, end to end. Never written to, and never shown to a user. */
  readonly data: Tensor;
}

/** The legs in a new order, with whole blocks and a handle of its own on the data. */
export function permuted(
  op: string,
  { labels, structure, data }: Parts,
  order: readonly number[] = [...labels.keys()],
): Parts {
  if (!structure.diagonal && order.every((axis, i) => axis === i))
    return { labels, structure, data: data.contiguous() };
  const plan = planPermutation(op, structure, order);
  return { labels: pick(labels, order), structure: plan.results[0], data: plan.run(op, [data])[0] };
}

const OPERANDS = ["the first tensor", "the second"] as const;

/** Refuses tensors whose legs differ, and returns the axis of `b` for each leg of `a`. */
export function matchLegs(op: string, a: Parts, b: Parts): number[] {
  const order = a.labels.map((label) => b.labels.indexOf(label));
  if (a.labels.length !== b.labels.length || order.includes(-1)) {
    throw new LegError(
      "LEG_MISSING",
      `${op}: the first tensor has the legs ${describe(a.labels)} and the second ${describe(b.labels)}, ` +
        "but both must have the same ones. Use relabel().",
    );
  }
  order.forEach((axis, i) => {
    checkAlike(op, a.labels[i], a.structure.bonds[i], b.structure.bonds[axis], OPERANDS);
  });
  return order;
}

export function sameCharge(a: Structure, b: Structure): boolean {
  if (a === b || (a.isNumber && b.isNumber)) return true;
  return (
    groupName(a.symmetries) === groupName(b.symmetries) && String(a.charge) === String(b.charge)
  );
}

/** Two tensors with the same legs and charge, both in one layout with the leg order of `a`. */
export function aligned(op: string, a: Parts, b: Parts): [Parts, Parts] {
  const order = matchLegs(op, a, b);
  if (!sameCharge(a.structure, b.structure)) {
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: the first tensor has the charge ${describe(a.structure.charge)} and the second ` +
        `${describe(b.structure.charge)}, but both must have the same.`,
    );
  }
  if (a.structure.diagonal && b.structure.diagonal) return [a, b];
  return [permuted(op, a), permuted(op, b, order)];
}
