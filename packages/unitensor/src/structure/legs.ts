/** Checks of labels, and of legs that are to be joined or matched. */
import {
  checkArray,
  describe,
  invalidArgument,
  isRecord,
  suggest,
} from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import { type Bond, opposite } from "./bond.js";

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

const pointing = { in: "points in", out: "points out", none: "has no direction" } as const;

type LegCheck = (
  op: string,
  label: string,
  a: Bond,
  b: Bond,
  places: readonly [string, string],
) => void;

/** Refuses legs with different states, or whose directions break a `rule`. `places` name their tensors. */
function legCheck(fits: (a: Bond, b: Bond) => boolean, rule: string): LegCheck {
  return (op, label, a, b, places) => {
    if (a.space.key !== b.space.key) {
      throw new LegError(
        "LEG_MISMATCH",
        `${op}: leg ${describe(label)} is (${a}) on ${places[0]} and (${b}) on ${places[1]}, but both ` +
          "must have the same states with the same charges, in the same order.",
      );
    }
    if (fits(a, b)) return;
    throw new LegError(
      "LEG_DIRECTION",
      `${op}: leg ${describe(label)} ${pointing[a.direction]} on ${places[0]} and ${pointing[b.direction]} on ` +
        `${places[1]}, but ${rule}`,
    );
  };
}

/** Refuses legs that cannot be summed over together. */
export const checkJoinable: LegCheck = legCheck(
  (a, b) => opposite[a.direction] === b.direction,
  "joined legs must point opposite ways, or both have no direction. If one tensor is meant as a " +
    "bra, pass its dagger().",
);

/** Refuses legs that differ. */
export const checkAlike: LegCheck = legCheck(
  (a, b) => a.direction === b.direction,
  "both must point the same way.",
);

/** The axis and the value for each entry of a record whose keys are labels. */
export function entriesOf<Value>(
  op: string,
  labels: readonly string[],
  record: Readonly<Record<string, Value>>,
): [axis: number, value: Value][] {
  if (!isRecord(record))
    throw invalidArgument(op, "the argument", "an object whose keys are labels", record);
  return Object.entries(record).map(([label, value]) => [axisOf(op, labels, label), value]);
}

/** The values of a record that has every label as a key, in the order of the legs. */
export function valuesOf<Value>(
  op: string,
  labels: readonly string[],
  record: Readonly<Record<string, Value>>,
): Value[] {
  entriesOf(op, labels, record);
  orderOf(op, "the keys", labels, Object.keys(record));
  return labels.map((label) => record[label]);
}

/** The axes of `left` and of `right`, which together name every leg once. */
export function sidesOf(
  op: string,
  labels: readonly string[],
  { left, right }: { readonly left: readonly string[]; readonly right: readonly string[] },
): [left: number[], right: number[]] {
  checkArray(op, "left", left);
  checkArray(op, "right", right);
  const axes = orderOf(op, "left and right together", labels, [...left, ...right]);
  return [axes.slice(0, left.length), axes.slice(left.length)];
}

export function checkLabel(op: string, name: string, label: string): string {
  if (typeof label === "string") return label;
  throw invalidArgument(op, name, "a string", label);
}

/** The labels of a diagonal tensor. */
export function checkTwoLabels(op: string, given: readonly string[]): readonly string[] {
  const labels = checkLabels(op, "labels", given);
  if (labels.length === 2) return labels;
  throw invalidArgument(op, "labels", "two labels, for the legs of the diagonal tensor", labels);
}

/** Refuses two legs of one tensor that could not be summed over together. */
export function checkPaired(
  op: string,
  labels: readonly string[],
  bonds: readonly Bond[],
  first: number,
  second: number,
): void {
  const [a, b] = [bonds[first], bonds[second]];
  if (a.flip().equals(b)) return;
  throw new LegError(
    a.space.key === b.space.key ? "LEG_DIRECTION" : "LEG_MISMATCH",
    `${op}: leg ${describe(labels[first])} is (${a}) and leg ${describe(labels[second])} is (${b}), but both must ` +
      "have the same states with the same charges, and point opposite ways or have no direction.",
  );
}
