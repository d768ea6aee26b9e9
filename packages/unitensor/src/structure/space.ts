/** The states of a bond, as blocks hold them: all those of one charge together. */
import {
  type Charge,
  compareLists,
  groupName,
  isOdd,
  type Symmetry,
} from "../symmetry/symmetry.js";

/** `dim` states that share a charge. */
export interface Sector {
  readonly charge: Charge;
  readonly dim: number;
}

/** Where a state lies in the blocks. */
export interface Location {
  /** A position in `Space.sectors`. */
  readonly sector: number;
  readonly offset: number;
}

/** As many consecutive states of one charge as there are. The first is `start` along a dense axis. */
export interface Run extends Sector, Location {
  readonly start: number;
}

/** All states of one charge, in the order of their runs. */
export interface MergedSector extends Sector {
  readonly runs: readonly Run[];
  readonly odd: boolean;
}

/** The states of a bond, without its direction. */
export interface Space {
  /** Equal for spaces whose states have the same charges, one by one. */
  readonly key: string;
  /** In the order of the states. */
  readonly runs: readonly Run[];
  /** One for each charge, ascending. Blocks name sectors by their position here. */
  readonly sectors: readonly MergedSector[];
}

/** A space whose charges count with `sign` in the balance of a block. */
export interface SignedSpace {
  readonly space: Space;
  readonly sign: number;
}

export function sectorsKey(sectors: readonly Sector[]): string {
  return sectors.map(({ charge, dim }) => `${charge}:${dim}`).join(" ");
}

export function spaceOf(symmetries: readonly Symmetry[], sectors: readonly Sector[]): Space {
  const runs: { -readonly [Key in keyof Run]: Run[Key] }[] = [];
  let start = 0;
  for (const { charge, dim } of sectors) {
    const last = runs.at(-1);
    if (last && compareLists(last.charge, charge) === 0) last.dim += dim;
    else runs.push({ charge, start, dim, sector: 0, offset: 0 });
    start += dim;
  }
  const merged: { charge: Charge; dim: number; runs: Run[]; odd: boolean }[] = [];
  for (const run of runs.toSorted((a, b) => compareLists(a.charge, b.charge))) {
    let last = merged.at(-1);
    if (last === undefined || compareLists(last.charge, run.charge) !== 0) {
      last = { charge: run.charge, dim: 0, runs: [], odd: isOdd(symmetries, run.charge) };
      merged.push(last);
    }
    run.sector = merged.length - 1;
    run.offset = last.dim;
    last.dim += run.dim;
    last.runs.push(run);
  }
  return { key: `${groupName(symmetries)}|${sectorsKey(runs)}`, runs, sectors: merged };
}

/** The first of `count` positions at which `isBefore` fails, or the last. */
export function bisect(count: number, isBefore: (position: number) => boolean): number {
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

export function locate({ runs }: Space, state: number): Location {
  const { sector, offset, start } =
    runs[bisect(runs.length, (i) => runs[i].start + runs[i].dim <= state)];
  return { sector, offset: offset + state - start };
}

/** For each sector, the positions of its states along a dense axis. */
export function statesOf({ sectors }: Space): number[][] {
  return sectors.map(({ runs }) =>
    runs.flatMap(({ start, dim }) => Array.from({ length: dim }, (_, i) => start + i)),
  );
}
