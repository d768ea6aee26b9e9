/**
 * With SU(2), the solvers write a state in the basis of fusion paths: the spins j₁, j₂, … to which the sites couple, from the
 * left. In that basis it is a plain MPS, and a site's step Δ from one bond's spin to the next takes the place of its Sz.
 * So the solvers work as with U(1), after Sierra and Nishino, Nucl. Phys. B 495, 505 (1997). Two things differ: a step must
 * obey the triangle rule, and the entries of an operator depend on the spins beside it. This file finds those entries.
 *
 *     j  ── ket ── j + Δ
 *            │ s                 A channel of the spin k has a member for each difference j' − j from −k to k,
 *     k ──── W ──── k'           where the dense form has one for each projection.
 *            │ s'
 *     j' ── bra ── j' + Δ'       All spins are doubled.
 */

import type { Complex } from "@unitensor/core-tensor";
import { plus, scaled } from "../../runtime/complex.js";
import { type Cached, LruCache } from "../../runtime/lru-cache.js";
import { memoized } from "../../runtime/memo.js";
import type { Bond } from "../../structure/bond.js";
import { couplingsOf } from "../../structure/fusion-trees.js";
import { clebschGordan, isTriangle, projectionsOf } from "../../symmetry/su2.js";
import { spinOf } from "../../symmetry/symmetry.js";
import type { End } from "../sectors/basis.js";
import type { Entry } from "./sparse-tensor.js";

/** One state of a leg. */
interface Member {
  readonly spin: number;
  readonly m: number;
  /** The position of the state of its multiplet that has some projection, or takes some step. */
  at(m: number): number;
}

/** For each leg, the spin of each of its multiplets in turn. */
export type LegSpins = Readonly<Record<End | "site", readonly number[]>>;

/** What rounding leaves of terms that cancel, beside their magnitudes. */
const ROUNDING = 1e-14;

export function spinsOfBond({ symmetries, sectors }: Bond): number[] {
  return sectors.flatMap(({ charge, dim }) => Array(dim).fill(spinOf(symmetries, charge)));
}

const membersOf = memoized((spins: readonly number[]): Member[] => {
  const members: Member[] = [];
  for (const spin of spins) {
    const first = members.length;
    const at = (m: number): number => first + (spin - m) / 2;
    for (const m of projectionsOf(spin)) members.push({ spin, m, at });
  }
  return members;
});

/** Adds up entries at the same place. */
class EntrySums {
  readonly #sums = new Map<number, { entry: Entry; magnitude: number }>();
  readonly #dims: readonly number[];

  /** The dimensions are those of the last three legs. */
  constructor(dims: readonly number[]) {
    this.#dims = dims;
  }

  add(left: number, bra: number, ket: number, right: number, value: Complex, factor: number): void {
    if (factor === 0) return;
    const key = ((left * this.#dims[0] + bra) * this.#dims[1] + ket) * this.#dims[2] + right;
    const [known, term] = [this.#sums.get(key), scaled(value, factor)];
    this.#sums.set(key, {
      entry: { left, bra, ket, right, value: known ? plus(known.entry.value, term) : term },
      magnitude: (known?.magnitude ?? 0) + Math.abs(term.re) + Math.abs(term.im),
    });
  }

  get entries(): Entry[] {
    const entries: Entry[] = [];
    for (const { entry, magnitude } of this.#sums.values())
      if (Math.abs(entry.value.re) + Math.abs(entry.value.im) > ROUNDING * magnitude)
        entries.push(entry);
    return entries;
  }
}

/** What a dense entry adds to the entry between two steps, and from the member of its left channel with this `difference`. */
interface Share {
  readonly difference: number;
  readonly braStep: number;
  readonly ketStep: number;
  readonly factor: number;
}

/** By the Wigner-Eckart theorem, one matrix element gives each entry: that between the highest members of the two right multiplets. */
function findShares([k, bra, ket, next]: readonly Member[], end: End, spin: number): Share[] {
  // A scalar between scalars has the same entries in both bases.
  const isScalar = k.spin + next.spin === 0;
  return (isScalar ? [bra.m] : projectionsOf(bra.spin)).flatMap((braStep) => {
    const [braLeft, braRight] = end === "left" ? [spin - braStep, spin] : [spin, spin + braStep];
    const ketRight = braRight - next.m;
    if (!isTriangle(braLeft, bra.spin, braRight) || !isTriangle(ketRight, next.spin, braRight))
      return [];
    if (isScalar) return { difference: 0, braStep, ketStep: braStep, factor: 1 };
    const outer =
      clebschGordan(braLeft, braRight - bra.m, bra.spin, bra.m, braRight) /
      clebschGordan(ketRight, ketRight, next.spin, next.m, braRight);
    return projectionsOf(k.spin).flatMap((difference) => {
      const [ketLeft, m] = [braLeft - difference, ketRight - ket.m];
      const factor =
        outer *
        clebschGordan(ketLeft, m, ket.spin, ket.m, ketRight) *
        clebschGordan(ketLeft, m, k.spin, k.m, braLeft);
      return factor === 0 ? [] : { difference, braStep, ketStep: ketRight - ketLeft, factor };
    });
  });
}

/** By the spins and projections of an entry's legs, and then by end and spin. */
const knownShares = new LruCache<Cached & Record<End, Share[][]>>(2 ** 12);

/** Gives the entries of an invariant tensor of an MPO, where the bra has some spin on the bond away from `end`. */
export function pathEntries(
  dense: readonly Entry[],
  spins: LegSpins,
): (end: End, spin: number) => Entry[] {
  const [lefts, states, rights] = [spins.left, spins.site, spins.right].map(membersOf);
  const sources = dense.map(({ left, bra, ket, right, value }) => {
    const legs = [lefts[left], states[bra], states[ket], rights[right]];
    const key = legs.map(({ spin, m }) => `${spin} ${m}`).join();
    return {
      legs,
      right,
      value,
      known: knownShares.get(key, () => ({ weight: 1, left: [], right: [] })),
    };
  });
  return (end, spin) => {
    const sums = new EntrySums([states.length, states.length, rights.length]);
    for (const { legs, right, value, known } of sources) {
      const shares: Share[][] = known[end];
      shares[spin] ??= findShares(legs, end, spin);
      for (const { difference, braStep, ketStep, factor } of shares[spin])
        sums.add(
          legs[0].at(difference),
          legs[1].at(braStep),
          legs[2].at(ketStep),
          right,
          value,
          factor,
        );
    }
    return sums.entries;
  };
}

/** The entries of an invariant gate[s', s, t', t] on two sites, where it leaves the bond between them with `spin`. */
export function pathGate(
  dense: readonly Entry[],
  sites: readonly (readonly number[])[],
  spin: number,
): Entry[] {
  const [firsts, seconds] = sites.map(membersOf);
  const sums = new EntrySums([firsts.length, seconds.length, seconds.length]);
  for (const entry of dense) {
    const [newS, s, newT, t] = [
      firsts[entry.left],
      firsts[entry.bra],
      seconds[entry.ket],
      seconds[entry.right],
    ];
    for (const left of couplingsOf([spin, newS.spin]))
      for (const right of couplingsOf([spin, newT.spin])) {
        const m = right - newT.m - newS.m;
        const amplitude = (a: Member, middle: number, b: Member): number =>
          clebschGordan(left, m, a.spin, a.m, middle) *
          clebschGordan(middle, m + a.m, b.spin, b.m, right);
        for (const old of couplingsOf([left, s.spin])) {
          const factor = amplitude(newS, spin, newT) * amplitude(s, old, t);
          sums.add(
            newS.at(spin - left),
            s.at(old - left),
            newT.at(right - spin),
            t.at(right - old),
            entry.value,
            factor,
          );
        }
      }
  }
  return sums.entries;
}
