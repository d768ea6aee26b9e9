/** The ranks among which the points of a scan are dealt out. */
import { LimitError, type UnitensorError } from "@unitensor/core-tensor";
import { FileError } from "@unitensor/interop";
import type { Cluster } from "../cluster/index.js";
import { AbortError } from "../errors.js";
import { InputError } from "../study/errors.js";

export type Team = Pick<Cluster, "rank" | "size" | "map">;

/** A model without a scan, or whose points follow each other, runs in this process alone, even under an MPI launcher, whose other ranks may run other models. */
export const alone: Team = {
  rank: 0,
  size: 1,
  async map(items, compute) {
    const values = [];
    for (const [k, item] of items.entries()) values.push(await compute(item, k));
    return values;
  },
};

/** By code, the failures that travel as values, so that the job does not end before the other ranks have saved their checkpoints. */
const FAILURES: Readonly<Record<string, (message: string) => UnitensorError>> = {
  ABORTED: (message) => new AbortError("ABORTED", message),
  BAD_INPUT: (message) => new InputError(message),
  FILE_ACCESS: (message) => new FileError("FILE_ACCESS", message),
  LIMIT_EXCEEDED: (message) => new LimitError("LIMIT_EXCEEDED", message),
  OUT_OF_MEMORY: (message) => new LimitError("OUT_OF_MEMORY", message),
};

type Outcome<Value> =
  { readonly value: Value } | { readonly code: string; readonly message: string };

export async function onTeam<Item, Value>(
  team: Team,
  items: readonly Item[],
  compute: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const outcomes = await team.map(items, async (item): Promise<Outcome<Value>> => {
    try {
      return { value: await compute(item) };
    } catch (error) {
      const { code, message } = error as UnitensorError;
      if (error instanceof FileError) return { code: "FILE_ACCESS", message };
      if (Object.hasOwn(FAILURES, code)) return { code, message };
      throw error;
    }
  });
  return outcomes.map((outcome) => {
    if ("value" in outcome) return outcome.value;
    throw FAILURES[outcome.code](outcome.message);
  });
}
