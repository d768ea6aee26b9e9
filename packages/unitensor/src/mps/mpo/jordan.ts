/**
 * An MPO as the solvers read it: lists of the entries that are not zero. A sum of terms has the Jordan form
 *
 *         ⎡ 1  starting  onSite ⎤   The first channel of a bond waits for a term to begin,
 *     W = ⎢ ·  passing   ending ⎥   those in the middle carry the terms that cross it,
 *         ⎣ ·     ·        1    ⎦   and the last has seen a term end.
 *
 * In an MPO of any other form, all channels are crossing ones.
 */

import type { Complex } from "@unitensor/core-tensor";
import type { Extent } from "../../models/terms.js";
import { conjugate, ONE, plus, times, ZERO } from "../../runtime/complex.js";
import { deduplicated } from "../../runtime/lists.js";
import { projectionsOf } from "../../symmetry/su2.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { type End, OPPOSITE } from "../sectors/basis.js";
import { type LegSpins, pathEntries, spinsOfBond } from "./path-basis.js";
import { type Entry, SparseTensor } from "./sparse-tensor.js";

/** Whether the entries of one channel, in order, are those of the identity on a site with `dim` states. */
export function isIdentity(entries: readonly Entry[], dim: number): boolean {
  const [first] = entries;
  const fits = ({ left, bra, ket, right, value }: Entry): boolean =>
    bra === ket && value.re === 1 && value.im === 0 && left === first.left && right === first.right;
  return entries.length === dim && entries.every(fits);
}

export class JordanTensor {
  readonly entries: readonly Entry[];
  /** The number of channels on each side, and of states of the site. */
  readonly dims: Readonly<Record<End | "site", number>>;
  readonly #spins: LegSpins | undefined;
  readonly #inSectors: Record<End, JordanTensor[]> = { left: [], right: [] };
  #pathEntries: ((end: End, spin: number) => Entry[]) | undefined;

  /** With `spins`, the entries are the dense form of a tensor that is invariant under SU(2). */
  constructor(entries: readonly Entry[], dims: JordanTensor["dims"], spins?: LegSpins) {
    this.entries = entries;
    this.dims = dims;
    this.#spins = spins;
  }

  /** The tensor is on the CPU. */
  static of(tensor: SparseTensor | UniTensor): JordanTensor {
    const [left, site, , right] = tensor.bonds;
    const spins = hasSpin(site.symmetries)
      ? { left: spinsOfBond(left), site: spinsOfBond(site), right: spinsOfBond(right) }
      : undefined;
    return new JordanTensor(
      SparseTensor.entriesOf(tensor),
      { left: left.dim, site: site.dim, right: right.dim },
      spins,
    );
  }

  /** The identity on a site, past which a channel of some doubled `spin` runs. */
  static identity(site: number, spin = 0, siteSpins: readonly number[] = []): JordanTensor {
    const entries = projectionsOf(spin).flatMap((_, left) =>
      Array.from({ length: site }, (_, bra) => ({ left, bra, ket: bra, right: left, value: ONE })),
    );
    const spins = spin > 0 ? { left: [spin], site: siteSpins, right: [spin] } : undefined;
    return new JordanTensor(entries, { left: spin + 1, site, right: spin + 1 }, spins);
  }

  get spins(): LegSpins | undefined {
    return this.#spins;
  }

  equals(other: JordanTensor): boolean {
    const isSame = (a: Entry, b: Entry): boolean =>
      a.left === b.left &&
      a.bra === b.bra &&
      a.ket === b.ket &&
      a.right === b.right &&
      a.value.re === b.value.re &&
      a.value.im === b.value.im;
    return (
      this.entries.length === other.entries.length &&
      this.entries.every((entry, k) => isSame(entry, other.entries[k])) &&
      (["left", "site", "right"] as const).every(
        (leg) =>
          this.dims[leg] === other.dims[leg] &&
          String(this.spins?.[leg]) === String(other.spins?.[leg]),
      )
    );
  }

  /** The tensor as it acts on fusion paths whose bra has the doubled `spin` on the bond away from `end`. */
  inSector(end: End, spin: number): JordanTensor {
    if (this.#spins === undefined) return this;
    this.#pathEntries ??= pathEntries(this.entries, this.#spins);
    this.#inSectors[end][spin] ??= new JordanTensor(this.#pathEntries(end, spin), this.dims);
    return this.#inSectors[end][spin];
  }

  /** The entries by their channel on the side away from `end`. */
  from(end: End): readonly Entry[][] {
    const lists = Array.from({ length: this.dims[OPPOSITE[end]] }, (): Entry[] => []);
    for (const entry of this.entries) lists[entry[OPPOSITE[end]]].push(entry);
    return lists;
  }

  /** Takes the environment of a product state, which has a number for each channel, past this site and away from `end`. */
  absorbProduct(end: End, environment: readonly Complex[], site: readonly Complex[]): Complex[] {
    const grown: Complex[] = Array(this.dims[OPPOSITE[end]]).fill(ZERO);
    for (const entry of this.entries) {
      const factors = [environment[entry[end]], conjugate(site[entry.bra]), site[entry.ket]];
      const channel = entry[OPPOSITE[end]];
      grown[channel] = plus(grown[channel], factors.reduce(times, entry.value));
    }
    return grown;
  }

  /** One of the four blocks, for a tensor in the Jordan form. */
  part(name: "onSite" | "starting" | "passing" | "ending"): Entry[] {
    const begins = name === "onSite" || name === "starting";
    const ends = name === "onSite" || name === "ending";
    return this.entries.filter(
      ({ left, right }) =>
        (begins ? left === 0 : left > 0 && left < this.dims.left - 1) &&
        (ends ? right === this.dims.right - 1 : right > 0 && right < this.dims.right - 1),
    );
  }
}

export class JordanMpo {
  readonly tensors: readonly JordanTensor[];
  readonly isSumOfTerms: boolean;
  /** Whether any term reaches past a pair of neighbours, or may do so. */
  readonly hasLongTerms: boolean;

  constructor(tensors: readonly JordanTensor[], extent: Extent = "finite") {
    const hasCorners = (tensor: JordanTensor, i: number): boolean =>
      (i + 1 === tensors.length || hasCorner(tensor, "waiting")) &&
      (i === 0 || hasCorner(tensor, "finished"));
    this.tensors = tensors;
    this.isSumOfTerms = extent === "infinite" || tensors.every(hasCorners);
    this.hasLongTerms =
      !this.isSumOfTerms || tensors.some((tensor) => tensor.part("passing").length > 0);
  }

  /** The tensors are on the CPU. */
  static of(tensors: readonly (SparseTensor | UniTensor)[]): JordanMpo {
    return JordanMpo.sharing(tensors.map(JordanTensor.of));
  }

  /** Equal tensors become one object, so that what is worked out for one serves all. */
  static sharing(tensors: readonly JordanTensor[]): JordanMpo {
    return new JordanMpo(deduplicated(tensors, (a, b) => a.equals(b)));
  }

  /** On the inner bond that follows `site` away from `end`: the channels of the terms that cross it, and of those behind it. */
  channelsAfter(end: End, site: number): { crossing: number[]; finished: number[] } {
    const all = [...Array(this.tensors[site].dims[OPPOSITE[end]]).keys()];
    if (!this.isSumOfTerms) return { crossing: all, finished: [] };
    return { crossing: all.slice(1, -1), finished: [end === "left" ? all.length - 1 : 0] };
  }
}

/** Whether the identity alone leads to the first channel, from the first, or else from the last channel, to the last. */
export function hasCorner(tensor: JordanTensor, corner: "waiting" | "finished"): boolean {
  const { left, site, right } = tensor.dims;
  const [waiting, finished] = [tensor.from("left")[0], tensor.from("right")[left - 1]];
  return corner === "waiting"
    ? right > 1 && isIdentity(waiting, site) && waiting[0].left === 0
    : isIdentity(finished, site) && finished[0].right === right - 1;
}
