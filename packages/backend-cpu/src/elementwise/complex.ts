/** Complex functions that take more than a formula. Each writes its result to `z[at]` and `z[at + 1]`. */
import type { FloatArray } from "@unitensor/core-storage";
import { signbit } from "./scalar.js";

function store(re: number, im: number, z: FloatArray, at: number): void {
  z[at] = re;
  z[at + 1] = im;
}

// The results at infinity and NaN are those of the array API standard, which has them from C99.
const isInfinite = (re: number, im: number): boolean =>
  Math.abs(re) === Infinity || Math.abs(im) === Infinity;
const withSignOf = (size: number, x: number): number => (signbit(x) ? -size : size);
/** Whether the phase of exp(re + i im) is unknown, while its modulus is 0 or infinite. */
const lacksPhase = (re: number, im: number): boolean =>
  Math.abs(re) === Infinity && !Number.isFinite(im);

/** Smith's method, which avoids the overflow of |c + id|². */
export function divide(
  a: number,
  b: number,
  c: number,
  d: number,
  z: FloatArray,
  at: number,
): void {
  if (d === 0) {
    z[at] = a / c;
    z[at + 1] = b / c;
  } else if (Math.abs(c) >= Math.abs(d)) {
    const ratio = d / c;
    const denominator = c + d * ratio;
    z[at] = (a + b * ratio) / denominator;
    z[at + 1] = (b - a * ratio) / denominator;
  } else {
    const ratio = c / d;
    const denominator = c * ratio + d;
    z[at] = (a * ratio + b) / denominator;
    z[at + 1] = (b * ratio - a) / denominator;
  }
}

/** A power of four that brings |re + i im| away from overflow and from the subnormals. */
function safeScale(re: number, im: number): number {
  const size = Math.max(Math.abs(re), Math.abs(im));
  if (size > 2 ** 1000) return 2 ** -4;
  return size < 2 ** -1000 ? 2 ** 108 : 1;
}

/** The principal root. On the cut, the sign of a zero `im` chooses the side. */
export function sqrt(re: number, im: number, z: FloatArray, at: number): void {
  const sign = withSignOf(1, im);
  if (Math.abs(im) === Infinity || (re === 0 && im === 0)) {
    z[at] = Math.abs(im);
    z[at + 1] = im;
    return;
  }
  const scale = safeScale(re, im);
  const larger =
    Math.sqrt((Math.abs(re * scale) + Math.hypot(re * scale, im * scale)) / 2) / Math.sqrt(scale);
  const smaller = Math.abs(im) / (2 * larger);
  z[at] = re >= 0 ? larger : smaller;
  z[at + 1] = sign * (re >= 0 ? smaller : larger);
}

export function exp(re: number, im: number, z: FloatArray, at: number): void {
  // Past 709, exp(re) overflows although its product with a cosine may not.
  const half = re > 700 ? Math.exp(re / 2) : 1;
  const rest = re > 700 ? half : Math.exp(re);
  z[at] = rest * Math.cos(im) * half;
  z[at + 1] = im === 0 ? im : rest * Math.sin(im) * half;
  if (lacksPhase(re, im)) store(Math.exp(re), re < 0 ? 0 : Number.NaN, z, at);
}

export function log(re: number, im: number, z: FloatArray, at: number): void {
  const scale = safeScale(re, im);
  const modulus = Math.hypot(re * scale, im * scale);
  const larger = Math.max(Math.abs(re), Math.abs(im));
  const smaller = Math.min(Math.abs(re), Math.abs(im));
  // Near the unit circle, the logarithm of a rounded modulus would have few correct digits.
  z[at] =
    modulus > 0.7 && modulus < 1.4
      ? Math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2
      : Math.log(modulus) - Math.log(scale);
  z[at + 1] = Math.atan2(im, re);
}

type ComplexFunction = (re: number, im: number, z: FloatArray, at: number) => void;

/** Room for intermediate results, which must not be rounded to the target's precision. */
const work = new Float64Array(4);

export function sign(re: number, im: number, z: FloatArray, at: number): void {
  const scale = safeScale(re, im);
  const modulus = Math.hypot(re * scale, im * scale) || (re === 0 && im === 0 ? 1 : Number.NaN);
  z[at] = (re * scale) / modulus;
  z[at + 1] = (im * scale) / modulus;
}

export function expm1(re: number, im: number, z: FloatArray, at: number): void {
  exp(re, im, z, at);
  z[at] = Math.abs(re) < 1 ? Math.expm1(re) * Math.cos(im) - 2 * Math.sin(im / 2) ** 2 : z[at] - 1;
}

export function log1p(re: number, im: number, z: FloatArray, at: number): void {
  log(1 + re, im, z, at);
  if (Math.hypot(re, im) < 0.5) z[at] = Math.log1p(re * (2 + re) + im * im) / 2;
}

function logInBase(base: number): ComplexFunction {
  return (re: number, im: number, z: FloatArray, at: number): void => {
    log(re, im, work, 0);
    z[at] = work[0] / Math.log(base);
    z[at + 1] = work[1] / Math.log(base);
  };
}

export const log2: ComplexFunction = logInBase(2);
export const log10: ComplexFunction = logInBase(10);

export function sinh(re: number, im: number, z: FloatArray, at: number): void {
  z[at] =
    (re === 0 && !Number.isFinite(im)) || lacksPhase(re, im) ? re : Math.sinh(re) * Math.cos(im);
  z[at + 1] = im === 0 ? im : Math.cosh(re) * Math.sin(im);
}

export function cosh(re: number, im: number, z: FloatArray, at: number): void {
  z[at] = lacksPhase(re, im) ? Infinity : Math.cosh(re) * Math.cos(im);
  z[at + 1] =
    im === 0 || (re === 0 && !Number.isFinite(im))
      ? withSignOf(withSignOf(0, im), re)
      : Math.sinh(re) * Math.sin(im);
}

export function cos(re: number, im: number, z: FloatArray, at: number): void {
  cosh(-im, re, z, at);
}

// The formulas from here to atanh are Kahan's, from "Branch cuts for complex elementary functions".

export function tanh(re: number, im: number, z: FloatArray, at: number): void {
  if (Math.abs(re) > 22) {
    z[at] = Math.sign(re);
    z[at + 1] = lacksPhase(re, im)
      ? withSignOf(0, im)
      : 2 * Math.sin(2 * im) * Math.exp(-2 * Math.abs(re));
    return;
  }
  const [t, s] = [Math.tan(im), Math.sinh(re)];
  const denominator = 1 + (1 + t * t) * s * s;
  z[at] = re === 0 ? re : ((1 + t * t) * Math.cosh(re) * s) / denominator;
  z[at + 1] = im === 0 ? im : t / denominator;
}

export function asin(re: number, im: number, z: FloatArray, at: number): void {
  sqrt(1 - re, -im, work, 0);
  sqrt(1 + re, im, work, 2);
  const [a, b, c, d] = work;
  if (isInfinite(re, im)) store(Math.atan2(re, Math.abs(im)), withSignOf(Infinity, im), z, at);
  else store(re === 0 ? re : Math.atan2(re, a * c - b * d), Math.asinh(a * d - b * c), z, at);
}

export function acos(re: number, im: number, z: FloatArray, at: number): void {
  sqrt(1 - re, -im, work, 0);
  sqrt(1 + re, im, work, 2);
  const [a, b, c, d] = work;
  if (isInfinite(re, im)) store(Math.atan2(Math.abs(im), re), withSignOf(-Infinity, im), z, at);
  else store(re === 0 ? Math.PI / 2 : 2 * Math.atan2(a, c), Math.asinh(c * b - d * a), z, at);
}

export function acosh(re: number, im: number, z: FloatArray, at: number): void {
  sqrt(re - 1, im, work, 0);
  sqrt(re + 1, im, work, 2);
  const [a, b, c, d] = work;
  if (isInfinite(re, im)) store(Infinity, Math.atan2(im, re), z, at);
  else
    store(
      Math.asinh(a * c + b * d),
      re === 0 ? withSignOf(Math.PI / 2, im) : 2 * Math.atan2(b, c),
      z,
      at,
    );
}

export function atanh(re: number, im: number, z: FloatArray, at: number): void {
  if (isInfinite(re, im) || (re === 0 && Number.isNaN(im))) {
    store(withSignOf(0, re), Number.isNaN(im) ? im : withSignOf(Math.PI / 2, im), z, at);
    return;
  }
  const x = Math.abs(re);
  const distance = Math.hypot(1 - x, im);
  const size =
    distance < 1e-100
      ? Math.log(2 / distance) / 2
      : Math.log1p((4 * (x / distance)) / distance) / 4;
  z[at] = withSignOf(size, re);
  const scale = Math.max(1, distance);
  z[at + 1] = Math.atan2(2 * (im / scale), ((1 - x) / scale) * (1 + x) - (im / scale) * im) / 2;
}

/** −i f(i z), which turns a hyperbolic function into its circular twin, and back. */
function rotated(f: ComplexFunction): ComplexFunction {
  return (re: number, im: number, z: FloatArray, at: number): void => {
    f(-im, re, z, at);
    [z[at], z[at + 1]] = [z[at + 1], -z[at]];
  };
}

export const sin: ComplexFunction = rotated(sinh);
export const tan: ComplexFunction = rotated(tanh);
export const atan: ComplexFunction = rotated(atanh);
export const asinh: ComplexFunction = rotated(asin);

/** Small whole exponents go by multiplication, so that i² is exactly −1. */
export function pow(
  re: number,
  im: number,
  exponentRe: number,
  exponentIm: number,
  z: FloatArray,
  at: number,
): void {
  if (exponentIm === 0 && Number.isInteger(exponentRe) && Math.abs(exponentRe) < 100) {
    let [a, b, c, d] = [1, 0, re, im];
    for (let rest = Math.abs(exponentRe); rest > 0; rest >>= 1) {
      if (rest & 1) [a, b] = [a * c - b * d, a * d + b * c];
      [c, d] = [c * c - d * d, 2 * c * d];
    }
    if (exponentRe < 0) divide(1, 0, a, b, z, at);
    else z.set([a, b], at);
  } else if (re === 0 && im === 0) {
    z.fill(exponentRe > 0 ? 0 : Number.NaN, at, at + 2);
  } else {
    log(re, im, work, 0);
    exp(
      exponentRe * work[0] - exponentIm * work[1],
      exponentRe * work[1] + exponentIm * work[0],
      z,
      at,
    );
  }
}
