/**
 * The restarted search behind `lanczos` and `arnoldi`. It works in rounds: each converges some
 * vectors and locks them, and the next looks only at what is orthogonal to those.
 */

import { type Complex, NumericalError, random, scope, type Tensor } from "@unitensor/core-tensor";
import type { KrylovBasis, WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { conjugate, minus, modulus, ZERO } from "../runtime/complex.js";
import { columnsOf, hostMatrix, symmetricMatrix } from "./numbers.js";
import { lastEntries, leadingSubspace, type Ritz, ritzPairs, type Score } from "./ritz.js";

/**
 * Why an eigensolver stopped: it `"converged"`; it used up its `"restarts"`; it had `"exhausted"` the
 * vectors that it may search; or it `"stagnated"`, with true residuals above the tolerance that it
 * seemed to have met, as for an operator that is noisy or not linear.
 */
export type EigenStop = "converged" | "restarts" | "exhausted" | "stagnated";

export interface Goal {
  readonly op: string;
  readonly hermitian: boolean;
  readonly score: Score;
  readonly count: number;
  readonly krylovDim: number;
  readonly restarts: number;
  readonly tolerance: number | undefined;
  readonly explore: boolean | undefined;
  /** Whether a product costs much less than an assessment, of which there are then few. */
  readonly isCheap?: boolean;
}

/** How a round ended. Where the space was `"whole"`, nothing can have been missed. */
type Ending = "converged" | "whole" | "restarts" | "nothing better";

/** Those before the first assessment. */
const FIRST_CHEAP_PRODUCTS = 12;

/** Far from the seeds that users pick. */
const SEED = 0x1a2c_2055_eed5;

/** Begins a basis at a random vector. False if the excluded ones leave none. */
export async function beginAtRandom(basis: KrylovBasis, products = 0): Promise<boolean> {
  const { workspace, length, excluded } = basis;
  // A vector that was a start before, here or in an earlier call, would find nothing new.
  const seed = SEED + 2 ** 20 * excluded.length + products;
  const start = randomBuffer(workspace, length, seed);
  // Only with nothing to subtract does the basis read its start again.
  using _copied = excluded.length > 0 ? start : undefined;
  return (await basis.begin(start)) > 0;
}

export class Eigensearch {
  /** The locked eigenvalues, the most wanted first. */
  readonly values: Complex[] = [];
  readonly #space: KrylovBasis;
  readonly #goal: Goal;
  #products = 0;
  /** How far the projection was seen to be from Hermitian. */
  #defect = 0;
  /** The least coupling so far. A small one shows that a Krylov space was nearly invariant. */
  #leastCoupling = Infinity;
  /** The largest wanted residual at the last assessment, and the counts of products then and at the next. */
  #last = { residual: Infinity, products: 0, nextDue: 0 };

  /** `space` has its excluded vectors and its start, and works by Arnoldi's method. */
  constructor(space: KrylovBasis, goal: Goal) {
    this.#space = space;
    this.#goal = goal;
    if (goal.isCheap) this.#last.nextDue = FIRST_CHEAP_PRODUCTS;
  }

  get tolerance(): number {
    return this.#goal.tolerance ?? this.#space.epsilon ** 0.75;
  }

  /** The residual for each round, which leaves room for the mixing of the locked vectors. */
  get #target(): number {
    const { epsilon, scale } = this.#space;
    return Math.max(this.tolerance / (2 * Math.sqrt(this.#goal.count)), epsilon) * scale;
  }

  /** The residual at which a value is known well enough to compare. */
  get #settled(): number {
    return Math.sqrt(this.#target) * Math.sqrt(this.#space.scale);
  }

  /** Leaves what it finds among the excluded vectors of the space. */
  async run(): Promise<EigenStop> {
    const { count, explore } = this.#goal;
    let mayMiss = explore ?? count + this.#space.excluded.length > 1;
    for (;;) {
      const ending = await this.#round();
      if (ending === "restarts") return ending;
      // One Krylov space has one vector for each eigenvalue, and none for those that the start lacks.
      mayMiss ||= explore === undefined && this.#leastCoupling <= this.#settled;
      const hasEnough = this.values.length >= count;
      if (hasEnough && (!mayMiss || ending === "whole" || ending === "nothing better"))
        return "converged";
      if (explore === false || !(await beginAtRandom(this.#space, this.#products)))
        return hasEnough ? "converged" : "exhausted";
    }
  }

  async #round(): Promise<Ending> {
    const space = this.#space;
    const { hermitian, krylovDim, restarts } = this.#goal;
    for (let restarted = 0; ; ) {
      await space.extend();
      this.#products++;
      if (hermitian) this.#checkHermitian();
      this.#leastCoupling = Math.min(this.#leastCoupling, space.coupling);
      const isFull = space.columns.length >= krylovDim;
      // Past a space that is nearly invariant, the vectors would be rounding errors.
      const isDue = this.#products >= this.#last.nextDue || space.coupling <= this.#target;
      if (!isFull && !space.isInvariant && !isDue) continue;
      const ending = this.#assess(isFull, restarted === restarts);
      if (ending) return ending;
      if (isFull) restarted++;
    }
  }

  /** Ends the round if it is due, and restarts a full space otherwise. */
  #assess(isFull: boolean, isLastChance: boolean): Ending | undefined {
    const space = this.#space;
    const { hermitian, score, count, krylovDim } = this.#goal;
    const missing = count - this.values.length;
    const wanted = Math.min(Math.max(missing, 1), space.columns.length);
    const { columns, isComplex, isInvariant, coupling } = space;
    const matrix = hermitian ? symmetricMatrix(columns) : hostMatrix(columns, isComplex);
    const ritz = ritzPairs(matrix, hermitian, score);
    const residuals = ritz.lasts.map((last) => (isInvariant ? 0 : last * coupling));
    const residual = Math.max(...residuals.slice(0, wanted));
    this.#schedule(residual, missing > 0 ? this.#target : this.#settled);
    const hasConverged = isInvariant || (wanted >= missing && residual <= this.#target);
    const mustEnd = isFull && isLastChance;

    if (missing <= 0) {
      const gain = score(ritz.values[0]) - score(this.values[count - 1]);
      const isSettled = residuals[0] <= this.#settled && gain + residuals[0] < 0;
      if (isSettled || (hasConverged && gain <= 2 * this.#target)) return "nothing better";
    }
    if (hasConverged || mustEnd) {
      const isWhole = space.excluded.length + columns.length === space.length;
      const ending = isWhole ? "whole" : hasConverged ? "converged" : "restarts";
      if (this.#lock(matrix, ritz, wanted, isInvariant || mustEnd)) return ending;
    }
    if (isFull) {
      const kept = Math.min(wanted + Math.floor((krylovDim - wanted) / 2), krylovDim - 1);
      const { q, t } = leadingSubspace(matrix, ritz, hermitian, kept, krylovDim - 1);
      space.restart(columnsOf(q), columnsOf(t));
    }
    return undefined;
  }

  /** A residual falls about geometrically, so most of the products that it still needs can pass without an assessment. */
  #schedule(residual: number, goal: number): void {
    const [products, size] = [this.#products, this.#space.columns.length];
    const rate = Math.log(this.#last.residual / residual) / (products - this.#last.products);
    const needed = rate > 0 ? Math.log(residual / goal) / rate : 0;
    const worthwhile = this.#goal.isCheap
      ? Math.min(needed, 2 * size)
      : Math.min(0.75 * needed, size / 3);
    const wait = Math.max(size / 16, worthwhile);
    this.#last = { residual, products, nextDue: products + Math.floor(wait) };
  }

  /** Locks the wanted vectors, and returns true. Unless `now` is set, it waits until their span has converged too. */
  #lock(matrix: Tensor, ritz: Ritz, wanted: number, now: boolean): boolean {
    const space = this.#space;
    const { hermitian, score } = this.#goal;
    const { q, t } = leadingSubspace(matrix, ritz, hermitian, wanted, Infinity);
    if (!now && lastEntries(q).some((entry) => entry * space.coupling > this.#target)) return false;
    this.values.push(...ritzPairs(t, hermitian, score).values);
    this.values.sort((a, b) => score(b) - score(a));
    space.lock(columnsOf(q));
    return true;
  }

  #checkHermitian(): void {
    const { columns, scale, epsilon, isInvariant } = this.#space;
    const last = columns.length - 1;
    for (const [i, entry] of columns[last].entries())
      this.#defect = Math.max(
        this.#defect,
        modulus(minus(entry, conjugate(columns[i][last] ?? ZERO))),
      );
    // One product may be mere rounding error, and then tells nothing about the operator's scale.
    if ((this.#products === 1 && !isInvariant) || this.#defect <= Math.sqrt(epsilon) * scale)
      return;
    throw new NumericalError(
      "NOT_HERMITIAN",
      `${this.#goal.op}: the operator differs from its adjoint by at least ${(this.#defect / scale).toPrecision(2)} of ` +
        "its norm, but must be Hermitian. For others, use arnoldi().",
    );
  }
}

/** Seeded normal numbers. */
export function randomBuffer(workspace: Workspace, length: number, seed = 1): WorkBuffer {
  const { dtype, device } = workspace;
  return scope(() => workspace.upload(random.normal([length], { seed, dtype, device })));
}
