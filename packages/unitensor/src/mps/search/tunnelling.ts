/**
 * The terms that annealing adds to a Hamiltonian, so that no barrier holds: a transverse field on every site, and a hop
 * of each conserved charge between every two sites, however far apart.
 *
 *     V = Σ_i X_i + (1 / length) Σ_q Σ_{i<j} (A_qi A†_qj + A†_qi A_qj)
 *
 * X joins the states of a site that have one charge, and A_q raises the charge by q. Their entries have random signs, so that no
 * symmetry of the model makes them vanish. Each q takes two channels of the MPO. With SU(2), A_q is a tensor operator,
 * and the hop a scalar product.
 */

import { cpu, random, scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { conjugate, ONE, scaled, times } from "../../runtime/complex.js";
import { JordanMpo, JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { SiteBasis } from "./mean-field.js";
import { entriesOfPair, movesOf } from "./moves.js";

/** V in the Jordan form, with all its channels on the outer bonds too, and without the identities. */
function termsOf(
  chain: Chain,
  bases: readonly SiteBasis[],
  seed: number,
): { tensors: Entry[][]; crossing: number; spins: number[] } {
  const { length } = chain;
  const { hops, fields } = movesOf(chain);
  // A fermionic field has a Jordan-Wigner string from the first site on, in a channel of its own.
  const spins = [
    ...hops.flatMap(({ spin }) => [spin, spin]),
    ...(fields.some(({ isOdd }) => isOdd) ? [0] : []),
  ];
  const crossing = spins.reduce((sum, spin) => sum + spin + 1, 0);
  const done = crossing + 1;
  const draws = scope(() =>
    random.uniform([4093], { seed, dtype: "float64", device: cpu }).toTypedArray(),
  );
  let drawn = 0;
  const nextSign = (): number => ((draws[drawn++ % draws.length] as number) < 0.5 ? -1 : 1);

  const tensors = Array.from({ length }, (_, i) => {
    const site = chain.site(i);
    const entries: Entry[] = [];
    const add = (left: number, bra: number, ket: number, right: number, re: number): void => {
      entries.push({ left, bra, ket, right, value: { re, im: 0 } });
    };
    const pass = (left: number, right: number, isOdd: boolean): void => {
      for (const state of site.states.keys())
        add(left, state, state, right, isOdd ? site.parity(state) : 1);
    };
    let start = 1;
    for (const hop of hops) {
      const { pairs, isOdd, spin } = hop;
      const end = start + 2 * (spin + 1);
      for (let channel = start; channel < end; channel++) pass(channel, channel, isOdd);
      for (const pair of pairs.get(site) ?? []) {
        const sign = nextSign();
        for (const { member, bra, ket, value } of entriesOfPair(site, hop, pair)) {
          // The adjoints of the members are a tensor operator in the reverse order, with alternating signs.
          const [raised, lowered, phase] = [start + member, end - 1 - member, (-1) ** member];
          const first = (sign * value * (isOdd ? site.parity(ket) : 1)) / length;
          add(0, bra, ket, raised, first);
          add(0, ket, bra, lowered, phase * first);
          add(raised, ket, bra, done, -sign * value);
          add(lowered, bra, ket, done, -phase * sign * value);
        }
      }
      start = end;
    }
    for (const field of fields) {
      const left = field.isOdd && i > 0 ? crossing : 0;
      if (field.isOdd) pass(left, crossing, true);
      for (const pair of field.pairs.get(site) ?? []) {
        const sign = nextSign();
        for (const { bra: to, ket: from } of entriesOfPair(site, field, pair))
          for (const { state: bra, amplitude: first } of bases[i][to])
            for (const { state: ket, amplitude: second } of bases[i][from]) {
              const value = scaled(times(first, conjugate(second)), sign);
              entries.push({ left, bra, ket, right: done, value });
              entries.push({ left, bra: ket, ket: bra, right: done, value: conjugate(value) });
            }
      }
    }
    // Where a charge is conserved only modulo n, order can lie across the basis, and then tunnels by a field along it.
    if (chain.symmetries.some(({ modulus }) => modulus > 0))
      for (const state of site.states.keys())
        add(
          0,
          state,
          state,
          done,
          site.states.length / 2 - 0.5 - state - site.projections[state] / 2,
        );
    return entries;
  });
  return { tensors, crossing, spins };
}

const inOrder = (a: Entry, b: Entry): number =>
  a.left - b.left || a.bra - b.bra || a.ket - b.ket || a.right - b.right;

/** Gives H + strength · V, for one choice of the signs. */
export function withTunnelling(
  { tensors, isSumOfTerms }: JordanMpo,
  chain: Chain,
  bases: readonly SiteBasis[],
  seed: number,
): (strength: number) => JordanMpo {
  const { tensors: terms, crossing, spins: hopSpins } = termsOf(chain, bases, seed);
  const last = tensors.length - 1;
  // An MPO of another form runs between a new first and a new last channel.
  const added = crossing + (isSumOfTerms ? 0 : 2);
  const merged = tensors.map(({ entries, dims, spins: old }, i) => {
    const left = i === 0 ? 1 : dims.left + added;
    const right = i === last ? 1 : dims.right + added;
    const own = (channel: number, count: number): number => {
      if (count === 1) return 0;
      if (!isSumOfTerms) return channel + 1;
      return channel === count - added - 1 ? count - 1 : channel;
    };
    const placed = (channel: number, count: number): number =>
      channel && channel + count - crossing - 2;
    const given = entries.map((entry) => ({
      ...entry,
      left: own(entry.left, left),
      right: own(entry.right, right),
    }));
    for (let bra = 0; bra < dims.site && !isSumOfTerms; bra++) {
      if (i < last) given.push({ left: 0, bra, ket: bra, right: 0, value: ONE });
      if (i > 0) given.push({ left: left - 1, bra, ket: bra, right: right - 1, value: ONE });
    }
    const tunnelling = terms[i]
      .filter((entry) => (i > 0 || entry.left === 0) && (i < last || entry.right > crossing))
      .map((entry) => ({
        ...entry,
        left: placed(entry.left, left),
        right: placed(entry.right, right),
      }));
    const widened = (own: readonly number[], count: number): number[] =>
      count === 1 ? [0] : [0, ...(isSumOfTerms ? own.slice(1, -1) : own), ...hopSpins, 0];
    const spins = old && {
      left: widened(old.left, left),
      site: old.site,
      right: widened(old.right, right),
    };
    return { given, tunnelling, dims: { left, site: dims.site, right }, spins };
  });
  return (strength) =>
    new JordanMpo(
      merged.map(({ given, tunnelling, dims, spins }) => {
        const weighted = tunnelling.map((entry) =>
          entry.right === dims.right - 1
            ? { ...entry, value: scaled(entry.value, strength) }
            : entry,
        );
        return new JordanTensor([...given, ...weighted].sort(inOrder), dims, spins);
      }),
    );
}
