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
import { type Cached, LruCache } from "../../runtime/lru-cache.js";
import { memoized } from "../../runtime/memo.js";
import { SparseSum } from "../../runtime/sparse-sum.js";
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
    const sums = new SparseSum<Omit<Entry, "value">>();
    for (const { legs, right, value, known } of sources) {
      const shares: Share[][] = known[end];
      shares[spin] ??= findShares(legs, end, spin);
      for (const { difference, braStep, ketStep, factor } of shares[spin]) {
        const [left, bra, ket] = [legs[0].at(difference), legs[1].at(braStep), legs[2].at(ketStep)];
        const key = ((left * states.length + bra) * states.length + ket) * rights.length + right;
        sums.add(key, { left, bra, ket, right }, value, factor);
      }
    }
    return sums.entries;
  };
}

/** An entry of a matrix on several sites, with a state for each. */
export interface GateEntry {
  readonly bra: readonly number[];
  readonly ket: readonly number[];
  readonly value: Complex;
}

/** The spins of all bonds around some sites, for each way to go on from the spins in `path`. */
function pathsFrom(path: readonly number[], sites: readonly Member[]): (readonly number[])[] {
  if (path.length > sites.length) return [path];
  return couplingsOf([path[path.length - 1], sites[path.length - 1].spin]).flatMap((spin) =>
    pathsFrom([...path, spin], sites),
  );
}

/** That of some states of the sites in the highest member of the multiplet in which a path ends. */
function amplitudeIn(path: readonly number[], sites: readonly Member[]): number {
  let [amplitude, m] = [1, path[sites.length]];
  for (let i = sites.length - 1; i >= 0; i--) {
    m -= sites[i].m;
    amplitude *= clebschGordan(path[i], m, sites[i].spin, sites[i].m, path[i + 1]);
  }
  return amplitude;
}

/** The entries of an invariant gate on a row of sites, where it leaves the bond after the first with `spin`. */
export function pathGate(
  dense: readonly GateEntry[],
  spins: Readonly<Record<"bra" | "ket", readonly (readonly number[])[]>>,
  spin: number,
): GateEntry[] {
  const sums = new SparseSum<Omit<GateEntry, "value">>();
  const stepsOf = (path: readonly number[], sites: readonly Member[]): number[] =>
    sites.map(({ at }, i) => at(path[i + 1] - path[i]));
  for (const entry of dense) {
    const [bras, kets] = (["bra", "ket"] as const).map((side) =>
      entry[side].map((state, i) => membersOf(spins[side][i])[state]),
    );
    for (const left of couplingsOf([spin, bras[0].spin]))
      for (const after of pathsFrom([left, spin], bras))
        for (const before of pathsFrom([left], kets)) {
          if (before.at(-1) !== after.at(-1)) continue;
          const [bra, ket] = [stepsOf(after, bras), stepsOf(before, kets)];
          const factor = amplitudeIn(after, bras) * amplitudeIn(before, kets);
          sums.add(`${bra} ${ket}`, { bra, ket }, entry.value, factor);
        }
  }
  return sums.entries;
}
