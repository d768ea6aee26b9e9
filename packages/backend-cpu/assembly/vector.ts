// SIMD loops over contiguous vectors of `n` elements. Their vectors go in pairs, which an engine that has 256-bit
// registers joins, starting from stores that stand side by side. Every build sums in the same order.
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
  // A complex sum keeps its crossed terms here, and a real one every other pair, to hide the latency.
  let other0 = same0;
  let other1 = same0;
  for (; !COMPLEX && end - x >= 64; x += 64, y += 64) {
    same0 = madd(v128.load(x), v128.load(y), same0);
    same1 = madd(v128.load(x, 16), v128.load(y, 16), same1);
    other0 = madd(v128.load(x, 32), v128.load(y, 32), other0);
    other1 = madd(v128.load(x, 48), v128.load(y, 48), other1);
  }
  for (; end - x >= 32; x += 32, y += 32) {
    const x0 = v128.load(x);
    const x1 = v128.load(x, 16);
    const y0 = v128.load(y);
    const y1 = v128.load(y, 16);
    same0 = madd(x0, y0, same0);
    same1 = madd(x1, y1, same1);
    if (COMPLEX) {
      other0 = madd(x0, swapParts(y0), other0);
      other1 = madd(x1, swapParts(y1), other1);
    }
  }
  const same = plus(laneSums(same0), laneSums(same1));
  const other = plus(laneSums(other0), laneSums(other1));
  let sum = COMPLEX
    ? total(same, other, conjugate)
    : total(plus(same, other), f64x2.splat(0), true);
  for (; x !== end; x += BYTES, y += BYTES) {
    const value = loadScalar(x);
    sum = plus(sum, times(conjugate ? conj(value) : value, loadScalar(y)));
  }
  return sum;
}

/** y += alpha * x */
export function axpy(n: i32, alpha: v128, x: usize, y: usize): void {
  const a = direct(alpha);
  const aCrossed = crossed(alpha);
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, y += 32) {
    const y0 = addMultiple(v128.load(y), a, aCrossed, v128.load(x));
    const y1 = addMultiple(v128.load(y, 16), a, aCrossed, v128.load(x, 16));
    v128.store(y, y0);
    v128.store(y, y1, 16);
  }
  for (; x !== end; x += BYTES, y += BYTES) {
    storeScalar(y, plus(loadScalar(y), times(alpha, loadScalar(x))));
  }
}

/** y += alpha * x + beta * z, in one pass over y. */
export function axpy2(n: i32, alpha: v128, x: usize, beta: v128, z: usize, y: usize): void {
  const a = direct(alpha);
  const aCrossed = crossed(alpha);
  const b = direct(beta);
  const bCrossed = crossed(beta);
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, z += 32, y += 32) {
    let y0 = addMultiple(v128.load(y), a, aCrossed, v128.load(x));
    let y1 = addMultiple(v128.load(y, 16), a, aCrossed, v128.load(x, 16));
    y0 = addMultiple(y0, b, bCrossed, v128.load(z));
    y1 = addMultiple(y1, b, bCrossed, v128.load(z, 16));
    v128.store(y, y0);
    v128.store(y, y1, 16);
  }
  for (; x !== end; x += BYTES, z += BYTES, y += BYTES) {
    const update = plus(times(alpha, loadScalar(x)), times(beta, loadScalar(z)));
    storeScalar(y, plus(loadScalar(y), update));
  }
}

/** y = alpha * x + beta * z */
export function combine2(n: i32, alpha: v128, x: usize, beta: v128, z: usize, y: usize): void {
  const a = direct(alpha);
  const aCrossed = crossed(alpha);
  const b = direct(beta);
  const bCrossed = crossed(beta);
  const zero = i64x2.splat(0);
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, z += 32, y += 32) {
    let y0 = addMultiple(zero, a, aCrossed, v128.load(x));
    let y1 = addMultiple(zero, a, aCrossed, v128.load(x, 16));
    y0 = addMultiple(y0, b, bCrossed, v128.load(z));
    y1 = addMultiple(y1, b, bCrossed, v128.load(z, 16));
    v128.store(y, y0);
    v128.store(y, y1, 16);
  }
  for (; x !== end; x += BYTES, z += BYTES, y += BYTES)
    storeScalar(y, plus(times(alpha, loadScalar(x)), times(beta, loadScalar(z))));
}

/** x *= alpha, for elements `stride` bytes apart. */
export function scale(n: i32, alpha: v128, x: usize, stride: usize): void {
  if (!COMPLEX && !SINGLE && stride === BYTES)
    for (; n > 1; n -= 2, x += 16) v128.store(x, f64x2.mul(direct(alpha), v128.load(x)));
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
 * apart, and uses 128 bytes there. p and q may be the same, with the same weights.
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
  let p0Same = i64x2.splat(0);
  let p1Same = p0Same;
  let q0Same = p0Same;
  let q1Same = p0Same;
  let p0Cross = p0Same;
  let p1Cross = p0Same;
  let q0Cross = p0Same;
  let q1Cross = p0Same;
  let i: usize = 0;
  for (; i + 32 <= end; i += 32) {
    const x0 = v128.load(x + i);
    const x1 = v128.load(x + i, 16);
    let p0 = addMultiple(v128.load(p + i), aDirect, aCrossed, x0);
    let p1 = addMultiple(v128.load(p + i, 16), aDirect, aCrossed, x1);
    let q0 = addMultiple(v128.load(q + i), cDirect, cCrossed, x0);
    let q1 = addMultiple(v128.load(q + i, 16), cDirect, cCrossed, x1);
    const y0 = v128.load(y + i);
    const y1 = v128.load(y + i, 16);
    p0 = addMultiple(p0, bDirect, bCrossed, y0);
    p1 = addMultiple(p1, bDirect, bCrossed, y1);
    q0 = addMultiple(q0, dDirect, dCrossed, y0);
    q1 = addMultiple(q1, dDirect, dCrossed, y1);
    const v0 = v128.load(v + i);
    const v1 = v128.load(v + i, 16);
    v128.store(p + i, p0);
    v128.store(p + i, p1, 16);
    v128.store(q + i, q0);
    v128.store(q + i, q1, 16);
    p0Same = madd(v0, p0, p0Same);
    p1Same = madd(v1, p1, p1Same);
    q0Same = madd(v0, q0, q0Same);
    q1Same = madd(v1, q1, q1Same);
    if (COMPLEX) {
      p0Cross = madd(v0, swapParts(p0), p0Cross);
      p1Cross = madd(v1, swapParts(p1), p1Cross);
      q0Cross = madd(v0, swapParts(q0), q0Cross);
      q1Cross = madd(v1, swapParts(q1), q1Cross);
    }
  }
  // These stores have the engine join every sum of the loop. V8 13 miscompiles it where only some are joined.
  v128.store(dots, p0Same);
  v128.store(dots, p1Same, 16);
  v128.store(dots, q0Same, 32);
  v128.store(dots, q1Same, 48);
  if (COMPLEX) {
    v128.store(dots, p0Cross, 64);
    v128.store(dots, p1Cross, 80);
    v128.store(dots, q0Cross, 96);
    v128.store(dots, q1Cross, 112);
  }
  let pDot = total(
    plus(laneSums(p0Same), laneSums(p1Same)),
    plus(laneSums(p0Cross), laneSums(p1Cross)),
    true,
  );
  let qDot = total(
    plus(laneSums(q0Same), laneSums(q1Same)),
    plus(laneSums(q0Cross), laneSums(q1Cross)),
    true,
  );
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
