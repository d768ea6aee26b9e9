/** A network without its tensors. */
import {
  checkArray,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import type { Pairs } from "../plans/contraction.js";
import { checkLabels } from "../structure/legs.js";
import { type ContractionOrder, pairsOf } from "./orders.js";

export interface NetworkOptions {
  /**
   * The indices of each tensor. One that comes twice is summed over, also on a single tensor. A `Map`
   * keeps names such as "2" and "1" in the order given, which matters to odd fermionic tensors.
   */
  readonly tensors:
    | Readonly<Record<string, readonly string[]>>
    | ReadonlyMap<string, readonly string[]>;
  /** The other indices, which become the result's labels. If left out, in the order of appearance. */
  readonly output?: readonly string[];
  /** Such as `[["A", "B"], "C"]`. If left out, a cheap one is searched for. */
  readonly order?: ContractionOrder;
}

export interface Description {
  readonly names: readonly string[];
  readonly indices: readonly (readonly string[])[];
  /** The indices of each tensor without those that it has twice. The same array if there are none. */
  readonly untraced: readonly (readonly string[])[];
  readonly output: readonly string[];
  readonly pairs?: Pairs;
}

/** The indices that come once. */
export function openIndices(op: string, indices: readonly (readonly string[])[]): string[] {
  const counts = new Map<string, number>();
  for (const index of indices.flat()) counts.set(index, (counts.get(index) ?? 0) + 1);
  for (const [index, count] of counts) {
    if (count > 2) {
      throw new LegError(
        "LEG_DUPLICATE",
        `${op}: ${count} legs have the index ${describe(index)}, but an index joins at most two. The core's einsum has no such limit.`,
      );
    }
  }
  return [...counts.keys()].filter((index) => counts.get(index) === 1);
}

function checkOutput(
  op: string,
  output: readonly string[],
  open: readonly string[],
): readonly string[] {
  const labels = checkLabels(op, "output", output);
  if (labels.length === open.length && open.every((index) => labels.includes(index))) return labels;
  throw new LegError(
    "LEG_MISSING",
    `${op}: output is ${describe(output)}, but must list the indices that come only once, ` +
      `${describe(open)}, in any order.`,
  );
}

export function describeNetwork(op: string, options: NetworkOptions): Description {
  checkOptions(op, options, ["tensors", "output", "order"]);
  const { tensors, output, order } = options;
  const entries: [string, readonly string[]][] =
    tensors instanceof Map ? [...tensors] : isRecord(tensors) ? Object.entries(tensors) : [];
  if (entries.length === 0 || entries.some(([name]) => typeof name !== "string"))
    throw invalidArgument(op, "tensors", 'an object such as { A: ["i", "j"], B: ["j"] }', tensors);
  const names = entries.map(([name]) => name);
  const indices = entries.map(([name, list]) => {
    const subject = `the indices of ${describe(name)}`;
    checkArray(op, subject, list);
    if (![...list].every((index) => typeof index === "string"))
      throw invalidArgument(op, subject, "an array of strings", list);
    return Object.freeze([...list]);
  });
  const open = openIndices(op, indices);
  return {
    names,
    indices,
    untraced: indices.map((list) =>
      new Set(list).size < list.length ? openIndices(op, [list]) : list,
    ),
    output: checkOutput(op, output ?? open, open),
    pairs: order === undefined ? undefined : pairsOf(op, order, names),
  };
}
