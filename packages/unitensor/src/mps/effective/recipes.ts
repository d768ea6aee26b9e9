/** How each channel of an enlarged block is made from an environment. No dimension enters, so it is found once. */

import type { Complex } from "@unitensor/core-tensor";
import { ONE, over } from "../../runtime/complex.js";
import { cached, memoized } from "../../runtime/memo.js";
import { isIdentity, type JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { End } from "../sectors/basis.js";
import type { BlockOperator } from "./block-operator.js";

/** A weighted sum of the environment's matrices. Equal sums of several are one object. */
export type ChannelSum = readonly (readonly [channel: number, weight: Complex])[];

/** For one state of the bra: each sum, or the identity, with the entries that give its weight on each state of the ket. */
type RowRecipe = readonly {
  readonly sum?: ChannelSum;
  readonly entries: readonly Entry[];
}[];

export interface Recipe {
  /** Those whose channel of the environment is not zero, in the order of bra and ket. */
  readonly entries: readonly Entry[];
  readonly rows: readonly RowRecipe[];
  /** Where each row takes a product for each state, one large product does the work of all the small ones. */
  readonly isFull: boolean;
  readonly isOne: boolean;
}

function groupsOf(entries: readonly Entry[], key: End | "bra" | "ket"): Entry[][] {
  const groups = new Map<number, Entry[]>();
  for (const entry of entries) cached(groups, entry[key], () => []).push(entry);
  return [...groups.values()];
}

/** `kinds` has a letter for each channel of the environment: "0" for zero, "1" for the identity, and "M" for a matrix. */
function findRecipes(operator: JordanTensor, end: End, kinds: string): Recipe[] {
  const [d, sums] = [operator.dims.site, new Map<string, ChannelSum>()];
  const readsMatrix = (entry: Entry): boolean => kinds[entry[end]] === "M";

  function sumOf(entries: readonly Entry[]): ChannelSum {
    if (entries.length === 1) return [[entries[0][end], ONE]];
    const sum = entries.map((entry) => [entry[end], over(entry.value, entries[0].value)] as const);
    return cached(sums, JSON.stringify(sum), () => sum);
  }

  /** The fewest products: one for each state of the ket, or one for each channel. */
  function rowOf(all: readonly Entry[]): RowRecipe {
    if (all.length === 1)
      return [{ sum: readsMatrix(all[0]) ? sumOf(all) : undefined, entries: all }];
    const matrices = all.filter(readsMatrix);
    const scalars = all.filter((entry) => !readsMatrix(entry));
    const [byState, byChannel] = [groupsOf(matrices, "ket"), groupsOf(matrices, end)];
    const products =
      byChannel.length < byState.length
        ? byChannel.map((entries) => ({ sum: sumOf([entries[0]]), entries }))
        : byState.map((entries) => ({ sum: sumOf(entries), entries: [entries[0]] }));
    return scalars.length > 0 ? [...products, { sum: undefined, entries: scalars }] : products;
  }

  return operator.from(end).map((all) => {
    const entries = all.filter((entry) => kinds[entry[end]] !== "0");
    entries.sort((a, b) => a.bra - b.bra || a.ket - b.ket);
    const rows = groupsOf(entries, "bra").map(rowOf);
    const isFull = entries.length >= d * d && rows.flat().filter(({ sum }) => sum).length === d * d;
    return { entries, rows, isFull, isOne: isIdentity(entries, d) && !readsMatrix(entries[0]) };
  });
}

const known = memoized((_: JordanTensor) => new Map<string, Recipe[]>());

export function recipesOf(operator: JordanTensor, { end, channels }: BlockOperator): Recipe[] {
  let kinds = "";
  for (let v = 0; v < operator.dims[end]; v++)
    kinds += channels[v]?.matrix ? "M" : channels[v] ? "1" : "0";
  return cached(known(operator), end + kinds, () => findRecipes(operator, end, kinds));
}
