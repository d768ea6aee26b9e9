/** The few Lanczos steps that improve one pair of sites. Unlike `lanczos`, they need not converge. */
import { linalg, scope } from "@unitensor/core-tensor";
import { KrylovSpace } from "../../krylov/space.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { UniTensor } from "../../tensor/unitensor.js";

export interface Search {
  readonly op: string;
  readonly apply: (vector: UniTensor) => UniTensor;
  readonly krylovDim: number;
  readonly restarts: number;
  readonly orthogonalTo: readonly UniTensor[];
  readonly pacer: Pacer;
  /** Called with the lowest value after every product. Without it, the space grows until it is full. */
  readonly isDone?: (value: number) => boolean;
}

/** Grows the space, and returns its last estimate. */
async function grow(
  space: KrylovSpace<UniTensor>,
  { krylovDim, isDone }: Search,
): Promise<{ value: number; weights: number[]; spread: number; done: boolean }> {
  for (let spread = 0; ; ) {
    const isLast = space.size + 1 === krylovDim;
    await (isLast ? space.extendForLastTime() : space.extend());
    spread = Math.max(spread, space.coupling);
    const isInvariant = isLast ? space.basis.isComplete : space.isInvariant;
    if (isDone === undefined && !isLast && !isInvariant) continue;
    const estimate = scope(() => {
      const { values, vectors } = linalg.eigh(space.symmetricMatrix());
      return {
        value: values.get([0]) as number,
        weights: vectors.slice(":", 0).toArray() as number[],
      };
    });
    const done = isDone?.(estimate.value) || isInvariant;
    if (done || isLast) return { ...estimate, spread, done };
  }
}

/** The lowest eigenpair that the search reaches, or nothing if `orthogonalTo` leaves no vector. */
export async function findLowest(
  search: Search,
  start: UniTensor,
): Promise<{ value: number; vector: UniTensor; spread: number } | undefined> {
  using space = new KrylovSpace(search.op, search.apply, start, search.pacer);
  await space.exclude(search.orthogonalTo);
  using first = space.form.flatten(start);
  if ((await space.begin(first)) === 0 && !(await space.beginAtRandom())) return undefined;
  for (let round = 0; ; round++) {
    const { value, weights, spread, done } = await grow(space, search);
    using better = space.basis.combine(weights);
    if (done || round === search.restarts)
      return { value, spread, vector: space.form.restore(better) };
    await space.begin(better);
  }
}
