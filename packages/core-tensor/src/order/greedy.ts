/** Builds an order by always contracting the pair that looks best, with some noise in the look. */
import { type Graph, logSum, type Pairs, type Random, Tally, weightOf } from "./graph.js";

/** An index that joins many tensors offers only this many partners, which keeps the work linear. */
const MAX_PARTNERS = 16;

export interface Taste {
  /** The logarithm of the weight that the operands' sizes have against the result's. */
  readonly appetite: number;
  readonly temperature: number;
}

interface Candidate {
  readonly score: number;
  readonly a: number;
  readonly b: number;
}

/** A binary heap with the lowest score on top. */
class Candidates {
  readonly #heap: Candidate[] = [];

  push(candidate: Candidate): void {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].score > candidate.score; at = (at - 1) >> 1)
      heap[at] = heap[(at - 1) >> 1];
    heap[at] = candidate;
  }

  pop(): Candidate | undefined {
    const heap = this.#heap;
    const [top, last] = [heap[0], heap.pop()];
    if (last === undefined || heap.length === 0) return top;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * child + 1) {
      if (heap[child + 1]?.score < heap[child].score) child++;
      if (heap[child].score >= last.score) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
  }
}

/** The logarithm of |2ᵃ − 2ᵇ| + 1, with the difference's sign. */
function signedLogDifference(a: number, b: number): number {
  return Math.sign(a - b) * logSum(0, Math.max(a, b) + Math.log2(1 - 2 ** -Math.abs(a - b)));
}

export function greedyPairs(graph: Graph, { appetite, temperature }: Taste, random: Random): Pairs {
  const tally = new Tally(graph);
  const sizes = graph.legs.map((legs) => weightOf(legs, graph.weights));
  const holders = graph.isOutput.map(() => new Set<number>());
  const live = new Set<number>();
  const candidates = new Candidates();
  const pairs: Pairs = [];

  function enter(a: number): void {
    const partners = new Set<number>();
    for (const index of tally.legs[a]) {
      let count = 0;
      for (const b of holders[index])
        if (++count <= MAX_PARTNERS) partners.add(b);
        else break;
      holders[index].add(a);
    }
    live.add(a);
    for (const b of partners) {
      const size = weightOf(tally.legsAfter(a, b), graph.weights);
      const noise = temperature * Math.log(-Math.log(1 - random()) + Number.MIN_VALUE);
      // Simplifications go first: what a vector or a matrix joins gets no larger.
      const simplifies =
        size <= Math.max(sizes[a], sizes[b]) &&
        Math.min(tally.legs[a].length, tally.legs[b].length) <= 2;
      const score =
        signedLogDifference(size - appetite, logSum(sizes[a], sizes[b]) + appetite) + noise;
      candidates.push({ score: simplifies ? score - 1e6 : score, a, b });
    }
  }

  function contract(a: number, b: number): number {
    for (const used of [a, b]) {
      live.delete(used);
      for (const index of tally.legs[used]) holders[index].delete(used);
    }
    const result = tally.contract(a, b);
    sizes.push(weightOf(tally.legs[result], graph.weights));
    pairs.push([a, b]);
    return result;
  }

  for (const tensor of graph.legs.keys()) enter(tensor);
  for (let next = candidates.pop(); next; next = candidates.pop())
    if (live.has(next.a) && live.has(next.b)) enter(contract(next.a, next.b));
  // What is left shares no index.
  [...live].sort((a, b) => sizes[a] - sizes[b]).reduce(contract);
  return pairs;
}
