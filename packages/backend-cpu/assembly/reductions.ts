// Householder reductions to bidiagonal and tridiagonal form. Each step passes over the matrix once:
// a pair of columns takes the updates of the step before, and gives its share of this step's
// products while it is still in the L1 cache.
import { Condensed } from "./condensed";
import { makeReflector } from "./householder";
import { set } from "./rotations";
import {
  at,
  BYTES,
  conj,
  loadScalar,
  negated,
  over,
  plus,
  re,
  SINGLE,
  scalar,
  scaled,
  storeScalar,
  times,
} from "./scalar";
import { disband, Job, share, startOfPart } from "./team";
import { axpy, axpy2, dot, scale, updateAndDot } from "./vector";

/** In a shorter row, products with its entries may have underflowed. */
const MIN_ROW_LENGTH: f64 = SINGLE ? 2.0 ** -50 : 2.0 ** -400;
/** Room for the partial sums of `updateAndDot`, which its two results then replace. */
const DOTS_BYTES = 128;
const HEADER_BYTES = 128;
const MAX_PARTS = 8;
/** A part of a pass has at least this many bytes, since it takes a few microseconds to hand over. */
const MIN_PART_BYTES: f64 = 24 * 1024;
const MAX_DELAY: f64 = 200;

function element(list: usize, index: i32): v128 {
  return loadScalar(list + index * BYTES);
}

function addTo(address: usize, x: v128): void {
  storeScalar(address, plus(loadScalar(address), x));
}

/** Entry (row, column) of the lower triangle, after `-= v wᴴ + w vᴴ`. */
function updated(address: usize, v: usize, w: usize, row: i32, column: i32): v128 {
  const change = plus(
    times(element(v, row), conj(element(w, column))),
    times(element(w, row), conj(element(v, column))),
  );
  storeScalar(address, plus(loadScalar(address), negated(change)));
  return loadScalar(address);
}

export function reductionWorkBytes(rows: f64): f64 {
  return HEADER_BYTES + MAX_PARTS * DOTS_BYTES + (3 + MAX_PARTS) * rows * BYTES;
}

/**
 * The pass of step k over the columns after k. Each part adds up its own share of `sum`. The size of the
 * matrix alone says how many there are, so that the bits do not depend on the threads. Lists are indexed as the matrix is.
 */
@unmanaged
export class ReductionStep {
  a: usize;
  rows: i32;
  columns: i32;
  k: i32;
  /** The last step's `sum`. */
  image: usize;
  sum: usize;
  /** Of a rectangle: the row that the right reflector is made from, and the tau of the left one. */
  row: usize;
  tau: usize;
  private parts: i32;
  /** The microseconds that the leader has slept, less about a quarter of the time that it has worked. */
  private delay: f64;

  static create(rows: i32, columns: i32, a: usize, work: usize): ReductionStep {
    memory.fill(work, 0, <usize>reductionWorkBytes(rows));
    const step = changetype<ReductionStep>(work);
    step.a = a;
    step.rows = rows;
    step.columns = columns;
    step.image = step.list(0);
    step.sum = step.list(1);
    return step;
  }

  /** Column j of a rectangle still lacks byLeft[j] times the last left reflector, and byRight[j] times `image`. */
  get byLeft(): usize {
    return this.list(2);
  }

  get byRight(): usize {
    return this.list(3);
  }

  /** The last left reflector. Before the first, any zeros do. */
  get before(): usize {
    return this.k > 0 ? at(this.a, <usize>this.rows * BYTES, 0, this.k - 1) : this.image;
  }

  run(job: Job, team: usize): void {
    const first = this.k + 1;
    const size = <f64>(this.rows - first) * (this.columns - first) * BYTES;
    const most = (job === Job.tridiagonalize ? size / 2 : size) / MIN_PART_BYTES;
    this.parts = most < 2 ? 1 : most < 32 ? 2 : most < 128 ? 4 : MAX_PARTS;
    this.delay += share(team, job, this, this.parts, 0) - most / 2;
    // On a busy machine, helpers lose their cores in the middle of a part.
    if (this.delay > MAX_DELAY) disband(team);
    for (let part = 1; part < this.parts; part++)
      axpy(
        this.rows - first,
        scalar(1, 0),
        this.sumOf(part) + first * BYTES,
        this.sum + first * BYTES,
      );
  }

  /** Makes this step's sum the next one's image. */
  advance(): void {
    const sum = this.sum;
    this.sum = this.image;
    this.image = sum;
    this.k++;
  }

  runPart(job: Job, part: i32, _work: usize): void {
    if (job === Job.bidiagonalize) this.passOverRectangle(part);
    else this.passOverTriangle(part);
  }

  private passOverRectangle(part: i32): void {
    const k = this.k;
    const height = this.rows - k;
    const stride = <usize>this.rows * BYTES;
    const top = this.a + k * BYTES;
    const before = this.before + k * BYTES;
    const image = this.image + k * BYTES;
    const byLeft = this.byLeft;
    const byRight = this.byRight;
    const row = this.row;
    const tau = conj(loadScalar(this.tau));
    const dots = this.dotsOf(part);
    const sum = this.sumOf(part) + (k + 1) * BYTES;
    const width = this.columns - k - 1;
    const end = k + 1 + startOfPart(width, part + 1, this.parts);
    memory.fill(sum, 0, (height - 1) * BYTES);
    for (let i = k + 1 + startOfPart(width, part, this.parts); i < end; i += 2) {
      const j = min(i + 1, end - 1);
      const first = top + i * stride;
      const second = top + j * stride;
      updateAndDot(
        height,
        before,
        image,
        top + k * stride,
        first,
        element(byLeft, i),
        element(byRight, i),
        second,
        element(byLeft, j),
        element(byRight, j),
        dots,
      );
      for (let column = i; column <= j; column++) {
        const weight = negated(times(tau, v128.load(dots + (column - i) * 16)));
        storeScalar(byLeft + column * BYTES, weight);
        storeScalar(row + column * BYTES, conj(plus(loadScalar(top + column * stride), weight)));
      }
      axpy2(
        height - 1,
        i > k + 1 ? element(row, i) : scalar(0, 0),
        first + BYTES,
        j > i ? element(row, j) : scalar(0, 0),
        second + BYTES,
        sum,
      );
    }
  }

  /** The triangle still lacks -= u wᴴ + w uᴴ, for the last reflector u and its image w. */
  private passOverTriangle(part: i32): void {
    const a = this.a;
    const n = this.rows;
    const stride = <usize>n * BYTES;
    const v = at(a, stride, 0, this.k);
    const u = this.before;
    const w = this.image;
    const dots = this.dotsOf(part);
    const sum = this.sumOf(part);
    const end = this.startInTriangle(part + 1);
    memory.fill(sum + (this.k + 1) * BYTES, 0, (n - this.k - 1) * BYTES);
    for (let i = this.startInTriangle(part); i < end; i += 2) {
      const j = i + 1;
      addTo(sum + i * BYTES, scaled(element(v, i), re(updated(at(a, stride, i, i), u, w, i, i))));
      if (j === n) break;
      const below = <usize>(j + 1) * BYTES;
      const first = at(a, stride, j + 1, i);
      const second = first + stride;
      updateAndDot(
        n - j - 1,
        u + below,
        w + below,
        v + below,
        first,
        negated(conj(element(w, i))),
        negated(conj(element(u, i))),
        second,
        negated(conj(element(w, j))),
        negated(conj(element(u, j))),
        dots,
      );
      axpy2(n - j - 1, element(v, i), first, element(v, j), second, sum + below);
      const corner = updated(first - BYTES, u, w, j, i);
      const diagonal = scaled(element(v, j), re(updated(second - BYTES, u, w, j, j)));
      addTo(sum + i * BYTES, plus(conj(v128.load(dots)), times(conj(corner), element(v, j))));
      addTo(
        sum + j * BYTES,
        plus(plus(conj(v128.load(dots, 16)), times(corner, element(v, i))), diagonal),
      );
    }
  }

  /** The parts have about equal areas. */
  private startInTriangle(part: i32): i32 {
    if (part === this.parts) return this.rows;
    const size = <f64>(this.rows - this.k - 1);
    return this.k + 1 + (<i32>(size * (1 - sqrt(1 - <f64>part / this.parts))) & ~1);
  }

  private dotsOf(part: i32): usize {
    return changetype<usize>(this) + HEADER_BYTES + part * DOTS_BYTES;
  }

  private list(index: i32): usize {
    return this.dotsOf(MAX_PARTS) + <usize>index * this.rows * BYTES;
  }

  private sumOf(part: i32): usize {
    return part === 0 ? this.sum : this.list(3 + part);
  }
}

/**
 * Reduces `a` to Q B Pᴴ. The reflectors of Q stay in `a`; reflector k of P starts at entry (k + 1, k)
 * of the square matrix `p`.
 */
export function bidiagonalize(
  rows: i32,
  columns: i32,
  a: usize,
  p: usize,
  leftTaus: usize,
  rightTaus: usize,
  problem: Condensed,
  work: usize,
  team: usize,
): void {
  const stride = <usize>rows * BYTES;
  const step = ReductionStep.create(rows, columns, a, work);
  const byLeft = step.byLeft;
  const byRight = step.byRight;
  for (let k = 0; k < columns; k++) {
    const height = rows - k;
    const v = at(a, stride, k, k);
    const before = step.before + k * BYTES;
    axpy2(height, element(byLeft, k), before, element(byRight, k), step.image + k * BYTES, v);
    step.tau = leftTaus + k * BYTES;
    storeScalar(step.tau, makeReflector(height, v));
    set(problem.diagonal, k, re(loadScalar(v)));
    if (k + 1 === columns) break;
    storeScalar(v, scalar(1, 0));

    // The row that the right reflector is made from is not yet normalised, and so neither is `sum`.
    const w = at(p, columns * BYTES, 0, k);
    const sum = step.sum + (k + 1) * BYTES;
    step.row = w;
    step.run(Job.bidiagonalize, team);

    const width = columns - k - 1;
    const head = w + (k + 1) * BYTES;
    const alpha = loadScalar(head);
    const rightTau = makeReflector(width, head);
    const beta = re(loadScalar(head));
    storeScalar(rightTaus + k * BYTES, rightTau);
    set(problem.offDiagonal, k, beta);
    storeScalar(head, scalar(1, 0));
    if (abs(beta) >= MIN_ROW_LENGTH && re(rightTau) !== 0) {
      scale(height - 1, over(scalar(1, 0), plus(alpha, scalar(-beta, 0))), sum, BYTES);
    } else {
      memory.fill(sum, 0, (height - 1) * BYTES);
      for (let j = k + 2; j < columns; j++)
        axpy(height - 1, element(w, j), at(a, stride, k + 1, j), sum);
    }
    const lacking = dot(width, byLeft + (k + 1) * BYTES, head, false);
    axpy2(height - 1, scalar(1, 0), at(a, stride, k + 1, k + 1), lacking, v + BYTES, sum);
    for (let j = k + 1; j < columns; j++)
      storeScalar(byRight + j * BYTES, negated(times(rightTau, conj(element(w, j)))));
    step.advance();
  }
}

/** Reduces the lower triangle of `a` to Q T Qᴴ. Reflector k starts at entry (k + 1, k). */
export function tridiagonalize(
  n: i32,
  a: usize,
  taus: usize,
  problem: Condensed,
  work: usize,
  team: usize,
): void {
  const stride = <usize>n * BYTES;
  const step = ReductionStep.create(n, n, a, work);
  for (let k = 0; k < n; k++) {
    const v = at(a, stride, 0, k);
    const u = step.before;
    const w = step.image;
    axpy2(
      n - k,
      negated(conj(element(w, k))),
      u + k * BYTES,
      negated(conj(element(u, k))),
      w + k * BYTES,
      v + k * BYTES,
    );
    set(problem.diagonal, k, re(element(v, k)));
    const size = n - k - 1;
    if (size === 0) break;
    const head = v + (k + 1) * BYTES;
    const tau = makeReflector(size, head);
    storeScalar(taus + k * BYTES, tau);
    set(problem.offDiagonal, k, re(loadScalar(head)));
    storeScalar(head, scalar(1, 0));

    const product = step.sum + (k + 1) * BYTES;
    step.run(Job.tridiagonalize, team);
    scale(size, tau, product, BYTES);
    axpy(size, scaled(times(tau, dot(size, product, head, true)), -0.5), head, product);
    step.advance();
  }
}
