/** The transfer matrix of a unit cell in a workspace on the CPU, and its leading eigenvectors. */

import { ruleOf } from "@unitensor/core-storage";
import { type Complex, cpu, random } from "@unitensor/core-tensor";
import { KrylovBasis, type MatrixView, type WorkBuffer } from "@unitensor/core-tensor/blocks";
import { Eigensearch } from "../../krylov/eigensearch.js";
import type { Score } from "../../krylov/ritz.js";
import { conjugate, modulus, ONE, scaled } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import { projectionsOf } from "../../symmetry/su2.js";
import {
  type Charge,
  chargeKey,
  compareLists,
  fusionOutcomes,
  isZeroCharge,
  negatedCharge,
  spinOf,
  withSpin,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
import type { Basis, End } from "../sectors/basis.js";
import { type BlockWriter, diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState } from "../sectors/sites.js";

const SEARCH = {
  hermitian: false,
  count: 1,
  krylovDim: 48,
  restarts: 200,
  explore: false,
  isCheap: true,
};
const LEAST_SURVIVAL = 1e-3;

/** Isometries from the right, and the diagonal matrix of Schmidt values before the first. */
export interface UnitCell {
  readonly state: ResidentState;
  readonly schmidt: SectorMatrix;
}

/** A map between the buffers of matrices like `layout`. It lasts until a site of its cell is turned. */
export interface TransferMatrix {
  readonly layout: SectorMatrix;
  /** Of a buffer. One with a spin has a matrix for each member of its multiplet, of which `layout` is the first. */
  readonly length: number;
  apply(vector: WorkBuffer, image: WorkBuffer): unknown;
}

/**
 * Takes a matrix M on the bond between unit cells through one of them, from `end`. Its rows belong to the bra.
 *
 *     ┌── ket ──
 *     M    │
 *     └── bra ──
 */
export function transferMatrix(end: End, state: ResidentState, charge?: Charge): TransferMatrix {
  const sites = state.sites.map((_, site) => state.get(end, site));
  if (end === "right") sites.reverse();
  const { workspace, rows: first } = sites[0];
  const { symmetries } = first;
  const total = charge ?? zeroCharge(symmetries);
  const spin = spinOf(symmetries, total);
  const matrices = [first.base, ...sites.map(({ columns }) => columns)].map((basis) => {
    const [form, buffer] = [{ workspace, end, rows: basis, columns: basis }, workspace.allocate()];
    return projectionsOf(spin).map(
      (m) => new SectorMatrix({ ...form, shift: withSpin(symmetries, total, m) }, buffer),
    );
  });
  const lists = sites.map(({ rows, blocks, adjoint }, i) => {
    const [xs, ys] = matrices.slice(i);
    const passing = JordanTensor.identity(rows.leg.bond.dim, spin, spinsOfBond(rows.leg.bond));
    const addTo =
      (member: number): BlockWriter =>
      (tasks, target, row) => {
        const [bra, ket] = [adjoint.partners[row], adjoint.partners[ys[member].partners[row]]];
        const [left, right] = [adjoint.blocks[row], blocks[ket]];
        if (!left || !right) return;
        const image = tasks.temporary(0, left.columns, right.columns);
        const operator = passing.inSector(end, spinOf(symmetries, rows.sectors[bra].charge));
        for (const entry of operator.from(end)[member]) {
          const [part, source] = [rows.parts[bra][entry.bra], rows.parts[ket][entry.ket]];
          const matrix = part && xs[entry[end]].blocks[part.base];
          if (matrix)
            tasks.multiply(
              image.block(part.start, part.dim),
              matrix,
              right.block(source.start, source.dim),
              entry.value,
            );
        }
        tasks.multiply(target, left, image);
      };
    return workspace.record([xs[0].buffer, ys[0].buffer], (tasks) => {
      for (const [member, y] of ys.entries()) y.record(tasks, addTo(member));
    });
  });
  const between = matrices.slice(1, -1).map(([{ buffer }]) => buffer);
  const apply = (vector: WorkBuffer, image: WorkBuffer): void => {
    for (const [i, list] of lists.entries())
      list.run(between[i - 1] ?? vector, between[i] ?? image);
  };
  const length = matrices[0].reduce((sum, { flat }) => sum + flat.columns, 0);
  return { layout: matrices[0][0], length, apply };
}

interface ModeOptions {
  readonly op?: string;
  readonly score?: Score;
  readonly tolerance?: number;
  readonly signal?: AbortSignal;
}

/** The eigenvalue of the highest score, or the best within the restarts, and a unit vector in the span of its eigenvector and of any conjugate. */
export async function leadingMode(
  { layout, length, apply }: TransferMatrix,
  guess: WorkBuffer,
  { op = "idmrg", score = ({ re }) => re, tolerance, signal }: ModeOptions = {},
): Promise<{ value: Complex; vector: SectorMatrix }> {
  const { workspace } = layout;
  const pacer = new Pacer(op, signal);
  using basis = new KrylovBasis(workspace, {
    length,
    apply: (vector, image) => pacer.pause().then(() => apply(vector, image)),
    method: "arnoldi",
    name: op,
  });
  await basis.begin(guess);
  const search = new Eigensearch(basis, { ...SEARCH, op, score, tolerance });
  await search.run();
  const vector = new SectorMatrix(layout, workspace.combine([[basis.excluded[0], 1]]), 0);
  return { value: search.values[0], vector };
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
function decayingPart({ state, schmidt }: UnitCell, charge?: Charge): TransferMatrix {
  const { layout, length, apply } = transferMatrix("right", state, charge);
  if (!isZeroCharge(layout.shift)) return { layout, length, apply };
  const { workspace, flat } = layout;
  const [weights, identity] = [schmidt.times(schmidt).flat, diagonalBeside(schmidt).flat];
  const deflate = workspace.record([flat.buffer], (tasks) => {
    const trace = tasks.temporary(0, 1, 1);
    tasks.multiply(trace, weights, flat.transposed);
    tasks.multiply(flat, trace, identity, -1);
  });
  return {
    layout,
    length,
    apply(vector: WorkBuffer, image: WorkBuffer): void {
      apply(vector, image);
      deflate.run(image);
    },
  };
}

/** The charges that a matrix on this bond can have, with only one of each pair q and −q. */
function chargesOn({ symmetries, sectors }: Basis): Charge[] {
  const differences = sectors
    .flatMap((a) => sectors.flatMap((b) => fusionOutcomes(symmetries, a.charge, b.charge, -1)))
    .filter((charge) => compareLists(charge, negatedCharge(symmetries, charge)) >= 0);
  return [...new Map(differences.map((charge) => [chargeKey(charge), charge])).values()];
}

function randomLike({ layout, length }: TransferMatrix): SectorMatrix {
  const { workspace } = layout;
  const noise = random.normal([length], { seed: 1, dtype: workspace.dtype, device: cpu });
  return new SectorMatrix(layout, workspace.upload(noise), 0);
}

/** The largest magnitude of an eigenvalue but the first, of one charge or of any. */
export async function slowestDecay(
  cell: UnitCell,
  only: Charge | undefined,
  signal: AbortSignal | undefined,
): Promise<number> {
  const tolerance = Math.sqrt(ruleOf(cell.schmidt.workspace.dtype).epsilon);
  const options = { op: "correlationLength", score: modulus, tolerance, signal };
  let largest = 0;
  for (const charge of only ? [only] : chargesOn(cell.schmidt.rows)) {
    const decaying = decayingPart(cell, charge);
    if (decaying.length < (isZeroCharge(charge) ? 2 : 1)) continue;
    using start = randomLike(decaying);
    const { value } = await leadingMode(decaying, start.buffer, options);
    largest = Math.max(largest, modulus(value));
  }
  return largest;
}

/** That of factor · M. */
function hermitianPart(matrix: SectorMatrix, factor = ONE): SectorMatrix {
  return new SectorMatrix(matrix).write((tasks, target, row) => {
    const block = matrix.blocks[row] as MatrixView;
    tasks.add(target, block, scaled(factor, 1 / 2));
    tasks.add(target, block.adjoint, scaled(conjugate(factor), 1 / 2));
  });
}

/** The Hermitian eigenvector of charge zero that decays most slowly, unless it dies out within one unit cell. Its norm is at most 1. */
export async function slowestMode(cell: UnitCell): Promise<SectorMatrix | undefined> {
  const decaying = decayingPart(cell);
  const { layout, apply } = decaying;
  const { workspace } = layout;
  if (layout.flat.columns < 2) return undefined;
  const { epsilon, kind } = ruleOf(workspace.dtype);
  // Rounding errors would lead to a real mode that is antisymmetric, and no phase makes that Hermitian.
  const symmetric = (vector: WorkBuffer): WorkBuffer => {
    apply(vector, layout.buffer);
    return hermitianPart(layout).buffer;
  };
  const { value, vector } = await leadingMode(
    { ...decaying, apply: kind === "complex" ? apply : symmetric },
    hermitianPart(randomLike(decaying)).buffer,
    { tolerance: Math.sqrt(epsilon) },
  );
  if (!(value.re > LEAST_SURVIVAL)) return undefined;
  // The squared norms of the Hermitian parts of M and i M add up to 1.
  const part = hermitianPart(vector);
  const isLarge = kind !== "complex" || (await workspace.inner(part.buffer)).re > 1 / 2;
  return isLarge ? part : hermitianPart(vector, { re: 0, im: 1 });
}
