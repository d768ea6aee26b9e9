/** The transfer matrix of a unit cell in a workspace on the CPU, and its leading eigenvectors. */
import { ruleOf } from "@unitensor/core-storage";
import { cpu, random } from "@unitensor/core-tensor";
import { KrylovBasis, type MatrixView, type WorkBuffer } from "@unitensor/core-tensor/blocks";
import { numbersOf } from "../../krylov/basis.js";
import { arnoldi } from "../../krylov/eigensolvers.js";
import { ritzPairs } from "../../krylov/ritz.js";
import { hostMatrix } from "../../krylov/space.js";
import { conjugate, modulus, over, times } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  isZeroCharge,
  negatedCharge,
} from "../../symmetry/symmetry.js";
import type { Basis, End } from "../sectors/basis.js";
import { type BlockWriter, diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState } from "../sectors/sites.js";

const KRYLOV_DIM = 48;
const MAX_RESTARTS = 100;
/** The small eigenproblem costs more than a product, so it is solved only after this many. */
const PRODUCTS_PER_CHECK = 8;
const LEAST_SURVIVAL = 1e-3;

/** Isometries from the right, and the diagonal matrix of Schmidt values before the first. */
export interface UnitCell {
  readonly state: ResidentState;
  readonly schmidt: SectorMatrix;
}

/** A map between the buffers of matrices like `layout`. It lasts until a site of its cell is turned. */
export interface TransferMatrix {
  readonly layout: SectorMatrix;
  apply(vector: WorkBuffer, image: WorkBuffer): void;
}

/**
 * Takes a matrix M on the bond between unit cells through one of them, from `end`. Its rows belong to the bra.
 *
 *     ┌── ket ──
 *     M    │
 *     └── bra ──
 */
export function transferMatrix(end: End, state: ResidentState, shift?: Charge): TransferMatrix {
  const sites = state.sites.map((_, site) => state.get(end, site));
  if (end === "right") sites.reverse();
  const { workspace, rows: first } = sites[0];
  const matrices = [first.base, ...sites.map(({ columns }) => columns)].map(
    (basis) => new SectorMatrix({ workspace, end, rows: basis, columns: basis, shift }),
  );
  const lists = sites.map(({ rows, blocks, adjoint }, i) => {
    const [x, y] = matrices.slice(i);
    const add: BlockWriter = (tasks, target, row) => {
      const [bra, ket] = [adjoint.partners[row], adjoint.partners[y.partners[row]]];
      const [left, right] = [adjoint.blocks[row], blocks[ket]];
      if (!left || !right) return;
      const image = tasks.temporary(0, left.columns, right.columns);
      rows.parts[bra].forEach(({ base, start, dim }, physical) => {
        const [matrix, source] = [x.blocks[base], rows.parts[ket][physical]];
        if (matrix)
          tasks.multiply(image.block(start, dim), matrix, right.block(source.start, source.dim));
      });
      tasks.multiply(target, left, image);
    };
    return workspace.record([x.buffer, y.buffer], (tasks) => y.record(tasks, add));
  });
  const between = matrices.slice(1, -1).map(({ buffer }) => buffer);
  const apply = (vector: WorkBuffer, image: WorkBuffer): void => {
    for (const [i, list] of lists.entries())
      list.run(between[i - 1] ?? vector, between[i] ?? image);
  };
  return { layout: matrices[0], apply };
}

/** The eigenvalue with the largest real part, by restarted Arnoldi. Its vector has the norm 1 and the phase of `guess`. */
export async function leadingMode(
  { layout, apply }: TransferMatrix,
  guess: SectorMatrix,
  tolerance: number,
): Promise<{ value: number; vector: SectorMatrix }> {
  const pacer = new Pacer("idmrg", undefined);
  using basis = new KrylovBasis(layout.workspace, {
    length: layout.flat.columns,
    apply: (vector, image) => pacer.pause().then(() => apply(vector, image)),
    method: "arnoldi",
  });
  await basis.begin(guess.buffer);
  for (let restarts = 0; ; ) {
    await basis.extend();
    const { columns, coupling, scale, isComplex } = basis;
    const isExact = basis.isInvariant || coupling <= tolerance * scale;
    if (!isExact && columns.length % PRODUCTS_PER_CHECK > 0) continue;
    const { values, lasts, vectors } = ritzPairs(
      hostMatrix(columns, isComplex),
      false,
      ({ re }) => re,
    );
    const isDone = isExact || lasts[0] * coupling <= tolerance * scale;
    if (!isDone && columns.length < KRYLOV_DIM) continue;
    const found = numbersOf(vectors(1).slice(":", 0));
    const phase = over(conjugate(found[0]), { re: modulus(found[0]), im: 0 });
    const weights = found.map((weight) => times(weight, phase));
    const vector = basis.combine(isComplex ? weights : weights.map(({ re }) => re));
    if (isDone || restarts++ === MAX_RESTARTS)
      return { value: values[0].re, vector: new SectorMatrix(layout, vector, 0) };
    await basis.begin(vector);
  }
}

/** The transfer matrix from the right, without its fixed point, which a Krylov space could not tell from a second one. */
function decayingPart({ state, schmidt }: UnitCell, charge?: Charge): TransferMatrix {
  const { layout, apply } = transferMatrix("right", state, charge);
  if (!isZeroCharge(layout.shift)) return { layout, apply };
  const { workspace, flat } = layout;
  const [weights, identity] = [schmidt.times(schmidt).flat, diagonalBeside(schmidt).flat];
  const deflate = workspace.record([flat.buffer], (tasks) => {
    const trace = tasks.temporary(0, 1, 1);
    tasks.multiply(trace, weights, flat.transposed);
    tasks.multiply(flat, trace, identity, -1);
  });
  return {
    layout,
    apply(vector: WorkBuffer, image: WorkBuffer): void {
      apply(vector, image);
      deflate.run(image);
    },
  };
}

/** The charges that a matrix on this bond can have, with only one of each pair q and −q. */
function chargesOn({ symmetries, sectors }: Basis): Charge[] {
  const differences = sectors
    .flatMap((a) => sectors.map((b) => addCharges(symmetries, a.charge, b.charge, -1)))
    .filter((charge) => compareLists(charge, negatedCharge(symmetries, charge)) >= 0);
  return [...new Map(differences.map((charge) => [chargeKey(charge), charge])).values()];
}

/** The largest magnitude of an eigenvalue but the first, of one charge or of any. */
export async function slowestDecay(
  cell: UnitCell,
  only: Charge | undefined,
  signal: AbortSignal | undefined,
): Promise<number> {
  const { workspace, rows } = cell.schmidt;
  const { dtype } = workspace;
  const options = { explore: false, tolerance: Math.sqrt(ruleOf(dtype).epsilon), signal };
  let largest = 0;
  for (const charge of only ? [only] : chargesOn(rows)) {
    const { layout, apply } = decayingPart(cell, charge);
    if (layout.flat.columns < (isZeroCharge(charge) ? 2 : 1)) continue;
    const { values } = await arnoldi(
      (flat) => {
        using vector = workspace.upload(flat);
        apply(vector, layout.buffer);
        return workspace.download(layout.buffer);
      },
      random.normal([layout.flat.columns], { seed: 1, dtype, device: cpu }),
      options,
    );
    largest = Math.max(largest, modulus(values[0]));
  }
  return largest;
}

/** M + M† */
function withAdjoint(matrix: SectorMatrix): SectorMatrix {
  return new SectorMatrix(matrix).write((tasks, target, row) => {
    const block = matrix.blocks[row] as MatrixView;
    for (const summand of [block, block.adjoint]) tasks.add(target, summand);
  });
}

/** The Hermitian eigenvector of charge zero that decays most slowly, unless it dies out within one unit cell. Its norm is at most 2. */
export async function slowestMode(cell: UnitCell): Promise<SectorMatrix | undefined> {
  const decaying = decayingPart(cell);
  const { workspace, flat } = decaying.layout;
  if (flat.columns < 2) return undefined;
  const { dtype } = workspace;
  const noise = workspace.upload(random.normal([flat.columns], { seed: 1, dtype, device: cpu }));
  const start = withAdjoint(new SectorMatrix(decaying.layout, noise, 0));
  const { value, vector } = await leadingMode(decaying, start, Math.sqrt(ruleOf(dtype).epsilon));
  return value > LEAST_SURVIVAL ? withAdjoint(vector) : undefined;
}
