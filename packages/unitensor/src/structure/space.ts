/** The states of a bond, as blocks hold them: all those of one charge together. */
import {
  type Charge,
  chargeKey,
  compareLists,
  fusionOutcomes,
  groupName,
  type Symmetry,
  spinOf,
  zeroCharge,
} from "../symmetry/symmetry.js";

/** `dim` states that share a charge, or with `SU2`, that many multiplets. */
export interface Sector {
  readonly charge: Charge;
  readonly dim: number;
}

/** Where a state lies in the blocks. */
export interface Location {
  /** A position in `Space.sectors`. */
  readonly sector: number;
  /** That of its multiplet among those of the sector. */
  readonly offset: number;
  /** Its position in that multiplet, which is 0 without SU(2). */
  readonly member: number;
}

/** A longest range of consecutive states with one charge. It begins at `start` along a dense axis. */
export interface Run extends Sector, Omit<Location, "member"> {
  readonly start: number;
  /** Its position in `Space.runs`. */
  readonly index: number;
}

/** All states of one charge, in the order of their runs. */
export interface MergedSector extends Sector {
  readonly runs: readonly Run[];
  /** The states in each of its multiplets. */
  readonly size: number;
}

/** The states of a bond, without its direction. */
export interface Space {
  /** Equal for spaces whose states have the same charges, one by one. */
  readonly key: string;
  /** In the order of the states. */
  readonly runs: readonly Run[];
  /** One for each charge, ascending. Blocks name sectors by their position here. */
  readonly sectors: readonly MergedSector[];
  /** Those of the sectors. */
  readonly dims: readonly number[];
  /** Equal for spaces whose sectors have the same charges, whatever their dimensions. */
  readonly chargesKey: string;
}

/** A space whose charges count with `sign` in the balance of a block. */
export interface SignedSpace {
  readonly space: Space;
  readonly sign: number;
}

export function sectorsKey(sectors: readonly Sector[]): string {
  return sectors.map(({ charge, dim }) => `${charge}:${dim}`).join(" ");
}

export function countStates(symmetries: readonly Symmetry[], sectors: readonly Sector[]): number {
  return sectors.reduce((sum, { charge, dim }) => sum + dim * (spinOf(symmetries, charge) + 1), 0);
}

export function spaceOf(symmetries: readonly Symmetry[], sectors: readonly Sector[]): Space {
  const runs: { -readonly [Key in keyof Run]: Run[Key] }[] = [];
  let start = 0;
  for (const { charge, dim } of sectors) {
    const last = runs.at(-1);
    if (last && compareLists(last.charge, charge) === 0) last.dim += dim;
    else runs.push({ charge, start, index: runs.length, dim, sector: 0, offset: 0 });
    start += dim * (spinOf(symmetries, charge) + 1);
  }
  const merged: { charge: Charge; dim: number; runs: Run[]; size: number }[] = [];
  for (const run of runs.toSorted((a, b) => compareLists(a.charge, b.charge))) {
    let last = merged.at(-1);
    if (last === undefined || compareLists(last.charge, run.charge) !== 0) {
      last = { charge: run.charge, dim: 0, runs: [], size: spinOf(symmetries, run.charge) + 1 };
      merged.push(last);
    }
    run.sector = merged.length - 1;
    run.offset = last.dim;
    last.dim += run.dim;
    last.runs.push(run);
  }
  return {
    key: `${groupName(symmetries)}|${sectorsKey(runs)}`,
    runs,
    sectors: merged,
    dims: merged.map(({ dim }) => dim),
    chargesKey: merged.map(({ charge }) => `(${charge})`).join(""),
  };
}

export const countMultiplets = ({ dims }: Space): number => dims.reduce((sum, dim) => sum + dim, 0);

/** The dimension of the largest sector, and at least 1. */
export function widestSector({ dims }: Space): number {
  return dims.reduce((widest, dim) => Math.max(widest, dim), 1);
}

/** Sectors by their `chargeKey`. */
export type SectorMap = ReadonlyMap<number | string, Sector>;

/** The sectors of the product of `sectors` with one more leg. */
export function fuseSectors(
  symmetries: readonly Symmetry[],
  sectors: SectorMap,
  { space, sign }: SignedSpace,
): SectorMap {
  const product = new Map<number | string, { charge: Charge; dim: number }>();
  for (const first of sectors.values()) {
    for (const second of space.sectors)
      for (const charge of fusionOutcomes(symmetries, first.charge, second.charge, sign)) {
        const known = product.get(chargeKey(charge));
        if (known) known.dim += first.dim * second.dim;
        else product.set(chargeKey(charge), { charge, dim: first.dim * second.dim });
      }
  }
  return product;
}

/** The product of no legs: one state of charge zero. */
export function unitSectors(symmetries: readonly Symmetry[]): SectorMap {
  const charge = zeroCharge(symmetries);
  return new Map([[chargeKey(charge), { charge, dim: 1 }]]);
}

/** The first of `count` positions at which `isBefore` fails, or the last. */
function bisect(count: number, isBefore: (position: number) => boolean): number {
  let low = 0;
  for (let high = count - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The position of a charge among the sectors, or -1. */
export function sectorOf(
  { sectors }: { readonly sectors: readonly Sector[] },
  charge: Charge,
): number {
  const found = bisect(sectors.length, (i) => compareLists(sectors[i].charge, charge) < 0);
  return sectors.length > 0 && compareLists(sectors[found].charge, charge) === 0 ? found : -1;
}

export function locate({ runs, sectors }: Space, state: number): Location {
  const { sector, offset, start } = runs[bisect(runs.length, (i) => runs[i + 1].start <= state)];
  const { size } = sectors[sector];
  return {
    sector,
    offset: offset + Math.floor((state - start) / size),
    member: (state - start) % size,
  };
}

/** For each sector, the positions along a dense axis at which its multiplets begin. Without SU(2), each state is one. */
export function statesOf({ sectors }: Space): number[][] {
  return sectors.map(({ runs, size }) =>
    runs.flatMap(({ start, dim }) => Array.from({ length: dim }, (_, i) => start + i * size)),
  );
}
