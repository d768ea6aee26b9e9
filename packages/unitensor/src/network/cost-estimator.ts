/** What an order of contraction costs in multiplications and in memory, with any choice of slices. */

import { sizeOf } from "@unitensor/core-storage/backend";
import type { Pairs, Wiring } from "../plans/contraction.js";
import type { Bond } from "../structure/bond.js";
import { type BlockCosts, type IndexedLeg, type Outline, sharedLegs } from "./block-costs.js";

/** For each sliced index, the most states that a slice has of it. They all come from one sector. */
export type Widths = ReadonlyMap<string, number>;

export function piecesOf({ space }: Bond, width: number): number {
  return space.sectors.reduce((count, { dim }) => count + Math.ceil(dim / width), 0);
}

/** A quick bound on the `peak` without slices. It counts all tensors as dense, and as held three times. */
export function peakBound({ nodes, legs, bonds }: Wiring, pairs: Pairs): number {
  const lists = nodes.map(({ indices }) => indices.map((index) => legs.get(index) as number));
  for (const [a, b] of pairs) {
    const isFree = (leg: number): boolean => lists[a].includes(leg) !== lists[b].includes(leg);
    lists.push([...lists[a], ...lists[b]].filter(isFree));
  }
  return 3 * lists.reduce((sum, own) => sum + sizeOf(own.map((leg) => bonds[leg].dim)), 0);
}

/** Sizes count elements, in one slice. */
export interface Estimate {
  readonly slices: number;
  readonly cost: number;
  readonly peak: number;
  /** Those of the inputs, and then that of each step's result. */
  readonly sizes: readonly number[];
  /** Whether each of those differs from slice to slice. */
  readonly varies: readonly boolean[];
  /** For each step, its cost in all slices together, and all that is held while it runs. */
  readonly costs: readonly number[];
  readonly needs: readonly number[];
}

export class CostEstimator {
  readonly pairs: Pairs;
  /** Those of the inputs, and then that of each step's result. */
  readonly outlines: readonly Outline[];
  /** The legs that each step sums over. */
  readonly summed: readonly (readonly IndexedLeg[])[];
  /** The bond of each index that is summed over. */
  readonly bonds: ReadonlyMap<string, Bond>;
  readonly #model: BlockCosts;
  readonly #costs: readonly number[];
  readonly #sizes: readonly number[];

  constructor(model: BlockCosts, pairs: Pairs) {
    const outlines = [...model.parts];
    for (const [a, b] of pairs) outlines.push(model.join(outlines[a], outlines[b]));
    this.pairs = pairs;
    this.outlines = outlines;
    this.summed = pairs.map(([a, b]) => sharedLegs(outlines[a], outlines[b]));
    this.bonds = new Map(this.summed.flat().map(({ index, bond }) => [index, bond]));
    this.#model = model;
    this.#costs = pairs.map(([a, b]) => model.cost(outlines[a], outlines[b]));
    this.#sizes = outlines.map((outline) => model.size(outline));
  }

  estimate(widths: Widths): Estimate {
    const { pairs, outlines } = this;
    const leaves = pairs.length + 1;
    const pieces = new Map(
      [...widths].map(([index, width]) => [index, piecesOf(this.bonds.get(index) as Bond, width)]),
    );
    const piecesOn = (legs: readonly IndexedLeg[]): number =>
      legs.reduce((count, { index }) => count * (pieces.get(index) ?? 1), 1);
    const slices = [...pieces.values()].reduce((count, factor) => count * factor, 1);
    const sizes = outlines.map((_, node) => this.#sizeOf(node, widths));
    const varies = outlines
      .slice(0, leaves)
      .map(({ legs }) => legs.some(({ index }) => widths.has(index)));
    for (const [a, b] of pairs) varies.push(varies[a] || varies[b]);

    // Kept as tensors: the result and its partial sums, what no slice changes, and the inputs' pieces.
    let held = (widths.size > 0 ? 3 : 1) * sizes[sizes.length - 1];
    let pending = 0;
    const working = pairs.map(([a, b], step) => {
      const result = leaves + step;
      const [first, second, product] = [sizes[a], sizes[b], sizes[result]];
      let cutting = 0;
      for (const node of [a, b]) {
        if (node >= leaves) pending -= sizes[node];
        if (node >= leaves && varies[result] && !varies[node]) held += sizes[node];
        if (node < leaves && varies[node]) {
          held += 2 * sizes[node];
          cutting = Math.max(cutting, 3 * this.#sizes[node]);
        }
      }
      // Each operand may be copied into the layout of a matrix, and the last product out of it.
      const arranging = step === pairs.length - 1 ? 2 * product : 0;
      const busy = pending + Math.max(first + second + Math.max(first, second, product), arranging);
      pending += product;
      return Math.max(busy, cutting);
    });
    const needs = working.map((size) => held + size);
    const costs = this.#costs.map((cost, step) =>
      varies[leaves + step]
        ? (cost * slices) / piecesOn([...outlines[leaves + step].legs, ...this.summed[step]])
        : cost,
    );
    const cost = costs.reduce((sum, term) => sum + term, 0);
    return {
      slices,
      cost,
      peak: needs.reduce((a, b) => Math.max(a, b), held),
      sizes,
      varies,
      costs,
      needs,
    };
  }

  #sizeOf(node: number, widths: Widths): number {
    const { legs } = this.outlines[node];
    const whole = legs.filter(({ index }) => !widths.has(index));
    if (whole.length === legs.length) return this.#sizes[node];
    const states = legs.reduce((count, { index }) => count * (widths.get(index) ?? 1), 1);
    const cut = legs.filter(({ index }) => widths.has(index));
    // Sliced multiplets couple to several spins, though to no more than they have states.
    const couplings = sizeOf(
      cut.map(({ bond }) => Math.max(...bond.space.sectors.map(({ size }) => size))),
    );
    return Math.min(this.#sizes[node], states * couplings * this.#model.largestSize(whole));
  }
}
