/** The transfer matrix of a unit cell, its leading eigenvectors and its geometric series. */

import { ruleOf } from "@unitensor/core-storage";
import { type Complex, random, scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { KrylovBasis, type WorkBuffer } from "@unitensor/core-tensor/blocks";
import { beginAtRandom, Eigensearch } from "../../krylov/eigensearch.js";
import { correctionFor } from "../../krylov/gmres.js";
import { numbersOf } from "../../krylov/numbers.js";
import type { Score } from "../../krylov/ritz.js";
import { ONE, scaled, simplest } from "../../runtime/complex.js";
import { disposeAll } from "../../runtime/dispose.js";
import { Pacer } from "../../runtime/pacer.js";
import { projectionsOf } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  fusionOutcomes,
  spinOf,
  withSpin,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
import type { Basis, End } from "../sectors/basis.js";
import { STEP } from "../sectors/basis.js";
import { type BlockWriter, diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import { matrixOf, ResidentState, readMatrices, tensorOf } from "../sectors/sites.js";

const MAX_PASSED_OVER = 12;
/** A matrix of which one cell leaves this power of epsilon has died out exactly. */
const EXTINCTION_POWER = 0.8;
/** After so many cells, a mode that decays this much more slowly than the rest would have come to the fore. */
const [TRIAL_CELLS, SURE_SHARE] = [6, 0.1];
const SEARCH = { hermitian: false, restarts: 200, isCheap: true };
/** The vectors of one Krylov space, and the spaces that a linear system may take. */
const [KRYLOV_DIM, MAX_SPACES] = [48, 16];

/** Isometries from the right, and the diagonal matrix of Schmidt values before the first. */
export interface UnitCell {
  readonly state: ResidentState;
  readonly schmidt: SectorMatrix;
}

/** A copy of a cell on the CPU, in another workspace. */
export const copiedTo = (workspace: Workspace, { state, schmidt }: UnitCell): UnitCell => ({
  state: ResidentState.of(workspace, state.tensors()),
  schmidt: matrixOf(workspace, "left", tensorOf(schmidt)),
});

/** The same, from any device to the CPU. */
export async function readCell(host: Workspace, { state, schmidt }: UnitCell): Promise<UnitCell> {
  const [values, ...tensors] = await readMatrices([schmidt, ...state.sites]);
  return { state: ResidentState.of(host, tensors), schmidt: matrixOf(host, "left", values) };
}

/** Those of a cell on the CPU, for each state of its first bond. */
export const schmidtValuesOf = ({ schmidt }: UnitCell): number[] =>
  scope(() => numbersOf(tensorOf(schmidt).diagonal())).map(({ re }) => re);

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
  let shift = total;
  const matrices = ketBonds.map((columns, i) => {
    // The tensors of the two states may share out their charge differently.
    if (i > 0) {
      const [own, other] = [kets, bras].map((sites) => sites[i - 1].rows.leg.charge);
      shift = addCharges(symmetries, shift, addCharges(symmetries, own, other, -1), STEP[end]);
    }
    const [form, buffer] = [{ workspace, end, rows: braBonds[i], columns }, workspace.allocate()];
    return projectionsOf(spin).map(
      (m) => new SectorMatrix({ ...form, shift: withSpin(symmetries, shift, m) }, buffer),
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
  const release = (): void => disposeAll([...lists, ...matrices.map(([first]) => first)]);
  return { layout: matrices[0][0], length, apply, [Symbol.dispose]: release };
}

export interface ModeOptions {
  readonly op?: string;
  readonly score?: Score;
  readonly tolerance?: number;
  readonly signal?: AbortSignal;
  /** How many eigenvalues to find. */
  readonly count?: number;
  /** Modes that fail this test are passed over, up to a limit. */
  accepts?(vector: SectorMatrix): Promise<boolean>;
}

/** The eigenvalues of the highest score, or the best within the restarts, and a unit vector in the span of the first eigenvector and of any conjugate. */
export async function leadingMode(
  { layout, length, apply }: TransferMatrix,
  guess: WorkBuffer,
  { op = "idmrg", score = ({ re }) => re, tolerance, signal, count = 1, accepts }: ModeOptions = {},
): Promise<{ values: Complex[]; vector: SectorMatrix }> {
  const { workspace } = layout;
  const pacer = new Pacer(op, signal);
  using basis = new KrylovBasis(workspace, {
    length,
    apply: (vector, image) => pacer.pause().then(() => apply(vector, image)),
    method: "arnoldi",
    name: op,
  });
  await basis.begin(guess);
  const krylovDim = Math.max(KRYLOV_DIM, 4 * count + 16);
  for (;;) {
    const known = basis.excluded.length;
    const search = new Eigensearch(basis, {
      ...SEARCH,
      op,
      score,
      tolerance,
      count,
      krylovDim,
      explore: count > 1,
    });
    await search.run();
    const vector = new SectorMatrix(layout, workspace.combine([[basis.excluded[known], 1]]), 0);
    const isLast = !accepts || known >= MAX_PASSED_OVER || (await accepts(vector));
    if (isLast || !(await beginAtRandom(basis))) return { values: search.values, vector };
    vector[Symbol.dispose]();
  }
}

/**
 * Whether the leading eigenvalue may have a larger modulus than `least`, as a few powers show. A map that takes a random `start` to zero
 * has none, though rounding errors would give it some that are far larger than they are.
 */
export async function mayExceed(
  { layout: { workspace }, length, apply }: TransferMatrix,
  start: WorkBuffer,
  least: number,
): Promise<boolean> {
  const extinct = ruleOf(workspace.dtype).epsilon ** EXTINCTION_POWER;
  using first = workspace.combine([[start, 1]]);
  using second = workspace.allocate(length);
  let [before, factor] = [(await workspace.inner(first)).re, 0];
  for (let cell = 0; cell < TRIAL_CELLS; cell++) {
    const [vector, image] = cell % 2 === 0 ? [first, second] : [second, first];
    apply(vector, image);
    const { re: square } = await workspace.inner(image);
    [factor, before] = [Math.sqrt(square / before), square];
    if (!(factor > extinct)) return false;
  }
  return factor > SURE_SHARE * least;
}

/** Takes over a transfer matrix and two matrices, and removes its fixed point: M ↦ T(M) − Σ weights[a, b] T(M)[a, b] · fixed. */
export function without(
  transfer: TransferMatrix,
  fixed: SectorMatrix,
  weights: SectorMatrix,
): TransferMatrix {
  const { workspace, flat } = transfer.layout;
  const deflate = workspace.record([flat.buffer], (tasks) => {
    const trace = tasks.temporary(0, 1, 1);
    tasks.multiply(trace, weights.flat, flat.transposed);
    tasks.multiply(flat, trace, fixed.flat, -1);
  });
  return {
    ...transfer,
    apply(vector: WorkBuffer, image: WorkBuffer): void {
      transfer.apply(vector, image);
      deflate.run(image);
    },
    [Symbol.dispose]: () => disposeAll([deflate, weights, fixed, transfer]),
  };
}

/**
 * The transfer matrix of isometries from `end` without its fixed point, the identity: M ↦ T(M) − ⟨T(M)⟩ · 1. The mean is
 * taken with the `centre` on the bond between cells, whose rows face that end.
 */
export function deflated(end: End, state: ResidentState, centre: SectorMatrix): TransferMatrix {
  const transfer = transferMatrix(end, state);
  return without(
    transfer,
    diagonalBeside(transfer.layout),
    centre.conjugate.times(centre.transposed, 1, end),
  );
}

/** Seeded normal numbers. */
export function randomBuffer(workspace: Workspace, length: number): WorkBuffer {
  const { dtype, device } = workspace;
  return scope(() => workspace.upload(random.normal([length], { seed: 1, dtype, device })));
}

/** The charges that a matrix between two bonds can have, the smallest first. */
export function chargesBetween({ symmetries, sectors }: Basis, columns: Basis): Charge[] {
  const all = sectors.flatMap((a) =>
    columns.sectors.flatMap((b) => fusionOutcomes(symmetries, a.charge, b.charge, -1)),
  );
  return [...new Map(all.map((charge) => [chargeKey(charge), charge])).values()].sort(
    (a, b) => Math.hypot(...a) - Math.hypot(...b),
  );
}

/** Solves x − factor · T(x) = y from a guess, which it takes over, until the residual is at most `tolerance`. */
export async function geometricSum(
  { layout: { workspace }, length, apply }: TransferMatrix,
  y: WorkBuffer,
  guess: WorkBuffer,
  {
    tolerance,
    pacer,
    factor = ONE,
  }: { readonly tolerance: number; readonly pacer: Pacer; readonly factor?: Complex },
): Promise<WorkBuffer> {
  using image = workspace.allocate(length);
  const lessImage = (vector: WorkBuffer): WorkBuffer => {
    apply(vector, image);
    return workspace.combine([
      [vector, 1],
      [image, simplest(scaled(factor, -1))],
    ]);
  };
  using space = new KrylovBasis(workspace, {
    length,
    apply: (vector) => pacer.pause().then(() => lessImage(vector)),
    method: "arnoldi",
  });
  let sum = guess;
  for (let spaces = 0; spaces < MAX_SPACES; spaces++) {
    apply(sum, image);
    using residual = workspace.combine([
      [y, 1],
      [sum, -1],
      [image, simplest(factor)],
    ]);
    using correction = await correctionFor(space, residual, tolerance, KRYLOV_DIM);
    if (correction === undefined) break;
    using old = sum;
    sum = workspace.combine([
      [old, 1],
      [correction, 1],
    ]);
    if (space.columns.length < KRYLOV_DIM) break;
  }
  return sum;
}
