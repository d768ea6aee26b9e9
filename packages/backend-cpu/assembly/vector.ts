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
  const same = plus(laneSums(same0), laneSums(same1));
  const cross = plus(laneSums(cross0), laneSums(cross1));
  const sign: f64 = COMPLEX && !conjugate ? -1 : 1;
  let sum = scalar(re(same) + sign * f64x2.extract_lane(same, 1), re(cross) - sign * im(cross));
  for (; x !== end; x += BYTES, y += BYTES) {
    const value = loadScalar(x);
    sum = plus(sum, times(conjugate ? conj(value) : value, loadScalar(y)));
  }
  return sum;
}

/** y += alpha * x */
export function axpy(n: i32, alpha: v128, x: usize, y: usize): void {
  const direct = alternating(re(alpha), re(alpha));
  const crossed = alternating(-im(alpha), im(alpha));
  const end = x + <usize>n * BYTES;
  for (; end - x >= 32; x += 32, y += 32) {
    v128.store(y, addMultiple(v128.load(y), direct, crossed, v128.load(x)));
    v128.store(y, addMultiple(v128.load(y, 16), direct, crossed, v128.load(x, 16)), 16);
  }
  for (; x !== end; x += BYTES, y += BYTES) {
    storeScalar(y, plus(loadScalar(y), times(alpha, loadScalar(x))));
  }
}

/** y += alpha * x + beta * z, in one pass over y. */
export function axpy2(n: i32, alpha: v128, x: usize, beta: v128, z: usize, y: usize): void {
  const alphaDirect = alternating(re(alpha), re(alpha));
  const alphaCrossed = alternating(-im(alpha), im(alpha));
  const betaDirect = alternating(re(beta), re(beta));
  const betaCrossed = alternating(-im(beta), im(beta));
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
