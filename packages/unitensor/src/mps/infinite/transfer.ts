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
/** A matrix of which one of its first few cells leaves this power of epsilon has died out exactly. */
const [EXTINCTION_POWER, EXTINCTION_CELLS] = [0.8, 6];

/** Isometries from the right, and the diagonal matrix of Schmidt values before the first. */
export interface UnitCell {
  readonly state: ResidentState;
  readonly schmidt: SectorMatrix;
}

/** A map between the buffers of matrices like `layout`. It lasts until a site of its cell is turned. */
export interface TransferMatrix extends Disposable {
  readonly layout: SectorMatrix;
  /** Of a buffer. One with a spin has a matrix for each member of its multiplet, of which `layout` is the first. */
  readonly length: number;
  apply(vector: WorkBuffer, image: WorkBuffer): unknown;
}

/** The sites of a cell, or what belongs to them, as one meets them from `end`. */
export const inOrderFrom = <Item>(end: End, items: readonly Item[]): Item[] =>
  end === "left" ? [...items] : items.toReversed();

/**
 * Takes a matrix M on the bond between unit cells through one of them, from `end`. Its rows belong to the bra, which is the ket if left out.
 *
 *     ┌── ket ──
 *     M    │
 *     └── bra ──
 */
export function transferMatrix(
  end: End,
  ket: ResidentState,
  charge?: Charge,
  bra = ket,
): TransferMatrix {
  const [kets, bras] = [ket, bra].map((state) =>
    inOrderFrom(
      end,
      state.sites.map((_, site) => state.get(end, site)),
    ),
  );
  const { workspace } = kets[0];
  const { symmetries } = kets[0].rows;
  const total = charge ?? zeroCharge(symmetries);
  const spin = spinOf(symmetries, total);
  const [ketBonds, braBonds] = [kets, bras].map((sites) => [
    sites[0].rows.base,
    ...sites.map(({ columns }) => columns),
  ]);
  const matrices = ketBonds.map((columns, i) => {
    const [form, buffer] = [{ workspace, end, rows: braBonds[i], columns }, workspace.allocate()];
    return projectionsOf(spin).map(
      (m) => new SectorMatrix({ ...form, shift: withSpin(symmetries, total, m) }, buffer),
    );
  });
  const lists = kets.map(({ rows: ketRows, blocks, transposed }, i) => {
    const [[xs, ys], { rows, adjoint }] = [matrices.slice(i), bras[i]];
    const passing = JordanTensor.identity(rows.leg.bond.dim, spin, spinsOfBond(rows.leg.bond));
    const addTo =
      (member: number): BlockWriter =>
      (tasks, target, row) => {
        const [to, from] = [adjoint.partners[row], transposed.partners[ys[member].partners[row]]];
        const [left, right] = [adjoint.blocks[row], blocks[from]];
        if (!left || !right) return;
        const image = tasks.temporary(0, left.columns, right.columns);
        const operator = passing.inSector(end, spinOf(symmetries, rows.sectors[to].charge));
        for (const entry of operator.from(end)[member]) {
          const [part, source] = [rows.parts[to][entry.bra], ketRows.parts[from][entry.ket]];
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
  const release = (): void => {
    for (const owned of [...lists, ...matrices.map(([first]) => first)]) owned[Symbol.dispose]();
  };
  return { layout: matrices[0][0], length, apply, [Symbol.dispose]: release };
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

/**
 * The transfer matrix of isometries from `end` without its fixed point, the identity: M ↦ T(M) − ⟨T(M)⟩ · 1. The mean is
 * taken with the `centre` on the bond between cells, whose rows face that end.
 */
export function deflated(end: End, state: ResidentState, centre: SectorMatrix): TransferMatrix {
  const transfer = transferMatrix(end, state);
  const { workspace, flat } = transfer.layout;
  const [weights, identity] = [
    centre.conjugate.times(centre.transposed, 1, end),
    diagonalBeside(transfer.layout),
  ];
  const deflate = workspace.record([flat.buffer], (tasks) => {
    const trace = tasks.temporary(0, 1, 1);
    tasks.multiply(trace, weights.flat, flat.transposed);
    tasks.multiply(flat, trace, identity.flat, -1);
  });
  return {
    ...transfer,
    apply(vector: WorkBuffer, image: WorkBuffer): void {
      transfer.apply(vector, image);
      deflate.run(image);
    },
    [Symbol.dispose](): void {
      for (const owned of [deflate, weights, identity, transfer]) owned[Symbol.dispose]();
    },
  };
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
const decayingPart = ({ state, schmidt }: UnitCell, charge?: Charge): TransferMatrix =>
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
    using decaying = decayingPart(cell, charge);
    if (decaying.length < (isZeroCharge(charge) ? 2 : 1)) continue;
    using start = randomLike(decaying);
    if (await diesOut(decaying, start.buffer)) continue;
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
