/** A network as the search sees it: indices are numbers, and sizes are logarithms to base 2. */

export interface Graph {
  /** The distinct indices of each tensor. */
  readonly legs: readonly (readonly number[])[];
  readonly weights: Float64Array;
  readonly isOutput: readonly boolean[];
}

/** Contractions in turn. The tensors have the first numbers, and each result takes the next. */
export type Pairs = (readonly [number, number])[];

/** Numbers from 0 up to 1. */
export type Random = () => number;

export function weightOf(legs: readonly number[], weights: Float64Array): number {
  let weight = 0;
  for (let i = 0; i < legs.length; i++) weight += weights[legs[i]];
  return weight;
}

/** log₂(2ᵃ + 2ᵇ) */
export function logSum(a: number, b: number): number {
  const larger = Math.max(a, b);
  const gap = Math.abs(a - b);
  return gap < 50 ? larger + Math.LOG2E * Math.log1p(Math.exp(-Math.LN2 * gap)) : larger;
}

/** Follows contractions, and knows which indices are still needed after each. */
export class Tally {
  /** Of the tensors, and then of the results. */
  readonly legs: (readonly number[])[];
  /** How many of the output and the tensors that are left have each index. */
  readonly #holders: number[];

  constructor({ legs, isOutput }: Graph) {
    this.legs = [...legs];
    this.#holders = isOutput.map(Number);
    for (const own of legs) for (const index of own) this.#holders[index]++;
  }

  legsAfter(a: number, b: number): number[] {
    const [first, second] = [this.legs[a], this.legs[b]];
    const kept = first.filter((index) => this.#holders[index] > (second.includes(index) ? 2 : 1));
    for (const index of second)
      if (this.#holders[index] > 1 && !first.includes(index)) kept.push(index);
    return kept;
  }

  /** Returns the number of the result. */
  contract(a: number, b: number): number {
    const kept = this.legsAfter(a, b);
    for (const index of this.legs[a]) this.#holders[index]--;
    for (const index of this.legs[b]) this.#holders[index]--;
    for (const index of kept) this.#holders[index]++;
    return this.legs.push(kept) - 1;
  }
}
