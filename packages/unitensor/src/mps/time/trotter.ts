/** The Trotter decomposition of an MPO: its terms by the sites that they act on, and the swaps that bring those together. */

import { invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import type { Site } from "../../models/site.js";
import type { Extent } from "../../models/terms.js";
import { cancels, modulus, plus, scaled, times, ZERO } from "../../runtime/complex.js";
import { integersFrom } from "../../runtime/lists.js";
import { cached } from "../../runtime/memo.js";
import { SparseSum } from "../../runtime/sparse-sum.js";
import { compareLists, hasSpin } from "../../symmetry/symmetry.js";
import type { JordanMpo, JordanTensor } from "../mpo/jordan.js";
import type { GateEntry } from "../mpo/path-basis.js";
import type { Entry } from "../mpo/sparse-tensor.js";

/** The sum of the terms that act on just these sites, as a matrix on them alone. Entries at one place add up. */
interface LocalTerms {
  readonly sites: readonly number[];
  readonly entries: GateEntry[];
}

/** One gate, on the `sites` that stand from `position` on. Without `terms`, it only swaps. */
export interface PlannedGate {
  readonly position: number;
  readonly sites: readonly number[];
  readonly terms?: readonly GateEntry[];
  /** Whether its two sites change places after it. */
  swaps: boolean;
}

/** The beginning of a term, which goes on in some channel. */
interface Beginning extends GateEntry {
  readonly sites: readonly number[];
  readonly channel: number;
  readonly isOdd: boolean;
}

/** For a term on more than two sites. */
const MAX_GATE_STATES = 256;

export const noGates = (op: string, why: string): ModelError =>
  new ModelError(
    "NOT_NEIGHBOURS",
    `${op}: ${why} Use ${op === "itebd" ? "itdvp" : "tdvp"}, which takes any Hamiltonian.`,
  );

/**
 * An operator as a `factor` times what an idle site has, and the `rest`. That is the identity, or if `isOdd` the
 * Jordan-Wigner sign. With SU(2), the two are always parted, so that the terms on each set of sites are invariant.
 */
function idlePart(
  site: Site,
  entries: readonly Entry[],
  isOdd: boolean,
): { factor: Complex; rest: readonly Entry[] } {
  const signOf = (state: number): number => (isOdd ? site.parity(state) : 1);
  const diagonal = entries.flatMap(({ bra, ket, value }) =>
    bra === ket ? scaled(value, signOf(bra)) : [],
  );
  const [[first], { length }] = [diagonal, site.states];
  const isIdle =
    entries.length === length &&
    diagonal.length === length &&
    diagonal.every(({ re, im }) => re === first.re && im === first.im);
  if (isIdle) return { factor: first, rest: [] };
  const total = diagonal.reduce(plus, ZERO);
  if (
    !hasSpin(site.bond.symmetries) ||
    cancels(
      total,
      diagonal.reduce((sum, own) => sum + modulus(own), 0),
    )
  )
    return { factor: ZERO, rest: entries };
  const factor = scaled(total, 1 / length);
  const removed = site.states.map((_, bra) => ({
    ...entries[0],
    bra,
    ket: bra,
    value: scaled(factor, -signOf(bra)),
  }));
  return { factor, rest: [...entries, ...removed] };
}

function extended(old: Beginning, site: Site, i: number, entry: Entry): Beginning {
  return {
    sites: [...old.sites, i],
    bra: [...old.bra, entry.bra],
    ket: [...old.ket, entry.ket],
    value: times(old.value, entry.value),
    channel: entry.right,
    isOdd: old.isOdd !== (site.parity(entry.bra) !== site.parity(entry.ket)),
  };
}

/** Takes the beginnings past site `i`, which joins the sites only of those that act on it. */
function passed(
  open: readonly Beginning[],
  site: Site,
  i: number,
  tensor: JordanTensor,
): Beginning[] {
  const passing = tensor.part("passing");
  if (passing.length === 0) return [];
  const byChannels = new Map<number, Map<number, Entry[]>>();
  for (const entry of passing)
    cached(
      cached(byChannels, entry.left, () => new Map()),
      entry.right,
      () => [],
    ).push(entry);
  const sums = new SparseSum<Beginning>();
  for (const old of open)
    for (const [channel, entries] of byChannels.get(old.channel) ?? []) {
      const { factor, rest } = idlePart(site, entries, old.isOdd);
      const longer = [
        { ...old, channel, value: times(old.value, factor) },
        ...rest.map((entry) => extended(old, site, i, entry)),
      ];
      for (const own of longer)
        sums.add(`${own.sites} ${own.bra} ${own.ket} ${channel}`, own, own.value);
    }
  return sums.entries;
}

/** By their first site, and then by their last. Every two neighbours are among them. */
function termsBySites(
  op: string,
  chain: Chain,
  { tensors, isSumOfTerms }: JordanMpo,
  extent: Extent,
): LocalTerms[] {
  const last = extent === "finite" ? tensors.length - 1 : tensors.length;
  const tensorAt = (i: number): JordanTensor => tensors[i % tensors.length];
  if (last < 1) throw invalidArgument(op, "the number of sites", "at least 2", tensors.length);
  if (!isSumOfTerms)
    throw noGates(op, "the Hamiltonian must be a sum of terms, as Mpo.fromTerms makes it.");
  const checkSize = (sites: readonly number[]): void => {
    const size = sites.reduce((count, i) => count * chain.site(i).states.length, 1);
    if (sites.length > 2 && size > MAX_GATE_STATES)
      throw noGates(
        op,
        `a term acts on the sites ${sites.join(", ")}, but a gate on more than two sites has at most ${MAX_GATE_STATES} states.`,
      );
  };
  const empty = { sites: [], bra: [], ket: [], value: { re: 1, im: 0 }, channel: 0, isOdd: false };
  const all = new Map<string, LocalTerms>();
  const termsOn = (sites: readonly number[]): GateEntry[] =>
    cached(all, String(sites), () => ({ sites, entries: [] })).entries;
  for (let first = 0; first < last; first++) {
    const pair = termsOn([first, first + 1]);
    // A site inside the chain gives half of its own terms to each of its pairs.
    for (const k of [0, 1])
      for (const { bra, ket, value } of tensorAt(first + k).part("onSite"))
        for (const other of chain.site(first + 1 - k).states.keys())
          pair.push({
            bra: [other, other].with(k, bra),
            ket: [other, other].with(k, ket),
            value: scaled(value, extent === "finite" && (first + k) % last === 0 ? 1 : 0.5),
          });
    let open = tensors[first]
      .part("starting")
      .map((entry) => extended(empty, chain.site(first), first, entry));
    for (let i = first + 1; open.length > 0; i++) {
      const ending = tensorAt(i).part("ending");
      for (const old of open)
        for (const entry of ending.filter(({ left }) => left === old.channel)) {
          const { sites, bra, ket, value } = extended(old, chain.site(i), i, entry);
          checkSize(sites);
          termsOn(sites).push({ bra, ket, value });
        }
      open = passed(open, chain.site(i), i, tensorAt(i));
      for (const { sites } of open) checkSize(sites);
    }
  }
  const keyOf = ({ sites }: LocalTerms): number[] => [
    sites[0],
    sites[sites.length - 1],
    sites.length,
  ];
  return [...all.values()].sort((a, b) => compareLists(keyOf(a), keyOf(b)));
}

/**
 * The gates of half a step of second order, whose other half is the same backwards. Each term's sites are swapped
 * rightwards up to its last one, and all end where they began. Terms on neighbours alone make a staircase.
 * On an infinite chain, each gate stands for one in every cell, which is at least as long as any term.
 */
export function trotterSequence(
  op: string,
  chain: Chain,
  mpo: JordanMpo,
  extent: Extent = "finite",
): PlannedGate[] {
  const sequence: PlannedGate[] = [];
  const row = integersFrom(0, 2 * mpo.tensors.length);
  let [low, high] = [0, 0];
  /** Sorts the row by swaps, so that these sites stand together. */
  const gather = (sites: readonly number[]): void => {
    const end = sites.at(-1) ?? 0;
    const rank = (i: number): number => (sites.includes(i) ? end - 1 / (i + 2) : i);
    high = Math.max(high, end);
    for (let isSorted = false; !isSorted; ) {
      isSorted = true;
      for (let position = low; position < high; position++) {
        const pair = row.slice(position, position + 2);
        if (rank(pair[0]) < rank(pair[1])) continue;
        const before = sequence.at(-1);
        const joinsGate =
          before?.position === position && before.sites.length === 2 && !before.swaps;
        if (joinsGate) before.swaps = true;
        else sequence.push({ position, sites: pair, swaps: true });
        [row[position + 1], row[position], isSorted] = [pair[0], pair[1], false];
      }
    }
    [low, high] = [sites[0] ?? 0, end];
  };
  for (const { sites, entries: terms } of termsBySites(op, chain, mpo, extent)) {
    // Swaps that are not undone would meet those of the next cell.
    if (extent === "infinite" && sites[0] > low) gather([]);
    gather(sites);
    sequence.push({ position: high + 1 - sites.length, sites, terms, swaps: false });
  }
  gather([]);
  return sequence;
}
