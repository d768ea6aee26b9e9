// One element as a value. Real and complex code both compute in (re, im) pairs of f64, and the
// compiler drops the imaginary half where COMPLEX is false.

export const PARTS: i32 = COMPLEX ? 2 : 1;
export const REAL_BYTES: i32 = <i32>sizeof<Real>();
export const BYTES: i32 = PARTS * REAL_BYTES;
export const SINGLE: bool = REAL_BYTES === 4;

export function scalar(re: f64, im: f64): v128 {
  return f64x2(re, im);
}

export function re(x: v128): f64 {
  return f64x2.extract_lane(x, 0);
}

export function im(x: v128): f64 {
  return COMPLEX ? f64x2.extract_lane(x, 1) : 0;
}

export function loadScalar(address: usize): v128 {
  if (!SINGLE) return COMPLEX ? v128.load(address) : v128.load64_zero(address);
  return f64x2.promote_low_f32x4(COMPLEX ? v128.load64_zero(address) : v128.load32_zero(address));
}

export function storeScalar(address: usize, x: v128): void {
  const lanes = SINGLE ? f32x4.demote_f64x2_zero(x) : x;
  if (BYTES === 16) v128.store(address, lanes);
  else if (BYTES === 8) v128.store64_lane(address, lanes, 0);
  else v128.store32_lane(address, lanes, 0);
}

export function plus(x: v128, y: v128): v128 {
  return f64x2.add(x, y);
}

export function negated(x: v128): v128 {
  return f64x2.neg(x);
}

export function scaled(x: v128, factor: f64): v128 {
  return f64x2.mul(x, f64x2.splat(factor));
}

export function conj(x: v128): v128 {
  return COMPLEX ? f64x2.mul(x, f64x2(1, -1)) : x;
}

export function times(x: v128, y: v128): v128 {
  if (!COMPLEX) return f64x2.mul(x, y);
  return scalar(re(x) * re(y) - im(x) * im(y), re(x) * im(y) + im(x) * re(y));
}

export function absSquared(x: v128): f64 {
  return COMPLEX ? re(x) * re(x) + im(x) * im(x) : re(x) * re(x);
}

/** The address of an entry of a column-major matrix whose columns are `stride` bytes apart. */
export function at(matrix: usize, stride: usize, row: i32, column: i32): usize {
  return matrix + <usize>row * BYTES + <usize>column * stride;
}

export function modulus(x: v128): f64 {
  if (!COMPLEX) return abs(re(x));
  const unit = max(abs(re(x)), abs(im(x)));
  return unit === 0 ? 0 : unit * sqrt(absSquared(f64x2.div(x, f64x2.splat(unit))));
}

/** x / y, without squaring a tiny or huge y. */
export function over(x: v128, y: v128): v128 {
  if (!COMPLEX) return scalar(re(x) / re(y), 0);
  const unit = f64x2.splat(max(abs(re(y)), abs(im(y))));
  const direction = f64x2.div(y, unit);
  return f64x2.div(times(f64x2.div(x, unit), conj(direction)), f64x2.splat(absSquared(direction)));
}
