/** Networks that are described in the call itself. The latest are kept, and with them their orders and plans. */
import {
  checkArray,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import { LruCache } from "../runtime/lru-cache.js";
import { checkLabels } from "../structure/legs.js";
import type { UniTensor } from "../tensor/unitensor.js";
import { describeNetwork } from "./description.js";
import { NetworkMemo } from "./memo.js";
import { contractNow } from "./network.js";
import type { ContractionOrder } from "./orders.js";
import { type ContractOptions, contractKeys } from "./schedule.js";

export interface NconOptions extends ContractOptions {
  /** The positive indices, in the order in which to sum over them. If left out, a cheap order is searched for. */
  readonly order?: readonly number[];
  /** The result's labels. If left out, "-1", "-2" and so on. */
  readonly labels?: readonly string[];
}

interface Listed {
  readonly indices: readonly (readonly string[])[];
  readonly output?: readonly string[];
  /** The indices in the order in which they are summed over. */
  readonly sequence?: readonly string[];
}

const recent = new LruCache<{ memo: NetworkMemo; weight: number }>(4096);

const byPosition = <Value>(list: readonly Value[]): Record<string, Value> =>
  Object.fromEntries(list.entries());

/** The order of contraction that sums over the indices in `sequence`, and takes outer products last. */
function orderBy(indices: Listed["indices"], sequence: readonly string[]): ContractionOrder {
  const parts = indices.map((own, i) => ({ order: `${i}` as ContractionOrder, has: new Set(own) }));
  for (const index of sequence) {
    const [first, second] = parts.filter(({ has }) => has.has(index));
    if (second === undefined) continue;
    first.order = [first.order, second.order];
    for (const other of second.has) first.has.add(other);
    parts.splice(parts.indexOf(second), 1);
  }
  return parts.map(({ order }) => order).reduce((before, order) => [before, order]);
}

/** Tensors are named by their positions. */
export function contractList(
  op: string,
  tensors: readonly UniTensor[],
  listed: Listed,
  options: ContractOptions = {},
): UniTensor {
  if (tensors.length === 0) throw invalidArgument(op, "the number of tensors", "at least 1", 0);
  const { indices, output, sequence } = listed;
  const { memo } = recent.get(JSON.stringify(listed), () => {
    const order = sequence && orderBy(indices, sequence);
    return {
      memo: new NetworkMemo(describeNetwork(op, { tensors: byPosition(indices), output, order })),
      weight: tensors.length,
    };
  });
  return contractNow(op, memo, byPosition(tensors), options);
}

/**
 * Contracts tensors whose legs are numbered by position. Each positive number comes twice and is summed
 * over. The negative ones come once, and become the result's legs in the order -1, -2 and so on.
 *
 * @example
 * ncon([a, b], [[-1, 1], [1, -2]], { labels: ["row", "column"] });
 */
export function ncon(
  tensors: readonly UniTensor[],
  indices: readonly (readonly number[])[],
  options: NconOptions = {},
): UniTensor {
  const op = "ncon";
  checkOptions(op, options, [...contractKeys, "order", "labels"]);
  checkArray(op, "the tensors", tensors);
  const isList = (list: unknown): boolean =>
    Array.isArray(list) && [...list].every((index) => Number.isSafeInteger(index) && index !== 0);
  if (!Array.isArray(indices) || indices.length !== tensors.length || ![...indices].every(isList))
    throw invalidArgument(
      op,
      "the indices",
      `${tensors.length} lists of integers other than 0, one for each tensor`,
      indices,
    );
  const counts = new Map<number, number>();
  for (const index of indices.flat()) counts.set(index, (counts.get(index) ?? 0) + 1);
  for (const [index, count] of counts) {
    const wanted = index > 0 ? 2 : 1;
    if (count !== wanted)
      throw new LegError(
        count < wanted ? "LEG_MISSING" : "LEG_DUPLICATE",
        `${op}: the index ${index} is on ${count} of the legs, but a positive one must be on 2, and a negative one on 1.`,
      );
  }
  const open = [...counts.keys()]
    .filter((index) => index < 0)
    .sort((a, b) => b - a)
    .map(String);
  const summed = [...counts.keys()].filter((index) => index > 0);
  const { order, labels = open } = options;
  if (
    order !== undefined &&
    !(
      isList(order) &&
      order.length === summed.length &&
      summed.every((index) => order.includes(index))
    )
  )
    throw invalidArgument(op, "order", `${describe(summed)} in any order`, order);
  if (checkLabels(op, "labels", labels).length !== open.length)
    throw invalidArgument(
      op,
      "labels",
      `${open.length} labels, one for each negative index`,
      labels,
    );
  const listed = {
    indices: indices.map((list) => list.map(String)),
    output: open,
    sequence: order?.map(String),
  };
  using result = contractList(op, tensors, listed, options);
  return result.relabel((label) => labels[open.indexOf(label)]);
}
