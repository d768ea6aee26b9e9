/** How each channel of an enlarged block is made from an environment. It depends on no dimension, and is found once. */
import type { Complex } from "@unitensor/core-tensor";
import { over } from "../../runtime/complex.js";
import { cached, memoized } from "../../runtime/memo.js";
import { isIdentity, type JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { End } from "../sectors/basis.js";
import type { BlockOperator } from "./block-operator.js";

/** A weighted sum of the environment's matrices. Equal sums are one object. */
export type Mixture = readonly { readonly channel: number; readonly weight: Complex }[];

/** A mixture, or else the identity, with the entries that give its weight on each state of the ket. */
export interface RowTerm {
  readonly mixture: Mixture | undefined;
  readonly entries: readonly Entry[];
}

export interface ChannelPlan {
  /** Those whose channel of the environment is not zero. */
  readonly entries: readonly Entry[];
  /** For each state of the bra that has any. Without them, the channel is stored whole. */
  readonly rows: readonly RowTerm[][] | undefined;
  readonly isIdentity: boolean;
}

function groupsOf(entries: readonly Entry[], key: End | "bra" | "ket"): Entry[][] {
  const groups = new Map<number, Entry[]>();
  for (const entry of entries) cached(groups, entry[key], () => []).push(entry);
  return [...groups.values()];
}

/** `kinds` has a letter for each channel of the environment: "0" for zero, "1" for the identity, and "M" for a matrix. */
function plan(operator: JordanTensor, end: End, kinds: string): ChannelPlan[] {
  const [d, mixtures] = [operator.dims.site, new Map<string, Mixture>()];
  const readsMatrix = (entry: Entry): boolean => kinds[entry[end]] === "M";

  function mixtureOf(entries: readonly Entry[]): Mixture {
    const sum = entries.map((entry) => ({
      channel: entry[end],
      weight: over(entry.value, entries[0].value),
    }));
    return cached(mixtures, JSON.stringify(sum), () => sum);
  }

  /** The fewest products: one for each state of the ket, or one for each channel. */
  function termsOf(row: readonly Entry[]): RowTerm[] {
    const [matrices, scalars] = [
      row.filter(readsMatrix),
      row.filter((entry) => !readsMatrix(entry)),
    ];
    const [byState, byChannel] = [groupsOf(matrices, "ket"), groupsOf(matrices, end)];
    const products =
      byChannel.length < byState.length
        ? byChannel.map((entries) => ({ mixture: mixtureOf([entries[0]]), entries }))
        : byState.map((entries) => ({ mixture: mixtureOf(entries), entries: [entries[0]] }));
    return scalars.length > 0 ? [...products, { mixture: undefined, entries: scalars }] : products;
  }

  return operator.from(end).map((all) => {
    const entries = all.filter((entry) => kinds[entry[end]] !== "0");
    const rows = groupsOf(entries, "bra").map(termsOf);
    // Where each row takes a product for each state, one large product does the work of all the small ones.
    const isFull = rows.flat().filter(({ mixture }) => mixture).length === d * d;
    return {
      entries,
      rows: isFull ? undefined : rows,
      isIdentity: isIdentity(entries, d) && !readsMatrix(entries[0]),
    };
  });
}

const plansOf = memoized((_: JordanTensor) => new Map<string, ChannelPlan[]>());

export function channelPlans(
  operator: JordanTensor,
  { end, channels }: BlockOperator,
): ChannelPlan[] {
  let kinds = "";
  for (let u = 0; u < operator.dims[end]; u++)
    kinds += channels[u]?.matrix ? "M" : channels[u] ? "1" : "0";
  return cached(plansOf(operator), end + kinds, () => plan(operator, end, kinds));
}
