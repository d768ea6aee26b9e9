/** The states of a bond, and of a bond and a site together, as the solvers list them. */

import { mapped } from "../../runtime/lists.js";
import type { Bond } from "../../structure/bond.js";
import { countStates, type Sector, sectorOf } from "../../structure/space.js";
import { isTriangle } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  compareLists,
  isZeroCharge,
  SU2,
  type Symmetry,
  spinOf,
  withSpin,
} from "../../symmetry/symmetry.js";

/** An end of the chain. The solvers are written once, and see the right end as the mirror image of the left. */
export type End = "left" | "right";

export const OPPOSITE = { left: "right", right: "left" } as const;
/** From a site to the next, away from an end. */
export const STEP = { left: 1, right: -1 } as const;

/** The physical leg of one tensor of a state. */
export interface PhysicalLeg {
  readonly bond: Bond;
  /** That of the tensor. */
  readonly charge: Charge;
  /** For each state, the charge on the tensor's right less that on its left. */
  readonly increments: readonly Charge[];
  /** For each state, the doubled spin of its multiplet. Its projection is its step on a fusion path. */
  readonly spins: readonly number[];
}

export function physicalLeg(bond: Bond, charge: Charge): PhysicalLeg {
  const { symmetries, space } = bond;
  const [increments, spins]: [Charge[], number[]] = [[], []];
  for (const run of space.runs) {
    const [own, spin] = [
      addCharges(symmetries, run.charge, charge, -1),
      spinOf(symmetries, run.charge),
    ];
    for (let i = 0; i < run.dim; i++)
      for (let step = spin; step >= -spin; step -= 2) {
        increments.push(withSpin(symmetries, own, step));
        spins.push(spin);
      }
  }
  return { bond, charge, increments, spins };
}

export class Basis {
  readonly symmetries: readonly Symmetry[];
  /** Ascending by charge, and none is empty. */
  readonly sectors: readonly Sector[];
  readonly #enlarged: { [Key in End]?: EnlargedBasis } = {};
  /** The channels of an environment have few shifts among them. Partners in another basis would keep that alive. */
  readonly #ownPartners: { shift: Charge; partners: readonly number[] }[] = [];

  constructor(symmetries: readonly Symmetry[], sectors: readonly Sector[]) {
    this.symmetries = symmetries;
    this.sectors = sectors;
  }

  /** The number of states. */
  get dim(): number {
    return countStates(this.symmetries, this.sectors);
  }

  /** The number of rows that it gives a matrix: one for each multiplet. */
  get size(): number {
    return this.sectors.reduce((sum, { dim }) => sum + dim, 0);
  }

  /** For each sector, the position of the one in `other` whose charge is less by `shift`, or -1. */
  partnersIn(other: Basis, shift: Charge): readonly number[] {
    if (other !== this) return this.#findPartners(other, shift);
    for (const known of this.#ownPartners)
      if (compareLists(known.shift, shift) === 0) return known.partners;
    const partners = this.#findPartners(this, shift);
    this.#ownPartners.push({ shift, partners });
    return partners;
  }

  #findPartners(other: Basis, shift: Charge): number[] {
    const partners: number[] = [];
    const isZero = isZeroCharge(shift);
    let next = 0;
    for (const sector of this.sectors) {
      const charge = isZero ? sector.charge : addCharges(this.symmetries, sector.charge, shift, -1);
      // Most often it is the one after the last.
      const isNext =
        next < other.sectors.length && !compareLists(other.sectors[next].charge, charge);
      partners.push(isNext ? next : sectorOf(other, charge));
      next = partners[partners.length - 1] + 1 || next;
    }
    return partners;
  }

  /** This bond together with the next site away from `end`. */
  enlarged(end: End, leg: PhysicalLeg): EnlargedBasis {
    if (this.#enlarged[end]?.leg !== leg) this.#enlarged[end] = new EnlargedBasis(this, end, leg);
    return this.#enlarged[end];
  }
}

/** The states that come from one sector of the bond and one state of the site. */
export interface SectorPart extends Sector {
  readonly base: number;
  readonly state: number;
  sector: number;
  start: number;
}

/** Each sector lists its parts in the order of the site's states. */
export class EnlargedBasis extends Basis {
  readonly base: Basis;
  readonly leg: PhysicalLeg;
  /** By sector, and then by state, with holes. */
  readonly parts: SectorPart[][] = [];
  /** The same parts by sector of the base, and then by state. Only those that SU(2) allows are in a sector. */
  readonly partsOfBase: SectorPart[][];

  constructor(base: Basis, end: End, leg: PhysicalLeg) {
    const sectors: { charge: Charge; dim: number }[] = [];
    super(base.symmetries, sectors);
    this.base = base;
    this.leg = leg;
    const all: SectorPart[] = [];
    const at = base.symmetries.indexOf(SU2);
    this.partsOfBase = mapped(base.sectors, ({ charge: own, dim }, i) =>
      mapped(leg.increments, (increment, state) => {
        const charge = addCharges(base.symmetries, own, increment, STEP[end]);
        const part = { charge, state, base: i, sector: -1, start: 0, dim };
        if (at < 0 || isTriangle(own[at], leg.spins[state], charge[at])) all.push(part);
        return part;
      }),
    );
    for (const part of all.sort((a, b) => compareLists(a.charge, b.charge) || a.state - b.state)) {
      const { charge } = part;
      if (sectors.length === 0 || compareLists(sectors[sectors.length - 1].charge, charge) !== 0) {
        sectors.push({ charge, dim: 0 });
        this.parts.push(Array(leg.increments.length));
      }
      part.sector = sectors.length - 1;
      part.start = sectors[part.sector].dim;
      sectors[part.sector].dim += part.dim;
      this.parts[part.sector][part.state] = part;
    }
  }
}
