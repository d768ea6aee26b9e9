import type { FloatArray, FloatDType } from "@unitensor/core-storage";
import type { Call } from "../wasm/calls.js";
import type { Scratch } from "../wasm/scratch.js";
import { HOW_MANY, type Steps } from "./solvers.js";

/** The factorisation of one matrix. */
export interface Factorization {
  readonly steps: Steps;
  /** Its singular values, descending, while it asks how many need their vectors. */
  values(): FloatArray;
}

/** For each list, how many of its values are among the `keep` largest of all, or equal the last of those. */
export function countsAmong(lists: readonly FloatArray[], keep: number): number[] {
  const all = new Float64Array(lists.reduce((count, { length }) => count + length, 0));
  if (keep >= all.length) return lists.map(({ length }) => length);
  let filled = 0;
  for (const values of lists) {
    all.set(values, filled);
    filled += values.length;
  }
  const least = all.sort()[all.length - keep];
  return lists.map((values) => values.findLastIndex((value) => value >= least) + 1);
}

/**
 * Advances all factorisations step by step, so that their kernel calls run together. `countsOf` gets the
 * positions of those that ask how many vectors are needed, once all others have ended.
 */
export function runInLockstep(
  scratch: Scratch,
  dtype: FloatDType,
  all: readonly Steps[],
  countsOf: (asking: readonly number[]) => readonly number[],
): void {
  const states = all.map((steps) => steps.next());
  for (;;) {
    const pending = [...states.keys()].filter((i) => !states[i].done);
    if (pending.length === 0) return;
    const calling = pending.filter((i) => states[i].value !== HOW_MANY);
    if (calling.length === 0) {
      const counts = countsOf(pending);
      for (const [k, i] of pending.entries()) states[i] = all[i].next(counts[k]);
      continue;
    }
    const lists = calling.map((i) => states[i].value as readonly Call[]);
    const results = scratch.run(dtype, lists.flat());
    let first = 0;
    for (const [k, i] of calling.entries()) {
      states[i] = all[i].next(results[first]);
      first += lists[k].length;
    }
  }
}
