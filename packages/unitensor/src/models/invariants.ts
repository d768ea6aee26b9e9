/** Rewrites a sum of terms that is invariant under spin rotations as products of tensor operators, coupled to spin zero. */

import { sizeOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { modulus, plus, scaled, times, ZERO } from "../runtime/complex.js";
import { overLimit } from "../runtime/machine.js";
import { cached } from "../runtime/memo.js";
import { combinations } from "../structure/blocks.js";
import { type Tree, treesOf } from "../structure/fusion-trees.js";
import { clebschGordan } from "../symmetry/su2.js";
import { type Chain, wrapped } from "./chain.js";
import { basisOf, type TensorOperator } from "./tensor-operators.js";
import type { Extent, Factor, Product } from "./terms.js";

export interface CoupledFactor extends Factor {
  /** For a tensor operator: the doubled spin of the product up to it, less that of the product before it. */
  readonly step?: number;
}

export interface CoupledProduct extends Product {
  readonly factors: readonly CoupledFactor[];
  /** The position of a term that it comes from. */
  readonly position: number;
}

interface Placed extends Pick<Factor, "site" | "isOdd"> {
  readonly operator: TensorOperator;
}

/** What a term puts on one member of each of some tensor operators. */
interface Contribution {
  readonly position: number;
  readonly members: readonly number[];
  readonly weight: Complex;
}

/** All that the terms put on some tensor operators. */
class Group {
  readonly factors: readonly Placed[];
  readonly spins: readonly number[];
  readonly contributions: Contribution[] = [];
  magnitude = 0;
  readonly #sums = new Map<string, { members: readonly number[]; weight: Complex }>();

  constructor(factors: readonly Placed[]) {
    this.factors = factors;
    this.spins = factors.map(({ operator }) => operator.members.length - 1);
  }

  add(contribution: Contribution): void {
    const { members, weight } = contribution;
    const sum = cached(this.#sums, `${members}`, () => ({ members, weight: ZERO }));
    sum.weight = plus(sum.weight, weight);
    this.magnitude += modulus(weight);
    this.contributions.push(contribution);
  }

  /** Whether it commutes with the total Sz and the total S+. */
  get isInvariant(): boolean {
    const isNegligible = (value: Complex): boolean => modulus(value) <= TOLERANCE * this.magnitude;
    const raised = new Map<string, Complex>();
    for (const { members, weight } of this.#sums.values()) {
      const projection = members.reduce((sum, member, i) => sum + this.spins[i] - 2 * member, 0);
      if (projection !== 0 && !isNegligible(weight)) return false;
      for (const [i, member] of members.entries()) {
        const key = `${members.with(i, member - 1)}`;
        const factor = Math.sqrt(member * (this.spins[i] + 1 - member));
        raised.set(key, plus(raised.get(key) ?? ZERO, scaled(weight, factor)));
      }
    }
    return [...raised.values()].every(isNegligible);
  }

  /** The position of the first term since the sum was last invariant. */
  get culprit(): number {
    const partial = new Group(this.factors);
    let position = 0;
    for (const contribution of this.contributions) {
      if (partial.isInvariant) position = contribution.position;
      partial.add(contribution);
    }
    return position;
  }

  /** The coefficient of the invariant that one tree couples. */
  projectionOn(tree: Tree): Complex {
    let total = ZERO;
    for (const { members, weight } of this.#sums.values()) {
      let [amplitude, m] = [1, 0];
      for (const [i, spin] of this.spins.entries()) {
        const q = spin - 2 * members[i];
        amplitude *= clebschGordan(tree[i - 1] ?? 0, m, spin, q, tree[i]);
        m += q;
      }
      total = plus(total, scaled(weight, amplitude));
    }
    return total;
  }
}

/** Coefficients that are meant to be equal may come from a file, with fewer digits than a float64. */
const TOLERANCE = 1e-11;
const ROUNDING = 1e-14;
const MAX_PARTS_PER_TERM = 2 ** 16;

function groupsOf(op: string, chain: Chain, terms: readonly Product[], extent: Extent): Group[] {
  const groups = new Map<string, Group>();
  for (const [position, { coefficient, factors, source }] of terms.entries()) {
    const lists = factors.map(({ site, matrix, isOdd }) =>
      basisOf(chain.site(site))
        .partsOf(matrix)
        .map((part) => ({ ...part, site, isOdd })),
    );
    if (sizeOf(lists.map(({ length }) => length)) > MAX_PARTS_PER_TERM)
      throw overLimit(
        op,
        `the term ${describe(source)} has more than ${MAX_PARTS_PER_TERM} parts of definite spin. Conserve Sz in place of S.`,
      );
    for (const all of combinations(lists)) {
      const weight = all.reduce((product, part) => times(product, part.weight), coefficient);
      const parts = all.filter(
        ({ site, operator }) => operator !== basisOf(chain.site(site)).identity,
      );
      // On an infinite chain, a part may cancel with one from another unit cell.
      const first = parts[0]?.site ?? 0;
      const shift = extent === "infinite" ? wrapped(first, chain.length) - first : 0;
      const placed = parts.map(({ site, operator, isOdd }) => ({
        site: site + shift,
        operator,
        isOdd,
      }));
      const key = placed.map(({ site, operator }) => `${site} ${operator.id}`).join();
      const members = parts.map(({ member }) => member);
      cached(groups, key, () => new Group(placed)).add({ position, members, weight });
    }
  }
  return [...groups.values()];
}

/** Whether a sum of terms is invariant, on a chain that conserves the total spin. */
export const areInvariant = (
  op: string,
  chain: Chain,
  terms: readonly Product[],
  extent: Extent,
): boolean => groupsOf(op, chain, terms, extent).every((group) => group.isInvariant);

/** `refuse` gets the position of a term whose part that is not invariant is not cancelled by other terms. Without it, such parts are left out. */
export function coupledProducts(
  op: string,
  chain: Chain,
  terms: readonly Product[],
  extent: Extent,
  refuse?: (position: number) => Error,
): CoupledProduct[] {
  return groupsOf(op, chain, terms, extent).flatMap((group) => {
    const [{ position }, { magnitude }] = [group.contributions[0], group];
    // An overflow is reported with the sums.
    if (refuse && Number.isFinite(magnitude) && !group.isInvariant) throw refuse(group.culprit);
    return treesOf(op, group.spins, 0).flatMap((tree) => {
      const coefficient = group.projectionOn(tree);
      if (modulus(coefficient) < ROUNDING * magnitude) return [];
      const factors = group.factors.map(({ site, isOdd, operator: { members } }, i) => ({
        site,
        isOdd,
        matrix: members[0],
        ...(members.length > 1 && { members, step: tree[i] - (tree[i - 1] ?? 0) }),
      }));
      return [{ source: terms[position].source, coefficient, factors, position }];
    });
  });
}
