/** The leading eigenvectors of a transfer matrix, and its geometric series. */

import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { KrylovBasis, type WorkBuffer } from "@unitensor/core-tensor/blocks";
import { beginAtRandom, Eigensearch } from "../../krylov/eigensearch.js";
import { correctionFor } from "../../krylov/gmres.js";
import type { Score } from "../../krylov/ritz.js";
import { ONE, scaled, simplest } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { TransferMatrix } from "./transfer.js";

/** The most modes that a search passes over. */
const MAX_PASSED_OVER = 12;
/** A matrix of which one cell leaves this power of epsilon has died out exactly. */
const EXTINCTION_POWER = 0.8;
/** After so many cells, a mode that decays this much more slowly than the rest would have come to the fore. */
const [TRIAL_CELLS, SURE_SHARE] = [6, 0.1];
const SEARCH = { hermitian: false, restarts: 200, isCheap: true };
/** The vectors of one Krylov space, and the spaces that a linear system may take. */
const [KRYLOV_DIM, MAX_SPACES] = [48, 16];

type LinearMap = Pick<TransferMatrix, "length" | "apply"> & {
  readonly layout: { readonly workspace: Workspace };
};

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
 * has none, though its errors would give it some that are far larger than they are. Those are of rounding, or the `noise` if that is larger.
 */
export async function mayExceed(
  { layout: { workspace }, length, apply }: TransferMatrix,
  start: WorkBuffer,
  least: number,
  noise = 0,
): Promise<boolean> {
  const extinct = Math.max(noise, ruleOf(workspace.dtype).epsilon ** EXTINCTION_POWER);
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

/** Solves x − factor · T(x) = y from a guess, which it takes over, until the residual is at most `tolerance`. */
export async function geometricSum(
  { layout: { workspace }, length, apply }: LinearMap,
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
