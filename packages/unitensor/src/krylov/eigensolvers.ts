import { promote } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import {
  type Complex,
  conj,
  linalg,
  matmul,
  matrixTranspose,
  scope,
  stack,
  tensor,
  unstack,
} from "@unitensor/core-tensor";
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { zeroNorm } from "../errors.js";
import { modulus } from "../runtime/complex.js";
import { Pacer } from "../runtime/pacer.js";
import { beginAtRandom, type EigenStop, Eigensearch, type Goal } from "./eigensearch.js";
import { columnsOf, hostMatrix, takeNumbers } from "./numbers.js";
import { ritzPairs, type Score } from "./ritz.js";
import { KrylovSpace } from "./space.js";
import type { Like, Vector } from "./vectors.js";

/** The first is the default. */
const hermitianScores = {
  lowest: ({ re }) => -re,
  highest: ({ re }) => re,
  largestMagnitude: ({ re }) => Math.abs(re),
} as const satisfies Record<string, Score>;

const generalScores = {
  largestMagnitude: modulus,
  largestReal: ({ re }) => re,
  smallestReal: ({ re }) => -re,
  largestImaginary: ({ im }) => im,
  smallestImaginary: ({ im }) => -im,
} as const satisfies Record<string, Score>;

export interface EigensolverOptions<V extends Vector = Vector, Which extends string = string> {
  /** How many eigenpairs to find. 1 if left out. */
  readonly count?: number;
  /** The end of the spectrum at which they lie. */
  readonly which?: Which;
  /** The most vectors in one Krylov space, all of which are in memory. If left out, 32 or `2 * count + 16`. */
  readonly krylovDim?: number;
  /** How often a full space may shrink to its better half and grow again. 300 if left out. */
  readonly restarts?: number;
  /** The residual to reach, relative to the operator's norm. About 2e-12 if left out; 6e-6 in 32 bits. */
  readonly tolerance?: number;
  /**
   * Whether to look again from random vectors, until that finds nothing better. Only this finds
   * repeated eigenvalues, and those whose vectors the start lacks. If left out, it is done for
   * several eigenpairs, with `orthogonalTo`, and where the start lies in or very near an invariant subspace.
   */
  readonly explore?: boolean;
  /** Searches only among the vectors that are orthogonal to these. */
  readonly orthogonalTo?: readonly V[];
  readonly signal?: AbortSignal;
}

export interface EigensolverResult<V extends Vector = Vector, Value = number> {
  /** The most wanted first, and each as often as it occurs. */
  readonly values: Value[];
  /** Normalised, with the shape or the legs and charge of the start. */
  readonly vectors: V[];
  /** The norm of `apply(vector) − value · vector`, without its parts along `orthogonalTo`. */
  readonly residuals: number[];
  readonly converged: boolean;
  readonly stop: EigenStop;
  /** How often `apply` was called. */
  readonly products: number;
}

/** The true residuals of exact eigenvectors reach this many epsilons. */
const ATTAINABLE = 100;

/** Applies the operator to every locked vector once more, which gives the eigenpairs and their true residuals. */
async function eigenpairsOf<V extends Vector>(
  space: KrylovSpace<V>,
  avoided: number,
  { hermitian, score, count }: Goal,
): Promise<{ values: Complex[]; vectors: V[]; residuals: number[] }> {
  // This frees the vectors of the last search.
  space.lock([]);
  const { workspace, excluded, form } = space;
  using basis = scope(() => stack(excluded.map((vector) => workspace.download(vector))));
  const buffers: WorkBuffer[] = [];
  for (const vector of excluded.slice(avoided)) {
    using image = await space.imageOf(vector);
    buffers.push(workspace.upload(image));
  }
  using images = scope(() => stack(buffers.map((image) => workspace.download(image))));
  using overlaps = scope(() => matmul(images, matrixTranspose(conj(basis))));
  using read = await overlaps.read();
  const matrix = hostMatrix(
    columnsOf(matrixTranspose(read.slice(":", `${avoided}:`))),
    space.isComplex,
  );
  const ritz = ritzPairs(matrix, hermitian, score);
  const values = ritz.values.slice(0, count);
  const { mixed, norms } = scope(() => {
    const { device } = workspace;
    const dtype = hermitian ? workspace.dtype : promote(workspace.dtype, "complex64");
    const weights = matrixTranspose(ritz.vectors(count)).astype(dtype).to(device);
    const factors = tensor(
      values.map((value) => [hermitian ? value.re : value]),
      { dtype, device },
    );
    const along = matmul(overlaps.slice(":", `:${avoided}`), basis.slice(`:${avoided}`));
    const rows = matmul(weights, basis.slice(`${avoided}:`));
    const rests = unstack(matmul(weights, images.sub(along)).sub(rows.mul(factors)));
    return { mixed: rows, norms: stack(rests.map((rest) => linalg.norm(rest))) };
  });
  using rows = mixed;
  const residuals = (await takeNumbers(norms)).map(({ re }) => re);
  return {
    values,
    residuals,
    vectors: scope(() => unstack(rows).map((row) => form.restore(row.clone()))),
  };
}

async function solve<V extends Vector>(
  op: "lanczos" | "arnoldi",
  apply: (vector: V) => V,
  start: V,
  options: EigensolverOptions<V>,
): Promise<EigensolverResult<V, Complex>> {
  checkOptions(op, options, [
    "count",
    "which",
    "krylovDim",
    "restarts",
    "tolerance",
    "explore",
    "orthogonalTo",
    "signal",
  ]);
  const hermitian = op === "lanczos";
  const scores: Readonly<Record<string, Score>> = hermitian ? hermitianScores : generalScores;
  const names = Object.keys(scores);
  const { count = 1, which = names[0], restarts = 300, tolerance, explore } = options;
  checkInteger(op, "count", count, 1);
  if (!names.includes(which))
    throw invalidArgument(op, "which", `one of ${describe(names)}`, which);
  const { krylovDim = Math.max(32, 2 * count + 16), orthogonalTo = [] } = options;
  // A real operator's complex eigenvector takes two real vectors.
  checkInteger(op, "krylovDim", krylovDim, (hermitian ? 1 : 2) * count + 1);
  checkInteger(op, "restarts", restarts, 0);
  if (tolerance !== undefined) checkNumber(op, "tolerance", tolerance, 0);
  checkOptional(op, "explore", explore, "boolean");
  checkArray(op, "orthogonalTo", orthogonalTo);

  using space = new KrylovSpace(op, apply, start, new Pacer(op, options.signal));
  const { form, length } = space;
  const norm = await takeNumbers(scope(() => linalg.norm(form.flatten(start))));
  if (norm[0].re === 0) throw zeroNorm(op, "the start");
  if (count > length)
    throw invalidArgument(op, "count", `at most the dimension of the space, ${length}`, count);
  for (const vector of orthogonalTo) {
    if (form.isElsewhere(vector)) continue;
    using buffer = space.take(form.flatten(vector));
    await space.exclude(buffer);
  }
  if ((await space.begin(space.take(form.flatten(start)))) === 0 && !(await beginAtRandom(space)))
    throw zeroNorm(op, "every vector that is orthogonal to orthogonalTo");
  const [avoided, score] = [space.excluded.length, scores[which]];
  const goal = { op, hermitian, score, count, krylovDim, restarts, tolerance, explore };
  const search = new Eigensearch(space, goal);
  const ending = await search.run();
  const found = await eigenpairsOf(space, avoided, goal);
  const limit = Math.max(search.tolerance, ATTAINABLE * space.epsilon) * space.scale;
  const hasStagnated = ending === "converged" && found.residuals.some((own) => own > limit);
  const stop = hasStagnated ? "stagnated" : ending;
  return { ...found, stop, converged: stop === "converged", products: space.products };
}

/**
 * Some eigenpairs of a Hermitian operator, the lowest unless `which` differs, by the Lanczos method
 * with thick restarts.
 *
 * `apply` returns a vector of its argument's form. It runs inside a `scope`, so it need not dispose
 * of anything, and cannot keep what it makes. Gradients do not flow through the solver.
 *
 * @throws {NumericalError} If `start` is zero, or the operator shows itself not to be Hermitian.
 * @example
 * const { values, vectors } = await lanczos((v) => contract(h, v).relabel({ row: "column" }), start, { count: 3 });
 */
export async function lanczos<V extends Vector>(
  apply: (vector: Like<V>) => Like<V>,
  start: V,
  options: EigensolverOptions<Like<V>, "lowest" | "highest" | "largestMagnitude"> = {},
): Promise<EigensolverResult<Like<V>>> {
  const result = await solve("lanczos", apply, start as Like<V>, options);
  return { ...result, values: result.values.map(({ re }) => re) };
}

/**
 * As `lanczos` for any operator: those of the largest magnitude, unless `which` differs. Values and
 * right eigenvectors are complex, but a real operator with a real start only gets real vectors.
 *
 * @throws {NumericalError} If `start` is zero.
 */
export function arnoldi<V extends Vector>(
  apply: (vector: Like<V>) => Like<V>,
  start: V,
  options: EigensolverOptions<
    Like<V>,
    "largestMagnitude" | "largestReal" | "smallestReal" | "largestImaginary" | "smallestImaginary"
  > = {},
): Promise<EigensolverResult<Like<V>, Complex>> {
  return solve("arnoldi", apply, start as Like<V>, options);
}
