/** The forms in which an order of contraction is written. A long chain makes a deep tree, so nothing here recurses. */
import { invalidArgument } from "@unitensor/core-storage/validation";
import type { Pairs } from "../plans/contraction.js";

/** The name of a tensor, or two such orders, whose results are contracted with each other. */
export type ContractionOrder = string | readonly [ContractionOrder, ContractionOrder];

/** Checks an order, and numbers its steps, each after those that it needs. */
export function pairsOf(op: string, order: ContractionOrder, names: readonly string[]): Pairs {
  const unused = new Map(names.map((name, i) => [name, i]));
  const refuse = (): Error =>
    invalidArgument(op, "order", "nested pairs that name each tensor once", order);
  const parts: ContractionOrder[] = [];
  for (const pending = [order]; pending.length > 0; ) {
    const part = pending.pop() as ContractionOrder;
    if (parts.push(part) >= 2 * names.length) throw refuse();
    if (Array.isArray(part) && part.length === 2) pending.push(...part);
  }
  const pairs: [number, number][] = [];
  const done: number[] = [];
  for (const part of parts.reverse()) {
    if (Array.isArray(part) && part.length === 2) {
      const pair = done.splice(-2) as [number, number];
      done.push(names.length + pairs.push(pair) - 1);
      continue;
    }
    const position = unused.get(part as string);
    if (position === undefined) throw refuse();
    unused.delete(part as string);
    done.push(position);
  }
  if (unused.size > 0) throw refuse();
  return pairs;
}

/** The value of the last step, where `join` gives each step's from those of its operands. */
export function fold<Value>(
  pairs: Pairs,
  leaves: readonly Value[],
  join: (a: Value, b: Value) => Value,
): Value {
  const values = [...leaves];
  for (const [a, b] of pairs) values.push(join(values[a], values[b]));
  return values[values.length - 1];
}

export function nestedOrder(pairs: Pairs, names: readonly string[]): ContractionOrder {
  return fold<ContractionOrder>(pairs, names, (a, b) => Object.freeze([a, b] as const));
}

/** The steps of a path as `findOrder` gives it. */
export function pairsOfPath(path: readonly (readonly [number, number])[]): Pairs {
  const list = Array.from({ length: path.length + 1 }, (_, i) => i);
  return path.map(([first, second], step) => {
    const [b, a] = [second, first].map((position) => list.splice(position, 1)[0]);
    list.push(path.length + 1 + step);
    return [a, b];
  });
}
