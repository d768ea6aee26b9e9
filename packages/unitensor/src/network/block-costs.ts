/** Counts the entries and multiplications that charges allow, without listing any block. */
import type { CostModel } from "@unitensor/core-tensor";
import type { Node } from "../plans/contraction.js";
import type { Bond } from "../structure/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";

export interface Leg {
  readonly index: string;
  readonly bond: Bond;
  /** The same for legs whose states count alike. */
  readonly kind: number;
}

/** A tensor, or the result of contracting several. */
export interface Outline {
  readonly legs: readonly Leg[];
  readonly charge: Charge;
}

/** How many states of some legs together carry each charge inwards. */
type Spectrum = Map<number | string, { readonly charge: Charge; count: number }>;

const MAX_SPECTRA = 50_000;

const has = ({ legs }: Outline, { index }: Leg): boolean => legs.some((leg) => leg.index === index);

export const sharedLegs = (a: Outline, b: Outline): Leg[] => a.legs.filter((leg) => has(b, leg));
const freeLegs = (a: Outline, b: Outline): Leg[] => a.legs.filter((leg) => !has(b, leg));
const volume = (legs: readonly Leg[]): number =>
  legs.reduce((size, { bond }) => size * bond.dim, 1);

export class BlockCosts implements CostModel<Outline> {
  readonly parts: readonly Outline[];
  readonly isDense: boolean;
  readonly #symmetries: readonly Symmetry[];
  readonly #spectra = new Map<string, Spectrum>();

  constructor(nodes: readonly Node[], symmetries: readonly Symmetry[]) {
    const kinds = new Map<string, number>();
    this.parts = nodes.map(({ indices, structure }) => ({
      legs: structure.bonds.map((bond, axis) => {
        kinds.set(bond.key, kinds.get(bond.key) ?? kinds.size);
        return { index: indices[axis], bond, kind: kinds.get(bond.key) as number };
      }),
      charge: structure.isNumber ? zeroCharge(symmetries) : structure.charge,
    }));
    this.isDense = symmetries.length === 0;
    this.#symmetries = symmetries;
  }

  join(a: Outline, b: Outline): Outline {
    return {
      legs: [...freeLegs(a, b), ...freeLegs(b, a)],
      charge: addCharges(this.#symmetries, a.charge, b.charge),
    };
  }

  /** There is one product of matrices for each charge that passes between the two. */
  cost(a: Outline, b: Outline): number {
    if (this.isDense) return volume(a.legs) * volume(freeLegs(b, a));
    const [rows, columns] = [this.#spectrum(freeLegs(a, b)), this.#spectrum(freeLegs(b, a))];
    let cost = 0;
    for (const { charge, count } of this.#spectrum(sharedLegs(a, b)).values())
      cost +=
        count * this.#count(rows, a.charge, charge, -1) * this.#count(columns, b.charge, charge, 1);
    return cost;
  }

  size({ legs, charge }: Outline): number {
    return this.isDense ? volume(legs) : (this.#spectrum(legs).get(chargeKey(charge))?.count ?? 0);
  }

  /** The size of a tensor with these legs, at the charge for which it is largest. */
  largestSize(legs: readonly Leg[]): number {
    if (this.isDense) return volume(legs);
    return [...this.#spectrum(legs).values()].reduce((most, { count }) => Math.max(most, count), 0);
  }

  #count(spectrum: Spectrum, total: Charge, passing: Charge, sign: number): number {
    return spectrum.get(chargeKey(addCharges(this.#symmetries, total, passing, sign)))?.count ?? 0;
  }

  #spectrum(legs: readonly Leg[]): Spectrum {
    return this.#sortedSpectrum(legs.toSorted((a, b) => a.kind - b.kind));
  }

  #sortedSpectrum(legs: readonly Leg[]): Spectrum {
    const key = legs.map(({ kind }) => kind).join();
    const known = this.#spectra.get(key);
    if (known) return known;
    const spectrum: Spectrum = new Map();
    const add = (charge: Charge, count: number): void => {
      const entry = spectrum.get(chargeKey(charge));
      if (entry) entry.count += count;
      else spectrum.set(chargeKey(charge), { charge, count });
    };
    const last = legs.at(-1)?.bond;
    if (last === undefined) add(zeroCharge(this.#symmetries), 1);
    else
      for (const { charge, count } of this.#sortedSpectrum(legs.slice(0, -1)).values())
        for (const sector of last.space.sectors)
          add(addCharges(this.#symmetries, charge, sector.charge, last.sign), count * sector.dim);
    if (this.#spectra.size === MAX_SPECTRA) this.#spectra.clear();
    this.#spectra.set(key, spectrum);
    return spectrum;
  }
}
