/** Whether the step of an evolution is too long, as one step shows beside two of half its length. */

import type { Product } from "../../models/terms.js";
import type { InfiniteMps } from "../../mps/infinite/mps.js";
import type { Mps } from "../../mps/mps.js";
import { type LocalMatrix, modulus, scaled } from "../../runtime/complex.js";
import { memoized } from "../../runtime/memo.js";
import { formatSmall } from "../format.js";
import type { Run } from "../task.js";
import type { Stepping } from "./steps.js";

/** Past this error on a site, expectation values may be wrong in the second digit. */
export const WORRYING_ERROR = 1e-2;

/** The largest `localSize` of the terms, and with a drive the number of steps before they have it. */
export interface TermSize {
  readonly size: number;
  readonly peak?: number;
}

const normOf = memoized((matrix: LocalMatrix): number =>
  Math.max(...matrix.map((row) => row.reduce((sum, value) => sum + modulus(value), 0))),
);

/** A bound on the size of all that acts on one site, where each term has some weight in place of its coefficient. */
export function localSize(
  terms: readonly Product[],
  weights = terms.map(({ coefficient }) => modulus(coefficient)),
): number {
  const sums: number[] = [];
  for (const [k, { factors }] of terms.entries()) {
    const size = factors.reduce((product, { matrix }) => product * normOf(matrix), weights[k]);
    for (const { site } of factors) sums[site] = (sums[site] ?? 0) + size;
  }
  return sums.reduce((most, sum) => Math.max(most, sum), 0);
}

/**
 * It tries the step at which the terms have their largest `size`, after `peak` others, unless that is short. The error of TDVP is largest on the bare bonds of the
 * start, while that of Trotter gates `recurs` in every step.
 */
export async function stepWarnings<State extends Mps | InfiniteMps>(
  { signal, memory }: Run,
  stepping: Stepping<State>,
  start: State,
  { size, peak = 0, recurs = false }: TermSize & { readonly recurs?: boolean },
): Promise<string[]> {
  const [exponent, from = 0, to = 0] = stepping.stepAfter(peak);
  if (modulus(exponent) * size <= 1) return [];
  let discardedWeight = 0;
  const inParts = async (count: number): Promise<State> => {
    using evolution = await stepping.begin(start, { signal, memory });
    for (let k = 0; k < count; k++) {
      const [begin, end] = [k, k + 1].map((own) => from + ((to - from) * own) / count);
      await evolution.step(scaled(exponent, 1 / count), begin, end);
      discardedWeight += evolution.discardedWeight;
    }
    return evolution.current();
  };
  using whole = await inParts(1);
  using halved = await inParts(2);
  // The figures of an infinite state are per site.
  const [overlap, sites] =
    whole.extent === "finite"
      ? [modulus(whole.overlap(halved as Mps)), start.length]
      : [await whole.overlapPerSite(halved as InfiniteMps, { signal }), 1];
  const square = Math.max(0, 2 - 2 * overlap - 2 * discardedWeight) * (recurs ? stepping.steps : 1);
  const error = Math.sqrt(square / sites);
  if (error <= WORRYING_ERROR) return [];
  return [
    `The step of ${Number(modulus(exponent).toPrecision(6))} is too long: beside one of half its length, it leaves an error of about ${formatSmall(error)} on a site. Take a shorter step.`,
  ];
}
