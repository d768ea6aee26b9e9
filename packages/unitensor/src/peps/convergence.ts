/** Decides when CTMRG has reached its fixed point, or never will. */
import { scope } from "@unitensor/core-tensor";
import { inner, type UniTensor } from "../index.js";
import type { Boundary, Tiling } from "./boundary.js";
import { positionsIn } from "./cell.js";
import { contractPatch, logZOf } from "./patch.js";
import type { Iteration } from "./renormalise.js";
import { normalised, release } from "./tensors.js";

/** With `"oscillating"`, the environment alternates between several, as it does where the order has a larger unit cell. */
export type CtmrgStop = "converged" | "maxIterations" | "oscillating";

/** The iterations without progress after which what still changes is either rounding or an oscillation. */
const PATIENCE = 20;
/** Smaller singular values must settle relative to their size. One that is still dying out would give a false correlation length. */
const SMALL_VALUE = 1e-8;
/**
 * The change of the environment is reviewed each time that the iterations have doubled, in which even a critical one halves.
 * A large change that keeps most of its size twice in a row is an oscillation.
 */
const [FIRST_REVIEW, LARGE_MOVE, LASTING] = [128, 1e-3, 0.9];
const ROUNDING = 1e-7;

/** The largest difference between two lists of spectra. Below `small`, a difference counts as if its value were that large. */
export function distance(a: Iteration["spectra"], b: Iteration["spectra"], small = 0): number {
  let largest = 0;
  for (const [i, values] of a.entries())
    for (let k = 0; k < Math.max(values.length, b[i].length); k++) {
      const [x, y] = [values[k] ?? 0, b[i][k] ?? 0];
      if (x !== y)
        largest = Math.max(largest, Math.abs(x - y) * Math.max(1, small / Math.max(x, y)));
    }
  return largest;
}

/** That of each site, with the norm 1. Unlike the boundary, it has no gauge. */
const environmentsIn = (tiling: Tiling, boundary: Boundary): UniTensor[] =>
  positionsIn(tiling.size).map((at) =>
    scope(() => normalised(contractPatch(tiling, boundary, at, [1, 1], [{ at, tensor: null }]))),
  );

const sineBetween = (a: UniTensor, b: UniTensor): number =>
  scope(() =>
    b
      .sub(a.scale(inner(a, b)))
      .norm()
      .item(),
  );

export class ConvergenceTest {
  readonly #tiling: Tiling;
  readonly #tolerance: number;
  /** The least change since the singular values have come to rest. */
  #best = { change: Infinity, iteration: 0 };
  readonly #reviews: number[] = [];
  #last: { boundary?: Boundary; environments: UniTensor[] } = { environments: [] };

  constructor(tiling: Tiling, tolerance: number) {
    this.#tiling = tiling;
    this.#tolerance = tolerance;
  }

  /** `change` is that of the singular values. */
  verdict(
    iteration: number,
    change: number,
    old: Iteration,
    next: Iteration,
  ): CtmrgStop | undefined {
    const tolerance = this.#tolerance;
    if (change > tolerance) {
      this.#best = { change: Infinity, iteration };
      return this.#keepsMoving(iteration, old, next) ? "oscillating" : undefined;
    }
    const moved = this.#environmentChange(old.boundary, next.boundary);
    if (Math.max(moved, change) < this.#best.change)
      this.#best = { change: Math.max(moved, change), iteration };
    if (Math.max(moved, distance(next.spectra, old.spectra, SMALL_VALUE)) <= tolerance)
      return "converged";
    if (iteration - this.#best.iteration < PATIENCE) return undefined;
    return moved <= Math.max(Math.sqrt(tolerance), ROUNDING) ? "converged" : "oscillating";
  }

  [Symbol.dispose](): void {
    release(this.#last.environments);
  }

  /** How far the environment of any site has moved. Singular values feel an order parameter only in second order, and not its sign. */
  #environmentChange(before: Boundary, after: Boundary): number {
    const { boundary, environments: known } = this.#last;
    const old = boundary === before ? known : environmentsIn(this.#tiling, before);
    this.#last = { boundary: after, environments: environmentsIn(this.#tiling, after) };
    const changes = this.#last.environments.map((own, i) => sineBetween(old[i], own));
    release([...known, ...old]);
    return Math.max(...changes);
  }

  #keepsMoving(iteration: number, old: Iteration, next: Iteration): boolean {
    if (iteration < FIRST_REVIEW * 2 ** this.#reviews.length) return false;
    this.#reviews.unshift(this.#environmentChange(old.boundary, next.boundary));
    const [now, before, first = Infinity] = this.#reviews;
    return now > Math.max(LARGE_MOVE, LASTING * before) && before > LASTING * first;
  }
}

/** Whether a fixed point is a sum of states that take turns from site to site. Patches of odd and of even sides then disagree. */
export function isAlternatingSum(
  tiling: Tiling,
  boundary: Boundary,
  discardedWeight: number,
  tolerance: number,
): boolean {
  const allowed = Math.sqrt(discardedWeight) + Math.sqrt(tolerance) + ROUNDING;
  return !(Math.abs(logZOf(tiling, boundary, 2) - logZOf(tiling, boundary)) < allowed);
}
