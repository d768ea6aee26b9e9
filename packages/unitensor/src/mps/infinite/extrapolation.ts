/**
 * A finite bond dimension turns the continuum of the transfer matrix's spectrum into levels ε₁ < ε₂ < …, with the eigenvalues
 * exp(−ε). As the bonds grow, ε₁ nears 1 / ξ in proportion to ε₂ − ε₁: Rams, Czarnik and Cincio, Phys. Rev. X 8, 041033 (2018).
 */

import { fitLine } from "../../runtime/fit.js";
import type { UnitCell } from "./cell.js";
import type { Eigenvalue, SpectrumSearch } from "./spectrum.js";
import { lengthOf, slowestModes } from "./spectrum.js";
import { UniformState } from "./uniform.js";

/** The shares of the bond dimension at which the levels are also taken. */
const SHARES = [0.7, 0.5, 0.35, 0.25];
/** Enough to get past a degenerate first level, and past levels with other phases. */
const LEVELS = 10;
/** Levels that differ by less than these shares of the first are one, and so are phases. */
const [SAME_LEVEL, SAME_PHASE] = [0.02, 0.5];
/** Truncation keeps Schmidt values that are this close together, lest it split the levels. */
const MULTIPLET = 0.01;

interface Levels {
  readonly first: number;
  readonly spacing: number;
}

async function levelsOf(cell: UnitCell, search: SpectrumSearch): Promise<Levels | undefined> {
  const [lowest, ...others] = await slowestModes(cell, { ...search, count: LEVELS });
  const first = 1 / lengthOf(cell, lowest);
  const angleOf = ({ value }: Eigenvalue): number => Math.abs(Math.atan2(value.im, value.re));
  const next = others.find(
    (mode) =>
      1 / lengthOf(cell, mode) > (1 + SAME_LEVEL) * first &&
      Math.abs(angleOf(mode) - angleOf(lowest)) < SAME_PHASE,
  );
  return next && { first, spacing: 1 / lengthOf(cell, next) - first };
}

/** The correlation length of a cell on the CPU, which it releases, from a line through the levels of its truncations. It is never less than the cell's own. */
export async function extrapolatedLength(cell: UnitCell, search: SpectrumSearch): Promise<number> {
  const { op, signal } = search;
  const [slowest] = await slowestModes(cell, search);
  const own = lengthOf(cell, slowest);
  if (own === 0 || own === Infinity) return own;
  const ofCharge = { ...search, charge: slowest.charge };
  const [{ maxDim }, found] = [cell.state, [await levelsOf(cell, ofCharge)]];
  const whole = await UniformState.fromCell(op, cell);
  for (const share of SHARES) {
    const { state } = await whole.truncated(op, {
      maxDim: Math.ceil(share * maxDim),
      keepMultiplets: MULTIPLET,
    });
    found.push(await levelsOf(await state.cell(op, signal), ofCharge));
  }
  const points = found.filter((levels) => levels !== undefined);
  const { slope, intercept } = fitLine(
    points.map(({ spacing }) => spacing),
    points.map(({ first }) => first),
  );
  return slope > 0 ? Math.max(own, 1 / Math.max(0, intercept)) : own;
}
