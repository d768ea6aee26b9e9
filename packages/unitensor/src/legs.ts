/** Checks of labels, and of legs that are to be joined or matched. */
import { checkArray, describe, invalidArgument, suggest } from "@unitensor/core-storage/validation";
import type { Bond } from "./bond.js";
import { LegError } from "./errors.js";
import type { Structure } from "./structure.js";
import { groupName, type Symmetry } from "./symmetry.js";

/** Returns a frozen copy of a list of distinct strings, and throws for anything else. */
export function checkLabels(
  op: string,
  name: string,
  labels: readonly string[],
): readonly string[] {
  checkArray(op, name, labels);
  const seen = new Set<string>();
  for (const label of labels) {
    if (typeof label !== "string") throw invalidArgument(op, name, "an array of strings", labels);
    if (seen.has(label)) {
      throw new LegError(
        "LEG_DUPLICATE",
        `${op}: the label ${describe(label)} comes twice in ${name}, ${describe(labels)}, but each ` +
          "leg needs a label of its own.",
      );
    }
    seen.add(label);
  }
  return Object.freeze([...labels]);
}

/** The position of a leg among `labels`. */
export function axisOf(op: string, labels: readonly string[], label: string): number {
  const axis = labels.indexOf(label);
  if (axis >= 0) return axis;
  throw new LegError(
    "LEG_MISSING",
    `${op}: the tensor has no leg ${describe(label)}. ${suggest(label, labels)}`,
  );
}

/** The positions of distinct legs among `labels`. */
export function axesOf(
  op: string,
  name: string,
  labels: readonly string[],
  chosen: readonly string[],
): number[] {
  return checkLabels(op, name, chosen).map((label) => axisOf(op, labels, label));
}

/** As `axesOf`, for a list that must name every leg. */
export function orderOf(
  op: string,
  name: string,
  labels: readonly string[],
  order: readonly string[],
): number[] {
  const axes = axesOf(op, name, labels, order);
  if (axes.length === labels.length) return axes;
  throw new LegError(
    "LEG_MISSING",
    `${op}: ${name}, ${describe(order)}, must name every leg of ${describe(labels)}.`,
  );
}

function checkSameStates(
  op: string,
  label: string,
  a: Bond,
  b: Bond,
  places: readonly [string, string],
): void {
  if (a.space.key === b.space.key) return;
  throw new LegError(
    "LEG_MISMATCH",
    `${op}: leg ${describe(label)} is (${a}) on ${places[0]} and (${b}) on ${places[1]}, but both ` +
      "must have the same states with the same charges, in the same order.",
  );
}

const pointing = { in: "points in", out: "points out", none: "has no direction" } as const;

/** Refuses legs that cannot be summed over together. `places` name their tensors. */
export function checkJoinable(
  op: string,
  label: string,
  a: Bond,
  b: Bond,
  places: readonly [string, string],
): void {
  checkSameStates(op, label, a, b, places);
  if (a.flip().direction === b.direction) return;
  throw new LegError(
    "LEG_DIRECTION",
    `${op}: leg ${describe(label)} ${pointing[a.direction]} on ${places[0]} and ${pointing[b.direction]} on ` +
      `${places[1]}, but joined legs must point opposite ways, or both have no direction. If one ` +
      "tensor is meant as a bra, pass its dagger().",
  );
}

/** Refuses legs that differ. `places` name their tensors. */
export function checkAlike(
  op: string,
  label: string,
  a: Bond,
  b: Bond,
  places: readonly [string, string],
): void {
  checkSameStates(op, label, a, b, places);
  if (a.direction === b.direction) return;
  throw new LegError(
    "LEG_DIRECTION",
    `${op}: leg ${describe(label)} ${pointing[a.direction]} on ${places[0]} and ${pointing[b.direction]} on ` +
      `${places[1]}, but both must point the same way.`,
  );
}

/** The symmetries that all of `holders` have: legs, or the tensors of a contraction. */
export function commonSymmetries(
  op: string,
  holders: readonly (Bond | Structure)[],
  nameOf: (i: number) => string,
): readonly Symmetry[] {
  const names = holders.map(({ symmetries }) => groupName(symmetries));
  const other = names.findIndex((name) => name !== names[0]);
  if (other < 0) return holders[0]?.symmetries ?? [];
  throw new LegError(
    "LEG_MISMATCH",
    `${op}: ${nameOf(0)} has ${names[0]} and ${nameOf(other)} has ${names[other]}, but all must have ` +
      "the same symmetries. A leg that carries no charge takes one sector of charge zero.",
  );
}
