/** The eigenvalues of the transfer matrix of a unit cell on the CPU, which say how its correlations decay. */

import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { modulus } from "../../runtime/complex.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { compareLists, isZeroCharge, negatedCharge } from "../../symmetry/symmetry.js";
import type { TransferMatrix, UnitCell } from "./transfer.js";
import { chargesBetween, deflated, leadingMode, randomBuffer, transferMatrix } from "./transfer.js";

/** A matrix of which one of its first few cells leaves this power of epsilon has died out exactly. */
const [EXTINCTION_POWER, EXTINCTION_CELLS] = [0.8, 6];

export interface Eigenvalue {
  readonly charge: Charge;
  readonly value: Complex;
}

export interface SpectrumSearch {
  readonly op: string;
  /** All if left out, with only one of each pair q and −q. */
  readonly charge?: Charge;
  /** For each charge. */
  readonly count?: number;
  readonly signal?: AbortSignal;
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
export const decayingPart = ({ state, schmidt }: UnitCell, charge?: Charge): TransferMatrix =>
  charge && !isZeroCharge(charge)
    ? transferMatrix("right", state, charge)
    : deflated("right", state, schmidt.transposed);

/** Whether a few cells take a matrix to zero. Rounding errors would give such a map eigenvalues that are far larger than they are. */
async function diesOut(
  { layout: { workspace }, length, apply }: TransferMatrix,
  start: WorkBuffer,
): Promise<boolean> {
  const least = ruleOf(workspace.dtype).epsilon ** EXTINCTION_POWER;
  using first = workspace.combine([[start, 1]]);
  using second = workspace.allocate(length);
  let before = (await workspace.inner(first)).re;
  for (let cell = 0; cell < EXTINCTION_CELLS; cell++) {
    const [vector, image] = cell % 2 === 0 ? [first, second] : [second, first];
    apply(vector, image);
    const { re: square } = await workspace.inner(image);
    if (square <= least ** 2 * before) return true;
    before = square;
  }
  return false;
}

/** The eigenvalues of the largest moduli in descending order, without the first, which is 1. */
export async function slowestModes(
  cell: UnitCell,
  { op, charge: only, count = 1, signal }: SpectrumSearch,
): Promise<Eigenvalue[]> {
  const { workspace, rows } = cell.schmidt;
  const tolerance = Math.sqrt(ruleOf(workspace.dtype).epsilon);
  const isFirstOfPair = (charge: Charge): boolean =>
    compareLists(charge, negatedCharge(rows.symmetries, charge)) >= 0;
  const found: Eigenvalue[] = [];
  for (const charge of only ? [only] : chargesBetween(rows, rows).filter(isFirstOfPair)) {
    using decaying = decayingPart(cell, charge);
    const wanted = Math.min(count, decaying.length - Number(isZeroCharge(charge)));
    if (wanted < 1) continue;
    using start = randomBuffer(workspace, decaying.length);
    if (await diesOut(decaying, start)) continue;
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
