/**
 * The restarted search behind `lanczos` and `arnoldi`. It works in rounds: each converges some
 * vectors and locks them, and the next looks only at what is orthogonal to those.
 */
import {
  type Complex,
  cpu,
  linalg,
  matmul,
  NumericalError,
  scope,
  stack,
  type Tensor,
  tensor,
  unstack,
} from "@unitensor/core-tensor";
import { mixtures, type Remainder, takeNumbers } from "./basis.js";
import { lastEntries, leadingSubspace, type Ritz, ritzPairs, type Score } from "./ritz.js";
import { hostMatrix, type KrylovSpace, symmetricMatrix } from "./space.js";
import type { Vector } from "./vectors.js";

/**
 * Why an eigensolver stopped: it `"converged"`; it used up its `"restarts"`; it had `"exhausted"` the
 * vectors that it may search; or it `"stagnated"`, with true residuals above the tolerance that it
 * seemed to have met, as for an operator that is noisy or not linear.
 */
export type EigenStop = "converged" | "restarts" | "exhausted" | "stagnated";

export interface Goal {
  readonly hermitian: boolean;
  readonly score: Score;
  readonly count: number;
  readonly krylovDim: number;
  readonly restarts: number;
  readonly tolerance: number | undefined;
  readonly explore: boolean | undefined;
}

export interface Found<V> {
  readonly values: Complex[];
  readonly vectors: V[];
  readonly residuals: number[];
  readonly stop: EigenStop;
}

/** How a round ended. Where the space was `"whole"`, nothing can have been missed. */
type Ending = "converged" | "whole" | "restarts" | "nothing better";

/** The true residuals of exact eigenvectors reach this many epsilons. */
const ATTAINABLE = 100;

export class Eigensearch<V extends Vector> {
  readonly #space: KrylovSpace<V>;
  readonly #goal: Goal;
  readonly #excluded: number;
  /** The scores of the locked eigenvalues, descending. */
  readonly #scores: number[] = [];
  /** The least coupling so far. A small one shows that a Krylov space was nearly invariant. */
  #leastCoupling = Infinity;
  /** The largest wanted residual at the last assessment, and the counts of products then and at the next. */
  #last = { residual: Infinity, products: 0, nextDue: 0 };

  /** `space` has its excluded vectors and its start. */
  constructor(space: KrylovSpace<V>, goal: Goal) {
    this.#space = space;
    this.#goal = goal;
    this.#excluded = space.fixed;
  }

  get #tolerance(): number {
    return this.#goal.tolerance ?? this.#space.epsilon ** 0.75;
  }

  /** The residual for each round, which leaves room for the mixing of the locked vectors. */
  get #target(): number {
    const { epsilon, scale } = this.#space;
    return Math.max(this.#tolerance / (2 * Math.sqrt(this.#goal.count)), epsilon) * scale;
  }

  /** The residual at which a value is known well enough to compare. */
  get #settled(): number {
    return Math.sqrt(this.#target) * Math.sqrt(this.#space.scale);
  }

  async run(): Promise<Found<V>> {
    const { count, explore } = this.#goal;
    let mayMiss = explore ?? count + this.#excluded > 1;
    for (;;) {
      const ending = await this.#round();
      if (ending === "restarts") return this.#finish("restarts");
      // One Krylov space has one vector for each eigenvalue, and none for those that the start lacks.
      mayMiss ||= explore === undefined && this.#leastCoupling <= this.#settled;
      const hasEnough = this.#scores.length >= count;
      if (hasEnough && (!mayMiss || ending === "whole" || ending === "nothing better"))
        return this.#finish("converged");
      if (explore === false || !(await this.#space.beginAtRandom()))
        return this.#finish(hasEnough ? "converged" : "exhausted");
    }
  }

  async #round(): Promise<Ending> {
    const space = this.#space;
    const { hermitian, krylovDim, restarts } = this.#goal;
    for (let restarted = 0; ; ) {
      await space.extend();
      if (hermitian) this.#checkHermitian();
      this.#leastCoupling = Math.min(this.#leastCoupling, space.coupling);
      const isFull = space.size >= krylovDim;
      if (!isFull && !space.isInvariant && space.products < this.#last.nextDue) continue;
      const ending = this.#assess(isFull, restarted === restarts);
      if (ending) return ending;
      if (isFull) restarted++;
    }
  }

  /** Ends the round if it is due, and restarts a full space otherwise. */
  #assess(isFull: boolean, isLastChance: boolean): Ending | undefined {
    const space = this.#space;
    const { hermitian, score, count, krylovDim } = this.#goal;
    const missing = count - this.#scores.length;
    const wanted = Math.min(Math.max(missing, 1), space.size);
    const { columns, isComplex, isInvariant, coupling } = space;
    const matrix = hermitian ? symmetricMatrix(columns) : hostMatrix(columns, isComplex);
    const ritz = ritzPairs(matrix, hermitian, score);
    const residuals = ritz.lasts.map((last) => (isInvariant ? 0 : last * coupling));
    const residual = Math.max(...residuals.slice(0, wanted));
    this.#schedule(residual, missing > 0 ? this.#target : this.#settled);
    const hasConverged = isInvariant || (wanted >= missing && residual <= this.#target);
    const mustEnd = isFull && isLastChance;

    if (missing <= 0) {
      const gain = score(ritz.values[0]) - this.#scores[count - 1];
      const isSettled = residuals[0] <= this.#settled && gain + residuals[0] < 0;
      if (isSettled || (hasConverged && gain <= 2 * this.#target)) return "nothing better";
    }
    if (hasConverged || mustEnd) {
      const ending = space.basis.isComplete ? "whole" : hasConverged ? "converged" : "restarts";
      if (this.#lock(matrix, ritz, wanted, isInvariant || mustEnd)) return ending;
    }
    if (isFull) {
      const kept = Math.min(wanted + Math.floor((krylovDim - wanted) / 2), krylovDim - 1);
      const { q, t } = leadingSubspace(matrix, ritz, hermitian, kept, krylovDim - 1);
      space.restart(q, t);
    }
    return undefined;
  }

  /** A residual falls about geometrically, so most of the products that it still needs can pass without an assessment. */
  #schedule(residual: number, goal: number): void {
    const { products, size } = this.#space;
    const rate = Math.log(this.#last.residual / residual) / (products - this.#last.products);
    const needed = rate > 0 ? Math.log(residual / goal) / rate : 0;
    const wait = Math.max(size / 16, Math.min(0.75 * needed, size / 3));
    this.#last = { residual, products, nextDue: products + Math.floor(wait) };
  }

  /** Locks the wanted vectors, and returns true. Unless `now` is set, it waits until their span has converged too. */
  #lock(matrix: Tensor, ritz: Ritz, wanted: number, now: boolean): boolean {
    const space = this.#space;
    const { hermitian, score } = this.#goal;
    const { q, t } = leadingSubspace(matrix, ritz, hermitian, wanted, Infinity);
    if (!now && lastEntries(q).some((entry) => entry * space.coupling > this.#target)) return false;
    this.#scores.push(...ritzPairs(t, hermitian, score).values.map(score));
    this.#scores.sort((a, b) => b - a);
    space.lock(q);
    return true;
  }

  #checkHermitian(): void {
    const { op, defect, scale, epsilon, products, isInvariant } = this.#space;
    // One product may be mere rounding error, and then tells nothing about the operator's scale.
    if ((products === 1 && !isInvariant) || defect <= Math.sqrt(epsilon) * scale) return;
    throw new NumericalError(
      "NOT_HERMITIAN",
      `${op}: the operator differs from its adjoint by at least ${(defect / scale).toPrecision(2)} of ` +
        "its norm, but must be Hermitian. For others, use arnoldi().",
    );
  }

  /** Applies the operator to every locked vector once more, which gives the eigenpairs and their true residuals. */
  async #finish(stop: EigenStop): Promise<Found<V>> {
    const space = this.#space;
    const { hermitian, score, count } = this.#goal;
    space.clear();
    const images: Remainder[] = [];
    try {
      for (let i = this.#excluded; i < space.fixed; i++) images.push(await space.imageOf(i));
      const columns = images.map(({ overlaps }) => overlaps.slice(this.#excluded));
      const matrix = hostMatrix(columns, space.isComplex);
      const ritz = ritzPairs(matrix, hermitian, score);
      const values = ritz.values.slice(0, count);
      const weights = ritz.vectors(count);
      // Each residual has a part inside the span of the locked vectors, and a part outside it.
      const eigenvalues = tensor(values, { dtype: "complex128", device: cpu });
      const inside = unstack(matmul(matrix, weights).sub(weights.mul(eigenvalues)), { axis: 1 });
      const rests = images.map(({ rest }) => rest);
      const outside = await takeNumbers(
        scope(() => stack(mixtures(rests, weights).map((rest) => linalg.norm(rest)))),
      );
      const residuals = outside.map(({ re }, i) => Math.hypot(re, linalg.norm(inside[i]).item()));
      const limit = Math.max(this.#tolerance, ATTAINABLE * space.epsilon) * space.scale;
      const vectors = scope(() =>
        mixtures(space.basis.slice(this.#excluded), weights).map((own) => space.form.restore(own)),
      );
      const hasStagnated = stop === "converged" && residuals.some((residual) => residual > limit);
      return { values, vectors, residuals, stop: hasStagnated ? "stagnated" : stop };
    } finally {
      for (const image of images) image[Symbol.dispose]();
    }
  }
}
