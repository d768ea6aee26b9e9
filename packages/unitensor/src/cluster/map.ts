import { checkArray, invalidArgument, isRecord } from "@unitensor/core-storage/validation";
import { ClusterError } from "./errors.js";
import type { Team } from "./team.js";

const OP = "Cluster.map";

/** Refuses what would arrive as an empty object, or not at all. */
function checkSendable(result: unknown): void {
  const values = new Set([result]);
  for (const value of values) {
    const isContainer = Array.isArray(value) || value instanceof Map || value instanceof Set;
    if (isContainer || isRecord(value))
      for (const item of isContainer ? value : Object.values(value)) values.add(item);
    else if (typeof value === "symbol" || (Object(value) === value && !ArrayBuffer.isView(value)))
      throw invalidArgument(
        OP,
        "each part of a result",
        "a primitive, an array, a typed array, a Map, a Set or a plain object",
        value,
      );
  }
}

export async function mapOn<Item, Result>(
  team: Team,
  items: readonly Item[],
  compute: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const counts = await team.shareOutcome(OP, () => {
    checkArray(OP, "the items", items);
    if (typeof compute !== "function")
      throw invalidArgument(OP, "the callback", "a function", compute);
    return items.length;
  });
  if (counts.some((count) => count !== items.length))
    throw new ClusterError(
      "RANKS_DISAGREE",
      `${OP}: the ranks have ${counts.join(", ")} items, but all must have the same list.`,
    );
  const own = await team.work(async () => {
    const results: Result[] = [];
    for (let index = team.rank; index < items.length; index += team.size) {
      results.push(await compute(items[index], index));
      checkSendable(results.at(-1));
    }
    return results;
  });
  const all = team.share(`the results of ${OP}`, own);
  return Array.from(items, (_, index) => all[index % team.size][Math.floor(index / team.size)]);
}
