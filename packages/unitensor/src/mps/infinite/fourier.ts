/** Fourier transforms of the connected correlations of an infinite state. */

import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { Lattice } from "../../models/lattice.js";
import type { SiteOperator } from "../../models/site.js";
import type { Point } from "../../models/unit-cell.js";
import { minus, modulus, plus, scaled, ZERO } from "../../runtime/complex.js";
import { integersFrom, maxOf } from "../../runtime/lists.js";
import { overLimit } from "../../runtime/machine.js";
import { compareLists } from "../../symmetry/symmetry.js";
import { fromOrigin } from "../measure/fourier.js";
import type { State } from "../measure/state.js";

/** The sites of the first sum, which doubles up to a limit. */
const [FIRST_SITES, MAX_SITES] = [64, 2 ** 17];
/** Correlations have decayed once they are within this power of epsilon of their limit. */
const DECAYED_POWER = 0.6;
/** About how many momenta there are along the chain, unless they are given. */
const MOMENTA_ALONG = 32;

/** Those that fit the lattice across the chain, and evenly spaced ones along it. `twists` are as for a finite lattice. */
export function momentaOfInfinite(lattice: Lattice, twists: readonly number[] = []): Point[] {
  const copies = 2 * Math.ceil(MOMENTA_ALONG / (2 * lattice.size[0]));
  return integersFrom(0, copies - 1)
    .flatMap((k) => lattice.twistedMomenta([(2 * Math.PI * k) / copies, ...twists.slice(1)]))
    .sort(compareLists);
}

/** Lists of correlations over a whole number of cells, less their values in the last one, if they have reached those by half way. */
function connected(
  lists: readonly Complex[][],
  cell: number,
  tolerance: number,
): Complex[][] | undefined {
  const { length } = lists[0];
  const rests = lists.map((list) =>
    list.map((value, j) => minus(value, list[length - cell + (j % cell)])),
  );
  const tail = maxOf(rests.flatMap((list) => list.slice(length / 2)).map(modulus));
  return tail <= tolerance * maxOf(lists.flat().map(modulus)) ? rests : undefined;
}

/** Σ_j exp(−i q·(r(i) − r(j))) (⟨a(i) b(j)⟩ − its limit far apart), averaged over the sites i of a cell that have `a`. */
export function connectedStructureFactor(
  op: string,
  state: State,
  [a, b]: readonly SiteOperator[],
  lattice: Lattice,
  momenta: readonly Point[],
): Complex[] {
  const { length, chain, dtype } = state;
  const cell = integersFrom(0, length - 1);
  const tolerance = ruleOf(dtype).epsilon ** DECAYED_POWER;
  for (
    let cells = 2 * Math.max(2, Math.ceil(FIRST_SITES / (2 * length)));
    cells * length <= MAX_SITES;
    cells *= 2
  ) {
    const far = integersFrom(0, cells * length - 1);
    const backwards = state.correlations(a, b, { rows: far, columns: cell });
    const lists = [
      ...state.correlations(a, b, { rows: cell, columns: far }),
      ...cell.map((j) => backwards.map((row) => row[j])),
    ];
    const rests = connected(lists, length, tolerance);
    if (rests === undefined) continue;
    const positions = far.map((i) => lattice.site(i).position);
    const count = cell.filter((i) => chain.hasOperator(a, i)).length;
    return momenta.map(([x, y]) => {
      const sums = cell.flatMap((i) => [
        ...fromOrigin([-x, -y], positions.slice(i), 0, [rests[i].slice(i)]),
        ...fromOrigin([x, y], positions.slice(i), 0, [rests[length + i].slice(i).with(0, ZERO)]),
      ]);
      return scaled(sums.reduce(plus), 1 / count);
    });
  }
  throw overLimit(
    op,
    `the correlations have not decayed within ${MAX_SITES / 2} sites. Take them with correlations, up to a distance.`,
  );
}
