// The eigenproblem of a general complex matrix: balancing, Householder reduction to Hessenberg
// form, QR iteration to triangular form, and back substitution.
import { padded } from "./condensed";
import { gemm } from "./gemm";
import { applyReflectors, makeReflector, reflect, reflectorWorkBytes } from "./householder";
import { get, set } from "./rotations";
import {
  at,
  BYTES,
  conj,
  im,
  loadScalar,
  modulus,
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
import { axpy, dot, scale } from "./vector";

const EPSILON: f64 = SINGLE ? 2.0 ** -23 : 2.0 ** -52;
/** Far below the rounding error of a scaled matrix, and far above the underflow of a square. */
const TINY: f64 = SINGLE ? 2.0 ** -60 : 2.0 ** -480;
const HUGE: f64 = SINGLE ? 2.0 ** 20 : 2.0 ** 200;

function minus(x: v128, y: v128): v128 {
  return plus(x, negated(y));
}

/** Scales columns up and rows down by powers of two until their norms are alike. Keeps the factors. */
function balance(n: i32, a: usize, factors: usize): void {
  const stride = <usize>n * BYTES;
  for (let changed = true; changed; ) {
    changed = false;
    for (let i = 0; i < n; i++) {
      let column: f64 = 0;
      let row: f64 = 0;
      for (let j = 0; j < n; j++) {
        column += modulus(loadScalar(at(a, stride, j, i)));
        row += modulus(loadScalar(at(a, stride, i, j)));
      }
      if (min(column, row) < TINY) continue;
      let factor: f64 = 1;
      while (column * factor * factor * 2 < row) factor *= 2;
      while (column * factor * factor > row * 2) factor /= 2;
      const total = get(factors, i) * factor;
      if (column * factor + row / factor >= 0.95 * (column + row) || max(total, 1 / total) > HUGE)
        continue;
      scale(n, scalar(factor, 0), at(a, stride, 0, i), BYTES);
      scale(n, scalar(1 / factor, 0), at(a, stride, i, 0), stride);
      set(factors, i, total);
      changed = true;
    }
  }
}

/** Reduces `a` to Z H Zᴴ. `image` is room for one column. */
function reduceToHessenberg(
  n: i32,
  a: usize,
  z: usize,
  taus: usize,
  image: usize,
  work: usize,
): void {
  const stride = <usize>n * BYTES;
  for (let k = 0; k < n - 1; k++) {
    const size = n - k - 1;
    const v = at(a, stride, k + 1, k);
    const tau = makeReflector(size, v);
    storeScalar(taus + k * BYTES, tau);
    const rest = at(a, stride, 0, k + 1);
    memory.copy(image, rest, stride);
    for (let j = 1; j < size; j++) axpy(n, loadScalar(v + j * BYTES), rest + j * stride, image);
    for (let j = 0; j < size; j++) {
      const weight = j === 0 ? tau : times(tau, conj(loadScalar(v + j * BYTES)));
      axpy(n, negated(weight), image, rest + j * stride);
      reflect(size, v, conj(tau), at(rest, stride, k + 1, j));
    }
  }
  memory.fill(z, 0, n * stride);
  for (let k = 0; k < n; k++) storeScalar(at(z, stride, k, k), scalar(1, 0));
  applyReflectors(
    n - 1,
    n - 1,
    n - 1,
    a + BYTES,
    stride,
    taus,
    at(z, stride, 1, 1),
    stride,
    true,
    work,
    0,
  );
  for (let k = 0; k < n - 2; k++) memory.fill(at(a, stride, k + 2, k), 0, (n - k - 2) * BYTES);
}

/** (x, y) = (c x + s y, c y − conj(s) x), for elements `stride` bytes apart. */
function rotate(count: i32, x: usize, y: usize, stride: usize, c: f64, s: v128): void {
  const back = negated(conj(s));
  for (; count > 0; count--, x += stride, y += stride) {
    const first = loadScalar(x);
    const second = loadScalar(y);
    storeScalar(x, plus(scaled(first, c), times(s, second)));
    storeScalar(y, plus(scaled(second, c), times(back, first)));
  }
}

function squareRoot(x: v128): v128 {
  const larger = sqrt((modulus(x) + abs(re(x))) / 2);
  if (larger === 0) return x;
  const smaller = im(x) / (2 * larger);
  return re(x) >= 0 ? scalar(larger, smaller) : scalar(smaller, larger);
}

/** The eigenvalue of the 2 by 2 block that ends at `corner`, and is nearer to that entry. */
function wilkinsonShift(corner: usize, stride: usize): v128 {
  const last = loadScalar(corner);
  const coupling = times(loadScalar(corner - BYTES), loadScalar(corner - stride));
  const halfGap = scaled(minus(loadScalar(corner - stride - BYTES), last), 0.5);
  const root = squareRoot(plus(times(halfGap, halfGap), coupling));
  const divisor = re(times(conj(halfGap), root)) < 0 ? minus(halfGap, root) : plus(halfGap, root);
  return modulus(divisor) === 0 ? last : minus(last, over(coupling, divisor));
}

/** Chases a bulge from `low` to `high`. */
function sweep(n: i32, a: usize, z: usize, low: i32, high: i32, shift: v128): void {
  const stride = <usize>n * BYTES;
  for (let k = low; k < high; k++) {
    const from = max(k - 1, low);
    const top = at(a, stride, k, from);
    const f = k === low ? minus(loadScalar(top), shift) : loadScalar(top);
    const g = loadScalar(top + BYTES);
    const length = modulus(scalar(modulus(f), modulus(g)));
    if (length < TINY * TINY) continue;
    const c = modulus(f) / length;
    const phase = c < TINY ? scalar(1, 0) : over(f, scalar(modulus(f), 0));
    const s = times(phase, scaled(conj(g), 1 / length));
    rotate(n - from, top, top + BYTES, stride, c, s);
    if (k > low) storeScalar(top + BYTES, scalar(0, 0));
    rotate(min(k + 2, high) + 1, at(a, stride, 0, k), at(a, stride, 0, k + 1), BYTES, c, conj(s));
    rotate(n, at(z, stride, 0, k), at(z, stride, 0, k + 1), BYTES, c, conj(s));
  }
}

function triangularize(n: i32, a: usize, z: usize, maxSweeps: i32): bool {
  const stride = <usize>n * BYTES;
  let budget = maxSweeps * max(n, 10);
  for (let high = n - 1, tries = 0; high > 0; ) {
    let low = high;
    for (; low > 0; low--) {
      const diagonal = at(a, stride, low, low);
      const beside = modulus(loadScalar(diagonal)) + modulus(loadScalar(diagonal - stride - BYTES));
      // A block that will not split by its own scale may do so by that of the whole matrix.
      if (
        modulus(loadScalar(diagonal - stride)) >
        EPSILON * (tries < 30 ? beside : max(beside, 1)) + TINY
      )
        continue;
      storeScalar(diagonal - stride, scalar(0, 0));
      break;
    }
    if (low === high) {
      high--;
      tries = 0;
      continue;
    }
    if (--budget < 0) return false;
    const corner = at(a, stride, high, high);
    // An arbitrary shift now and then breaks the cycles of matrices such as permutations.
    const arbitrary = plus(
      loadScalar(corner),
      scaled(scalar(0.75, 0.4), modulus(loadScalar(corner - stride))),
    );
    sweep(n, a, z, low, high, ++tries % 10 === 0 ? arbitrary : wilkinsonShift(corner, stride));
  }
  return true;
}

/** The eigenvectors of a triangular matrix, in the columns of `x`. */
function solveTriangle(n: i32, a: usize, x: usize): void {
  const stride = <usize>n * BYTES;
  memory.fill(x, 0, n * stride);
  for (let k = 0; k < n; k++) {
    const value = loadScalar(at(a, stride, k, k));
    const smallest = max(EPSILON * modulus(value), TINY);
    const vector = at(x, stride, 0, k);
    storeScalar(vector + k * BYTES, scalar(1, 0));
    axpy(k, scalar(1, 0), at(a, stride, 0, k), vector);
    for (let j = k - 1; j >= 0; j--) {
      const gap = minus(value, loadScalar(at(a, stride, j, j)));
      const weight = over(
        loadScalar(vector + j * BYTES),
        modulus(gap) < smallest ? scalar(smallest, 0) : gap,
      );
      storeScalar(vector + j * BYTES, weight);
      if (modulus(weight) > HUGE) scale(k + 1, scalar(1 / modulus(weight), 0), vector, BYTES);
      axpy(j, loadScalar(vector + j * BYTES), at(a, stride, 0, j), vector);
    }
  }
}

export function eigWorkBytes(n: f64): f64 {
  return padded(reflectorWorkBytes(n, n)) + (3 * n * n + 2 * n) * BYTES + n * 8;
}

function attempt(
  n: i32,
  a: usize,
  values: usize,
  work: usize,
  maxSweeps: i32,
  balanced: bool,
): bool {
  const stride = <usize>n * BYTES;
  const z = work + <usize>padded(reflectorWorkBytes(n, n)) + n * stride;
  const x = z + n * stride;
  const taus = x + n * stride;
  const factors = taus + 2 * stride;
  for (let i = 0; i < n; i++) set(factors, i, 1);
  if (balanced) balance(n, a, factors);
  reduceToHessenberg(n, a, z, taus, taus + stride, work);
  if (!triangularize(n, a, z, maxSweeps)) return false;
  for (let k = 0; k < n; k++) storeScalar(values + k * BYTES, loadScalar(at(a, stride, k, k)));
  solveTriangle(n, a, x);

  // gemm writes rows, so this is the transpose of Z X.
  gemm(n, n, n, x, stride, BYTES, z, stride, BYTES, a, stride, 0, work);
  for (let i = 0; i < n; i++) scale(n, scalar(get(factors, i), 0), a + i * BYTES, stride);
  for (let k = 0; k < n; k++) {
    const vector = a + k * stride;
    scale(n, scalar(1 / sqrt(re(dot(n, vector, vector, true))), 0), vector, BYTES);
  }
  return true;
}

/** Whether the residual is no more than rounding error. `images` is room for a matrix. */
export function areEigenpairs(
  n: i32,
  a: usize,
  values: usize,
  vectors: usize,
  images: usize,
  work: usize,
): bool {
  if (!COMPLEX) return false;
  const stride = <usize>n * BYTES;
  gemm(n, n, n, vectors, stride, BYTES, a, stride, BYTES, images, stride, 0, work);
  for (let k = 0; k < n; k++)
    axpy(n, negated(loadScalar(values + k * BYTES)), vectors + k * stride, images + k * stride);
  const bound = 8 * EPSILON * <f64>(n + 8);
  return re(dot(n * n, images, images, true)) <= bound * bound * re(dot(n * n, a, a, true));
}

/** Replaces `a` by its eigenvectors, of norm 1. False if it fails, as it does for a real dtype. */
export function eig(n: i32, a: usize, values: usize, work: usize, maxSweeps: i32): bool {
  if (!COMPLEX) return false;
  const stride = <usize>n * BYTES;
  const original = work + <usize>padded(reflectorWorkBytes(n, n));
  const images = original + n * stride;
  memory.copy(original, a, n * stride);
  // Balancing mostly sharpens the values, but can spoil the vectors, so the residual decides.
  if (
    attempt(n, a, values, work, maxSweeps, true) &&
    areEigenpairs(n, original, values, a, images, work)
  )
    return true;
  memory.copy(a, original, n * stride);
  return attempt(n, a, values, work, maxSweeps, false);
}
