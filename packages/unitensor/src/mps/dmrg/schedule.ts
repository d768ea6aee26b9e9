/** The truncation of each sweep. */

import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { checkTruncation, type Truncation, truncationKeys } from "../../linalg/truncation.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { NEGLIGIBLE } from "../states/canonical.js";

/** The rules of `Truncation`. An array gives a value for each sweep, and its last entry stays. */
export type TruncationSchedule = {
  readonly [Rule in keyof Truncation]?: number | readonly number[];
};

const DEFAULT_MAX_DIM = 256;
const FIRST_MAX_DIM = 16;
/** About as many multiplets. */
const FIRST_MAX_DIM_WITH_SPIN = 64;

/**
 * The weight of a tail of Schmidt values that is mostly what the eigensolver has left unconverged. In 32 bits, so
 * large a share of epsilon would change correlations, and only the rounding of the entries counts.
 */
export const noiseWeight = (epsilon: number): number =>
  Math.max(4 * Number.EPSILON, (8 * epsilon) ** 2);

/** Checks the rules for the bonds of a state, and fills in their defaults. */
export function withDefaultRules(
  op: string,
  rules: Truncation,
): Truncation & { readonly maxDim: number } {
  checkTruncation(op, rules);
  checkInteger(op, "truncate.minDim", rules.minDim ?? 1, 1);
  const {
    maxDim = rules.maxDiscardedWeight === undefined ? DEFAULT_MAX_DIM : Infinity,
    minSingularValue = NEGLIGIBLE,
  } = rules;
  return { ...rules, maxDim, minSingularValue };
}

/** The truncation of each sweep, up to the first that all later ones repeat. */
export function truncationsOf(
  op: string,
  schedule: TruncationSchedule,
): (Truncation & { readonly maxDim: number })[] {
  checkOptions(op, schedule, truncationKeys, KEY_SYNONYMS);
  const lists = Object.entries(schedule).map(([rule, value]) => {
    const list: readonly unknown[] = Array.isArray(value) ? [...value] : [value];
    if (list.length === 0 || (Array.isArray(value) && list.includes(undefined)))
      throw invalidArgument(op, `truncate.${rule}`, "a number, or a list of at least one", value);
    return { rule, list };
  });
  const truncations = Array.from(
    { length: Math.max(1, ...lists.map(({ list }) => list.length)) },
    (_, sweep) =>
      withDefaultRules(
        op,
        Object.fromEntries(
          lists.map(({ rule, list }) => [rule, list[Math.min(sweep, list.length - 1)]]),
        ),
      ),
  );
  const last = JSON.stringify(truncations.at(-1));
  return truncations.slice(
    0,
    truncations.findLastIndex((rules) => JSON.stringify(rules) !== last) + 2,
  );
}

/** The truncation of each sweep: as the options list it, or with bonds that double up to a single `maxDim`. */
export class BondSchedule {
  readonly truncations: ReturnType<typeof truncationsOf>;
  /** Whether the last sweep had room for all that later ones may keep. */
  isGrown = false;
  readonly #doubles: boolean;
  readonly #hasSpin: boolean;

  constructor(op: string, schedule: TruncationSchedule, mayDouble: boolean, hasSpin: boolean) {
    this.#hasSpin = hasSpin;
    this.truncations = truncationsOf(op, schedule);
    this.#doubles = mayDouble && !Array.isArray(schedule.maxDim);
  }

  /**
   * The rules after `done` sweeps that have `reached` some bond dimension. `limit` is what they put on the bonds
   * for now: Infinity if that is final, and 0 within a listed schedule.
   */
  next(
    done: number,
    reached: number,
  ): { truncate: BondSchedule["truncations"][number]; limit: number } {
    const { maxDim: final, ...rules } =
      this.truncations[Math.min(done, this.truncations.length - 1)];
    // A bond may stay far below its limit because the next multiplet is too large, so with those the limit doubles by itself.
    const least = this.#hasSpin ? FIRST_MAX_DIM_WITH_SPIN * 2 ** done : FIRST_MAX_DIM;
    const maxDim = this.#doubles ? Math.min(final, Math.max(least, 2 * reached)) : final;
    const limit = done + 1 < this.truncations.length ? 0 : maxDim < final ? maxDim : Infinity;
    return { truncate: { ...rules, maxDim }, limit };
  }

  /** Whether that `limit` may have kept a bond from growing past `maxDim`. */
  isFull(maxDim: number, limit: number): boolean {
    return maxDim >= (this.#hasSpin ? limit / 4 : limit);
  }
}
