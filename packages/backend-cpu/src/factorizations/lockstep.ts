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
  // Plain loops, since V8 would spend longer on optimising chains of array methods than they run.
  const states: ReturnType<Steps["next"]>[] = [];
  for (const steps of all) states.push(steps.next());
  for (;;) {
    const asking: number[] = [];
    const calling: number[] = [];
    const firsts: number[] = [];
    const calls: Call[] = [];
    for (let i = 0; i < states.length; i++) {
      const { done, value } = states[i];
      if (done) continue;
      if (value === HOW_MANY) asking.push(i);
      else {
        calling.push(i);
        firsts.push(calls.length);
        for (let k = 0; k < value.length; k++) calls.push(value[k]);
      }
    }
    if (calling.length > 0) {
      const results = scratch.run(dtype, calls);
      for (let k = 0; k < calling.length; k++)
        states[calling[k]] = all[calling[k]].next(results[firsts[k]]);
    } else if (asking.length > 0) {
      const counts = countsOf(asking);
      for (let k = 0; k < asking.length; k++) states[asking[k]] = all[asking[k]].next(counts[k]);
    } else return;
  }
}
