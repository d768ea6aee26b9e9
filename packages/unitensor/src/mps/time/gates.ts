/** The gates of TEBD: how one is made from its terms, and applied to a row of sites. */

import { type Complex, cpu, linalg, scope, tensor } from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import { seriesOf } from "../../krylov/series.js";
import type { Site } from "../../models/site.js";
import { modulus, ONE, phase, plus, scaled, simplest, times, ZERO } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { combinations } from "../../structure/blocks.js";
import { addCharges, chargeKey, hasSpin, spinOf } from "../../symmetry/symmetry.js";
import { type GateEntry, pathGate, spinsOfBond } from "../mpo/path-basis.js";
import type { End, EnlargedBasis } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { type ResidentState, type SiteMatrix, turned } from "../sectors/sites.js";
import type { Evolution } from "./evolution.js";

export interface Gate {
  /** The number of sites. */
  readonly size: number;
  /** Whether its two sites change places. */
  readonly swaps: boolean;
  /** Where it leaves some doubled spin on the bond after its first site. Only SU(2) makes them differ. */
  entries(spin: number): readonly GateEntry[];
}

/** The first site of a row is in the rows, and each other one enlarges the columns once more. */
export type Row = SectorMatrix<EnlargedBasis, EnlargedBasis>;

const MAX_SERIES_SIZE = 8;

/** Of a matrix in row-major order. A drive needs many small ones in every step, which a series gives column by column. */
function expm(matrix: readonly Complex[], size: number): Complex[] {
  const lines = Array.from({ length: size > MAX_SERIES_SIZE ? 0 : size }, (_, k) => k);
  // The series gives the first column, so the matrix is rotated.
  const at = (first: number, i: number, j: number): number =>
    ((first + i) % size) * size + ((first + j) % size);
  const series = lines.map((first) =>
    seriesOf(
      lines.map((j) => lines.map((i) => matrix[at(first, i, j)])),
      ONE,
    ),
  );
  if (series.length > 0 && series.every((own) => own !== undefined)) {
    const result: Complex[] = [];
    for (const [first, { column }] of series.entries()) {
      const { re, im } = matrix[at(first, 0, 0)];
      const factor = scaled(phase(im), Math.exp(re));
      for (const i of lines)
        result[at(first, i, 0)] = times(factor, { re: column[2 * i], im: column[2 * i + 1] });
    }
    return result;
  }
  const dtype = matrix.every(({ im }) => im === 0) ? "float64" : "complex128";
  return scope(() => {
    const square = tensor(matrix.map(simplest), { dtype, device: cpu }).reshape([size, size]);
    return numbersOf(linalg.expm(square).reshape([-1]));
  });
}

/** exp(`exponent` h) for the `terms` h of some sites, charge by charge. */
export function exponentialOf(
  sites: readonly Site[],
  terms: readonly GateEntry[],
  exponent: Complex,
): GateEntry[] {
  const { symmetries } = sites[0].bond;
  const indexOf = (states: readonly number[]): number =>
    states.reduce((index, state, i) => index * sites[i].states.length + state, 0);
  const blocks = new Map<number | string, { states: number[][]; matrix: Complex[] }>();
  const places = combinations(sites.map(({ states }) => [...states.keys()])).map((states) => {
    const charges = states.map((state, i) => sites[i].charges[state]);
    const key = chargeKey(charges.reduce((sum, own) => addCharges(symmetries, sum, own)));
    const block = cached(blocks, key, () => ({ states: [], matrix: [] }));
    return { block, line: block.states.push(states) - 1 };
  });
  for (const { bra, ket, value } of terms) {
    const [{ block, line }, column] = [places[indexOf(bra)], places[indexOf(ket)].line];
    const at = line * block.states.length + column;
    block.matrix[at] = plus(block.matrix[at] ?? ZERO, times(exponent, value));
  }
  return [...blocks.values()].flatMap(({ states, matrix }) => {
    const size = states.length;
    const whole = Array.from({ length: size * size }, (_, at) => matrix[at] ?? ZERO);
    return expm(whole, size).flatMap((value, at) =>
      modulus(value) === 0
        ? []
        : { bra: states[Math.floor(at / size)], ket: states[at % size], value },
    );
  });
}

/** The gate with this matrix on some sites. Two of them may be swapped on one side of it, with the sign of fermions. */
export function gateOf(
  sites: readonly Site[],
  matrix: readonly GateEntry[],
  swapped?: "bra" | "ket",
): Gate {
  const dense = swapped
    ? matrix.map((entry) => {
        const areOdd = entry[swapped].every((state, i) => sites[i].parity(state) < 0);
        const value = scaled(entry.value, areOdd ? -1 : 1);
        return { ...entry, [swapped]: entry[swapped].toReversed(), value };
      })
    : matrix;
  const gate = { size: sites.length, swaps: swapped !== undefined };
  if (!hasSpin(sites[0].bond.symmetries)) return { ...gate, entries: () => dense };
  const own = sites.map(({ bond }) => spinsOfBond(bond));
  const spins = { bra: own, ket: own, ...(swapped && { [swapped]: own.toReversed() }) };
  const known = new Map<number, GateEntry[]>();
  return { ...gate, entries: (spin) => cached(known, spin, () => pathGate(dense, spins, spin)) };
}

export function rowOf(state: ResidentState, first: number, size: number): Row {
  if (size === 2) return state.pair("left", first);
  using others = rowOf(state, first + 1, size - 1);
  using mirrored = turned(others);
  return state.get("left", first).times(mirrored.transposed);
}

/** The lines of a sector that have the `states` from the `k`th on, and the sector of the bond beyond those sites. */
function linesIn(
  basis: EnlargedBasis,
  sector: number,
  states: readonly number[],
  k: number,
): { start: number; dim: number; base: number } | undefined {
  const part = basis.parts[sector][states[k]];
  if (!part || k + 1 === states.length) return part;
  const inner = linesIn(basis.base as EnlargedBasis, part.base, states, k + 1);
  return inner && { ...inner, start: part.start + inner.start };
}

/** The inverse: the sector in which they lie, which is -1 if there is none, and their start. */
function linesFrom(
  basis: EnlargedBasis,
  base: number,
  states: readonly number[],
  k: number,
): { start: number; sector: number } {
  if (k + 1 === states.length) return basis.partsOfBase[base][states[k]];
  const inner = linesFrom(basis.base as EnlargedBasis, base, states, k + 1);
  if (inner.sector < 0) return inner;
  const { start, sector } = basis.partsOfBase[inner.sector][states[k]];
  return { start: start + inner.start, sector };
}

/** θ[s', t', …] = Σ gate[s' t' …, s t …] θ[s, t, …], as a scaled copy for each entry. */
export function imageOf(gate: Gate, theta: Row): Row {
  const { workspace, end, rows: near, columns: far } = theta;
  const swapped = gate.swaps && {
    rows: near.base.enlarged("left", far.leg),
    columns: far.base.enlarged("right", near.leg),
  };
  const image = new SectorMatrix(swapped ? { workspace, end, ...swapped } : theta);
  const { rows, columns, partners } = image;
  return image.write((tasks, target, sector) => {
    for (const { bra, ket, value } of gate.entries(
      spinOf(rows.symmetries, rows.sectors[sector].charge),
    )) {
      const [row, column] = [
        rows.parts[sector][bra[0]],
        linesIn(columns, partners[sector], bra, 1),
      ];
      if (!row || !column) continue;
      const [from, to] = [near.partsOfBase[row.base][ket[0]], linesFrom(far, column.base, ket, 1)];
      const source = theta.blocks[from.sector]?.block(from.start, row.dim, to.start, column.dim);
      if (source)
        tasks.add(target.block(row.start, row.dim, column.start, column.dim), source, value);
    }
  });
}

/** The centre is among the gate's sites. It returns its new site, which for a pair lies away from `end`. */
export async function applyGate(
  evolution: Evolution,
  gate: Gate,
  first: number,
  end: End,
): Promise<number> {
  const { state, pacer } = evolution;
  await pacer.pause();
  using theta = rowOf(state, first, gate.size);
  let image: SiteMatrix = imageOf(gate, theta);
  const [last, isMirrored] = [first + gate.size - 1, gate.size === 2 && end === "right"];
  for (let site = first; site < last; site++) {
    using whole = image;
    const [own, facing] = isMirrored ? [last, (whole as Row).transposed] : [site, whole];
    const { isometry, rest, norm } = await evolution.split(facing);
    evolution.logNorm += Math.log(norm);
    state.set(own, isometry);
    if (site + 1 === last) state.carry(own, rest);
    else {
      using others = rest.transposed as SiteMatrix;
      image = turned(others);
    }
  }
  return isMirrored ? first : last;
}
