/** Linear systems by the restarted GMRES of Saad and Schultz, SIAM J. Sci. Stat. Comput. 7, 856 (1986). */

import { checkInteger, checkNumber, checkOptions } from "@unitensor/core-storage/validation";
import { type Complex, linalg, scope, type Tensor } from "@unitensor/core-tensor";
import type { KrylovBasis, WorkBuffer } from "@unitensor/core-tensor/blocks";
import {
  asComplex,
  conjugate,
  minus,
  modulus,
  over,
  plus,
  scaled,
  times,
  ZERO,
} from "../runtime/complex.js";
import { Pacer } from "../runtime/pacer.js";
import { takeNumbers } from "./numbers.js";
import { KrylovSpace } from "./space.js";
import type { Like, Vector } from "./vectors.js";

export interface GmresOptions<V extends Vector = Vector> {
  /** A guess at the solution. Zero if left out. */
  readonly start?: V;
  /** The most vectors in one Krylov space, all of which are in memory. 32 if left out. */
  readonly krylovDim?: number;
  /** How often to go on from the residual with a new space. 300 if left out. */
  readonly restarts?: number;
  /** The residual to reach, relative to the norm of the right-hand side. About 2e-12 if left out; 6e-6 in 32 bits. */
  readonly tolerance?: number;
  readonly signal?: AbortSignal;
}

export interface GmresResult<V extends Vector = Vector> {
  /** With the shape or the legs and charge of the right-hand side. */
  readonly vector: V;
  /** The norm of `apply(vector)` less the right-hand side, relative to that side's norm. */
  readonly residual: number;
  readonly converged: boolean;
  /** With `"stagnated"`, a whole space did not lower the residual: the operator may be singular, or `krylovDim` too small. */
  readonly stop: "converged" | "restarts" | "stagnated";
  /** How often `apply` was called. */
  readonly products: number;
}

const OP = "gmres";
/** A space that leaves more than this share of the residual has gained nothing. */
const STAGNATION = 1 - 1e-6;
/** In epsilons of the operator's norm: a pivot that is rounding error, as that of a singular operator is. */
const LEAST_PIVOT = 16;

/** The Givens rotation that takes (a, b) to (r, 0), for a real b. */
function rotationOf(a: Complex, b: number): (upper: Complex, lower: Complex) => [Complex, Complex] {
  const r = Math.hypot(modulus(a), b);
  const [cosine, sine] = [scaled(a, 1 / r), b / r];
  return (upper, lower) => [
    plus(times(conjugate(cosine), upper), scaled(lower, sine)),
    minus(times(cosine, lower), scaled(upper, sine)),
  ];
}

/** The x in one Krylov space of a `residual` r that makes |r − A x| least. The space grows until that is at most `target`. */
export async function correctionFor(
  space: KrylovBasis,
  residual: WorkBuffer,
  target: number,
  krylovDim: number,
): Promise<WorkBuffer | undefined> {
  // The rotations turn the projection into the triangular matrix with these columns, and r into `rotated`.
  const [columns, rotations] = [[] as Complex[][], [] as ReturnType<typeof rotationOf>[]];
  const rotated = [asComplex(await space.begin(residual))];
  for (let k = 0; k < krylovDim && modulus(rotated[k]) > target; k++) {
    await space.extend();
    const column = [...space.columns[k]];
    for (const [i, rotate] of rotations.entries())
      [column[i], column[i + 1]] = rotate(column[i], column[i + 1]);
    const coupling = space.isInvariant ? 0 : space.coupling;
    if (Math.hypot(modulus(column[k]), coupling) <= LEAST_PIVOT * space.epsilon * space.scale)
      break;
    rotations.push(rotationOf(column[k], coupling));
    [column[k]] = rotations[k](column[k], asComplex(coupling));
    [rotated[k], rotated[k + 1]] = rotations[k](rotated[k], ZERO);
    columns.push(column);
  }
  if (columns.length === 0) return undefined;
  const weights = rotated.slice(0, columns.length);
  for (let j = columns.length - 1; j >= 0; j--) {
    weights[j] = over(weights[j], columns[j][j]);
    for (let i = 0; i < j; i++) weights[i] = minus(weights[i], times(columns[j][i], weights[j]));
  }
  return space.combine(weights);
}

const normOf = async (flat: Tensor): Promise<number> =>
  (await takeNumbers(linalg.norm(flat)))[0].re;

/**
 * Solves A x = b for any operator A, by restarted GMRES. `apply` is as in `lanczos`.
 *
 * @throws {NumericalError} If a vector holds NaN or infinity.
 * @example
 * const { vector, converged } = await gmres((x) => matmul(a, x), b);
 */
export async function gmres<V extends Vector>(
  apply: (vector: Like<V>) => Like<V>,
  rightHandSide: V,
  options: GmresOptions<Like<V>> = {},
): Promise<GmresResult<Like<V>>> {
  checkOptions(OP, options, ["start", "krylovDim", "restarts", "tolerance", "signal"]);
  const { start, krylovDim = 32, restarts = 300, tolerance } = options;
  checkInteger(OP, "krylovDim", krylovDim, 1);
  checkInteger(OP, "restarts", restarts, 0);
  if (tolerance !== undefined) checkNumber(OP, "tolerance", tolerance, 0);

  using space = new KrylovSpace(OP, apply, rightHandSide as Like<V>, new Pacer(OP, options.signal));
  const { form } = space;
  using b = form.flatten(rightHandSide as Like<V>);
  const norm = await normOf(b);
  const guess = start && form.flatten(start);
  // The solution is a tensor, since the space's buffers do not outlast a widening of its dtype.
  let x = guess && norm !== 0 ? guess.clone() : b.mul(0);
  guess?.dispose();
  try {
    for (let spaces = 0, before = Infinity; ; spaces++) {
      using flat = space.take(x.clone());
      using image = await space.imageOf(flat);
      using rest = space.take(b.sub(image));
      const residual = (await space.begin(rest)) / (norm || 1);
      const target = tolerance ?? space.epsilon ** 0.75;
      const failure =
        residual > STAGNATION * before ? "stagnated" : spaces > restarts && "restarts";
      const stop = residual <= target ? "converged" : failure;
      if (stop) {
        const vector = scope(() => form.restore(x.clone()));
        return {
          vector,
          residual,
          converged: stop === "converged",
          stop,
          products: space.products,
        };
      }
      using correction = await correctionFor(space, rest, (target * norm) / 2, krylovDim);
      using old = x;
      x = scope(() => (correction ? old.add(space.workspace.download(correction)) : old.clone()));
      before = residual;
    }
  } finally {
    x.dispose();
  }
}
