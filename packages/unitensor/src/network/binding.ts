/** Puts tensors into a network. */
import { ArgumentError } from "@unitensor/core-storage";
import {
  describe,
  invalidArgument,
  isRecord,
  onBehalfOf,
  suggest,
} from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import type { Node } from "../plans/contraction.js";
import { checkJoinable, orderOf } from "../structure/legs.js";
import type { Parts } from "../tensor/parts.js";
import { trace } from "../tensor/reshaping.js";
import { partsOf, UniTensor } from "../tensor/unitensor.js";
import type { Description } from "./description.js";

/** A tensor whose legs take the indices by position, or one with its labels in the indices' order. */
export type Binding = UniTensor | readonly [UniTensor, readonly string[]];

/** A tensor for each name of a network. */
export type Bindings = Readonly<Record<string, Binding>>;

function checkNames(op: string, names: readonly string[], tensors: Bindings): void {
  if (!isRecord(tensors))
    throw invalidArgument(op, "the argument", "an object with a tensor for each name", tensors);
  const missing = names.find((name) => !Object.hasOwn(tensors, name));
  if (missing === undefined && Object.keys(tensors).length === names.length) return;
  const known = new Set(names);
  const unknown = Object.keys(tensors).find((name) => !known.has(name));
  throw new ArgumentError(
    "INVALID_ARGUMENT",
    unknown === undefined
      ? `${op}: the tensor ${describe(missing)} is missing. Give each of ${describe(names)}.`
      : `${op}: the network has no tensor ${describe(unknown)}. ${suggest(unknown, names)}`,
  );
}

/** The parts of each tensor, with the network's indices as their labels. Nothing is computed. */
export function bind(op: string, { names, indices }: Description, tensors: Bindings): Parts[] {
  checkNames(op, names, tensors);
  return names.map((name, i) => {
    const binding = tensors[name];
    const [tensor, listed] = Array.isArray(binding) ? binding : [binding];
    if (!(tensor instanceof UniTensor))
      throw invalidArgument(
        op,
        `tensor ${describe(name)}`,
        "a UniTensor, or one with a list of its legs",
        binding,
      );
    const { labels, structure, data } = partsOf(op, tensor);
    const own = indices[i];
    if (labels.length !== own.length) {
      throw new LegError(
        "LEG_MISMATCH",
        `${op}: tensor ${describe(name)} has the legs ${describe(labels)}, but the network ` +
          `gives it ${own.length}, ${describe(own)}.`,
      );
    }
    if (listed === undefined) return { labels: own, structure, data };
    const axes = orderOf(op, `the list of legs of ${describe(name)}`, labels, listed);
    return { labels: labels.map((_, axis) => own[axes.indexOf(axis)]), structure, data };
  });
}

/** The tensors as they will be once their traces are taken. */
export function nodesOf(
  op: string,
  { names, untraced }: Description,
  bound: readonly Parts[],
): Node[] {
  return bound.map(({ labels, structure }, i) => {
    const name = `tensor ${describe(names[i])}`;
    if (labels.length === untraced[i].length) return { name, structure, indices: labels };
    const { bonds } = structure;
    for (const [axis, index] of labels.entries()) {
      const first = labels.indexOf(index);
      if (first < axis)
        checkJoinable(op, index, bonds[first], bonds[axis], [name, "its other leg"]);
    }
    const stays = (_: unknown, axis: number): boolean => untraced[i].includes(labels[axis]);
    return {
      name,
      structure: structure.withBonds(op, bonds.filter(stays)),
      indices: labels.filter(stays),
    };
  });
}

/** Sums over the indices that a tensor has twice. What it makes is left to the caller's scope. */
export function traced(op: string, parts: Parts): Parts {
  const { labels } = parts;
  const second = labels.findIndex((index, axis) => labels.indexOf(index) < axis);
  if (second < 0) return parts;
  const distinct = { ...parts, labels: labels.map((_, axis) => `${axis}`) };
  const rest = onBehalfOf(op, () =>
    trace(distinct, `${labels.indexOf(labels[second])}`, `${second}`),
  );
  return traced(op, { ...rest, labels: rest.labels.map((axis) => labels[Number(axis)]) });
}

/** The elements that `traced` may hold: each trace copies its operand, gathers its summands, and sums them. */
export function traceNeed(op: string, { labels, structure }: Omit<Parts, "data">): number {
  const second = labels.findIndex((index, axis) => labels.indexOf(index) < axis);
  if (second < 0) return 0;
  const stays = (_: unknown, axis: number): boolean => labels[axis] !== labels[second];
  const rest = {
    labels: labels.filter(stays),
    structure: structure.withBonds(op, structure.bonds.filter(stays)),
  };
  return (
    structure.size +
    (2 * structure.bonds[second].dim + 1) * rest.structure.size +
    traceNeed(op, rest)
  );
}
