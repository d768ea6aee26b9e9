/** Counts the entries and multiplications that charges allow, without listing any block. */

import type { CostModel } from "@unitensor/core-tensor";
import type { Wiring } from "../plans/contraction.js";
import type { Bond } from "../structure/bond.js";
import { fuseSectors, type SectorMap, unitSectors } from "../structure/space.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  fusionOutcomes,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";

export interface IndexedLeg {
  readonly index: string;
  readonly bond: Bond;
  /** The same for legs with equal bonds. */
  readonly kind: number;
}

/** The legs and the charge of a tensor, or of the result of contracting several. */
export interface Outline {
  readonly legs: readonly IndexedLeg[];
  readonly charge: Charge;
}

const MAX_FUSED = 50_000;

const has = ({ legs }: Outline, { index }: IndexedLeg): boolean =>
  legs.some((leg) => leg.index === index);

export const sharedLegs = (a: Outline, b: Outline): IndexedLeg[] =>
  a.legs.filter((leg) => has(b, leg));
const freeLegs = (a: Outline, b: Outline): IndexedLeg[] => a.legs.filter((leg) => !has(b, leg));
const volume = (legs: readonly IndexedLeg[]): number =>
  legs.reduce((size, { bond }) => size * bond.dim, 1);

export class BlockCosts implements CostModel<Outline> {
  readonly parts: readonly Outline[];
  readonly isDense: boolean;
  readonly #symmetries: readonly Symmetry[];
  /** By the kinds of the legs. */
  readonly #known = new Map<string, SectorMap>();

  constructor({ nodes, result: { symmetries } }: Wiring) {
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
    const [rows, columns] = [this.#fused(freeLegs(a, b)), this.#fused(freeLegs(b, a))];
    let cost = 0;
    for (const { charge, dim } of this.#fused(sharedLegs(a, b)).values())
      cost +=
        dim * this.#count(rows, a.charge, charge, -1) * this.#count(columns, b.charge, charge, 1);
    return cost;
  }

  size({ legs, charge }: Outline): number {
    return this.isDense ? volume(legs) : (this.#fused(legs).get(chargeKey(charge))?.dim ?? 0);
  }

  /** The size of a tensor with these legs, at the charge for which it is largest. */
  largestSize(legs: readonly IndexedLeg[]): number {
    if (this.isDense) return volume(legs);
    return [...this.#fused(legs).values()].reduce((most, { dim }) => Math.max(most, dim), 0);
  }

  #count(sectors: SectorMap, total: Charge, passing: Charge, sign: number): number {
    const [charge] = fusionOutcomes(this.#symmetries, total, passing, sign);
    return sectors.get(chargeKey(charge))?.dim ?? 0;
  }

  /** How many states of some legs together carry each charge inwards. */
  #fused(legs: readonly IndexedLeg[]): SectorMap {
    const sorted = legs.toSorted((a, b) => a.kind - b.kind);
    const key = sorted.map(({ kind }) => kind).join();
    const known = this.#known.get(key);
    if (known) return known;
    const last = sorted.pop();
    const sectors = last
      ? fuseSectors(this.#symmetries, this.#fused(sorted), last.bond)
      : unitSectors(this.#symmetries);
    if (this.#known.size === MAX_FUSED) this.#known.clear();
    this.#known.set(key, sectors);
    return sectors;
  }
}
