import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { type Complex, linalg } from "@unitensor/core-tensor";
import { zeroNorm } from "../errors.js";
import { modulus } from "../runtime/complex.js";
import { Pacer } from "../runtime/pacer.js";
import { takeNumbers } from "./basis.js";
import { type EigenStop, Eigensearch } from "./eigensearch.js";
import type { Score } from "./ritz.js";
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
  using first = space.form.flatten(start);
  if ((await takeNumbers(linalg.norm(first)))[0].re === 0) throw zeroNorm(op, "the start");
  if (count > first.size)
    throw invalidArgument(op, "count", `at most the dimension of the space, ${first.size}`, count);
  await space.exclude(orthogonalTo);
  if ((await space.begin(first)) === 0 && !(await space.beginAtRandom()))
    throw zeroNorm(op, "every vector that is orthogonal to orthogonalTo");
  const goal = { hermitian, score: scores[which], count, krylovDim, restarts, tolerance, explore };
  const found = await new Eigensearch(space, goal).run();
  return { ...found, converged: found.stop === "converged", products: space.products };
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
