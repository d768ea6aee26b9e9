/** The states of a bond, and of a bond and a site together, as the solvers list them. */

import type { Bond } from "../../structure/bond.js";
import { type Sector, sectorOf } from "../../structure/space.js";
import { addCharges, type Charge, compareLists, type Symmetry } from "../../symmetry/symmetry.js";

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
}

export function physicalLeg(bond: Bond, charge: Charge): PhysicalLeg {
  const increments = bond.space.runs.flatMap((run) =>
    Array(run.dim).fill(addCharges(bond.symmetries, run.charge, charge, -1)),
  );
  return { bond, charge, increments };
}

export class Basis {
  readonly symmetries: readonly Symmetry[];
  /** Ascending by charge, and none is empty. */
  readonly sectors: readonly Sector[];
  readonly #enlarged: { [Key in End]?: EnlargedBasis } = {};

  constructor(symmetries: readonly Symmetry[], sectors: readonly Sector[]) {
    this.symmetries = symmetries;
    this.sectors = sectors;
  }

  get dim(): number {
    return this.sectors.reduce((sum, { dim }) => sum + dim, 0);
  }

  /** For each sector, the position of the one in `other` whose charge is less by `shift`, or -1. */
  partnersIn(other: Basis, shift: Charge): number[] {
    const partners: number[] = [];
    let next = 0;
    for (const sector of this.sectors) {
      const charge = addCharges(this.symmetries, sector.charge, shift, -1);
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
export interface SectorPart {
  readonly base: number;
  readonly sector: number;
  readonly start: number;
  readonly dim: number;
}

/** Each sector lists its parts in the order of the site's states. */
export class EnlargedBasis extends Basis {
  readonly base: Basis;
  readonly leg: PhysicalLeg;
  /** By sector, and then by state, with holes. */
  readonly parts: SectorPart[][];
  /** The same parts by sector of the base, and then by state. */
  readonly partsOfBase: SectorPart[][];

  constructor(base: Basis, end: End, leg: PhysicalLeg) {
    const { symmetries } = base;
    const charges = leg.increments.map((increment) =>
      base.sectors.map(({ charge }) => addCharges(symmetries, charge, increment, STEP[end])),
    );
    const sectors = charges
      .flat()
      .sort(compareLists)
      .filter((charge, i, all) => i === 0 || compareLists(charge, all[i - 1]) !== 0)
      .map((charge) => ({ charge, dim: 0 }));
    super(symmetries, sectors);
    this.base = base;
    this.leg = leg;
    this.parts = sectors.map(() => Array(charges.length));
    this.partsOfBase = base.sectors.map(() => Array(charges.length));
    charges.forEach((reached, state) => {
      reached.forEach((charge, i) => {
        const sector = sectorOf(this, charge);
        const part = { base: i, sector, start: sectors[sector].dim, dim: base.sectors[i].dim };
        sectors[sector].dim += part.dim;
        this.parts[sector][state] = this.partsOfBase[i][state] = part;
      });
    });
  }
}
