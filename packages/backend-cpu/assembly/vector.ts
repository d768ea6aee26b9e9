// SIMD loops over contiguous vectors of `n` elements.
import {
  BYTES,
  conj,
  im,
  loadScalar,
  plus,
  re,
  SINGLE,
  scalar,
  storeScalar,
  times,
} from "./scalar";

/** a * b + c, lane by lane. */
export function madd(a: v128, b: v128, c: v128): v128 {
  if (FMA) return v128.relaxed_madd<Real>(a, b, c);
  return v128.add<Real>(c, v128.mul<Real>(a, b));
}

/** `even` in the lanes of real parts, and `odd` in those of imaginary parts. */
export function alternating(even: f64, odd: f64): v128 {
  if (!COMPLEX) return v128.splat<Real>(<Real>even);
  return SINGLE ? f32x4(<f32>even, <f32>odd, <f32>even, <f32>odd) : f64x2(even, odd);
}

function swapParts(x: v128): v128 {
  return SINGLE ? f32x4.shuffle(x, x, 1, 0, 3, 2) : f64x2.shuffle(x, x, 1, 0);
}

/** The sums of the even and of the odd lanes. */
function laneSums(x: v128): v128 {
  if (!SINGLE) return x;
  return plus(f64x2.promote_low_f32x4(x), f64x2.promote_low_f32x4(f64x2.shuffle(x, x, 1, 1)));
}

/** y + alpha * x, with alpha spread over `direct` and `crossed`. */
function addMultiple(y: v128, direct: v128, crossed: v128, x: v128): v128 {
  const sum = madd(direct, x, y);
  return COMPLEX ? madd(crossed, swapParts(x), sum) : sum;
}

/** A dot product, from the sums of x times y and of x times y with its parts swapped. */
function total(same: v128, cross: v128, conjugate: bool): v128 {
  const sign: f64 = COMPLEX && !conjugate ? -1 : 1;
  return scalar(re(same) + sign * f64x2.extract_lane(same, 1), re(cross) - sign * im(cross));
}

/** The sum of x[i] * y[i], with x conjugated on request. */
export function dot(n: i32, x: usize, y: usize, conjugate: bool): v128 {
  const end = x + <usize>n * BYTES;
  let same0 = i64x2.splat(0);
  let same1 = same0;
  let cross0 = same0;
  let cross1 = same0;
  for (; end - x >= 32; x += 32, y += 32) {
    const x0 = v128.load(x);
    const x1 = v128.load(x, 16);
    const y0 = v128.load(y);
    const y1 = v128.load(y, 16);
    same0 = madd(x0, y0, same0);
    same1 = madd(x1, y1, same1);
    if (COMPLEX) {
      cross0 = madd(x0, swapParts(y0), cross0);
      cross1 = madd(x1, swapParts(y1), cross1);
    }
  }
  let sum = total(
    plus(laneSums(same0), laneSums(same1)),
    plus(laneSums(cross0), laneSums(cross1)),
    conjugate,
  );
  for (; x !== end; x += BYTES, y += BYTES) {
    const value = loadScalar(x);
    sum = plus(sum, times(conjugate ? conj(value) : value, loadScalar(y)));
  }
  return sum;
}

/** y += alpha * x */
export function axpy(n: i32, alpha: v128, x: usize, y: usize): void {
  const alphaDirect = direct(alpha);
  const alphaCrossed = crossed(alpha);
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, y += 32) {
    v128.store(y, addMultiple(v128.load(y), alphaDirect, alphaCrossed, v128.load(x)));
    v128.store(y, addMultiple(v128.load(y, 16), alphaDirect, alphaCrossed, v128.load(x, 16)), 16);
  }
  for (; x !== end; x += BYTES, y += BYTES) {
    storeScalar(y, plus(loadScalar(y), times(alpha, loadScalar(x))));
  }
}

/** y += alpha * x + beta * z, in one pass over y. */
export function axpy2(n: i32, alpha: v128, x: usize, beta: v128, z: usize, y: usize): void {
  const alphaDirect = direct(alpha);
  const alphaCrossed = crossed(alpha);
  const betaDirect = direct(beta);
  const betaCrossed = crossed(beta);
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, z += 32, y += 32) {
    const y0 = addMultiple(v128.load(y), alphaDirect, alphaCrossed, v128.load(x));
    const y1 = addMultiple(v128.load(y, 16), alphaDirect, alphaCrossed, v128.load(x, 16));
    v128.store(y, addMultiple(y0, betaDirect, betaCrossed, v128.load(z)));
    v128.store(y, addMultiple(y1, betaDirect, betaCrossed, v128.load(z, 16)), 16);
  }
  for (; x !== end; x += BYTES, z += BYTES, y += BYTES) {
    const update = plus(times(alpha, loadScalar(x)), times(beta, loadScalar(z)));
    storeScalar(y, plus(loadScalar(y), update));
  }
}

/** x *= alpha, for elements `stride` bytes apart. */
export function scale(n: i32, alpha: v128, x: usize, stride: usize): void {
  for (let i = 0; i < n; i++, x += stride) storeScalar(x, times(alpha, loadScalar(x)));
}

function direct(alpha: v128): v128 {
  return alternating(re(alpha), re(alpha));
}

function crossed(alpha: v128): v128 {
  return alternating(-im(alpha), im(alpha));
}

/**
 * p += a x + b y and q += c x + d y, in one pass that also leaves vᴴ p and vᴴ q in `dots`, 16 bytes
 * apart. p and q may be the same, with the same weights.
 */
export function updateAndDot(
  n: i32,
  x: usize,
  y: usize,
  v: usize,
  p: usize,
  a: v128,
  b: v128,
  q: usize,
  c: v128,
  d: v128,
  dots: usize,
): void {
  const aDirect = direct(a);
  const bDirect = direct(b);
  const cDirect = direct(c);
  const dDirect = direct(d);
  const aCrossed = crossed(a);
  const bCrossed = crossed(b);
  const cCrossed = crossed(c);
  const dCrossed = crossed(d);
  const end = <usize>n * BYTES;
  let pSame = i64x2.splat(0);
  let qSame = pSame;
  let pCross = pSame;
  let qCross = pSame;
  let i: usize = 0;
  for (; i + 16 <= end; i += 16) {
    const xi = v128.load(x + i);
    const yi = v128.load(y + i);
    const pi = addMultiple(
      addMultiple(v128.load(p + i), aDirect, aCrossed, xi),
      bDirect,
      bCrossed,
      yi,
    );
    const qi = addMultiple(
      addMultiple(v128.load(q + i), cDirect, cCrossed, xi),
      dDirect,
      dCrossed,
      yi,
    );
    v128.store(p + i, pi);
    v128.store(q + i, qi);
    const vi = v128.load(v + i);
    pSame = madd(vi, pi, pSame);
    qSame = madd(vi, qi, qSame);
    if (COMPLEX) {
      pCross = madd(vi, swapParts(pi), pCross);
      qCross = madd(vi, swapParts(qi), qCross);
    }
  }
  let pDot = total(laneSums(pSame), laneSums(pCross), true);
  let qDot = total(laneSums(qSame), laneSums(qCross), true);
  for (; i !== end; i += BYTES) {
    const xi = loadScalar(x + i);
    const yi = loadScalar(y + i);
    const qi = plus(loadScalar(q + i), plus(times(c, xi), times(d, yi)));
    storeScalar(p + i, plus(loadScalar(p + i), plus(times(a, xi), times(b, yi))));
    storeScalar(q + i, qi);
    pDot = plus(pDot, times(conj(loadScalar(v + i)), loadScalar(p + i)));
    qDot = plus(qDot, times(conj(loadScalar(v + i)), loadScalar(q + i)));
  }
  v128.store(dots, pDot);
  v128.store(dots, qDot, 16);
}
