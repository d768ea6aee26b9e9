/** Fourier transforms over the sites of a lattice. Sites whose value is NaN are left out. */

import { checkArray, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Lattice } from "../../models/lattice.js";
import { dot, type Point } from "../../models/unit-cell.js";
import { conjugate, phase, plus, scaled, times, ZERO } from "../../runtime/complex.js";

export interface StructureFactorOptions {
  /** It gives the positions of the sites. A chain if left out. */
  readonly lattice?: Lattice;
  /** Each is `[x, y]`, or a number for x alone. Those of the lattice if left out. */
  readonly momenta?: readonly (number | readonly number[])[];
}

export interface StructureFactor {
  readonly momenta: (readonly [x: number, y: number])[];
  readonly values: Complex[];
}

export function checkMomenta(
  op: string,
  given: NonNullable<StructureFactorOptions["momenta"]>,
): Point[] {
  checkArray(op, "momenta", given);
  return Array.from(given, (q) => {
    const [x, y = 0, ...more] = [q].flat();
    if (Number.isFinite(x) && Number.isFinite(y) && more.length === 0) return [x, y];
    throw invalidArgument(op, "a momentum", "a finite number, or [x, y]", q);
  });
}

/** Σ_i exp(−i q·r_i) values[i], given those `phases`. */
const weightedSum = (phases: readonly Complex[], values: readonly Complex[]): Complex =>
  values.reduce(
    (sum, value, i) => (Number.isNaN(value.re) ? sum : plus(sum, times(phases[i], value))),
    ZERO,
  );

const phasesAt = (q: Point, positions: readonly Point[]): Complex[] =>
  positions.map((position) => phase(-dot(q, position)));

/** Σ_i exp(−i q·(r_i − r_j)) C[i], for each of some lists C, where j is the `origin`. */
export function fromOrigin(
  q: Point,
  positions: readonly Point[],
  origin: number,
  lists: readonly Complex[][],
): Complex[] {
  const phases = phasesAt(q, positions);
  return lists.map((values) => times(weightedSum(phases, values), conjugate(phases[origin])));
}

/** Σ_ij exp(−i q·(r_i − r_j)) C[i][j], over the number of rows that have a value. */
export function structureFactorOf(
  q: Point,
  positions: readonly Point[],
  matrix: readonly Complex[][],
): Complex {
  const phases = phasesAt(q, positions);
  const [conjugates, rows] = [
    phases.map(conjugate),
    matrix.filter((row) => row.some(({ re }) => !Number.isNaN(re))),
  ];
  return scaled(
    weightedSum(
      phases,
      matrix.map((row) => weightedSum(conjugates, row)),
    ),
    1 / rows.length,
  );
}
