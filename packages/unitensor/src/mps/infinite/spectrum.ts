/** The eigenvalues of the transfer matrix of a unit cell on the CPU, which say how its correlations decay. */

import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import { randomBuffer } from "../../krylov/eigensearch.js";
import { modulus } from "../../runtime/complex.js";
import { maxOf } from "../../runtime/lists.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { compareLists, isZeroCharge, negatedCharge } from "../../symmetry/symmetry.js";
import type { UnitCell } from "./cell.js";
import type { TransferMatrix } from "./transfer.js";
import { chargesBetween, deflated, transferMatrix } from "./transfer.js";
import { leadingMode, mayExceed } from "./transfer-solvers.js";

/** A solver leaves errors of this power of epsilon in an exact state. A mode that dies down to them in one cell has no length. */
const NOISE_POWER = 0.55;
/** In sites. On a long cell, a true mode of this length would die down as far. */
const SHORTEST_LENGTH = 1 / 3;

export interface Eigenvalue {
  readonly charge: Charge;
  readonly value: Complex;
}

/** An eigenvalue of the transfer matrix, which gives correlations the part exp(i `momentum` r − r / `length`) at the distance r. */
export interface TransferMode {
  readonly charge: Charge;
  /** In sites. */
  readonly length: number;
  /** In radians per site. It lies within π over the state's period of zero. */
  readonly momentum: number;
}

export interface SpectrumSearch {
  readonly op: string;
  /** All if left out, with only one of each pair q and −q. */
  readonly charge?: Charge;
  /** For each charge. If left out, only the slowest mode of all is sought. */
  readonly count?: number;
  readonly signal?: AbortSignal;
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
export const decayingPart = ({ state, schmidt }: UnitCell, charge?: Charge): TransferMatrix =>
  charge && !isZeroCharge(charge)
    ? transferMatrix("right", state, charge)
    : deflated("right", state, schmidt.transposed);

/** The eigenvalues of the largest moduli in descending order, without the first, which is 1. */
export async function slowestModes(
  cell: UnitCell,
  { op, charge: only, count, signal }: SpectrumSearch,
): Promise<Eigenvalue[]> {
  const { workspace, rows } = cell.schmidt;
  const { epsilon } = ruleOf(workspace.dtype);
  const tolerance = Math.sqrt(epsilon);
  const noise = Math.min(
    epsilon ** NOISE_POWER,
    Math.exp(-cell.state.sites.length / SHORTEST_LENGTH),
  );
  const isFirstOfPair = (charge: Charge): boolean =>
    compareLists(charge, negatedCharge(rows.symmetries, charge)) >= 0;
  const found: Eigenvalue[] = [];
  for (const charge of only ? [only] : chargesBetween(rows, rows).filter(isFirstOfPair)) {
    using decaying = decayingPart(cell, charge);
    const wanted = Math.min(count ?? 1, decaying.length - Number(isZeroCharge(charge)));
    if (wanted < 1) continue;
    using start = randomBuffer(workspace, decaying.length);
    const least = count ? 0 : maxOf(found.map(({ value }) => modulus(value)));
    if (!(await mayExceed(decaying, start, least, noise))) continue;
    const { values } = await leadingMode(decaying, start, {
      op,
      score: modulus,
      tolerance,
      signal,
      count: wanted,
    });
    found.push(...values.slice(0, wanted).map((value) => ({ charge, value })));
  }
  return found.sort((a, b) => modulus(b.value) - modulus(a.value));
}

/** The sites over which a mode falls by a factor of e. */
export function lengthOf({ state, schmidt }: UnitCell, mode: Eigenvalue | undefined): number {
  const decay = mode ? modulus(mode.value) : 0;
  // Nearer to 1 than this, the eigenvalue is 1 as far as it is known.
  const isDecaying = decay < 1 - Math.sqrt(ruleOf(schmidt.workspace.dtype).epsilon);
  return isDecaying ? state.sites.length / -Math.log(decay) : Infinity;
}

export function modeOf(cell: UnitCell, mode: Eigenvalue): TransferMode {
  const { charge, value } = mode;
  return {
    charge,
    length: lengthOf(cell, mode),
    momentum: Math.atan2(value.im || 0, value.re) / cell.state.sites.length,
  };
}
