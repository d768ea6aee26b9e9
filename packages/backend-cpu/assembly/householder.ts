// Householder reflectors H = I - tau v vᴴ, stored as in LAPACK: v starts with an implied 1, and its
// tail takes the place of the entries that H zeroes.
import { ACCUMULATE, CONJUGATE_RIGHT } from "./copy";
import { GEMM_WORK_BYTES, gemm } from "./gemm";
import { reflectFour } from "./reflect-four";
import {
  absSquared,
  at,
  BYTES,
  conj,
  im,
  loadScalar,
  negated,
  plus,
  re,
  SINGLE,
  scalar,
  scaled,
  storeScalar,
  times,
} from "./scalar";
import { Job, partsFor, share, startOfPart } from "./team";
import { axpy, dot, scale } from "./vector";

/** Reflectors applied at a time, as matrix products. */
export const BLOCK: i32 = 32;
/** Singular vectors and eigenvectors are formed this many at a time, however many threads there are. */
export const PART_COLUMNS: i32 = 256;

/** Room for a `BlockReflection`. */
const HEADER_BYTES = 64;

/** A sum of squares under SMALL may have lost digits to underflow; LIFT squared is 1 / SMALL. */
const SMALL: f64 = SINGLE ? 2.0 ** -80 : 2.0 ** -900;
const LIFT: f64 = SINGLE ? 2.0 ** 40 : 2.0 ** 450;
/** This many lifts bring even the smallest subnormal into range. */
const MAX_LIFTS = 3;

/** Finds H with Hᴴ x = (beta, 0, ...) and a real beta. Leaves beta and v in x, and returns tau. */
export function makeReflector(n: i32, x: usize): v128 {
  const tail = x + BYTES;
  let tailSquared = re(dot(n - 1, tail, tail, true));
  let restore: f64 = 1;
  let lifts = 0;
  for (; lifts < MAX_LIFTS && tailSquared + absSquared(loadScalar(x)) < SMALL; lifts++) {
    scale(n, scalar(LIFT, 0), x, BYTES);
    tailSquared = re(dot(n - 1, tail, tail, true));
    restore /= LIFT;
  }
  const alpha = loadScalar(x);
  let beta = re(alpha);
  let tau = scalar(0, 0);
  if (tailSquared !== 0 || im(alpha) !== 0) {
    beta = -copysign(sqrt(tailSquared + absSquared(alpha)), re(alpha));
    tau = scalar((beta - re(alpha)) / beta, -im(alpha) / beta);
    const pivot = scalar(re(alpha) - beta, im(alpha));
    const inverse = COMPLEX ? scaled(conj(pivot), 1 / absSquared(pivot)) : scalar(1 / re(pivot), 0);
    scale(n - 1, inverse, tail, BYTES);
  }
  storeScalar(x, scalar(beta * restore, 0));
  return tau;
}

/** c = (I - tau v vᴴ) c, for one column of n entries. */
export function reflect(n: i32, v: usize, tau: v128, c: usize): void {
  const head = loadScalar(c);
  const weight = negated(times(tau, plus(head, dot(n - 1, v + BYTES, c + BYTES, true))));
  storeScalar(c, plus(head, weight));
  axpy(n - 1, weight, v + BYTES, c + BYTES);
}

/** On shorter columns, adding up the lanes of four sums takes longer than their products. */
const MIN_SHARED_LENGTH = 32;

/** `reflect` for several columns. */
export function reflectColumns(
  n: i32,
  v: usize,
  tau: v128,
  columns: i32,
  c: usize,
  stride: usize,
  work: usize,
): void {
  for (; !COMPLEX && n >= MIN_SHARED_LENGTH && columns >= 4; columns -= 4, c += 4 * stride)
    reflectFour(n - 1, v + BYTES, <Real>re(tau), c + BYTES, stride, work);
  for (; columns > 0; columns--, c += stride) reflect(n, v, tau, c);
}

export function reflectorWorkBytes(rows: f64, columns: f64): f64 {
  return GEMM_WORK_BYTES + HEADER_BYTES + (rows + 2 * columns + 2 * BLOCK) * BLOCK * BYTES;
}

/** Writes -T, row-major, where H(0) ... H(count - 1) = I - V T Vᴴ and `gram` is Vᵀ conj(V). */
function formTriangle(count: i32, taus: usize, gram: usize, triangle: usize): void {
  const stride = count * BYTES;
  memory.fill(triangle, 0, count * stride);
  for (let j = 0; j < count; j++) {
    const minusTau = negated(loadScalar(taus + j * BYTES));
    for (let i = 0; i < j; i++) {
      const sum = dot(j - i, at(triangle, stride, i, i), at(gram, stride, i, j), false);
      storeScalar(at(triangle, stride, j, i), times(minusTau, sum));
    }
    storeScalar(at(triangle, stride, j, j), minusTau);
  }
}

/** c -= V T Vᴴ c, or the same with Tᴴ, in parts of its columns. V and the small matrices follow it in memory. */
@unmanaged
export class BlockReflection {
  rows: i32;
  columns: i32;
  count: i32;
  parts: i32;
  c: usize;
  cStride: usize;
  adjoint: bool;

  get v(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }

  get gram(): usize {
    return this.v + <usize>this.count * this.rows * BYTES;
  }

  get triangle(): usize {
    return this.gram + this.count * this.count * BYTES;
  }

  runPart(_job: Job, part: i32, work: usize): void {
    const rows = this.rows;
    const count = this.count;
    const long = <usize>rows * BYTES;
    const short = <usize>count * BYTES;
    const first = startOfPart(this.columns, part, this.parts);
    const width = startOfPart(this.columns, part + 1, this.parts) - first;
    const stride = this.cStride;
    const c = this.c + first * stride;
    const v = this.v;
    const t = this.triangle;
    const overlaps = t + (count + first) * short;
    const weights = overlaps + this.columns * short;
    const down = this.adjoint ? short : BYTES;
    const across = this.adjoint ? BYTES : short;
    const flags = this.adjoint ? CONJUGATE_RIGHT : 0;
    // gemm writes rows, so these are the transposes of Vᴴ c, of -T Vᴴ c, and of c - V T Vᴴ c.
    gemm(
      width,
      count,
      rows,
      c,
      stride,
      BYTES,
      v,
      BYTES,
      long,
      overlaps,
      short,
      CONJUGATE_RIGHT,
      work,
    );
    gemm(width, count, count, overlaps, short, BYTES, t, down, across, weights, short, flags, work);
    gemm(width, rows, count, weights, short, BYTES, v, long, BYTES, c, stride, ACCUMULATE, work);
  }
}

/** Multiplies c from the left by H(0) ... H(count - 1), or by its adjoint. `count` is at most BLOCK. */
export function applyBlock(
  rows: i32,
  columns: i32,
  count: i32,
  reflectors: usize,
  stride: usize,
  taus: usize,
  c: usize,
  cStride: usize,
  adjoint: bool,
  work: usize,
  team: usize,
): void {
  if (columns < 16 || count < 8) {
    for (let step = 0; step < count; step++) {
      const k = adjoint ? step : count - 1 - step;
      const tau = loadScalar(taus + k * BYTES);
      const v = at(reflectors, stride, k, k);
      const first = at(c, cStride, k, 0);
      reflectColumns(rows - k, v, adjoint ? conj(tau) : tau, columns, first, cStride, work);
    }
    return;
  }

  const long = <usize>rows * BYTES;
  const short = <usize>count * BYTES;
  const reflection = changetype<BlockReflection>(work + GEMM_WORK_BYTES);
  reflection.rows = rows;
  reflection.columns = columns;
  reflection.count = count;
  reflection.parts = partsFor(team, columns, BLOCK);
  reflection.c = c;
  reflection.cStride = cStride;
  reflection.adjoint = adjoint;
  const v = reflection.v;
  const gram = reflection.gram;
  for (let k = 0; k < count; k++) {
    memory.fill(at(v, long, 0, k), 0, k * BYTES);
    memory.copy(at(v, long, k, k), at(reflectors, stride, k, k), (rows - k) * BYTES);
    storeScalar(at(v, long, k, k), scalar(1, 0));
  }
  gemm(count, count, rows, v, long, BYTES, v, BYTES, long, gram, short, CONJUGATE_RIGHT, work);
  formTriangle(count, taus, gram, reflection.triangle);
  share(team, Job.reflect, reflection, reflection.parts, work);
}

/**
 * Multiplies c from the left by H(0) ... H(count - 1). Where c is the identity, `fromIdentity`
 * skips the columns that a reflector cannot change.
 */
export function applyReflectors(
  rows: i32,
  columns: i32,
  count: i32,
  reflectors: usize,
  stride: usize,
  taus: usize,
  c: usize,
  cStride: usize,
  fromIdentity: bool,
  work: usize,
  team: usize,
): void {
  for (let k = ((count - 1) / BLOCK) * BLOCK; k >= 0; k -= BLOCK) {
    const first = fromIdentity ? k : 0;
    applyBlock(
      rows - k,
      columns - first,
      min(BLOCK, count - k),
      at(reflectors, stride, k, k),
      stride,
      taus + k * BYTES,
      at(c, cStride, k, first),
      cStride,
      false,
      work,
      team,
    );
  }
}
